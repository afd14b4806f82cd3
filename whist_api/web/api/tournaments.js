// Drives and duplicates: hosting, entering, playing and results.

/** @import {Page} from "./lobby.js" */
/** @import {Schemas, Seat} from "./types.js" */
import { partnerInvite, playerToken, spectatorToken, tournamentInvite } from "../device.js";
import { request } from "./http.js";
import { postOnce } from "./once.js";

/**
 * @typedef {Schemas["Tournament"]} Tournament
 * @typedef {Schemas["OwnEntry"]} OwnEntry
 * @typedef {Schemas["ListedEntry"]} ListedEntry
 * @typedef {Schemas["TournamentHand"]} TournamentHand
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
 * @returns {Promise<Page<Tournament>>} Those that this player hosts or has ever entered.
 */
export function listTournaments(query) {
  const path = `tournaments?${new URLSearchParams({ ...query, include_withdrawn: "true" })}`;
  return request("GET", path, { token: playerToken.get() });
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
  const created = await postOnce("tournaments", wanted);
  keepLinks(created.id, created);
  return created.id;
}

/**
 * @param {string} id
 * @param {Schemas["TournamentLinks"]} links
 */
function keepLinks(id, { invite, spectator_token }) {
  tournamentInvite(id).set(invite);
  spectatorToken(id).set(spectator_token);
}

/** The requests about one tournament. */
export class TournamentApi {
  #path;
  #signal;

  /**
   * @param {string} id
   * @param {AbortSignal} [signal] Ends the requests that are still waiting.
   * @param {string} [spectator] The notice board's token, to use instead of the player's.
   */
  constructor(id, signal, spectator) {
    this.id = id;
    this.spectator = spectator;
    this.#path = `tournaments/${encodeURIComponent(id)}`;
    this.#signal = signal;
  }

  /** @returns {Promise<Tournament>} */
  read(token = this.#token) {
    return this.#send("GET", "", { token });
  }

  /**
   * @param {number} revision The last that was seen.
   * @param {number} waitSeconds
   * @returns {Promise<Tournament>} As soon as it has changed, or when the time is up.
   */
  readAfter(revision, waitSeconds) {
    return this.#send("GET", `?after=${revision}&wait=${waitSeconds}`, {
      waitMs: waitSeconds * 1000,
    });
  }

  /** @param {Schemas["TournamentEdit"]} changes */
  edit(changes) {
    return this.#send("PATCH", "", { body: changes });
  }

  async replaceLinks() {
    keepLinks(this.id, await this.#send("POST", "/invite"));
  }

  /** @returns {Promise<Standings>} */
  standings() {
    return this.#send("GET", "/standings");
  }

  /**
   * @param {number} round
   * @returns {Promise<DriveTable[]>}
   */
  async tables(round) {
    return (await this.#send("GET", `/tables?round=${round}`)).items;
  }

  /**
   * @param {string} matchId
   * @returns {Promise<TournamentHand>}
   */
  hand(matchId) {
    return this.#send("GET", `/hands/${encodeURIComponent(matchId)}`);
  }

  /**
   * @param {Record<string, string>} query
   * @returns {Promise<Page<ListedEntry>>}
   */
  entries(query) {
    return this.#send("GET", `/entries?${new URLSearchParams(query)}`);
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
   * @param {{wait?: number, passive?: boolean, alone?: boolean}} options It is passive unless a
   *   button was pressed, since nobody may be looking at the screen.
   * @returns {Promise<Next>}
   */
  next({ wait = 0, passive = true, alone = false } = {}) {
    const query = `wait=${wait}&passive=${passive}&alone=${alone}`;
    return this.#send("POST", `/next?${query}`, { waitMs: wait * 1000 });
  }

  /**
   * In pairs this also makes a new link for a partner, unless `invite` is a partner's.
   * @param {string | null} [invite] The host and the members of a series need none.
   */
  async enter(invite) {
    const entry = await this.#send("POST", "/entries", { body: invite ? { invite } : {} });
    if (entry.partner_invite) partnerInvite(this.id).set(entry.partner_invite);
  }

  /** @param {string} entryId */
  readmit(entryId) {
    return this.#send("POST", `/entries/${entryId}/readmit`);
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

  get #token() {
    return this.spectator ?? playerToken.get();
  }

  /** @type {typeof request} */
  #send(method, path, options) {
    const usual = { token: this.#token, signal: this.#signal };
    return request(method, this.#path + path, { ...usual, ...options });
  }
}
