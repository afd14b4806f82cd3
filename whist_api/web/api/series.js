// Series, and the daily deal: hosting, joining and the season's table.

/** @import {Page} from "./lobby.js" */
/** @import {Tournament} from "./tournaments.js" */
/** @import {Schemas} from "./types.js" */
import { playerToken, seriesInvite } from "../device.js";
import { request } from "./http.js";
import { postOnce } from "./once.js";

/**
 * @typedef {Schemas["Series"]} Series
 * @typedef {Schemas["SeasonStandings"]} Season
 * @typedef {Schemas["ListedMember"]} Member
 */

/**
 * @param {Record<string, string>} query
 * @returns {Promise<Page<Series>>} Those that this player hosts or has joined.
 */
export function listSeries(query) {
  return request("GET", `series?${new URLSearchParams(query)}`, { token: playerToken.get() });
}

/**
 * @param {object} wanted
 * @returns {Promise<Series>}
 */
export async function createSeries(wanted) {
  const created = await postOnce("series", wanted);
  seriesInvite(created.id).set(created.invite);
  return created;
}

/** The requests about one series. */
export class SeriesApi {
  #path;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.#path = `series/${encodeURIComponent(id)}`;
  }

  /** @returns {Promise<Series>} */
  read(token = playerToken.get()) {
    return this.#send("GET", "", { token });
  }

  /** @param {Schemas["SeriesEdit"]} changes */
  edit(changes) {
    return this.#send("PATCH", "", { body: changes });
  }

  async replaceInvite() {
    seriesInvite(this.id).set((await this.#send("POST", "/invite")).invite);
  }

  /**
   * @param {string | null} month An earlier season of the daily deal.
   * @returns {Promise<Season>}
   */
  season(month) {
    return this.#send("GET", seasonPath(month));
  }

  /**
   * @param {string | null} month
   * @returns {Promise<Blob>}
   */
  seasonFile(month) {
    return this.#send("GET", seasonPath(month), { accept: "text/csv" });
  }

  /**
   * @param {Record<string, string>} query
   * @returns {Promise<Page<Tournament>>}
   */
  events(query) {
    return this.#send("GET", `/tournaments?${new URLSearchParams(query)}`);
  }

  /**
   * @param {Record<string, string>} query
   * @returns {Promise<Page<Member>>}
   */
  members(query) {
    return this.#send("GET", `/members?${new URLSearchParams(query)}`);
  }

  /** @param {Schemas["MemberRequest"]} body The host needs no invite. */
  join(body = {}) {
    return this.#send("POST", "/members", { body });
  }

  /** @param {string} handle The player's own, to leave. */
  remove(handle) {
    return this.#send("DELETE", `/members/${encodeURIComponent(handle)}`);
  }

  delete() {
    return this.#send("DELETE", "");
  }

  /** @type {typeof request} */
  #send(method, path, options) {
    return request(method, this.#path + path, { token: playerToken.get(), ...options });
  }
}

/** @param {string | null} month */
function seasonPath(month) {
  return month ? `/standings?season=${month}` : "/standings";
}
