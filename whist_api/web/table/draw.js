// Draws the whole table from one view. It may be called at any time, and as often as is handy.

/** @import {Table} from "./table.js" */
/** @import {View} from "../api/types.js" */
import { serverNow } from "../api/http.js";
import { isOver } from "../api/match.js";
import { byId, fill } from "../dom.js";
import { shut } from "../gate.js";
import { _ } from "../i18n.js";
import { hasRightTo, isSolo, offersUndo } from "../seats.js";
import { headingOf } from "../tournaments/occasion.js";
import { timeLeft } from "../words.js";
import { drawFelt } from "./felt.js";
import { drawHand, wipeHand } from "./hand.js";
import { withMotion } from "./motion.js";
import { announce, clearNotices, setStatus } from "./notices.js";
import { drawPanel, wipePanel } from "./panel.js";
import { advanceOf, progressOf, statusOf, titleOf } from "./talk.js";

const URGENT_MS = 10_000;

let wasMyTurn = false;

/** Take away all that the last table left. */
export function wipeTable() {
  wasMyTurn = false;
  fill(byId("trick"));
  wipeHand();
  wipePanel();
  clearNotices();
}

/**
 * @param {View} view
 * @param {Table} table
 */
export function drawTable(view, table) {
  byId("progress").textContent = table.tournament ? headingOf(table.occasion) : progressOf(view);
  withMotion(view, () => {
    drawPanel(view, table);
    drawControls(view);
    drawFelt(view);
    drawHand(view, (card) => table.play(card));
  });
  drawClock(view);
  drawPending(table.requests.pending ?? table.pause.wanted);

  const myTurn = view.actions.play.allowed && !view.paused;
  setStatus(statusOf(view));
  if (myTurn && !wasMyTurn) announce(statusOf(view));
  wasMyTurn = myTurn;
  const title = titleOf(view);
  document.title = title ? _("{title} · Whist", { title }) : _("Whist");
}

/** @param {View} view */
export function drawClock({ deadline, phase, waiting_for, seat }) {
  // A table that is filling has its clock in the panel.
  byId("clock").hidden = !deadline || phase === "waiting";
  if (!deadline) return;
  const left = Date.parse(deadline) - serverNow();
  for (const clock of byId("table").querySelectorAll(".clock")) {
    clock.textContent = timeLeft(left);
    clock.classList.toggle("urgent", left <= URGENT_MS && waiting_for.includes(seat));
  }
}

/** @param {View} view */
function drawControls(view) {
  const { actions, settings, paused, phase } = view;
  const { away } = view.seats[view.seat];
  const advance = byId("advance");
  // A tap that was meant to hurry the cards must not gather them.
  if (actions.advance.allowed && advance.ariaDisabled !== "false") shut(advance);
  advance.textContent = advanceOf(view).label;

  const canHurry = view.control === "shared" && !settings.turn_seconds && !isSolo(view);
  /** @type {[id: string, shown: boolean, enabled: boolean][]} */
  const controls = [
    ["undo", offersUndo(view), actions.undo.allowed],
    ["previous", true, view.previous_trick !== null],
    ["hint", settings.hints, actions.play.allowed],
    ["hurry", canHurry, actions.hurry.allowed],
    ["advance", settings.advance === "manual" && !away, actions.advance.allowed],
    ["come-back", away, true],
    ["pause", hasRightTo(view, "pause") && !paused && phase !== "waiting" && !isOver(view), true],
  ];
  for (const [id, shown, enabled] of controls) {
    byId(id).hidden = !shown;
    byId(id).ariaDisabled = String(!enabled);
  }
}

/** @param {string | null} action That whose answer is awaited. */
function drawPending(action) {
  for (const control of byId("table").querySelectorAll("[data-action]")) {
    control.ariaBusy = control.getAttribute("data-action") === action ? "true" : null;
  }
}
