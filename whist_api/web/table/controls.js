// The table's buttons and keys.

/** @import {Table} from "./table.js" */
/** @import {View} from "../api/types.js" */
import { openDialog } from "../dialogs.js";
import { byId, element } from "../dom.js";
import { admits } from "../gate.js";
import { _ } from "../i18n.js";
import { drawClock } from "./draw.js";
import { trickInARow } from "./felt.js";
import { clearCursor, moveCursor } from "./hand.js";
import { showMenu } from "./menu.js";
import { say } from "./notices.js";
import { showScoreSheet } from "./scoresheet.js";

const TICK_MS = 250;

/** @param {Table} table Has the controls until it closes. */
export function connectControls(table) {
  const { signal } = table;
  const buttons = {
    undo: () => table.undo(),
    hint: () => table.hint(),
    hurry: () => table.hurry(),
    advance: () => advance(table),
    pause: () => table.togglePause(),
    "come-back": () => table.command("return"),
    previous: () => showPreviousTrick(table.view),
    "score-sheet": () => showScoreSheet(table),
    menu: () => showMenu(table),
  };
  for (const [id, press] of Object.entries(buttons)) {
    byId(id).addEventListener("click", press, { signal });
  }
  document.addEventListener("keydown", (event) => pressKey(event, table), { signal });
  const leaveTab = () => document.hidden && table.pauseIfUnattended();
  document.addEventListener("visibilitychange", leaveTab, { signal });

  const ticking = setInterval(() => drawClock(table.view), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
}

/**
 * Enter and Space need no code: they press the card, which is a button.
 * @param {KeyboardEvent} event
 * @param {Table} table
 */
function pressKey(event, table) {
  const elsewhere = document.querySelector("dialog[open], input:focus");
  if (elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  // A key held down may run along the cards or buttons, but must not play one after another.
  if (event.repeat && !key.startsWith("arrow") && key !== "tab") return event.preventDefault();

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
    h: () => table.hint(),
    n: () => advance(table),
    p: () => table.togglePause(),
    s: () => showScoreSheet(table),
  };
  const action = keys[key];
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {Table} table */
function advance(table) {
  if (admits(byId("advance"))) table.advance();
}

/** @param {View} view */
function showPreviousTrick(view) {
  const trick = view.previous_trick;
  if (!trick) return say(_("No trick has been gathered in this hand yet."));
  const why = trick.winning?.reason;
  openDialog(_("Previous trick"), [trickInARow(view, trick), why && element("p", {}, why.message)]);
}
