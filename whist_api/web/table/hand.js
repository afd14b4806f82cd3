// The player's own cards. Each is a button, and the card cursor is simply the keyboard's focus.
// The button keeps still while the card in it is lifted, so it never slips from under the pointer.

/** @import {View} from "../api/types.js" */
import { byRank, cardFace, cardName, crown, suitOf, suitOrder } from "../cards.js";
import { byId, element, fill } from "../dom.js";
import { admits } from "../gate.js";
import { _, pgettext } from "../i18n.js";
import { preferences } from "../preferences.js";
import { placesBetween } from "../seats.js";
import { shake } from "./motion.js";
import { say } from "./notices.js";

/** A press this near to another card may have been meant for it. */
const DOUBT_PX = 5;

const hand = byId("hand");
const rows = [...hand.children];

/** The suits of each row. It is made once for a deal, so that no card changes places. */
let layout = { deal: 0, suits: /** @type {string[][]} */ ([]) };
/** The playable card that the last press was clearly on. */
let aimedAt = /** @type {Element | null} */ (null);
/** The card that the cursor was last on. A pause takes the buttons away, and the focus with them. */
let cursorCard = "";

hand.addEventListener("focusin", () => {
  cursorCard = slots().find((slot) => slot.matches(":focus-visible"))?.value ?? "";
});

hand.addEventListener("pointerdown", ({ x, y }) => {
  /** @type {(dx: number, dy: number) => Element | null | undefined} */
  const cardAt = (dx, dy) => document.elementFromPoint(x + dx, y + dy)?.closest(".slot");
  const under = cardAt(0, 0);
  const near = [-DOUBT_PX, DOUBT_PX].flatMap((step) => [cardAt(step, 0), cardAt(0, step)]);
  const isClear = near.every((card) => !card || card === under);
  aimedAt = isClear && under?.matches(".playable") ? under : null;
});

export function wipeHand() {
  layout = { deal: 0, suits: [] };
  cursorCard = "";
  for (const row of rows) fill(row);
}

/**
 * Buttons are kept from one view to the next, so that the cursor stays where it is.
 * @param {View} view
 * @param {(card: string) => void} play
 */
export function drawHand(view, play) {
  const { hand: held, hand_number, trump } = view;
  const cursor = hand.querySelector(":focus-visible") ? cursorPlace() : -1;
  const wasEmpty = slots().length === 0;
  const cards = held.map(({ card }) => card).sort(byRank);
  const hasPlace = cards.every((card) => layout.suits.flat().includes(card[1]));
  if (cards.length && (layout.deal !== hand_number || !hasPlace)) {
    wipeHand();
    const dealt = [...cards, ...cardsPlayed(view)];
    layout = { deal: hand_number, suits: inTwoRows(suitOrder(dealt, trump), dealt) };
  }

  for (const slot of slots()) if (!cards.includes(slot.value)) slot.remove();
  for (const [number, suits] of layout.suits.entries()) {
    const row = rows[number];
    const inRow = suits.flatMap((suit) => cards.filter((card) => card[1] === suit));
    for (const [place, card] of inRow.entries()) {
      const slot = slotFor(card) ?? row.insertBefore(newSlot(card, trump), row.children[place]);
      slot.classList.toggle("opens-suit", inRow[place - 1]?.[1] !== card[1]);
      slot.onclick = (click) => choose(slot, click, play);
    }
  }
  for (const { card, label, playable } of held) mark(card, label, playable);
  if (cursor >= 0 && cursorPlace() < 0) (slots()[cursor] ?? slots().at(-1))?.focus();
  if (wasEmpty) slotFor(cursorCard)?.focus();
}

/**
 * The cursor starts on a playable card, and wraps round at the ends.
 * @param {1 | -1} step
 */
export function moveCursor(step) {
  const all = slots();
  const playable = all.filter((slot) => slot.matches(".playable"));
  const start = (playable.length ? playable : all).at(step > 0 ? 0 : -1);
  const place = cursorPlace();
  (place < 0 ? start : all.at((place + step) % all.length))?.focus();
}

export function clearCursor() {
  slots()[cursorPlace()]?.blur();
  cursorCard = "";
  lift(null);
}

/** @param {string} card */
export function pointOut(card) {
  slotFor(card)?.classList.add("hinted");
  slotFor(card)?.focus();
}

/** @param {string} card */
export function refuse(card) {
  const face = slotFor(card)?.firstElementChild;
  if (face) shake(face);
}

/**
 * A key or a clear tap plays a card. A doubtful tap only lifts it, as does the first of two, and
 * then any tap on it plays it.
 * @param {HTMLButtonElement} slot
 * @param {MouseEvent} click
 * @param {(card: string) => void} play
 */
function choose(slot, click, play) {
  if (!admits(slot)) return;
  const byKey = click.detail === 0;
  const isSure = slot.matches(".lifted") || (aimedAt === slot && !preferences.secondTap);
  if (byKey || isSure || !slot.matches(".playable")) {
    lift(null);
    play(slot.value);
  } else {
    lift(slot);
    say(_("Tap the {card} again to play it.", { card: cardName(slot.value) }));
  }
}

/** @param {Element | null} chosen */
function lift(chosen) {
  for (const slot of slots()) slot.classList.toggle("lifted", slot === chosen);
}

/**
 * The player's own, so that a reload lays the hand out as it was dealt.
 * @param {View} view
 */
function cardsPlayed({ seat, memory, trick }) {
  const gathered = memory.tricks.map(({ leader, cards }) => cards[placesBetween(leader, seat)]);
  const onTable = trick?.plays.find((play) => play.seat === seat)?.card;
  return [...gathered, onTable].filter((card) => card !== undefined);
}

/**
 * The most even split that keeps each suit whole. A wide screen shows the rows as one.
 * @param {string[]} suits
 * @param {string[]} cards
 */
function inTwoRows(suits, cards) {
  const splits = suits.map((_suit, place) => [suits.slice(0, place), suits.slice(place)]);
  /** @type {(split: string[][]) => number} */
  const longestRow = (split) =>
    Math.max(...split.map((row) => cards.filter((card) => row.includes(card[1])).length));
  return splits.sort((one, other) => longestRow(one) - longestRow(other))[0];
}

/**
 * @param {string} card
 * @param {string | null} trump
 */
function newSlot(card, trump) {
  const isTrump = suitOf(card) === trump;
  const attributes = { class: isTrump ? "card trump" : "card", "data-card": card };
  const face = element("span", attributes, cardFace(card), isTrump && crown());
  const description = isTrump && { "aria-description": pgettext("said of a card", "Trump") };
  return element("button", { type: "button", class: "slot", value: card, ...description }, face);
}

/**
 * @param {string} card
 * @param {string} label
 * @param {boolean} playable
 */
function mark(card, label, playable) {
  const slot = slotFor(card);
  if (!slot) return;
  slot.ariaLabel = label;
  // Not `disabled`: a card that cannot be played can still be chosen, to learn why.
  slot.ariaDisabled = String(!playable);
  slot.classList.toggle("playable", playable);
  if (!playable) slot.classList.remove("hinted", "lifted");
}

function slots() {
  return [...hand.querySelectorAll("button")];
}

/** @param {string} card */
function slotFor(card) {
  return slots().find((slot) => slot.value === card);
}

function cursorPlace() {
  return slots().findIndex((slot) => slot.matches(":focus"));
}
