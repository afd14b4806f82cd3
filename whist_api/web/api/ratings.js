// Par, ratings, statistics and the leaderboard.

/** @import {Schemas, Seat} from "./types.js" */
import { playerToken } from "../device.js";
import { request } from "./http.js";
import { matchPath } from "./lobby.js";

/**
 * @param {string} match
 * @param {number} number
 * @returns {Promise<Schemas["Par"]>}
 */
export function readPar(match, number) {
  return get(`${matchPath(match)}/hands/${number}/par`);
}

/**
 * @param {string} match
 * @param {Seat} seat
 * @returns {Promise<Schemas["RatedHand"][]>}
 */
export async function listRatedHands(match, seat) {
  return (await get(`${matchPath(match)}/seats/${seat}/rated-hands`)).items;
}

/** @returns {Promise<Schemas["Stats"]>} */
export function readStats() {
  return get("players/me/stats");
}

/**
 * @param {{cursor?: string}} query
 * @param {boolean} bots
 * @returns {Promise<Schemas["Leaderboard"]>}
 */
export function readLeaderboard(query, bots) {
  return get(`leaderboard?${new URLSearchParams({ ...query, bots: String(bots) })}`);
}

/** @param {string} path */
function get(path) {
  return request("GET", path, { token: playerToken.get() });
}
