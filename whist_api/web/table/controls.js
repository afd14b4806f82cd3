// The table's buttons, menu and keys.

import { isOver } from "../api/match.js";
/** @import {Table} from "./table.js" */
/** @import {View} from "../api/types.js" */
import { askFirst, openDialog } from "../dialogs.js";
import { button, byId, element } from "../dom.js";
import { isHost } from "../seats.js";
import { trickInARow } from "./felt.js";
import { clearCursor, moveCursor } from "./hand.js";
import { seatList } from "./invites.js";
import { soundIsOn, toggleSound } from "./sound.js";
import { say } from "./status.js";
import { summaryOf } from "./summary.js";

/** @param {Table} table Takes the controls over from the table before it. */
export function connectControls(table) {
  byId("undo").onclick = () => table.undo();
  byId("hint").onclick = () => table.hint();
  byId("advance").onclick = () => table.advance();
  byId("pause").onclick = () => table.togglePause();
  byId("come-back").onclick = () => table.comeBack();
  byId("previous").onclick = () => table.view && showPreviousTrick(table.view);
  byId("menu").onclick = () => table.view && showMenu(table.view, table);
  document.onkeydown = (event) => pressKey(event, table);
  document.onvisibilitychange = () => document.hidden && table.pauseIfSolo();
}

/**
 * Enter and Space need no code: they press the card, which is a button.
 * @param {KeyboardEvent} event
 * @param {Table} table
 */
function pressKey(event, table) {
  const elsewhere = byId("table").hidden || document.querySelector("dialog[open], input:focus");
  if (elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  // A key held down may run along the cards, but must not play one after another.
  if (event.repeat && !key.startsWith("arrow")) return event.preventDefault();

  /** @type {Record<string, (() => void) | undefined>} */
  const cursorKeys = {
    arrowleft: () => moveCursor(-1),
    arrowup: () => moveCursor(-1),
    arrowright: () => moveCursor(1),
    arrowdown: () => moveCursor(1),
    escape: clearCursor,
  };
  /** @type {typeof cursorKeys} */
  const keys = {
    // Under a panel there are no cards, and the arrows scroll it.
    ...(byId("panel").hidden && cursorKeys),
    z: () => table.undo(),
    n: () => table.advance(),
    p: () => table.togglePause(),
  };
  const action = keys[key];
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {View} view */
function showPreviousTrick(view) {
  const trick = view.previous_trick;
  if (!trick) return say("No trick has been gathered in this hand yet.");
  const why = trick.winning?.reason;
  openDialog("Previous trick", [trickInARow(view, trick), why && element("p", {}, why.message)]);
}

/**
 * @param {View} view
 * @param {Table} table
 */
function showMenu(view, table) {
  const result = view.last_result;
  const showLastHand = () =>
    result && openDialog(`Hand ${result.number}`, [summaryOf(view, result)]);
  const items = [
    button("How to play", () => byId("how-to-play", HTMLDialogElement).showModal()),
    button(soundIsOn() ? "Turn sound off" : "Turn sound on", toggleSound),
    result && button("Last hand", showLastHand),
    ...(isHost(view) && !isOver(view) ? hostItems(view, table) : []),
    element("a", { class: "button", href: "#start" }, "Back to the start"),
  ];
  openDialog("Menu", [element("div", { class: "menu" }, ...items)]);
}

/**
 * @param {View} view
 * @param {Table} table
 */
function hostItems(view, table) {
  const seats = seatList(view, (seat, controller) => table.reassign(seat, controller));
  /** @type {(label: string, command: "restart" | "abandon", consequence: string) => HTMLElement} */
  const ending = (label, command, consequence) =>
    button(label, () => askFirst(label, consequence, () => table.command(command)));
  return [
    // A waiting table already shows its seats.
    view.phase !== "waiting" && button("Invite friends", () => openDialog("Seats", [seats])),
    ending("Restart", "restart", "A new match begins, with the same rules and players."),
    ending("Abandon", "abandon", "This match ends for everyone, with no result."),
  ];
}
