// The four seats, as seen from the player's own.

/** @import {Seat, Tally, Team, View} from "./api/types.js" */

/** @type {Seat[]} */
export const SEATS = ["south", "west", "north", "east"];
const PLACES = ["bottom", "left", "top", "right"];

/**
 * Where a seat is drawn. The player is always at the bottom.
 * @param {View} view
 * @param {Seat} seat
 */
export function placeOf(view, seat) {
  return PLACES[(SEATS.indexOf(seat) - SEATS.indexOf(view.seat) + 4) % 4];
}

/**
 * @param {Seat} seat
 * @returns {Team}
 */
export function teamOf(seat) {
  return seat === "north" || seat === "south" ? "north_south" : "east_west";
}

/**
 * A tally as a score sheet has it: we first, then they.
 * @param {Seat} seat
 * @param {Tally} tally
 */
export function weAndThey(seat, { north_south, east_west }) {
  return teamOf(seat) === "north_south" ? [north_south, east_west] : [east_west, north_south];
}

/** @param {View} view */
export function isSolo(view) {
  return SEATS.every((seat) => seat === view.seat || view.seats[seat].controller === "computer");
}

/**
 * Whether the server lets this player manage the match.
 * @param {View} view
 */
export function isHost(view) {
  return view.actions.pause.reason?.code !== "forbidden";
}
