// All four hands of a deal, around a trick.

/** @import {Seat} from "../api/types.js" */
import { cardLabel, cardPicture, rankOf, suitMark, suitOf } from "../cards.js";
import { element } from "../dom.js";
import { _ } from "../i18n.js";
import { PLACES, SEATS } from "../seats.js";

const SUITS = ["spades", "hearts", "clubs", "diamonds"];

/** @type {Record<string, ((card: string) => string) | undefined>} */
const MARKED_LABELS = {
  // Translators: The card that was played to this trick.
  played: (card) => _("{card}, played", { card }),
  // Translators: The card that was played, where another would have taken more tricks.
  costly: (card) => _("{card}, costly", { card }),
  // Translators: The card that should have been played.
  better: (card) => _("{card}, better", { card }),
};

/**
 * @typedef {object} ShownHand
 * @property {string} name
 * @property {string[]} cards
 * @property {Record<string, string>} [marks] For some cards, "played", "costly" or "better".
 * @property {HTMLElement} [laid] The card in front of the seat.
 * @property {string} [better] A card to show beside that one.
 */

/**
 * @param {Seat} viewer Sits at the bottom.
 * @param {(seat: Seat) => ShownHand} handOf
 * @param {string[][]} facts Up to four labels with their values, for the corners.
 */
export function diagram(viewer, handOf, facts) {
  const trick = element("div", { class: "laid" });
  const hands = PLACES.map((place, turns) => {
    const hand = handOf(SEATS[(SEATS.indexOf(viewer) + turns) % 4]);
    if (hand.laid) trick.append(element("div", { class: `at-${place}` }, hand.laid));
    if (hand.better) {
      const label = MARKED_LABELS.better?.(cardLabel(hand.better));
      trick.append(element("div", { class: "instead" }, cardPicture(hand.better, label)));
    }
    return element(
      "section",
      { class: `holding at-${place}`, "aria-label": hand.name },
      element("bdi", {}, hand.name),
      ...SUITS.map((suit) => suitLine(hand, suit)),
    );
  });
  const corners = facts.map(([name, value]) =>
    element("p", { class: "corner" }, element("small", {}, `${name} `), value),
  );
  return element("div", { class: "diagram" }, element("div", {}, ...corners, trick, ...hands));
}

/**
 * A card in a line of text.
 * @param {string} card
 */
export function shortCard(card) {
  const suit = suitOf(card);
  const attributes = { class: `short-card ${suit}`, role: "img", "aria-label": cardLabel(card) };
  return element("span", attributes, rankOf(card), suitMark(suit));
}

/**
 * @param {ShownHand} hand
 * @param {string} suit
 */
function suitLine({ cards, marks = {} }, suit) {
  const ranks = cards
    .filter((card) => suitOf(card) === suit)
    .map((card) => {
      const mark = marks[card] ?? "";
      const label = MARKED_LABELS[mark]?.(cardLabel(card)) ?? cardLabel(card);
      return element("span", { class: mark, role: "img", "aria-label": label }, rankOf(card));
    });
  return element("p", { class: suit }, suitMark(suit), element("span", {}, ...ranks));
}
