// Other players: their profiles, and inviting, blocking and reporting them.

/** @import {Page} from "./lobby.js" */
/** @import {Schemas} from "./types.js" */
import { playerToken } from "../device.js";
import { Problem, request, requestOnce } from "./http.js";
import { postOnce } from "./once.js";

/**
 * @typedef {Schemas["Person"]} Person
 * @typedef {Schemas["Profile"]} PublicProfile
 * @typedef {Schemas["Invitation"]} Invitation
 */

/**
 * @param {string} handle
 * @returns {Promise<PublicProfile>}
 */
export function readProfile(handle) {
  return send("GET", `profiles/${encodeURIComponent(handle)}`);
}

/** @param {string} handle */
export async function isBlocked(handle) {
  return Boolean((await readProfile(handle)).blocked);
}

/** The people whom the player has played with and has not blocked, the latest first. */
export async function listRecent() {
  /** @type {Page<Schemas["RecentPlayer"]>} */
  const { items } = await send("GET", "players/me/recent?limit=100");
  return items.filter(({ blocked }) => !blocked);
}

/**
 * It is tried only once, since the start screen keeps asking.
 * @param {string} token
 * @returns {Promise<Invitation[]>}
 */
export async function listInvitations(token) {
  return (await requestOnce("GET", "invitations?limit=3", { token })).items;
}

/** @param {Invitation} invitation If it has gone already, so much the better. */
export async function decline({ id }) {
  try {
    await send("DELETE", `invitations/${id}`);
  } catch (error) {
    if (!(error instanceof Problem && error.status === 404)) throw error;
  }
}

/**
 * @param {{cursor?: string}} query
 * @returns {Promise<Page<Schemas["Block"]>>}
 */
export function listBlocks(query) {
  return send("GET", `players/me/blocks?${new URLSearchParams(query)}`);
}

/**
 * The window then gets a `blockchange` event, so that any screen can follow.
 * @param {string} handle
 * @param {boolean} blocked
 */
export async function setBlocked(handle, blocked) {
  await send(blocked ? "PUT" : "DELETE", `players/me/blocks/${handle}`);
  window.dispatchEvent(new CustomEvent("blockchange", { detail: { handle, blocked } }));
}

/** @param {Schemas["ReportRequest"]} report */
export async function sendReport(report) {
  await postOnce("reports", report);
}

/**
 * @param {"GET" | "PUT" | "DELETE"} method
 * @param {string} path
 */
function send(method, path) {
  return request(method, path, { token: playerToken.get() });
}
