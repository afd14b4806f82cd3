// Card faces, drawn from the symbols in index.html so that they need no font and no images.

import { element } from "./dom.js";
import { pgettext } from "./i18n.js";

/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const RANKS = "23456789TJQKA";
/** @type {Record<string, string>} */
const COURT = { J: "jack", Q: "queen", K: "king" };

/** @type {Record<string, string>} */
const SUIT_NAMES = {
  S: pgettext("suit in a card’s name", "spades"),
  H: pgettext("suit in a card’s name", "hearts"),
  D: pgettext("suit in a card’s name", "diamonds"),
  C: pgettext("suit in a card’s name", "clubs"),
};

/** @type {Record<string, (suit: string) => string>} */
const CARD_NAMES = {
  // Translators: These fill {card} in a sentence. If the article depends on the card, put it here,
  // and leave it out of the sentences.
  2: (suit) => pgettext("card in a sentence", "two of {suit}", { suit }),
  3: (suit) => pgettext("card in a sentence", "three of {suit}", { suit }),
  4: (suit) => pgettext("card in a sentence", "four of {suit}", { suit }),
  5: (suit) => pgettext("card in a sentence", "five of {suit}", { suit }),
  6: (suit) => pgettext("card in a sentence", "six of {suit}", { suit }),
  7: (suit) => pgettext("card in a sentence", "seven of {suit}", { suit }),
  8: (suit) => pgettext("card in a sentence", "eight of {suit}", { suit }),
  9: (suit) => pgettext("card in a sentence", "nine of {suit}", { suit }),
  T: (suit) => pgettext("card in a sentence", "ten of {suit}", { suit }),
  J: (suit) => pgettext("card in a sentence", "jack of {suit}", { suit }),
  Q: (suit) => pgettext("card in a sentence", "queen of {suit}", { suit }),
  K: (suit) => pgettext("card in a sentence", "king of {suit}", { suit }),
  A: (suit) => pgettext("card in a sentence", "ace of {suit}", { suit }),
};

/** @type {Record<string, (suit: string) => string>} */
const CARD_LABELS = {
  2: (suit) => pgettext("card by itself", "Two of {suit}", { suit }),
  3: (suit) => pgettext("card by itself", "Three of {suit}", { suit }),
  4: (suit) => pgettext("card by itself", "Four of {suit}", { suit }),
  5: (suit) => pgettext("card by itself", "Five of {suit}", { suit }),
  6: (suit) => pgettext("card by itself", "Six of {suit}", { suit }),
  7: (suit) => pgettext("card by itself", "Seven of {suit}", { suit }),
  8: (suit) => pgettext("card by itself", "Eight of {suit}", { suit }),
  9: (suit) => pgettext("card by itself", "Nine of {suit}", { suit }),
  T: (suit) => pgettext("card by itself", "Ten of {suit}", { suit }),
  J: (suit) => pgettext("card by itself", "Jack of {suit}", { suit }),
  Q: (suit) => pgettext("card by itself", "Queen of {suit}", { suit }),
  K: (suit) => pgettext("card by itself", "King of {suit}", { suit }),
  A: (suit) => pgettext("card by itself", "Ace of {suit}", { suit }),
};

/** @type {Record<string, string>} */
const RANK_LETTERS = {
  // Translators: The one letter in the corner of a jack. The next three are queen, king and ace.
  J: pgettext("letter on a card", "J"),
  Q: pgettext("letter on a card", "Q"),
  K: pgettext("letter on a card", "K"),
  A: pgettext("letter on a card", "A"),
};

/** The heights of a rank's pips on a 100 × 140 face: in the side columns, and in the middle. */
const PIPS = /** @type {Record<string, [number[], number[]]>} */ ({
  2: [[], [30, 110]],
  3: [[], [30, 70, 110]],
  4: [[30, 110], []],
  5: [[30, 110], [70]],
  6: [[30, 70, 110], []],
  7: [[30, 70, 110], [50]],
  8: [
    [30, 70, 110],
    [50, 90],
  ],
  9: [[27, 56, 84, 113], [70]],
  T: [
    [27, 56, 84, 113],
    [41, 99],
  ],
});

/**
 * A card's name inside a sentence.
 * @param {string} card Such as "QH".
 */
export function cardName([rank, suit]) {
  return CARD_NAMES[rank](SUIT_NAMES[suit]);
}

/**
 * A card's name where it stands by itself.
 * @param {string} card
 */
export function cardLabel([rank, suit]) {
  return CARD_LABELS[rank](SUIT_NAMES[suit]);
}

/**
 * The number or letter in a card's corner.
 * @param {string} card
 */
export function rankOf([rank]) {
  return rank === "T" ? "10" : (RANK_LETTERS[rank] ?? rank);
}

/**
 * The suits of a hand, as their letters, with the colours alternating. Trump comes first, unless
 * it must stand between two of the other colour.
 * @param {string[]} cards
 * @param {string | null} trump
 */
export function suitOrder(cards, trump) {
  const ring = [..."SHCD"];
  const missing = ring.filter((suit) => !cards.some((card) => card[1] === suit));
  const trumpLetter = ring.find((suit) => SUITS[suit] === trump) ?? ring[0];
  const start = ring.indexOf(missing.length === 1 ? missing[0] : trumpLetter);
  const turned = [...ring.slice(start), ...ring.slice(0, start)];
  const order = turned.filter((suit) => !missing.includes(suit));
  return order.at(-1) === trumpLetter ? order.reverse() : order;
}

/**
 * For sorting the cards of a suit, the highest first.
 * @param {string} one
 * @param {string} other
 */
export function byRank(one, other) {
  return RANKS.indexOf(other[0]) - RANKS.indexOf(one[0]);
}

/** @param {string} card */
export function suitOf(card) {
  return SUITS[card[1]];
}

/**
 * A card to look at.
 * @param {string} card
 */
export function cardPicture(card, label = cardLabel(card)) {
  return element("span", { class: "card", role: "img", "aria-label": label }, cardFace(card));
}

/**
 * Two faces in one. The style sheet shows the plain one where pips would be too small to read.
 * @param {string} card
 */
export function cardFace([rank, letter]) {
  const suit = SUITS[letter];
  const corner = () => [index(rank, 14, 18, 24), symbol(suit, 14, 39, 15)];
  return svg(
    "svg",
    { class: `face ${suit}`, viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("g", { class: "full" }, ...bothWaysUp(corner), ...middle(rank, suit)),
    // Its rank and suit keep to the left, which is all that shows in a close hand.
    svg(
      "g",
      { class: "plain" },
      index(rank, 26, 28, 48),
      symbol(suit, 25, 67, 30),
      symbol(suit, 66, 107, 48),
    ),
  );
}

/** @param {string} suit */
export function suitMark(suit) {
  const attributes = { class: `suit ${suit}`, viewBox: "0 0 100 100", "aria-hidden": "true" };
  return svg("svg", attributes, symbol(suit, 50, 50, 100));
}

/** @param {string} trump */
export function trumpMark(trump) {
  // Translators: One or two letters, which stand in place of a suit's sign.
  return trump === "no_trump" ? pgettext("short for no trump", "NT") : suitMark(trump);
}

/** The mark of a trump, and of a win. */
export function crown() {
  const attributes = { class: "crown", viewBox: "0 0 100 100", "aria-hidden": "true" };
  return svg("svg", attributes, symbol("crown", 50, 50, 100));
}

/**
 * Only the English letters have symbols, so any other is set in type.
 * @type {(rank: string, x: number, y: number, size: number) => SVGElement}
 */
function index(rank, x, y, size) {
  const letter = RANK_LETTERS[rank] ?? rank;
  if (letter !== rank) return svg("text", { class: "letter", x, y, "font-size": size }, letter);
  return svg("g", { class: "rank" }, symbol(`rank-${rank}`, x, y, size));
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function middle(rank, suit) {
  if (rank === "A") return [symbol(suit, 50, 70, 48)];
  if (rank in COURT) {
    const figure = () => [svg("use", { href: `#${COURT[rank]}` })];
    return [svg("use", { href: "#court" }), ...bothWaysUp(figure)];
  }
  /** @type {(x: number, y: number) => SVGElement} */
  const pip = (x, y) =>
    y > 70 ? upsideDown(symbol(suit, x, 140 - y, 18)) : symbol(suit, x, y, 18);
  const [sides, centre] = PIPS[rank];
  return [...sides.flatMap((y) => [pip(35, y), pip(65, y)]), ...centre.map((y) => pip(50, y))];
}

/** @param {() => SVGElement[]} draw */
function bothWaysUp(draw) {
  return [...draw(), upsideDown(...draw())];
}

/** @param {...SVGElement} parts */
function upsideDown(...parts) {
  return svg("g", { transform: "rotate(180 50 70)" }, ...parts);
}

/** @type {(id: string, x: number, y: number, size: number) => SVGElement} */
function symbol(id, x, y, size) {
  return svg("use", {
    href: `#${id}`,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
  });
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(SVGElement | string)} children
 */
function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}
