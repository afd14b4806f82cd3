// One seat's line to one match: it sends moves, and passes on each newer view exactly once.

import { invite, playerToken, quickSeat } from "../device.js";
/** @import {MatchEvent, Result, Schemas, Seat, View} from "./types.js" */
import { Problem, request, requestOnce, sleep } from "./http.js";
import { watchTabs } from "./tabs.js";

/** @typedef {Schemas["Hint"]} Hint */

// A network can drop a connection without a word. Short waits are how that is found out.
const WAIT_SECONDS = 10;
const LATE_ANSWER_MS = 4000;
const POLL_MS = 2000;
const BREATH_MS = 250;
const LONGEST_BACKOFF_MS = 4000;

/** @param {Pick<View, "phase">} view */
export function isOver({ phase }) {
  return phase === "finished" || phase === "abandoned";
}

export class Match {
  /** The version of the newest view passed on. */
  #version = 0;
  #path;
  #seatPath;
  #onView;
  #signal;

  /**
   * @param {string} id
   * @param {Seat} seat
   * @param {AbortSignal} signal Ends the reading. A move that is on its way is still made.
   * @param {(view: View, events: MatchEvent[] | null) => void} [onView] Gets the events since the
   *   view before, or null if some are missing.
   */
  constructor(id, seat, signal, onView = () => {}) {
    this.id = id;
    this.#path = `matches/${encodeURIComponent(id)}`;
    this.#seatPath = `${this.#path}/seats/${seat}`;
    this.#signal = signal;
    this.#onView = onView;
  }

  /** @returns {Promise<View>} */
  async refresh() {
    const view = await this.#get(`${this.#seatPath}?after=${this.#version}`);
    this.#receive(view);
    return view;
  }

  /**
   * Keep up with the match. Throws if the match or the seat is lost for good.
   * @param {(connected: boolean) => void} onConnection
   */
  async follow(onConnection) {
    let mayWait = false;
    let round = new AbortController();
    watchTabs((isInFront) => {
      mayWait = isInFront;
      round.abort();
    }, this.#signal);

    for (let failures = 0; !this.#signal.aborted; ) {
      round = new AbortController();
      const signal = AbortSignal.any([this.#signal, round.signal]);
      try {
        // After a failure, an answer at once is what shows that the line is back.
        const isNews = await this.#read(mayWait && !failures ? WAIT_SECONDS : 0, signal);
        failures = 0;
        onConnection(true);
        if (!isNews) await sleep(mayWait ? BREATH_MS : POLL_MS, signal);
      } catch (error) {
        if (signal.aborted) continue;
        if (!(error instanceof Problem && error.temporary)) throw error;
        onConnection(false);
        await sleep(Math.min(BREATH_MS * 2 ** ++failures, LONGEST_BACKOFF_MS), signal);
      }
    }
  }

  /**
   * Play, undo or advance. With the version that the player saw, the server refuses a move that
   * was meant for another position.
   * @param {"plays" | "undo" | "advance"} move
   * @param {{expected_version: number, card?: string}} body
   * @param {string} key The same for every try of this move.
   */
  async move(move, body, key) {
    const path = `${this.#seatPath}/${move}?after=${this.#version}`;
    this.#receive(await this.#send("POST", path, { body, key }));
  }

  /** @returns {Promise<Hint>} */
  hint() {
    return this.#get(`${this.#seatPath}/hint?advisor=coach`);
  }

  /** @returns {Promise<Result[]>} */
  async results() {
    return (await this.#get(`${this.#path}/hands`)).items;
  }

  /** @param {"pause" | "resume" | "abandon" | "hurry" | "return"} command Harmless to repeat. */
  async command(command) {
    const isForSeat = command === "hurry" || command === "return";
    await this.#send("POST", `${isForSeat ? this.#seatPath : this.#path}/${command}`);
    await this.refresh();
  }

  /** @returns {Promise<string>} The id of the next match, the same however often it is asked. */
  async restart() {
    return (await this.#send("POST", `${this.#path}/restart`)).id;
  }

  /** @returns {Promise<Schemas["LeavingCost"]>} */
  leavingCost() {
    return this.#get(`${this.#seatPath}/leaving-cost`);
  }

  /**
   * @param {Schemas["LeaveRequest"]} body
   * @param {string} key The same for every try, since the first takes the seat away.
   */
  async leave(body, key) {
    await this.#send("POST", `${this.#seatPath}/leave`, { body, key });
    this.#endQuickWait();
  }

  /**
   * @param {Seat} seat
   * @param {"computer" | "open"} controller
   * @param {number} expected_version So that a friend who has only just sat down keeps the seat.
   */
  async reassign(seat, controller, expected_version) {
    // A view may show the open seat before the answer brings its new invite.
    if (controller === "open") invite(this.id, seat).set("");
    const body = { controller, expected_version };
    const answer = await this.#send("PUT", `${this.#path}/seats/${seat}`, { body });
    invite(this.id, seat).set(answer.invite ?? "");
    await this.refresh();
  }

  /**
   * @param {Seat} seat
   * @param {string} handle That of the player to keep it for.
   * @param {number} expected_version
   */
  async keepSeat(seat, handle, expected_version) {
    const body = { controller: "open", handle, expected_version };
    await this.#send("PUT", `${this.#path}/seats/${seat}`, { body });
    invite(this.id, seat).set("");
    await this.refresh();
  }

  /**
   * Forget a seat's invite if it was used, or was replaced from another tab.
   * @param {Seat} seat
   */
  async forgetInviteIfDead(seat) {
    const kept = invite(this.id, seat);
    const secret = kept.get();
    if (secret && (await this.#refuses(secret)) && kept.get() === secret) kept.set("");
  }

  /** @param {string} secret An unused invite serves as a token to read the table. */
  #refuses(secret) {
    return requestOnce("GET", this.#path, { token: secret, signal: this.#signal }).then(
      () => false,
      (/** @type {Problem} */ problem) => problem.status === 401,
    );
  }

  /**
   * @param {number} seconds How long the server may wait for something to happen.
   * @param {AbortSignal} signal
   * @returns {Promise<boolean>} Whether anything has.
   */
  async #read(seconds, signal) {
    const after = this.#version;
    const view = await requestOnce("GET", `${this.#seatPath}?after=${after}&wait=${seconds}`, {
      token: playerToken.get(),
      signal,
      ...(seconds && { waitMs: seconds * 1000, timeoutMs: LATE_ANSWER_MS }),
    });
    this.#receive(view);
    return view.version > after;
  }

  /** @param {View} view Answers can overtake each other, so it may be old news. */
  #receive(view) {
    if (view.version <= this.#version || this.#signal.aborted) return;
    const events = view.events.filter((event) => event.version > this.#version);
    const noneMissing = events.length === view.version - this.#version;
    this.#version = view.version;
    if (view.phase !== "waiting") this.#endQuickWait();
    this.#onView(view, noneMissing ? events : null);
  }

  #endQuickWait() {
    if (quickSeat.get()?.startsWith(this.id)) quickSeat.set("");
  }

  /** @param {string} path */
  #get(path) {
    return request("GET", path, { token: playerToken.get(), signal: this.#signal });
  }

  /**
   * @param {"POST" | "PUT"} method
   * @param {string} path
   * @param {{body?: object, key?: string}} [options]
   */
  #send(method, path, options) {
    return request(method, path, { token: playerToken.get(), ...options });
  }
}
