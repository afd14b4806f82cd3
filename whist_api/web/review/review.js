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
import { commentOn, isCostly, marksFor, summaryOf, trickLabel } from "./comment.js";
import { diagram } from "./diagram.js";

/** The step before the first trick. */
const SUMMARY = 0;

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
  const [last, worst] = [review.plays.length, review.worst_trick_number];
  let shown = SUMMARY;

  /** @param {number} to A trick's number, or SUMMARY. */
  function step(to) {
    shown = Math.max(SUMMARY, Math.min(Math.trunc(to), last));
    draw({ table, hand, review, seat }, shown);
    const leadsToWorst = shown === SUMMARY && worst !== null;
    fill(
      byId("review-retry"),
      leadsToWorst ? _("See the costliest card") : _("Try again from here"),
    );
    byId("review-retry").classList.toggle("primary", leadsToWorst);
    byId("review-later").classList.toggle("primary", !leadsToWorst);
    byId("review-earlier").setAttribute("aria-disabled", String(shown === SUMMARY));
    byId("review-later").setAttribute("aria-disabled", String(shown === last));
    // So that coming back from a lesson finds this trick.
    history.replaceState(null, "", reviewAddress(match, seat, number, tournament, shown));
  }

  byId("review-earlier").onclick = () => step(shown - 1);
  byId("review-later").onclick = () => step(shown + 1);
  byId("review-retry").onclick = () => {
    if (shown === SUMMARY && worst) return step(worst);
    const turn = { seat, trick_number: Math.max(shown, 1) };
    submit(byId("review-retry"), async () =>
      addressOf(await createLesson(match, number, turn), seat),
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
  step(trick);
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
 * @param {(number: number) => void} step
 */
function drawSteps({ plays, worst_trick_number }, step) {
  const steps = plays.map((play) => {
    const isWorst = play.trick_number === worst_trick_number;
    const attributes = {
      type: "button",
      class: isWorst ? "worst" : play.verdict,
      "aria-label": trickLabel(play, isWorst),
    };
    const made = element("button", attributes, String(play.trick_number));
    made.onclick = () => step(play.trick_number);
    return made;
  });
  fill(byId("review-steps"), ...steps);
}

/**
 * Draw the hands as they were when a trick began, with the cards that were played to it, or else
 * the whole deal with its summary.
 * @param {Reviewed} reviewed
 * @param {number} number
 */
function draw({ table, hand, review, seat: viewer }, number) {
  const index = Math.max(number - 1, 0);
  const { leader, cards, winner } = hand.played_tricks[index];
  const earlier = hand.played_tricks.slice(0, index);
  const gone = earlier.flatMap((trick) => trick.cards);
  const play = review.plays[index];
  /** @param {Seat} seat */
  const who = (seat) => nameOf({ seat: viewer, seats: table.seats }, seat);

  /** @param {Seat} seat */
  function handOf(seat) {
    const held = hand.deal.hands[seat].filter((card) => !gone.includes(card));
    if (number === SUMMARY) return { name: who(seat), cards: held };
    const card = cards[placesBetween(leader, seat)];
    const laid = cardPicture(card, playLabel(who(seat), card));
    laid.classList.toggle("winner", seat === winner);
    return {
      name: who(seat),
      cards: held,
      marks: seat === viewer ? marksFor(play) : { [card]: "played" },
      laid,
      better: seat === viewer && isCostly(play) ? play.best_card : undefined,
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
    _("Trick {number}.", { number }),
    storyOf(hand.played_tricks[index], viewer, who),
  );
  fill(byId("review-diagram"), diagram(viewer, handOf, facts));
  const notes = [...commentOn(play), element("p", { class: "note" }, story)];
  fill(byId("review-notes"), ...(number === SUMMARY ? summaryOf(review) : notes));
  byId("review-notes").scrollTop = 0;
  for (const [place, step] of [...byId("review-steps").children].entries()) {
    step.setAttribute("aria-current", place + 1 === number ? "step" : "false");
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
