// The anonymous player of this device, whose one token opens each of its seats.

import { invite, playerToken } from "../device.js";
/** @import {Invites, ListedMatch, Profile, Seat, Settings} from "./types.js" */
import { Problem, request } from "./http.js";

/** @returns {Promise<Profile | null>} Null for a newcomer. */
export async function profile() {
  const token = playerToken.get();
  if (!token) return null;
  try {
    return await request("GET", "players/me", { token });
  } catch (error) {
    // The server has forgotten this player, so the device starts afresh.
    if (error instanceof Problem && error.status === 401) return null;
    throw error;
  }
}

/** @returns {Promise<ListedMatch[]>} The latest first. */
export async function unfinishedMatches() {
  const { items } = await request("GET", "matches?status=active", { token: playerToken.get() });
  return items.filter((/** @type {ListedMatch} */ match) => match.seat);
}

/** @param {string} matchId */
export async function seatAt(matchId) {
  return (await unfinishedMatches()).find(({ id }) => id === matchId)?.seat;
}

/**
 * Save a name or settings. A newcomer becomes a player here, and not by just looking at the page.
 * @param {{name: string | null, settings?: Settings}} changes
 */
export async function save(changes) {
  if (!(await profile())) playerToken.set((await request("POST", "players")).token);
  await request("PATCH", "players/me", { token: playerToken.get(), body: changes });
}

/**
 * Create a match with this player sitting south, and give its id.
 * @param {Settings} settings
 * @param {"computer" | "open"} controller Who takes the other three seats.
 * @returns {Promise<string>}
 */
export async function createMatch(settings, controller) {
  const seats = { west: { controller }, north: { controller }, east: { controller } };
  /** @type {{id: string, invites: Invites}} */
  const { id, invites } = await request("POST", "matches", {
    token: playerToken.get(),
    body: { settings, seats },
  });
  for (const [seat, secret] of Object.entries(invites)) invite(id, seat).set(secret);
  return id;
}

/**
 * @param {string} matchId
 * @param {Seat} seat
 * @param {string} secret
 */
export async function join(matchId, seat, secret) {
  await request("POST", `matches/${encodeURIComponent(matchId)}/seats/${seat}/join`, {
    token: playerToken.get(),
    body: { invite: secret },
  });
}
