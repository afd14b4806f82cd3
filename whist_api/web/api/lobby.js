// Ways to a table: creating, finding, joining and listing matches.

/** @import {Schemas, Seat, Settings} from "./types.js" */
import { invite, playerToken, quickSeat } from "../device.js";
import { Problem, randomKey, request } from "./http.js";
import { postOnce } from "./once.js";

/**
 * @typedef {Schemas["Preset"]} Preset
 * @typedef {Schemas["Table"]} Table What all four seats know.
 * @typedef {Schemas["MatchSummary"] & {seat: Seat}} ListedMatch
 * @typedef {{id: string, seat: Seat}} Place A seat at a match.
 */

/**
 * @template Item
 * @typedef {{items: Item[], next_cursor: string | null}} Page
 */

/**
 * The matches that any list has shown waiting for players. The player is called when one begins.
 * @type {Set<string>}
 */
export const seenWaiting = new Set();

/** @returns {Promise<Preset[]>} The default first. */
export async function listPresets() {
  return (await request("GET", "presets")).items;
}

/**
 * The matches in which this player has a seat, or with `include_left` had one, the latest first.
 * @param {Record<string, string>} query
 * @returns {Promise<Page<ListedMatch>>}
 */
export async function listMatches(query) {
  const path = `matches?${new URLSearchParams({ ...query, seated: "true" })}`;
  /** @type {Page<ListedMatch>} */
  const page = await request("GET", path, { token: playerToken.get() });
  for (const { id, phase } of page.items) if (phase === "waiting") seenWaiting.add(id);
  return page;
}

/**
 * @param {Settings} settings
 * @returns {Promise<Place>}
 */
export async function createSoloMatch(settings) {
  const { id } = await postOnce("matches", { settings, remember_settings: false });
  return { id, seat: "south" };
}

/**
 * @param {Settings} settings
 * @returns {Promise<Place>}
 */
export async function createRatedMatch(settings) {
  const { id } = await postOnce("matches", {
    settings: { ...settings, undo: false, hints: false },
    remember_settings: false,
    rated: true,
  });
  return { id, seat: "south" };
}

/** The rated match against computers that creating another would abandon, if there is one. */
export async function unfinishedRatedMatch() {
  const { items } = await listMatches({ status: "active", rated: "true", limit: "100" });
  return items.find(({ rated, is_host }) => rated && is_host);
}

/**
 * @param {Settings} settings
 * @param {string} [handle] That of a player for whom the partner's seat is kept.
 * @returns {Promise<Place>}
 */
export async function createFriendsMatch(settings, handle) {
  const open = { controller: "open" };
  const { id, invites } = await postOnce("matches", {
    settings,
    remember_settings: false,
    control: "shared",
    seats: { west: open, north: { ...open, handle }, east: open },
  });
  for (const [seat, secret] of Object.entries(invites)) invite(id, seat).set(secret);
  return { id, seat: "south" };
}

/** @returns {Promise<Place>} */
export async function findQuickMatch() {
  const { match_id, seat } = await postOnce("quick-match");
  quickSeat.set(`${match_id} ${seat}`);
  return { id: match_id, seat };
}

/**
 * Give up the quick table at which this tab waits, so that no stranger is dealt in with nobody.
 * @param {string} [staysAt] The match that the tab goes on to show, if any.
 * @returns {Promise<Place | null>} A seat to go to instead: that one if the cards were dealt first,
 *   or a new one after a reload.
 */
export async function stopWaiting(staysAt) {
  const [id, seat, key] = awaitedSeat();
  if (!id || (id === staysAt && !key)) return null;
  const answer = await leaveIfWaiting({ id, seat }, key).catch((/** @type {Problem} */ problem) =>
    problem.temporary ? Promise.reject(problem) : problem,
  );
  const wasDealt = answer.code === "already_dealt";
  if (id === staysAt && !wasDealt) return findQuickMatch();
  quickSeat.set("");
  return wasDealt ? { id, seat } : null;
}

/** A closing tab cannot be told from a reload, so the next page is left the key to try again with. */
export function stopWaitingAsPageCloses() {
  const [id, seat, key = randomKey()] = awaitedSeat();
  if (!id) return;
  quickSeat.set(`${id} ${seat} ${key}`);
  Promise.allSettled([leaveIfWaiting({ id, seat }, key)]);
}

function awaitedSeat() {
  return /** @type {[id: string, seat: Seat, key?: string]} */ ((quickSeat.get() ?? "").split(" "));
}

/** @type {(place: Place, key?: string) => Promise<any>} */
function leaveIfWaiting({ id, seat }, key) {
  const body = { only_if_waiting: true };
  const options = { token: playerToken.get(), body, key, keepalive: true };
  return request("POST", `${matchPath(id)}/seats/${seat}/leave`, options);
}

/**
 * @param {string} id
 * @returns {Promise<Table>}
 */
export function readTable(id, token = playerToken.get()) {
  return request("GET", matchPath(id), { token });
}

/**
 * The table that an invite is for. An unused invite passes on through restarts and rematches.
 * @param {string} id
 * @param {string} secret
 * @returns {Promise<Table>}
 */
export async function invitedTable(id, secret) {
  const table = await readTable(id, secret);
  return table.next_match_id ? invitedTable(table.next_match_id, secret) : table;
}

/**
 * @param {Place} place
 * @param {string} [secret] A seat that is kept for this player needs none.
 * @returns {Promise<Place>} At a later match, if this one has just been restarted.
 */
export async function join({ id, seat }, secret) {
  try {
    await postOnce(`${matchPath(id)}/seats/${seat}/join`, { invite: secret });
    return { id, seat };
  } catch (error) {
    const next = error instanceof Problem && error.params.next_match_id;
    if (next) return join({ id: next, seat }, secret);
    throw error;
  }
}

/** @param {string} id */
export function matchPath(id) {
  return `matches/${encodeURIComponent(id)}`;
}
