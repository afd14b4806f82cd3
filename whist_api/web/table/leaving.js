// The ways away from a table: to its rematch, by leaving, or by losing the seat.

/** @import {Table} from "./table.js" */
/** @import {View} from "../api/types.js" */
import { addressOf, tournamentAddress } from "../address.js";
import { isOver, Match } from "../api/match.js";
import { invite } from "../device.js";
import { askFirst, closeDialogs, openDialog } from "../dialogs.js";
import { button, element } from "../dom.js";
import { _ } from "../i18n.js";
import { isSolo, SEATS } from "../seats.js";
import { actionButton } from "./parts.js";

/** The match that this page was last sent to by a restart. */
let restartedAs = "";

/**
 * @param {View} view
 * @param {string} nextMatchId
 */
export function goToRematch(view, nextMatchId) {
  // An invite that has been sent opens the next match too.
  for (const seat of SEATS) {
    const secret = invite(view.id, seat).get();
    if (secret) invite(nextMatchId, seat).set(secret);
  }
  restartedAs = view.outcome ? "" : nextMatchId;
  location.replace(addressOf(nextMatchId, view.seat));
}

/** @param {View} view */
export function isRestartOf(view) {
  return view.id === restartedAs && view.hand_number === 1 && view.previous_trick === null;
}

/** @param {Table} table */
export function leaveButton(table, label = _("Leave")) {
  return actionButton("leave", label, () => {
    const { view } = table;
    if (view.next_match_id) leaveRematch(table, view.next_match_id);
    else askToLeave(table, table.match, view);
  });
}

/** @param {Table} table */
export function showSeatLost({ tournament, signal }) {
  const why = tournament
    ? _("You have no seat at this table. You have left the tournament, or were withdrawn from it.")
    : _(
        "You have no seat at this table. The host has given it to someone else, or you left it in another tab.",
      );
  const label = tournament ? _("Back to the tournament") : _("Back to the start");
  closeDialogs();
  const text = element("p", {}, why);
  const dialog = openDialog(_("Your seat has gone"), [text], [button(label, () => {}, "primary")]);
  dialog.addEventListener("close", () => {
    if (!signal.aborted) location.replace(tournament ? tournamentAddress(tournament) : "#start");
  });
}

/**
 * The rematch began before the player said no, and would wait for ever. But one that the player
 * has begun is not given up from an old result.
 * @param {Table} table
 * @param {string} id
 */
function leaveRematch(table, id) {
  const rematch = new Match(id, table.view.seat, table.signal);
  table.requests.send("leave", async () => {
    const view = await rematch.refresh().catch((problem) => {
      if (problem.temporary) throw problem;
    });
    if (!view || isOver(view) || hasPlayedIn(view)) return location.assign("#start");
    table.requests.settle(); // so that leaving is not taken for a second press
    askToLeave(table, rematch, view);
  });
}

/** @param {View} view */
function hasPlayedIn({ dealer, hand_number, seats, seat }) {
  return dealer !== null && (hand_number > 1 || seats[seat].card_count < 13);
}

/**
 * There is nothing to ask before the deal or after the end, when leaving costs nothing.
 * @type {(table: Table, match: Match, view: View) => void}
 */
function askToLeave(table, match, view) {
  if (isOver(view) || !view.dealer) return leave(table, match);
  const [question, label] =
    match === table.match
      ? [_("Leave the table?"), _("Leave the table")]
      : [_("Leave the rematch?"), _("Leave the rematch")];
  askFirst(question, costOfLeaving(view), label, () => leave(table, match));
}

/** @param {View} view */
function costOfLeaving(view) {
  if (isSolo(view)) return _("The match ends with no result.");
  if (view.prearranged) return _("A computer takes your seat.");
  return _("A computer takes your seat, and it counts as a loss.");
}

/**
 * @param {Table} table
 * @param {Match} match
 */
function leave(table, match) {
  table.requests.send("leave", async (key) => {
    table.isLeaving = true;
    await match.leave(key);
    if (!table.signal.aborted) location.assign("#start");
  });
}
