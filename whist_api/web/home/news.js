// News that finds a player away from the table: a match that has begun, or a change of player.

/** @import {ListedMatch} from "../api/lobby.js" */
/** @import {Profile} from "../api/player.js" */
import { addressOf } from "../address.js";
import { Problem, serverNow, sleep } from "../api/http.js";
import { listMatches, seenWaiting } from "../api/lobby.js";
import { knownMatches, playerToken } from "../device.js";
import { openDialog } from "../dialogs.js";
import { button, element } from "../dom.js";
import { _ } from "../i18n.js";
import { goTo, ignoreProblem, replaceWith } from "../screens.js";
import { companyOf, otherSeats } from "./history.js";
import { playsAs } from "./name.js";

const POLL_MS = 3000;
/** Once the player's tables have been quiet for this long, a call is unlikely. */
const QUIET_MS = 3_600_000;
const QUIET_POLL_MS = 60_000;
const LATEST_MATCHES = "5";
const MOST_KNOWN = 20;

/**
 * Call the player to any match that other people begin, for as long as this screen is shown. The
 * window gets a `matchbegun` event at each call.
 * @param {AbortSignal} left
 */
export async function watchForMatches(left) {
  /** @type {ListedMatch[]} */
  let shared = [];
  while (playerToken.get() && !left.aborted) {
    try {
      const { items } = await listMatches({ limit: LATEST_MATCHES });
      if (left.aborted) return;
      shared = items.filter(isShared);
      const begun = shared.find(isNewRematch) ?? items.find(wasJustDealt);
      if (begun) callTo(begun, left);
      if (shared.length === 0) return;
    } catch (error) {
      if (!(error instanceof Problem && error.temporary)) return ignoreProblem(error);
    }
    await sleep(shared.length > 0 && shared.every(isQuiet) ? QUIET_POLL_MS : POLL_MS, left);
  }
}

/**
 * Remember that the player needs no call to a match.
 * @param {string} id
 */
export function markKnown(id) {
  seenWaiting.delete(id);
  knownMatches.set([...new Set([id, ...knownIds()])].slice(0, MOST_KNOWN).join(" "));
}

/**
 * Show the screen afresh, as the player that the browser now has, and say so.
 * @param {Profile | null} player
 */
export function announcePlayer(player) {
  const why = player
    ? _("Another tab changed it, or the server no longer knows the player that was here.")
    : _("The server no longer knows the player that was here. You can play as a new one.");
  const lines = [player && playsAs(player), why];
  replaceWith(location.href);
  openDialog(
    _("The player has changed"),
    lines.map((line) => line && element("p", {}, line)),
  );
}

/**
 * @param {ListedMatch} match
 * @param {AbortSignal} left
 */
function callTo(match, left) {
  markKnown(match.id);
  window.dispatchEvent(new Event("matchbegun"));
  const isRematch = match.previous_match_id !== null;
  const title = isRematch ? _("A rematch has begun") : _("Your match has begun");
  const go = () => goTo(addressOf(match.id, match.seat));
  const dialog = openDialog(
    title,
    [element("p", {}, companyOf(match))],
    [
      button(_("Not now"), () => {}),
      button(isRematch ? _("Go to the rematch") : _("Go to your table"), go, "primary"),
    ],
  );
  const usualTitle = document.title;
  document.title = _("{title} · Whist", { title });
  const restoreTitle = () => {
    document.title = usualTitle;
  };
  dialog.addEventListener("close", restoreTitle, { signal: left });
}

/**
 * A tournament calls its own players.
 * @param {ListedMatch} match
 */
function isShared(match) {
  return !match.tournament_id && otherSeats(match, "computer").length < 3;
}

/** @param {ListedMatch} match */
function isNewRematch(match) {
  const { id, previous_match_id, ended_at, hand_number } = match;
  const isFresh = !ended_at && hand_number <= 1 && !isQuiet(match);
  return previous_match_id !== null && isFresh && !knownIds().includes(id);
}

/** @param {ListedMatch} match */
function wasJustDealt({ id, phase }) {
  return phase === "playing" && seenWaiting.has(id);
}

/** @param {ListedMatch} match */
function isQuiet({ updated_at }) {
  return serverNow() - Date.parse(updated_at) > QUIET_MS;
}

function knownIds() {
  return knownMatches.get()?.split(" ") ?? [];
}
