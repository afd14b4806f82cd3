// The anonymous player of this device, whose one token opens each of its seats.

/** @import {Schemas, Settings} from "./types.js" */
import { formerTokens, playerToken } from "../device.js";
import { Problem, request } from "./http.js";
import { postOnce } from "./once.js";

/** @typedef {Schemas["Player"]} Profile */

/** @type {Promise<Profile> | null} */
let becoming = null;

/**
 * A server that does not know the token may be on another database for now, or know an earlier one.
 * @returns {Promise<Profile | null>} Null for a newcomer.
 */
export async function profile() {
  for (const token of [playerToken.get(), ...earlierTokens()]) {
    const found = token && (await profileIfKnown(token));
    if (!found) continue;
    playAs(token);
    return found;
  }
  return null;
}

/** The profile as it is now. A newcomer becomes a player here, and not by looking at the page. */
export function becomePlayer() {
  becoming ??= profile()
    .then((found) => found ?? createPlayer())
    .finally(() => {
      becoming = null;
    });
  return becoming;
}

/**
 * @param {{name?: string | null, settings?: Partial<Settings>}} changes The rest is left alone.
 * @returns {Promise<Profile>}
 */
export async function save(changes) {
  await becomePlayer();
  return request("PATCH", "players/me", { token: playerToken.get(), body: changes });
}

/**
 * @param {string} token
 * @returns {Promise<Profile>}
 */
export function profileOf(token) {
  return request("GET", "players/me", { token });
}

/**
 * Nothing can recover a token, so the one that this replaces is kept.
 * @param {string} token
 */
export function playAs(token) {
  const present = playerToken.get();
  if (token === present) return;
  const kept = [present, ...earlierTokens()].filter((other) => other && other !== token);
  if (kept.length > 0) formerTokens.set(kept.join(" "));
  playerToken.set(token);
}

/** The players that this browser used to be, and that the server still knows. */
export async function formerPlayers() {
  const lookUps = earlierTokens().map(async (token) => {
    const found = await profileIfKnown(token);
    return found ? [{ ...found, token }] : [];
  });
  return (await Promise.all(lookUps)).flat();
}

/** @returns {Promise<string>} A token of the same player, for another device. */
export async function anotherToken() {
  return (await postOnce("players/me/tokens")).token;
}

async function createPlayer() {
  const { token } = await postOnce("players", {}, null);
  playAs(token);
  return profileOf(token);
}

/** @param {string} token */
async function profileIfKnown(token) {
  try {
    return await profileOf(token);
  } catch (error) {
    if (error instanceof Problem && error.status === 401) return null;
    throw error;
  }
}

function earlierTokens() {
  return formerTokens.get()?.split(" ") ?? [];
}
