// The player's own data on the server: their devices, their export, and deleting it all.

/** @import {Profile} from "./player.js" */
/** @import {Schemas} from "./types.js" */
import { Problem, request } from "./http.js";

const EXPORT_TIMEOUT_MS = 600_000;

/** @typedef {Schemas["PlayerToken"]} Device */

/**
 * @param {Profile} player
 * @returns {Promise<Device[]>}
 */
export async function listDevices({ token }) {
  return (await request("GET", "players/me/tokens", { token })).items;
}

/**
 * @param {Profile} player
 * @param {Device} device
 */
export function cutOff({ token }, { id }) {
  return remove(`players/me/tokens/${id}`, token, 404);
}

/** @param {Profile} player */
export function deletePlayer({ token }) {
  return remove("players/me", token, 401);
}

/**
 * @param {Profile} player
 * @returns {Promise<Blob>}
 */
export function exportOf({ token }) {
  const accept = "application/json";
  return request("GET", "players/me/export", { token, accept, timeoutMs: EXPORT_TIMEOUT_MS });
}

/**
 * @param {string} path
 * @param {string} token
 * @param {number} statusIfGone What a second try gets, when the answer to the first was lost.
 */
async function remove(path, token, statusIfGone) {
  try {
    await request("DELETE", path, { token });
  } catch (error) {
    if (!(error instanceof Problem && error.status === statusIfGone)) throw error;
  }
}
