// A drive's round and a pair's board are dealt with the clock running, so players must be called.

/** @import {NextHand, Tournament} from "../api/tournaments.js" */
import { tableAddress } from "../address.js";
import { sleep } from "../api/http.js";
import { listTournaments, TournamentApi } from "../api/tournaments.js";
import { closeDialogs } from "../dialogs.js";
import { callToTable, isKnown } from "../home/news.js";
import { _ } from "../i18n.js";
import { repeat } from "../live.js";
import { ignoreProblem } from "../screens.js";
import { activeEntry, isDrive, isPairs } from "./describe.js";

/** The last table to finish has its next round at once, but may read its result first. */
const READING_MS = 4000;
/** Each holds one of the browser's few connections. */
const MOST_WATCHED = 2;

/**
 * Wait for a drive's next round, or for a partner to be ready too.
 * @param {TournamentApi} api
 * @param {AbortSignal} left
 * @returns {Promise<NextHand | null>} Null if there are no more, or the player has left.
 */
export async function nextHand(api, left) {
  let hand = null;
  await repeat(async (wait) => {
    const next = await api.next({ wait });
    if (next.status === "play") hand = next;
    return next.status === "wait";
  }, left);
  return left.aborted ? null : hand;
}

/**
 * The hand that the player was dealt without asking, unless this browser has told them of it.
 * @param {Tournament} tournament
 * @param {TournamentApi} api
 */
export async function unseenHand(tournament, api) {
  const entry = activeEntry(tournament);
  if (!entry?.match_id || entry.away || isKnown(entry.match_id) || !mayCall(tournament))
    return null;
  const next = await api.next();
  return next.status === "play" ? next : null;
}

/**
 * For a player who is still looking at a hand that is over.
 * @param {{tournament: string | null}} address
 * @param {AbortSignal} left
 */
export async function callToNextRound({ tournament: id }, left) {
  if (!id) return;
  const api = new TournamentApi(id, left);
  try {
    const tournament = await api.read();
    if (!isDrive(tournament)) return;
    const [hand] = await Promise.all([nextHand(api, left), sleep(READING_MS)]);
    if (!hand || left.aborted) return;
    closeDialogs();
    call(tournament, hand, left);
  } catch (error) {
    ignoreProblem(error);
  }
}

/**
 * Call the player to each hand of their tournaments, for as long as this screen is shown.
 * @param {string | null} except One that the screen itself takes care of.
 * @param {AbortSignal} left
 */
export function watchTournaments(except, left) {
  return repeat(async () => {
    const { items } = await listTournaments({ limit: "50" });
    const entered = items.filter((one) => one.id !== except && mayCall(one));
    entered.sort((one, other) => urgencyOf(other) - urgencyOf(one));
    for (const one of entered.slice(0, MOST_WATCHED)) watch(one, left).catch(ignoreProblem);
    return false;
  }, left).catch(ignoreProblem);
}

/**
 * @param {Tournament} tournament
 * @param {AbortSignal} left
 */
function watch(tournament, left) {
  const api = new TournamentApi(tournament.id, left);
  return repeat(async (wait) => {
    const hand = await unseenHand(tournament, api);
    if (hand && !left.aborted) call(tournament, hand, left);
    // This hears of a round at once, and a change can take seconds to reach a crowd.
    const entry = activeEntry(tournament);
    const awaitsRound = isDrive(tournament) && !entry?.match_id && !entry?.away;
    if (awaitsRound) await api.next({ wait });
    tournament = await (awaitsRound ? api.read() : api.readAfter(tournament.revision, wait));
    return mayCall(tournament);
  }, left);
}

/** @param {Tournament} tournament */
function mayCall(tournament) {
  const entry = activeEntry(tournament);
  if (!entry || tournament.status === "closed" || entry.played === tournament.boards) return false;
  return isDrive(tournament) || (isPairs(tournament) && entry.partner?.withdrawn === false);
}

/**
 * Drives come before pairs, and the earliest to start first.
 * @param {Tournament} tournament
 */
function urgencyOf(tournament) {
  return isDrive(tournament)
    ? -Date.parse(tournament.starts_at ?? tournament.created_at)
    : -Number.MAX_SAFE_INTEGER;
}

/**
 * @param {Tournament} tournament
 * @param {NextHand} hand
 * @param {AbortSignal} left
 */
function call(tournament, { match_id, seat, board }, left) {
  const title = isDrive(tournament)
    ? _("Round {number} is dealt", { number: board })
    : _("Your partner has begun a board");
  const text = _("Your table is waiting, and its clock is running.");
  const address = tableAddress(match_id, seat, tournament.id);
  callToTable(match_id, address, { title, text, label: _("Go to your table") }, left);
}
