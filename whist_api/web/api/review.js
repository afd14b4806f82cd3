// Scored hands, the coach's opinion of them, and lessons made from them.

/** @import {Schemas, Seat} from "./types.js" */
import { playerToken } from "../device.js";
import { request } from "./http.js";
import { matchPath } from "./lobby.js";
import { postOnce } from "./once.js";

/**
 * @typedef {Schemas["Deal"]} Deal
 * @typedef {Schemas["GatheredTrick"]} PlayedTrick
 * @typedef {Schemas["ScoredHand"]} ScoredHand
 * @typedef {Schemas["Review"]} Review
 * @typedef {Schemas["ReviewedPlay"]} ReviewedPlay
 */

/**
 * @param {string} match
 * @param {number} number
 * @returns {Promise<ScoredHand>}
 */
export function readHand(match, number) {
  return request("GET", `${matchPath(match)}/hands/${number}`, { token: playerToken.get() });
}

/**
 * @param {string} match
 * @param {number} number
 * @param {Seat} seat
 * @returns {Promise<Review>}
 */
export function readReview(match, number, seat) {
  const path = `${matchPath(match)}/hands/${number}/review?seat=${seat}`;
  return request("GET", path, { token: playerToken.get() });
}

/**
 * @param {string} match
 * @param {number} number
 * @param {Schemas["LessonRequest"]} turn
 * @returns {Promise<string>} The id of a new match, which plays the hand again from that turn.
 */
export async function createLesson(match, number, turn) {
  return (await postOnce(`${matchPath(match)}/hands/${number}/lessons`, turn)).id;
}
