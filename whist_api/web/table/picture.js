// What is shown, against what is known. The server answers with the table after every computer has
// played, so the picture runs behind it, a step at a time, and always ends on the server's own view.
// It runs ahead in two things only: a card that has been sent, and a pause that has been asked for.

/** @import {CardEvent, MatchEvent, View} from "../api/types.js" */
import { preferences } from "../preferences.js";
import { isStep, stepOn } from "./steps.js";

/** How long the table rests on each step, at the usual speed. */
const REST_MS = { card_played: 550, trick_won: 1400, trick_gathered: 500 };
/** These are for looking at, so they take as long at any speed. */
const LOOK_MS = { hand_dealt: 1100, hand_scored: 8000 };
// Any further behind, and the player would rather see the table as it is now.
const LONGEST_BACKLOG = 24;

export class Picture {
  /** The steps from `#before` to `known`. The first is on show. */
  #backlog = /** @type {CardEvent[]} */ ([]);
  #before;
  /** The card that is on its way to the server. */
  #sent = /** @type {string | null} */ (null);
  #held = false;
  #rest = 0;
  #toldUpTo = 0;
  #draw;
  #tell;

  /**
   * @param {View} view
   * @param {() => void} draw Called whenever `shown` may have changed.
   * @param {(events: CardEvent[]) => void} tell Called once for each step, shown or skipped.
   */
  constructor(view, draw, tell) {
    /** The server's latest word. */
    this.known = view;
    this.#before = view;
    this.#draw = draw;
    this.#tell = tell;
  }

  /** @returns {View} What the player sees. */
  get shown() {
    let view = this.#present;
    if (this.#sent) {
      const play = { version: 0, seat: view.seat, card: this.#sent };
      view = stepOn(view, { type: "card_played", ...play }, [], this.known);
    }
    const { paused_by } = this.known;
    return this.#isStopped ? { ...view, paused: true, paused_by, hand: [] } : view;
  }

  get isBehind() {
    return this.#backlog.length > 0;
  }

  get isAhead() {
    return this.#sent !== null;
  }

  /**
   * @param {View} view
   * @param {MatchEvent[] | null} events Those that led to it, or null to jump there.
   */
  add(view, events) {
    if (!this.isBehind) this.#before = this.known;
    this.known = view;
    this.#backlog.push(...(events ?? []).filter(isStep));
    if (this.isBehind || !events) this.#sent = null;

    const isUndone = events?.some(({ type }) => type === "play_undone");
    const isBrokenOff = view.phase === "waiting" || view.phase === "abandoned";
    const isUnwatched = document.hidden && !this.#isStopped;
    const isFarBehind = !events || this.#backlog.length > LONGEST_BACKLOG;
    if (isUndone || isBrokenOff || isUnwatched || isFarBehind) this.#catchUp();
    this.#run();
  }

  /** Show the rest of the trick, or if that is on show, what follows it. */
  hurry() {
    do {
      this.#stepOn();
    } while (this.#backlog[0]?.type === "card_played");
    this.#run();
  }

  /** @param {string} card Shown as played, until the server's next card or `takeUp`. */
  send(card) {
    this.#sent = card;
    this.#draw();
  }

  /**
   * @param {string} card
   * @returns {boolean} Whether it was still on its way.
   */
  takeUp(card) {
    if (this.#sent !== card) return false;
    this.#sent = null;
    return true;
  }

  /** @param {boolean} held Whether to show a pause that the server may not know of yet. */
  hold(held) {
    this.#held = held;
    this.#run();
  }

  close() {
    this.#stopResting();
    this.#backlog = [];
  }

  get #isStopped() {
    return this.#held || this.known.paused;
  }

  get #present() {
    const [step, ...later] = this.#backlog;
    return step ? stepOn(this.#before, step, later, this.known) : this.known;
  }

  #run() {
    const [step, next] = this.#backlog;
    if (this.#isStopped) {
      this.#stopResting();
    } else if (step && !next && step.type !== "hand_dealt") {
      this.#catchUp();
    } else if (step && !this.#rest) {
      this.#tellOnce([step]);
      this.#rest = setTimeout(() => {
        this.#stepOn();
        this.#run();
      }, restOn(step));
    }
    this.#draw();
  }

  #stepOn() {
    this.#stopResting();
    this.#before = this.#present;
    this.#tellOnce(this.#backlog.splice(0, 1));
  }

  #catchUp() {
    this.#stopResting();
    this.#tellOnce(this.#backlog.splice(0));
  }

  #stopResting() {
    clearTimeout(this.#rest);
    this.#rest = 0;
  }

  /** @param {CardEvent[]} steps */
  #tellOnce(steps) {
    const untold = steps.filter(({ version }) => version > this.#toldUpTo);
    this.#toldUpTo = untold.at(-1)?.version ?? this.#toldUpTo;
    if (untold.length) this.#tell(untold);
  }
}

/** @param {CardEvent} step */
function restOn({ type }) {
  const isForLooking = type === "hand_dealt" || type === "hand_scored";
  return isForLooking ? LOOK_MS[type] : REST_MS[type] * preferences.pace;
}
