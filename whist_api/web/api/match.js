// One seat's line to one match: it sends moves, and passes on each newer view exactly once.

import { invite, playerToken } from "../device.js";
/** @import {MatchEvent, Seat, View} from "./types.js" */
import { Problem, request, sleep, stream } from "./http.js";

const WAIT_SECONDS = 25;
const LONGEST_BACKOFF_MS = 5000;

/** @param {View} view */
export function isOver({ phase }) {
  return phase === "finished" || phase === "abandoned";
}

export class Match {
  /** The version of the newest view passed on. */
  #version = 0;
  #over = false;
  #closing = new AbortController();
  #path;
  #seatPath;
  #onView;

  /**
   * @param {string} id
   * @param {Seat} seat
   * @param {(view: View, events: MatchEvent[] | null) => void} onView Gets the events since the
   *   view before, or null if some are missing.
   */
  constructor(id, seat, onView) {
    this.id = id;
    this.#path = `matches/${encodeURIComponent(id)}`;
    this.#seatPath = `${this.#path}/seats/${seat}`;
    this.#onView = onView;
  }

  async refresh() {
    this.#receive(await this.#get(`${this.#seatPath}?after=${this.#version}`));
  }

  /**
   * Keep up with the match until `close`. Throws if the match or the seat is lost for good.
   * @param {(connected: boolean) => void} onConnection
   */
  async follow(onConnection) {
    for (let failures = 0; !this.#closing.signal.aborted; ) {
      try {
        if (failures) await this.refresh();
        failures = 0;
        onConnection(true);
        await (this.#over ? this.#awaitRematch() : this.#listen());
      } catch (error) {
        if (this.#closing.signal.aborted) return;
        if (error instanceof Problem && !error.temporary) throw error;
        // One broken stream is no news: the refresh that follows may well succeed.
        if (++failures > 1) onConnection(false);
      }
      await sleep(Math.min(500 * 2 ** failures, LONGEST_BACKOFF_MS));
    }
  }

  close() {
    this.#closing.abort();
  }

  /**
   * Play, undo or advance. With the version that the player saw, the server refuses a move that
   * has already been made, or that was meant for another position.
   * @param {"plays" | "undo" | "advance"} move
   * @param {{expected_version: number, card?: string}} body
   */
  async move(move, body) {
    this.#receive(
      await this.#send("POST", `${this.#seatPath}/${move}?after=${this.#version}`, body),
    );
  }

  /** @returns {Promise<{card: string, reason: {message: string}}>} */
  hint() {
    return this.#get(`${this.#seatPath}/hint`);
  }

  async comeBack() {
    await this.#send("POST", `${this.#seatPath}/return`);
    await this.refresh();
  }

  /** @param {"pause" | "resume" | "restart" | "abandon"} command */
  async command(command) {
    await this.#send("POST", `${this.#path}/${command}`);
    await this.refresh();
  }

  /**
   * @param {Seat} seat
   * @param {"computer" | "open"} controller
   */
  async reassign(seat, controller) {
    const answer = await this.#send("PUT", `${this.#path}/seats/${seat}`, { controller });
    if (answer.invite) invite(this.id, seat).set(answer.invite);
    await this.refresh();
  }

  /** Events are public, so each is only the cue to fetch this seat's own view. */
  async #listen() {
    const path = `${this.#path}/stream?after=${this.#version}`;
    for await (const event of stream(path, playerToken.get(), this.#closing.signal)) {
      if (event.version > this.#version) await this.refresh();
    }
  }

  /** The stream ends with the match, but a waiting read still hears of a rematch. */
  async #awaitRematch() {
    const path = `${this.#seatPath}?after=${this.#version}&wait=${WAIT_SECONDS}`;
    this.#receive(await this.#get(path, WAIT_SECONDS * 1000));
  }

  /** @param {View} view Answers can overtake each other, so it may be old news. */
  #receive(view) {
    if (view.version <= this.#version || this.#closing.signal.aborted) return;
    const events = view.events.filter((event) => event.version > this.#version);
    const noneMissing = events.length === view.version - this.#version;
    this.#version = view.version;
    this.#over = isOver(view);
    this.#onView(view, noneMissing ? events : null);
  }

  /** @param {string} path */
  #get(path, waitMs = 0) {
    return request("GET", path, { token: playerToken.get(), signal: this.#closing.signal, waitMs });
  }

  /**
   * @param {"POST" | "PUT"} method
   * @param {string} path
   * @param {object} [body]
   */
  #send(method, path, body) {
    return request(method, path, { token: playerToken.get(), body });
  }
}
