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
 * Deal a hand again, with computers in the other seats, and play it up to one of the seat's cards.
 * @param {ScoredHand} hand
 * @param {Seat} seat
 * @param {string} card
 * @param {string} difficulty
 * @returns {Promise<string>} The new match's id.
 */
export async function createLesson({ deal, dealer, played_tricks }, seat, card, difficulty) {
  const played = played_tricks.flatMap((trick) => trick.cards);
  const { id } = await postOnce("matches", {
    settings: { hands: 1, difficulty },
    remember_settings: false,
    seats: { south: { controller: "computer" }, [seat]: { controller: "client" } },
    setup: { deals: [{ ...deal, dealer, plays: played.slice(0, played.indexOf(card)) }] },
  });
  return id;
}
