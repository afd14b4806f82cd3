// The URL's fragment says which screen is open. It never reaches a server, so it can hold a secret.

/** @import {Seat} from "./api/types.js" */
import { SEATS } from "./seats.js";

/**
 * @typedef {{screen: (typeof NAMED_SCREENS)[number] | "incomplete"}
 *   | {screen: "table", match: string, seat: Seat, tournament: string | null}
 *   | {screen: "invitation", match: string, seat: Seat, invite: string}
 *   | {screen: "review", match: string, seat: Seat, hand: number, trick: number,
 *      tournament: string | null}
 *   | {screen: "tournament", tournament: string, spectator?: string}
 *   | {screen: "entry", tournament: string, invite: string, asPartner: boolean}
 *   | {screen: "board", tournament: string, board: number, spectator?: string}
 *   | {screen: "watch", tournament: string, match: string}
 *   | {screen: "entrants", tournament: string}
 *   | {screen: "series", series: string}
 *   | {screen: "joining", series: string, invite: string}
 *   | {screen: "members", series: string}
 *   | {screen: "player", token: string}} Address
 */

const NAMED_SCREENS = /** @type {const} */ ([
  "start",
  "people",
  "ratings",
  "devices",
  "tournaments",
  "host",
  "suspended",
]);

/** @returns {Address} */
export function readAddress() {
  const text = location.hash.slice(1) || "start";
  const named = NAMED_SCREENS.find((screen) => screen === text);
  if (named) return { screen: named };

  const parts = Object.fromEntries(new URLSearchParams(text));
  const { match, review, invite, player, tournament = null } = parts;
  const { partner, spectator, watch, entrants, series, members } = parts;
  const seat = SEATS.find((seat) => seat === parts.seat);
  const [hand, trick, board] = [parts.hand, parts.trick, parts.board].map(Number);
  if (match && seat && invite) return { screen: "invitation", match, seat, invite };
  if (match && seat) return { screen: "table", match, seat, tournament };
  if (review && seat && hand) {
    return { screen: "review", match: review, seat, hand, trick: trick || 0, tournament };
  }
  if (tournament && (invite || partner)) {
    return { screen: "entry", tournament, invite: invite || partner, asPartner: !invite };
  }
  if (tournament && board) return { screen: "board", tournament, board, spectator };
  if (tournament && watch) return { screen: "watch", tournament, match: watch };
  if (tournament) return { screen: "tournament", tournament, spectator };
  if (entrants) return { screen: "entrants", tournament: entrants };
  if (series && invite) return { screen: "joining", series, invite };
  if (series) return { screen: "series", series };
  if (members) return { screen: "members", series: members };
  return player ? { screen: "player", token: player } : { screen: "incomplete" };
}

/**
 * A table's address, or with `invite`, the link for one of its seats.
 * @param {string} match
 * @param {Seat} seat
 * @param {string} [invite]
 */
export function addressOf(match, seat, invite) {
  return withFragment({ match, seat, invite });
}

/**
 * The address of a table that leads back to its tournament, if it has one.
 * @param {string} match
 * @param {Seat} seat
 * @param {string | null} tournament
 */
export function tableAddress(match, seat, tournament) {
  return withFragment({ match, seat, tournament });
}

/**
 * @param {string} match
 * @param {Seat} seat
 * @param {number} hand
 * @param {string | null} [tournament]
 * @param {number} [trick]
 */
export function reviewAddress(match, seat, hand, tournament, trick) {
  return withFragment({ review: match, seat, hand, trick, tournament });
}

/**
 * A tournament's address, or that of a link to it or a screen within it.
 * @param {string} tournament
 * @param {{invite?: string, partner?: string, spectator?: string, board?: number, watch?: string}} [parts]
 */
export function tournamentAddress(tournament, parts) {
  return withFragment({ tournament, ...parts });
}

/** @param {string} tournament */
export function entrantsAddress(tournament) {
  return withFragment({ entrants: tournament });
}

/**
 * @param {string} series
 * @param {string} [invite]
 */
export function seriesAddress(series, invite) {
  return withFragment({ series, invite });
}

/** @param {string} series */
export function membersAddress(series) {
  return withFragment({ members: series });
}

/** @param {string} token Whoever opens the address can play as this token's player. */
export function playerAddress(token) {
  return withFragment({ player: token });
}

/** @param {Record<string, string | number | null | undefined>} parts Empty ones are left out. */
function withFragment(parts) {
  const fragment = new URLSearchParams();
  for (const [name, value] of Object.entries(parts)) if (value) fragment.set(name, String(value));
  return new URL(`#${fragment}`, location.href).href;
}
