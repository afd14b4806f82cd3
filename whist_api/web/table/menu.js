// The table's menu.

/** @import {Table} from "./table.js" */
/** @import {View} from "../api/types.js" */
import { tournamentAddress } from "../address.js";
import { isOver } from "../api/match.js";
import { askFirst, openDialog } from "../dialogs.js";
import { button, byId, element, linkButton } from "../dom.js";
import { _ } from "../i18n.js";
import { preferenceFields } from "../preferences.js";
import { hasRightTo, isSolo } from "../seats.js";
import { sentences } from "../words.js";
import { seatAdvice, seatList } from "./invites.js";
import { leaveButton } from "./leaving.js";
import { showScoreSheet } from "./scoresheet.js";

/** @param {Table} table */
export function showMenu(table) {
  const { view, tournament } = table;
  const items = [
    view.dealer && button(_("Score sheet"), () => showScoreSheet(table)),
    button(_("Preferences"), () => openDialog(_("Preferences"), [preferenceFields()])),
    button(_("How to play"), () => byId("how-to-play", HTMLDialogElement).showModal()),
    ...(isOver(view) || tournament ? [] : matchItems(view, table)),
    tournament && linkButton(_("Back to the tournament"), tournamentAddress(tournament)),
    linkButton(_("Back to the start"), "#start"),
  ];
  const close = button(_("Close"), () => {}, "primary");
  openDialog(_("Menu"), [element("div", { class: "menu" }, ...items)], [close]);
}

/**
 * @param {View} view
 * @param {Table} table
 */
function matchItems(view, table) {
  const showSeats = () =>
    openDialog(_("Seats"), [seatAdvice(table.view), seatList(table.view, table)]);
  // A waiting table already shows its seats.
  const seats =
    view.phase !== "waiting" &&
    ((view.is_host && !view.rated && !view.lesson) || !isSolo(view)) &&
    button(view.is_host ? _("Invite friends") : _("Seats"), showSeats);
  const leave = leaveButton(table, _("Leave the table"));
  if (!hasRightTo(view, "abandon")) return [seats, leave];

  return [seats, restartButton(table), abandonButton(table)];
}

/** @param {Table} table */
function restartButton(table) {
  const label = _("Restart");
  const consequence = table.view.lesson
    ? _("The lesson begins again, from the same position.")
    : _("A new match begins, with the same rules and players.");
  return button(label, () =>
    askToEnd(table, _("Restart?"), consequence, label, () => table.restart()),
  );
}

/** @param {Table} table */
function abandonButton(table) {
  const label = _("Abandon");
  const consequence = isSolo(table.view)
    ? _("This match ends, with no result.")
    : _("This match ends for everyone, with no result.");
  const proceed = () => table.command("abandon");
  return button(label, () => askToEnd(table, _("Abandon?"), consequence, label, proceed));
}

/**
 * In a rated match, the question also says what becomes of the hand.
 * @type {(table: Table, question: string, consequence: string, label: string, proceed: () => void) => void}
 */
function askToEnd(table, question, consequence, label, proceed) {
  if (!table.view.rated) return askFirst(question, consequence, label, proceed);
  table.requests.send("leaving-cost", async () => {
    const { cost, reason } = await table.match.leavingCost();
    const text = sentences(consequence, cost === "rating" && reason.message);
    if (!table.signal.aborted) askFirst(question, text, label, proceed);
  });
}
