// Drives and duplicates: hosting, entering, playing and results.

/** @import {Page} from "./lobby.js" */
/** @import {Schemas, Seat} from "./types.js" */
import { playerToken, tournamentInvite } from "../device.js";
import { request } from "./http.js";
import { postOnce } from "./once.js";

/**
 * @typedef {Schemas["Tournament"]} Tournament
 * @typedef {Schemas["Standing"]} Standing
 * @typedef {Schemas["Standings"]} Standings
 * @typedef {Schemas["DriveSeat"]} Entrant Its id and name are null for a computer.
 * @typedef {Schemas["DriveTable"]} DriveTable
 * @typedef {Schemas["BoardResults"]} Board
 * @typedef {Schemas["PbnDeals"]} PbnDeals
 * @typedef {{status: "play", board: number, match_id: string, seat: Seat}} NextHand
 * @typedef {NextHand | {status: "wait" | "done"}} Next The contract's `NextHand`, by its status.
 */

/**
 * @param {Record<string, string>} query
 * @returns {Promise<Page<Tournament>>} Those that this player hosts or has entered.
 */
export function listTournaments(query) {
  return request("GET", `tournaments?${new URLSearchParams(query)}`, { token: playerToken.get() });
}

/**
 * @param {Blob} file
 * @returns {Promise<PbnDeals>}
 */
export function readPbn(file) {
  return request("POST", "deals/from-pbn", { body: file });
}

/**
 * @param {object} wanted
 * @returns {Promise<string>} Its id.
 */
export async function createTournament(wanted) {
  const { id, invite } = await postOnce("tournaments", wanted);
  tournamentInvite(id).set(invite);
  return id;
}

/** The requests about one tournament. */
export class TournamentApi {
  #path;
  #signal;

  /**
   * @param {string} id
   * @param {AbortSignal} signal Ends the requests that are still waiting.
   */
  constructor(id, signal) {
    this.id = id;
    this.#path = `tournaments/${encodeURIComponent(id)}`;
    this.#signal = signal;
  }

  /** @returns {Promise<Tournament>} */
  read(token = playerToken.get()) {
    return this.#send("GET", "", { token });
  }

  /** @returns {Promise<Standings>} */
  standings() {
    return this.#send("GET", "/standings");
  }

  /** @returns {Promise<DriveTable[]>} */
  async tables() {
    return (await this.#send("GET", "/tables")).items;
  }

  /**
   * @param {number} number
   * @returns {Promise<Board>}
   */
  board(number) {
    return this.#send("GET", `/boards/${number}`);
  }

  /** @returns {Promise<Blob>} */
  standingsFile() {
    return this.#send("GET", "/standings", { accept: "text/csv" });
  }

  /** @returns {Promise<Blob>} */
  boardsFile() {
    return this.#send("GET", "/pbn", { accept: "*/*" });
  }

  /**
   * In a duplicate this deals the next board, and starts any clock.
   * @returns {Promise<Next>}
   */
  next(waitSeconds = 0) {
    return this.#send("POST", `/next?wait=${waitSeconds}`, { waitMs: waitSeconds * 1000 });
  }

  enter() {
    const invite = tournamentInvite(this.id).get();
    return this.#send("POST", "/entries", { body: invite ? { invite } : {} });
  }

  /** @param {string} entryId */
  withdraw(entryId) {
    return this.#send("DELETE", `/entries/${entryId}`);
  }

  start() {
    return postOnce(`${this.#path}/start`);
  }

  close() {
    return this.#send("POST", "/close");
  }

  delete() {
    return this.#send("DELETE", "");
  }

  /** @type {typeof request} */
  #send(method, path, options) {
    const usual = { token: playerToken.get(), signal: this.#signal };
    return request(method, this.#path + path, { ...usual, ...options });
  }
}
