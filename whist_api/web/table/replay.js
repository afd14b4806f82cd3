// The server answers with the table after every computer has played. This shows how it got there,
// one event at a time, and always ends on the server's own view.

/** @import {MatchEvent, Trick, View} from "../api/types.js" */

/** How long the table rests on each event that moves cards, when another is to follow. */
const REST_MS = new Map([
  ["hand_dealt", 900],
  ["card_played", 550],
  ["trick_won", 1500],
  ["trick_gathered", 450],
  ["play_undone", 450],
  ["hand_scored", 8000],
]);
// Any further behind, and the player would rather see the table as it is now.
const LONGEST_BACKLOG = 24;

/** @type {Trick} */
const EMPTY_TRICK = { plays: [], led_suit: null, winning: null, complete: false };
const NOT_NOW = { allowed: false, reason: null };

export class Replay {
  running = false;
  /** @type {MatchEvent[]} */
  #backlog = [];
  #wake = () => {};
  #latest;
  #show;
  #tell;

  /**
   * @param {View} view
   * @param {(view: View) => void} show
   * @param {(event: MatchEvent, view: View) => void} tell
   */
  constructor(view, show, tell) {
    /** What the player sees, which may be behind the server. */
    this.shown = view;
    this.#latest = view;
    this.#show = show;
    this.#tell = tell;
  }

  /**
   * @param {View} view
   * @param {MatchEvent[] | null} events Those that led to it, or null to jump there.
   */
  add(view, events) {
    this.#latest = view;
    this.#backlog = events ? [...this.#backlog, ...events] : [];
    if (!events || view.paused || document.hidden || this.#backlog.length > LONGEST_BACKLOG) {
      this.#backlog = this.#backlog.slice(-1);
      this.hurry();
    }
    if (!this.running) this.#run();
  }

  /** Cut the present rest short. */
  hurry() {
    this.#wake();
  }

  stop() {
    this.#backlog = [];
    this.#show = () => {};
  }

  async #run() {
    this.running = true;
    for (let event = this.#backlog.shift(); event; event = this.#backlog.shift()) {
      this.#tell(event, this.#latest);
      const rest = REST_MS.get(event.type);
      const next = this.#backlog.find(({ type }) => REST_MS.has(type));
      if (!rest || !next) continue;
      this.shown = {
        ...standingBy(this.shown, next, this.#latest),
        ...changes(this.shown, event, this.#latest),
      };
      this.#show(this.shown);
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
        setTimeout(this.#wake, rest);
      });
    }
    this.running = false;
    this.shown = this.#latest;
    this.#show(this.shown);
  }
}

/**
 * The view with nothing for the player to do, since `next` has already happened.
 * @param {View} view
 * @param {MatchEvent} next
 * @param {View} latest Its clock is the one that is running.
 * @returns {View}
 */
function standingBy(view, next, { deadline, actions }) {
  return {
    ...view,
    phase: "playing",
    paused: false,
    to_play: next.type === "card_played" ? next.seat : null,
    waiting_for: [],
    deadline,

    hand: unplayable(view.hand),
    actions: { ...actions, play: NOT_NOW, undo: NOT_NOW, advance: NOT_NOW },
  };
}

/**
 * What an event changes on the table. It only copies what the event says: no rules are needed.
 * @param {View} view
 * @param {MatchEvent} event
 * @param {View} latest
 * @returns {Partial<View>}
 */
function changes(view, event, latest) {
  const trick = view.trick ?? EMPTY_TRICK;
  switch (event.type) {
    case "hand_dealt": {
      const { game_number, hand_number, dealer, trump, turn_up, score } = event;
      const seats = structuredClone(latest.seats);
      for (const occupant of Object.values(seats)) occupant.card_count = 13;
      const tricks = { north_south: 0, east_west: 0 };
      const cards = { trick: EMPTY_TRICK, previous_trick: null, hand: unplayable(latest.hand) };
      return { game_number, hand_number, dealer, trump, turn_up, score, seats, tricks, ...cards };
    }
    case "card_played": {
      const { seat, card } = event;
      const seats = structuredClone(view.seats);
      seats[seat].card_count -= 1;
      return {
        seats,
        trick: { ...trick, plays: [...trick.plays, { seat, card }] },
        hand: unplayable(view.hand.filter((held) => held.card !== card)),
      };
    }
    case "trick_won": {
      const winning = { seat: event.seat, card: event.card };
      const won = { ...trick, winning, complete: true };
      return { phase: "trick_complete", to_play: null, trick: won, tricks: event.tricks };
    }
    case "trick_gathered":
      return { trick: EMPTY_TRICK, previous_trick: trick };
    case "play_undone": {
      const plays = trick.plays.slice(0, -event.plays.length);
      return { trick: { ...EMPTY_TRICK, plays }, tricks: event.tricks, turn_up: event.turn_up };
    }
    case "hand_scored":
      return {
        phase: "hand_complete",
        last_result: event.result,
        score: event.result.score_after,
        games: latest.games,
      };
    default:
      return {};
  }
}

/** @param {View["hand"]} hand */
function unplayable(hand) {
  return hand.map((held) => ({ ...held, playable: false, reason: null }));
}
