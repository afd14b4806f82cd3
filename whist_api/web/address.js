// The URL's fragment says which table is open. It never reaches a server, so it can hold an invite.

/** @import {Seat} from "./api/types.js" */
import { SEATS } from "./seats.js";

/**
 * @param {string} match
 * @param {Seat} seat
 * @param {string} [invite]
 */
export function addressOf(match, seat, invite) {
  const fragment = new URLSearchParams({ match, seat, ...(invite && { invite }) });
  return new URL(`#${fragment}`, location.href).href;
}

/** The table that the address names, or null for the start screen. */
export function readAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const match = fragment.get("match");
  const seat = SEATS.find((seat) => seat === fragment.get("seat"));
  return match && seat ? { match, seat, invite: fragment.get("invite") } : null;
}
