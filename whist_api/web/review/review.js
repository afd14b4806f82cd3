// A scored hand, trick by trick, with all the cards on show.

/** @import {Address} from "../address.js" */
/** @import {Table} from "../api/lobby.js" */
/** @import {PlayedTrick, Review, ScoredHand} from "../api/review.js" */
/** @import {Seat} from "../api/types.js" */
import { addressOf, reviewAddress, tableAddress } from "../address.js";
import { readTable } from "../api/lobby.js";
import { createLesson, readHand, readReview } from "../api/review.js";
import { cardPicture } from "../cards.js";
import { byId, element, fill } from "../dom.js";
import { _, pgettext } from "../i18n.js";
import { present, replaceWith, submit } from "../screens.js";
import { placesBetween, teamOf, weAndThey } from "../seats.js";
import { nameOf, playLabel, sentences, trumpName } from "../words.js";
import { commentOn, isCostly, marksFor, trickLabel } from "./comment.js";
import { diagram } from "./diagram.js";

/** @typedef {{table: Table, hand: ScoredHand, review: Review, seat: Seat}} Reviewed */

/**
 * @param {Extract<Address, {screen: "review"}>} address
 * @param {AbortSignal} left
 */
export async function showReview({ match, seat, hand: number, trick, tournament }, left) {
  const [table, hand, review] = await Promise.all([
    readTable(match),
    readHand(match, number),
    readReview(match, number, seat),
  ]);
  left.throwIfAborted();
  const last = review.plays.length - 1;
  let shown = 0;

  /** @param {number} index */
  function step(index) {
    shown = Math.max(0, Math.min(Math.trunc(index), last));
    drawTrick({ table, hand, review, seat }, shown);
    byId("review-earlier").setAttribute("aria-disabled", String(shown === 0));
    byId("review-later").setAttribute("aria-disabled", String(shown === last));
    // So that coming back from a lesson finds this trick.
    history.replaceState(null, "", reviewAddress(match, seat, number, tournament, shown + 1));
  }

  byId("review-earlier").onclick = () => step(shown - 1);
  byId("review-later").onclick = () => step(shown + 1);
  byId("review-retry").onclick = () => {
    const { card } = review.plays[shown];
    submit(byId("review-retry"), async () =>
      addressOf(await createLesson(hand, seat, card, table.settings.difficulty), seat),
    );
  };
  document.addEventListener("keydown", (event) => pressArrow(event, (by) => step(shown + by)), {
    signal: left,
  });

  byId("review-back").setAttribute("href", tableAddress(match, seat, tournament));
  drawHandChoice(table.last_result?.number ?? number, number, (other) =>
    replaceWith(reviewAddress(match, seat, other, tournament)),
  );
  drawSteps(review, step);
  step(trick - 1);
  document.title = _("{title} · Whist", { title: _("Review of hand {number}", { number }) });
  present("review");
}

/**
 * @param {KeyboardEvent} event
 * @param {(by: number) => void} move
 */
function pressArrow(event, move) {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const elsewhere = document.querySelector("dialog[open], select:focus");
  if (by && !elsewhere && !event.altKey && !event.metaKey) move(by);
}

/**
 * @param {number} scored How many hands the match has to review.
 * @param {number} present
 * @param {(number: number) => void} onPick
 */
function drawHandChoice(scored, present, onPick) {
  const choice = byId("review-hand", HTMLSelectElement);
  const numbers = Array.from({ length: scored }, (_hand, index) => index + 1);
  fill(choice, ...numbers.map((number) => new Option(_("Hand {number}", { number }))));
  choice.selectedIndex = present - 1;
  choice.hidden = scored === 1;
  choice.onchange = () => onPick(choice.selectedIndex + 1);
}

/**
 * @param {Review} review
 * @param {(index: number) => void} step
 */
function drawSteps({ plays }, step) {
  const steps = plays.map((play, index) => {
    const label = trickLabel(play, index + 1);
    const attributes = { type: "button", class: play.verdict, "aria-label": label };
    const made = element("button", attributes, String(index + 1));
    made.onclick = () => step(index);
    return made;
  });
  fill(byId("review-steps"), ...steps);
}

/**
 * The hands as they were when the trick began, and the cards that were played to it.
 * @param {Reviewed} reviewed
 * @param {number} index
 */
function drawTrick({ table, hand, review, seat: viewer }, index) {
  const { leader, cards, winner } = hand.played_tricks[index];
  const earlier = hand.played_tricks.slice(0, index);
  const gone = earlier.flatMap((trick) => trick.cards);
  const play = review.plays[index];
  /** @param {Seat} seat */
  const who = (seat) => nameOf({ seat: viewer, seats: table.seats }, seat);

  /** @param {Seat} seat */
  function handOf(seat) {
    const card = cards[placesBetween(leader, seat)];
    const laid = cardPicture(card, playLabel(who(seat), card));
    laid.classList.toggle("winner", seat === winner);
    return {
      name: who(seat),
      cards: hand.deal.hands[seat].filter((held) => !gone.includes(held)),
      marks: seat === viewer ? marksFor(play) : { [card]: "played" },
      laid,
    };
  }

  const ours = earlier.filter((trick) => teamOf(trick.winner) === teamOf(viewer)).length;
  const costly = review.plays.filter(isCostly).length;
  const [taken] = weAndThey(viewer, hand.tricks);
  const facts = [
    [_("Trump"), trumpName(hand.deal.trump)],
    [_("Tricks so far"), _("We {we}, they {they}", { we: ours, they: index - ours })],
    [_("Costly plays"), costly ? String(costly) : pgettext("costly plays", "None")],
    // Translators: Under this heading stands the number of tricks that the player's side took.
    [_("In the end"), _("We took {tricks}", { tricks: taken })],
  ];
  const story = sentences(
    _("Trick {number}.", { number: index + 1 }),
    storyOf(hand.played_tricks[index], viewer, who),
  );
  fill(byId("review-diagram"), diagram(viewer, handOf, facts));
  fill(byId("review-notes"), element("p", { class: "note" }, story), ...commentOn(play));
  byId("review-notes").scrollTop = 0;
  for (const [place, step] of [...byId("review-steps").children].entries()) {
    step.setAttribute("aria-current", place === index ? "step" : "false");
  }
}

/**
 * Who led to a trick, and who won it.
 * @param {PlayedTrick} trick
 * @param {Seat} viewer
 * @param {(seat: Seat) => string} who
 */
function storyOf({ leader, winner }, viewer, who) {
  const names = { leader: who(leader), winner: who(winner) };
  if (leader === viewer) {
    return winner === viewer ? _("You led and won.") : _("You led. {winner} won.", names);
  }
  if (winner === viewer) return _("{leader} led. You won.", names);
  if (winner === leader) return _("{leader} led and won.", names);
  return _("{leader} led. {winner} won.", names);
}
