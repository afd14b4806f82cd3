// Draws what everyone at the table can see: the seats, the trick, trump and the score.

/** @import {Seat, Trick, View} from "../api/types.js" */
import { cardLabel, cardPicture, trumpMark } from "../cards.js";
import { byId, element, figures, fill } from "../dom.js";
import { _, ngettext, pgettext } from "../i18n.js";
import { opensProfile } from "../people/profile.js";
import { placeOf, SEATS, teamOf, weAndThey } from "../seats.js";
import { bareNameOf, difficultyName, nameOf, playLabel, SIDES, trumpName } from "../words.js";
import { meetingAt } from "./parts.js";

/** @param {View} view */
export function drawFelt(view) {
  for (const seat of SEATS) drawSeat(view, seat);
  drawTrump(view);
  drawScore(view);
  drawTrick(view);
}

/**
 * @param {View} view
 * @param {Seat} seat
 */
export function seatElement(view, seat) {
  return /** @type {HTMLElement} */ (byId("felt").querySelector(`.seat.${placeOf(view, seat)}`));
}

/**
 * A trick laid out in the order of play.
 * @param {View} view
 * @param {Trick} trick
 */
export function trickInARow(view, { plays, winning }) {
  const items = plays.map(({ seat, card }) => {
    const won = card === winning?.card;
    const label = won ? _("{card}, the winner", { card: cardLabel(card) }) : cardLabel(card);
    const picture = cardPicture(card, label);
    picture.classList.toggle("winner", won);
    return element("li", {}, picture, element("bdi", {}, nameOf(view, seat)));
  });
  return element("ol", { class: "trick-row" }, ...items);
}

/**
 * @param {View} view
 * @param {Seat} seat
 */
function drawSeat(view, seat) {
  const { difficulty, card_count, away, reseated, handle, bot } = view.seats[seat];
  const mine = seat === view.seat;
  const badges = [
    bot && _("Bot"),
    seat === view.dealer && _("Dealer"),
    // Translators: A badge for a player whose time ran out, and for whom a computer now plays.
    away && _("Away"),
    // Translators: A badge for a seat that someone else has taken since the deal.
    reseated && _("Reseated"),
  ];
  const plate = handle && !mine ? profileButton(view, handle) : element("div", { class: "plate" });
  fill(
    plate,
    element("bdi", {}, bareNameOf(view, seat)),
    element(
      "small",
      {},
      !mine && relationOf(view, seat),
      difficulty && element("span", { class: "level" }, difficultyName(difficulty)),
      ...badges.map((word) => word && element("span", { class: "badge" }, word)),
    ),
  );

  // The backs are kept while their number is the same, so that a deal is not cut short.
  const place = seatElement(view, seat);
  const kept = place.querySelector(".backs");
  const backs = kept?.childElementCount === card_count ? kept : cardBacks(card_count);
  // So is a plate that says the same, or a card could take it from under a finger or the focus.
  const old = place.querySelector(".plate");
  if (!old) place.append(plate);
  else if (!old.isEqualNode(plate)) old.replaceWith(plate);
  if (backs !== kept) kept?.remove();
  if (backs !== kept && !mine) place.prepend(backs);
  place.classList.toggle("on-turn", seat === view.to_play);
}

/** @type {(view: View, handle: string) => HTMLElement} */
function profileButton(view, handle) {
  const meeting = meetingAt(view);
  // The value tells it from a plate that looks the same, but opens something else.
  const value = JSON.stringify([handle, meeting]);
  return opensProfile(
    element("button", { type: "button", class: "plate", value }),
    handle,
    meeting,
  );
}

/**
 * @param {View} view
 * @param {Seat} seat
 */
function relationOf(view, seat) {
  return teamOf(seat) === teamOf(view.seat)
    ? element("span", { class: "partner" }, _("Partner"))
    : element("span", { class: "opponent" }, _("Opponent"));
}

/** @param {number} number */
function cardBacks(number) {
  const backs = Array.from({ length: number }, () => element("i"));
  const label = ngettext("{count} card", "{count} cards", number);
  return element("div", { class: "backs", role: "img", "aria-label": label }, ...backs);
}

/** @param {View} view */
function drawTrump({ trump, turn_up }) {
  const box = byId("trump");
  box.hidden = !trump;
  if (!trump) return;
  const token = element("span", { class: "token" }, trumpMark(trump));
  fill(
    box,
    // Translators: The dealer's last card, which is shown and makes its suit trump.
    turn_up ? cardPicture(turn_up, _("Turn-up: {card}", { card: cardLabel(turn_up) })) : token,
    element(
      "p",
      {},
      element("small", {}, _("Trump")),
      element("strong", {}, trump === "no_trump" ? pgettext("trump", "None") : trumpName(trump)),
    ),
  );
}

/** @param {View} view */
function drawScore({ seat, tricks, score, games, settings }) {
  /** @type {[string, ...number[]][]} */
  const rows = [
    [_("Tricks"), ...weAndThey(seat, tricks)],
    [_("Score"), ...weAndThey(seat, score)],
  ];
  if (settings.rubber) rows.push([_("Games"), ...weAndThey(seat, games)]);
  fill(byId("score-figures"), figures(SIDES, rows));
}

/**
 * Cards already down are left alone, so that they finish their flight.
 * @param {View} view
 */
function drawTrick(view) {
  const pile = byId("trick");
  const { plays = [], complete, winning } = view.trick ?? {};
  const down = new Map([...pile.children].map((card) => [card.getAttribute("data-card"), card]));
  for (const { seat, card } of plays) {
    const picture = down.get(card) ?? pile.appendChild(cardPicture(card));
    down.delete(card);
    const won = complete && card === winning?.card;
    const side = teamOf(seat) === teamOf(view.seat) ? "ours" : "theirs";
    picture.className = `card ${placeOf(view, seat)} ${won ? `winner ${side}` : ""}`;
    picture.ariaLabel = playLabel(nameOf(view, seat), card, won);
    picture.setAttribute("data-card", card);
    picture.setAttribute("data-seat", seat);
  }
  for (const picture of down.values()) picture.remove();
}
