// The player's own cards. Each is a button, and the card cursor is simply the keyboard's focus.

/** @import {HeldCard} from "../api/types.js" */
import { cardFace } from "../cards.js";
import { byId, element } from "../dom.js";

const hand = byId("hand");

/**
 * Buttons are kept from one view to the next, so that the cursor stays where it is.
 * @param {HeldCard[]} held
 * @param {(card: string) => void} choose
 */
export function drawHand(held, choose) {
  const cursor = hand.querySelector(":focus-visible") ? cursorPlace() : -1;
  for (const button of buttons()) {
    if (!held.some(({ card }) => card === button.value)) button.remove();
  }
  for (const [place, { card, label, playable }] of held.entries()) {
    const button = buttonFor(card) ?? hand.insertBefore(cardButton(card), buttons()[place] ?? null);
    button.setAttribute("aria-label", label);
    // Not `disabled`: a card that cannot be played can still be chosen, to learn why.
    button.setAttribute("aria-disabled", String(!playable));
    button.classList.toggle("playable", playable);
    button.classList.remove("hinted");
    button.onclick = () => choose(card);
  }
  hand.style.setProperty("--held", String(held.length));
  if (cursor >= 0 && cursorPlace() < 0) (buttons()[cursor] ?? buttons().at(-1))?.focus();
}

/**
 * The cursor starts on a playable card, and wraps round at the ends.
 * @param {1 | -1} step
 */
export function moveCursor(step) {
  const cards = buttons();
  const playable = cards.filter((card) => card.classList.contains("playable"));
  const start = (playable.length ? playable : cards).at(step > 0 ? 0 : -1);
  const place = cursorPlace();
  (place < 0 ? start : cards.at((place + step) % cards.length))?.focus();
}

export function clearCursor() {
  buttons()[cursorPlace()]?.blur();
}

/** @param {string} card */
export function pointOut(card) {
  buttonFor(card)?.classList.add("hinted");
  buttonFor(card)?.focus();
}

/** @param {string} card */
function cardButton(card) {
  return element("button", { type: "button", class: "card", value: card }, cardFace(card));
}

function buttons() {
  return [...hand.querySelectorAll("button")];
}

/** @param {string} card */
function buttonFor(card) {
  return buttons().find((button) => button.value === card);
}

function cursorPlace() {
  return buttons().findIndex((button) => button.matches(":focus"));
}
