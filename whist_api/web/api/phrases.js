// Table talk: the phrases in the page's language, and saying one.

/** @import {Schemas, Seat} from "./types.js" */
import { playerToken } from "../device.js";
import { request } from "./http.js";

/** @type {Schemas["Phrase"][] | undefined} */
let phrases;

/** @returns {Promise<Schemas["Phrase"][]>} */
export async function listPhrases() {
  phrases ??= (await request("GET", "phrases")).items;
  return phrases ?? [];
}

/**
 * @param {string} matchId
 * @param {Seat} seat
 * @param {string} phrase Its code.
 * @param {string} key The same for every try.
 */
export async function sayPhrase(matchId, seat, phrase, key) {
  const path = `matches/${encodeURIComponent(matchId)}/seats/${seat}/say`;
  await request("POST", path, { token: playerToken.get(), body: { phrase }, key });
}
