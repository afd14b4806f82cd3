// The anonymous player of this device, whose one token opens each of its seats.

/** @import {Schemas} from "./types.js" */
import { formerTokens, playerToken } from "../device.js";
import { _ } from "../i18n.js";
import { Problem, request } from "./http.js";
import { postOnce } from "./once.js";

/** @typedef {Schemas["Player"] & {token: string}} Profile */

/** @type {Promise<Profile> | null} */
let becoming = null;

/**
 * The id of the player whose things this tab shows: null for a newcomer, undefined before it looks.
 * @type {string | null | undefined}
 */
let shownId;
let createdId = "";
let changesOfPlayer = 0;

/** @type {(player: Profile | null) => void} */
let announce = () => {};

/**
 * Listen for a change of player that nobody asked for in this tab.
 * @param {typeof announce} listener
 */
export function onPlayerChange(listener) {
  announce = listener;
}

/**
 * A server that does not know the token may be on another database for now, or know an earlier one.
 * If the player turns out to be another, this throws, so that nothing meant for the one is done to
 * the other.
 * @returns {Promise<Profile | null>} Null for a newcomer.
 */
export async function profile() {
  const [token, changesBefore] = [playerToken.get(), changesOfPlayer];
  const found = await firstKnown([token, ...earlierTokens()]);
  if (changesOfPlayer !== changesBefore) throw anotherPlayer();
  if (playerToken.get() !== token) return profile();

  const id = found?.id ?? null;
  const hasChanged = shownId === undefined ? found && found.token !== token : id !== shownId;
  shownId = id;
  if (found) keepToken(found.token);
  if (!hasChanged) return found;
  changesOfPlayer += 1;
  announce(found);
  throw anotherPlayer();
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
 * Whether this tab's newcomer became this player.
 * @param {Profile} player
 */
export function wasNewcomer({ id }) {
  return id === createdId;
}

/**
 * @param {Profile} player
 * @param {Schemas["PlayerEdit"]} changes The rest is left alone.
 * @returns {Promise<Profile>}
 */
export async function save({ token }, changes) {
  return { ...(await request("PATCH", "players/me", { token, body: changes })), token };
}

/**
 * @param {string} token
 * @returns {Promise<Profile>}
 */
export async function profileOf(token) {
  return { ...(await request("GET", "players/me", { token })), token };
}

/**
 * Change to a player whom the person has chosen.
 * @param {Profile} player
 */
export function playAs({ id, token }) {
  changesOfPlayer += 1;
  shownId = id;
  keepToken(token);
}

/** Become a newcomer, once the player is deleted. */
export function forgetPlayer() {
  changesOfPlayer += 1;
  shownId = null;
  playerToken.set("");
}

/** The players that this browser used to be, and that the server still knows. */
export async function formerPlayers() {
  const found = await Promise.all(earlierTokens().map(profileIfKnown));
  return found.filter((player) => player !== null);
}

/** @returns {Promise<string>} A token of the same player, for another device. */
export async function anotherToken() {
  return (await postOnce("players/me/tokens")).token;
}

async function createPlayer() {
  const changesBefore = changesOfPlayer;
  const { id, token } = await postOnce("players", {}, null);
  if (changesOfPlayer !== changesBefore) throw anotherPlayer();
  shownId = createdId = id;
  keepToken(token);
  return profileOf(token);
}

/**
 * Nothing can recover a token, so the one that this replaces is kept.
 * @param {string} token
 */
function keepToken(token) {
  const present = playerToken.get();
  if (token === present) return;
  const kept = [present, ...earlierTokens()].filter((other) => other && other !== token);
  if (kept.length > 0) formerTokens.set(kept.join(" "));
  playerToken.set(token);
}

/** @param {(string | null)[]} tokens */
async function firstKnown(tokens) {
  for (const token of tokens) {
    const found = token && (await profileIfKnown(token));
    if (found) return found;
  }
  return null;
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

function anotherPlayer() {
  return new Problem({ status: 409, code: "another_player", detail: _("The player has changed") });
}
