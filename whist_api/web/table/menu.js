// The table's menu.

/** @import {Table} from "./table.js" */
/** @import {View} from "../api/types.js" */
import { tournamentAddress } from "../address.js";
import { isOver } from "../api/match.js";
import { askFirst, openDialog } from "../dialogs.js";
import { button, byId, element, linkButton } from "../dom.js";
import { preferenceFields } from "../preferences.js";
import { hasRightTo, isHost, isSolo } from "../seats.js";
import { seatList } from "./invites.js";
import { leaveButton } from "./leaving.js";
import { showScoreSheet } from "./scoresheet.js";

/** @param {Table} table */
export function showMenu(table) {
  const { view, tournament } = table;
  const items = [
    view.dealer && button("Score sheet", () => showScoreSheet(table)),
    button("Preferences", () => openDialog("Preferences", [preferenceFields()])),
    button("How to play", () => byId("how-to-play", HTMLDialogElement).showModal()),
    ...(isOver(view) || tournament ? [] : matchItems(view, table)),
    tournament && linkButton("Back to the tournament", tournamentAddress(tournament)),
    linkButton("Back to the start", "#start"),
  ];
  const close = button("Close", () => {}, "primary");
  openDialog("Menu", [element("div", { class: "menu" }, ...items)], [close]);
}

/**
 * @param {View} view
 * @param {Table} table
 */
function matchItems(view, table) {
  /** @type {(label: string, consequence: string, proceed: () => void) => HTMLElement} */
  const ending = (label, consequence, proceed) =>
    button(label, () => askFirst(`${label}?`, consequence, label, proceed));
  const showSeats = () => openDialog("Seats", [seatList(table.view, table)]);
  // A waiting table already shows its seats.
  const seats = isHost(view) && view.phase !== "waiting" && button("Invite friends", showSeats);
  const leave = leaveButton(table, "Leave the table");
  if (!hasRightTo(view, "abandon")) return [seats, leave];

  const forWhom = isSolo(view) ? "" : " for everyone";
  return [
    seats,
    ending("Restart", "A new match begins, with the same rules and players.", () =>
      table.restart(),
    ),
    ending("Abandon", `This match ends${forWhom}, with no result.`, () => table.command("abandon")),
  ];
}
