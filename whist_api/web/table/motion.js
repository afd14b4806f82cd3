// Cards travel. The drawing puts each where it belongs, and this flies it there from where it was.

/** @import {Seat, View} from "../api/types.js" */
/** @typedef {{x: number, y: number, width: number}} Spot A middle, and the width of a card there. */
import { byId } from "../dom.js";
import { preferences } from "../preferences.js";
import { placesBetween, SEATS } from "../seats.js";
import { seatElement } from "./felt.js";

const FLIGHT_MS = 320;
const GATHER_MS = 480;
const DEALT_EVERY_MS = 14;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {View} view
 * @param {() => void} draw
 */
export function withMotion(view, draw) {
  if (stillness.matches || document.hidden) return draw();
  const before = new Map(cardsOnShow().map((card) => [card, spotOf(card)]));
  const cameFrom = new Map([...before].map(([card, spot]) => [card.dataset.card, spot]));
  draw();
  if (!byId("panel").hidden) return;

  const after = cardsOnShow();
  const isDealt = view.dealing && after.some((card) => !before.has(card));
  if (isDealt && view.dealer) return deal(view, view.dealer);
  // All are measured before any moves, so that the page is laid out only once.
  const flights = after.map((card) => {
    const seat = before.has(card) ? undefined : seatOf(card);
    const from = cameFrom.get(card.dataset.card) ?? (seat && spotOfSeat(view, seat));
    return { card, from, to: spotOf(card) };
  });
  for (const { card, from, to } of flights) if (from?.width) fly(card, from, to);

  const shown = after.map((card) => card.dataset.card);
  for (const [card, spot] of before) {
    if (spot.width && !shown.includes(card.dataset.card)) clear(view, card);
  }
}

/**
 * Say no.
 * @param {Element} card
 */
export function shake(card) {
  if (stillness.matches) return;
  const transform = [0, -5, 5, -3, 0].map((share) => `translateX(${share}%)`);
  card.animate({ transform }, { duration: 250, composite: "add" });
}

/**
 * One card to each seat in turn, from the dealer's left.
 * @param {View} view
 * @param {Seat} dealer
 */
function deal(view, dealer) {
  const pack = spotOfSeat(view, dealer);
  const flights = SEATS.flatMap((seat) => {
    const turn = (placesBetween(dealer, seat) + 3) % 4;
    const cards = seat === view.seat ? cardsIn("#hand") : backsOf(view, seat);
    return cards.map((card, round) => ({ card, to: spotOf(card), order: 4 * round + turn }));
  });
  for (const { card, to, order } of flights) {
    const start = { transform: shift(to, pack), opacity: 0, offset: 0 };
    const delay = order * DEALT_EVERY_MS;
    const timing = { duration: FLIGHT_MS, delay, easing: "ease-out" };
    card.animate([start, { opacity: 1, offset: 0.15 }], { ...timing, fill: "backwards" });
  }
}

/**
 * @param {HTMLElement} card
 * @param {Spot} from
 * @param {Spot} to
 */
function fly(card, from, to) {
  if (Math.hypot(from.x - to.x, from.y - to.y) < 1) return;
  // Added to any flight that is under way, which then ends in the right place too.
  card.animate(
    { transform: [shift(to, from), "none"] },
    { duration: FLIGHT_MS * haste(), easing: "cubic-bezier(0.2, 0.7, 0.3, 1)", composite: "add" },
  );
}

/**
 * A card that has left the trick goes to its winner, or if it was taken back, to its owner.
 * @param {View} view
 * @param {HTMLElement} card
 */
function clear(view, card) {
  const owner = seatOf(card);
  if (!owner) return;
  const { plays = [], winning } = view.previous_trick ?? {};
  const winner = plays.some((play) => play.card === card.dataset.card) && winning?.seat;
  byId("cleared").append(card);
  const [here, away] = [spotOf(card), spotOfSeat(view, winner || owner)];
  const heap = { ...spotOf(byId("cleared")), width: here.width };
  const path = [
    ...(winner ? [{ transform: shift(here, heap), offset: 0.35, easing: "ease-in" }] : []),
    { opacity: 1, offset: 0.8 },
    { transform: shift(here, away), opacity: 0 },
  ];
  const flight = card.animate(path, GATHER_MS * haste());
  flight.onfinish = flight.oncancel = () => card.remove();
}

/** Fast computers need fast cards. Slow ones only rest longer. */
function haste() {
  return Math.min(preferences.pace, 1);
}

/** @type {(here: Spot, there: Spot) => string} */
function shift(here, there) {
  return `translate(${there.x - here.x}px, ${there.y - here.y}px) scale(${there.width / here.width})`;
}

/** @param {HTMLElement} part */
function spotOf(part) {
  const { x, y, width, height } = part.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width: part.offsetWidth };
}

/**
 * @param {View} view
 * @param {Seat} seat
 */
function spotOfSeat(view, seat) {
  const backs = seatElement(view, seat).querySelector(".backs");
  const { x, y } = spotOf(backs instanceof HTMLElement ? backs : byId("hand"));
  return { x, y, width: 1.6 * Number.parseFloat(getComputedStyle(byId("felt")).fontSize) };
}

/** @param {HTMLElement} card Only one in the trick has a seat. */
function seatOf(card) {
  return SEATS.find((seat) => seat === card.dataset.seat);
}

function cardsOnShow() {
  return [...cardsIn("#hand"), ...cardsIn("#trick")];
}

/** @param {string} part */
function cardsIn(part) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`${part} .card`)]);
}

/**
 * @param {View} view
 * @param {Seat} seat
 */
function backsOf(view, seat) {
  return [...seatElement(view, seat).querySelectorAll("i")];
}
