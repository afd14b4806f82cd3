// The four seats, as seen from the player's own.

/** @import {Seat, Tally, Team, View} from "./api/types.js" */

/** @type {Seat[]} */
export const SEATS = ["south", "west", "north", "east"];
export const PLACES = ["bottom", "left", "top", "right"];

/**
 * How many places clockwise it is from one seat to another, from 0 to 3.
 * @param {Seat} from
 * @param {Seat} to
 */
export function placesBetween(from, to) {
  return (SEATS.indexOf(to) - SEATS.indexOf(from) + 4) % 4;
}

/**
 * Where a seat is drawn. The player is always at the bottom.
 * @param {View} view
 * @param {Seat} seat
 */
export function placeOf(view, seat) {
  return PLACES[placesBetween(view.seat, seat)];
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
 * @returns {[number, number]}
 */
export function weAndThey(seat, { north_south, east_west }) {
  return teamOf(seat) === "north_south" ? [north_south, east_west] : [east_west, north_south];
}

/** @param {View} view */
export function isSolo(view) {
  return SEATS.every((seat) => seat === view.seat || view.seats[seat].controller === "computer");
}

/**
 * With automatic advance a trick is gathered as it ends, so there is never a card to take back.
 * @param {View} view
 */
export function offersUndo({ settings }) {
  return settings.undo && settings.advance === "manual";
}

/**
 * Whether the action is this seat's to take, even if not just now.
 * @param {View} view
 * @param {keyof View["actions"]} action
 */
export function hasRightTo({ actions }, action) {
  return actions[action].reason?.code !== "forbidden";
}
