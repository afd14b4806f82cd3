// The ways away from a table: to its rematch, by leaving, or by losing the seat.

/** @import {Table} from "./table.js" */
/** @import {Schemas, View} from "../api/types.js" */
import { addressOf, tournamentAddress } from "../address.js";
import { Problem } from "../api/http.js";
import { isOver, Match } from "../api/match.js";
import { invite } from "../device.js";
import { askFirst, closeDialogs, openDialog } from "../dialogs.js";
import { button, element } from "../dom.js";
import { _ } from "../i18n.js";
import { SEATS } from "../seats.js";
import { sentences } from "../words.js";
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

/**
 * One who was away at the end is away in the rematch too, until they choose to go to it.
 * @param {Table} table
 * @param {string} id
 */
export async function joinRematch({ view, signal }, id) {
  if (view.seats[view.seat].away) {
    await new Match(id, view.seat, signal).command("return").catch(ignoreRefusal);
  }
  if (!signal.aborted) goToRematch(view, id);
}

/** @param {View} view */
export function isRestartOf(view) {
  return view.id === restartedAs && view.hand_number === 1 && view.previous_trick === null;
}

/** @param {Table} table */
export function leaveButton(table, label = _("Leave")) {
  const press = () => table.requests.send("leave", (key) => beginToLeave(table, key));
  return actionButton("leave", label, press);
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
async function leaveRematch(table, id) {
  const rematch = new Match(id, table.view.seat, table.signal);
  const answers = await Promise.all([rematch.refresh(), rematch.leavingCost()]).catch(
    ignoreRefusal,
  );
  if (!answers) return goHome(table);
  const [view, leaving] = answers;
  const isUnasked = leaving.reason.params.variant === "rematch";
  if (isOver(view) || (hasPlayedIn(view) && !isUnasked)) goHome(table);
  else warn(table, rematch, leaving);
}

/** @param {View} view */
function hasPlayedIn({ dealer, hand_number, seats, seat }) {
  return dealer !== null && (hand_number > 1 || seats[seat].card_count < 13);
}

/**
 * There is nothing to ask before the deal or after the end, when leaving costs nothing.
 * @type {(table: Table, key: string) => Promise<void>}
 */
async function beginToLeave(table, key) {
  const { view, match } = table;
  if (view.next_match_id) await leaveRematch(table, view.next_match_id);
  else if (isOver(view)) await leave(table, match, {}, key);
  else if (!view.dealer) await leave(table, match, { only_if_waiting: true }, key);
  else warn(table, match, await match.leavingCost());
}

/** @type {(table: Table, match: Match, leaving: Schemas["LeavingCost"]) => void} */
function warn(table, match, { cost, reason, abandons }) {
  if (table.signal.aborted) return;
  const [question, label] =
    match === table.match
      ? [_("Leave the table?"), _("Leave the table")]
      : [_("Leave the rematch?"), _("Leave the rematch")];
  const effect = abandons ? _("The match ends with no result.") : _("A computer takes your seat.");
  const conditions = { only_if_free: cost === "nothing" };
  askFirst(question, sentences(effect, reason.message), label, () =>
    table.requests.send("leave", (key) => leave(table, match, conditions, key)),
  );
}

/**
 * If the table has changed since the player chose to go, they are asked afresh.
 * @type {(table: Table, match: Match, conditions: Schemas["LeaveRequest"], key: string) => Promise<void>}
 */
async function leave(table, match, conditions, key) {
  table.isLeaving = true;
  try {
    await match.leave(conditions, key);
  } catch (error) {
    if (!(error instanceof Problem) || error.status !== 409) throw error;
    table.isLeaving = false;
    const { next_match_id } = error.params;
    if (next_match_id) return leaveRematch(table, next_match_id);
    return warn(table, match, await match.leavingCost());
  }
  goHome(table);
}

/** @param {Table} table */
function goHome({ signal }) {
  if (!signal.aborted) location.assign("#start");
}

/** @param {Problem} problem Passed on if another try could mend it. */
function ignoreRefusal(problem) {
  if (problem.temporary) throw problem;
}
