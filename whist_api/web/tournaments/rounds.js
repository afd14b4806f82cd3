// A drive's round and a pair's board are dealt with the clock running, so players must be called.

/** @import {NextHand, Tournament} from "../api/tournaments.js" */
import { tableAddress } from "../address.js";
import { serverNow, sleep } from "../api/http.js";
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
/** Pairs that are on give way only to a drive that is as near as this. */
const PAIRS_NEED_MS = 3 * 3_600_000;

/**
 * Wait for a drive's next round, or for a partner to be ready too.
 * @param {TournamentApi} api
 * @param {AbortSignal} left
 * @param {boolean} [passive] False keeps telling a partner that the player is ready.
 * @returns {Promise<NextHand | null>} Null if there are no more, or the player has left.
 */
export async function nextHand(api, left, passive = true) {
  let hand = null;
  await repeat(async (wait) => {
    const next = await api.next({ wait, passive });
    if (next.status === "play") hand = next;
    return next.status === "wait";
  }, left);
  return left.aborted ? null : hand;
}

/**
 * The hand at which the player sits with others. Their entry may have one that they are not in.
 * @param {Tournament} tournament
 * @param {TournamentApi} api
 */
export async function handInPlay(tournament, api) {
  if (!activeEntry(tournament)?.match_id || !(isDrive(tournament) || isPairs(tournament)))
    return null;
  const next = await api.next();
  return next.status === "play" ? next : null;
}

/**
 * Whether the player is awaited at a hand of which this browser has not told them.
 * @param {Tournament} tournament
 * @param {NextHand} hand
 */
export function isNews({ your_entry }, { match_id }) {
  return !your_entry?.away && !isKnown(match_id);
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
    entered.sort((one, other) => timeOfNeed(one) - timeOfNeed(other));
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
    const hand = await handInPlay(tournament, api);
    if (hand && isNews(tournament, hand) && !left.aborted) call(tournament, hand, left);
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
 * How soon a call is likely, in milliseconds. A drive that its host is to start is likelier if new.
 * @param {Tournament} tournament
 */
function timeOfNeed({ round, status, starts_at, created_at }) {
  if (round) return 0;
  if (status === "running") return PAIRS_NEED_MS;
  return Math.abs(Date.parse(starts_at ?? created_at) - serverNow());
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
