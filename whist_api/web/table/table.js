// A player at a table: turns choices into requests, and gives each new view to the picture.

/** @import {Action, MatchEvent, Seat, View} from "../api/types.js" */
/** @import {Occasion} from "../tournaments/occasion.js" */
/** @typedef {{match: string, seat: Seat, tournament?: string | null, onOver?: () => void}} Place */
import { Problem } from "../api/http.js";
import { isOver, Match } from "../api/match.js";
import { showScreen } from "../dom.js";
import { _ } from "../i18n.js";
import { isSolo, offersUndo, SEATS } from "../seats.js";
import { readOccasion } from "../tournaments/occasion.js";
import { connectControls } from "./controls.js";
import { drawTable, wipeTable } from "./draw.js";
import { pointOut, refuse } from "./hand.js";
import { goToRematch, isRestartOf, joinRematch, showSeatLost } from "./leaving.js";
import {
  announce,
  hasNews,
  markSeen,
  report,
  reportUntilSeen,
  say,
  setConnected,
} from "./notices.js";
import { Pause } from "./pause.js";
import { Phrases } from "./phrases.js";
import { Picture } from "./picture.js";
import { Requests } from "./requests.js";
import { playSound } from "./sound.js";
import { hintOf, narrationOf, newsOf, ownNewsOf, refusalOf } from "./talk.js";

/**
 * Show a table, and keep it live until `signal` aborts. Throws if it cannot be shown any more.
 * @param {Place} place `onOver` is called when the end of the match is first on show.
 * @param {AbortSignal} signal
 */
export async function showTable(place, signal) {
  /** @type {Table | undefined} */
  let table;
  const match = new Match(place.match, place.seat, signal, (view, events) => {
    if (table) return table.receive(view, events);
    table = new Table(match, view, place, signal);
    table.open(events);
  });
  await match.refresh();
  try {
    await match.follow(setConnected);
  } catch (error) {
    const isUnseated = error instanceof Problem && [401, 403].includes(error.status);
    if (error instanceof Problem && error.code === "suspended") throw error;
    if (!isUnseated || !table || (isSolo(table.view) && !table.isLeaving)) throw error;
    if (table.isLeaving) location.assign("#start");
    else showSeatLost(table);
  }
}

export class Table {
  isLeaving = false;
  /** @type {Occasion | null} Where a tournament's hand stands in it, once that is known. */
  occasion = null;
  /** Undo was pressed while the card was still on its way. */
  #undoWhenPlayed = false;
  /** The match was last played on this page, and not on another device. */
  #isPlayedHere = false;
  #picture;
  #phrases;
  #onOver;

  /**
   * @param {Match} match
   * @param {View} view
   * @param {Place} place
   * @param {AbortSignal} signal
   */
  constructor(match, view, { tournament = null, onOver }, signal) {
    const draw = () => this.#draw();
    this.match = match;
    this.tournament = tournament;
    this.signal = signal;
    this.requests = new Requests(draw, (problem) => this.#explain(problem));
    this.#picture = new Picture(view, draw, (steps) => {
      for (const line of steps.flatMap((step) => narrationOf(step, this.view) ?? []))
        announce(line);
      playSound(steps.at(-1)?.type);
    });
    this.pause = new Pause(match, this.#picture, signal);
    this.#phrases = new Phrases(this);
    this.#onOver = onOver;
  }

  /** What the player sees. */
  get view() {
    return this.#picture.shown;
  }

  /** @param {MatchEvent[] | null} events All that the match has had. */
  open(events) {
    const view = this.#picture.known;
    this.signal.addEventListener("abort", () => this.#close());
    wipeTable();
    connectControls(this);
    showScreen("table");
    const isNew = events?.every((event) => isOpening(event, view)) ?? false;
    this.#isPlayedHere = isNew;
    this.#picture.add(view, isNew ? events : null);
    if (isRestartOf(view) && !view.lesson) report(_("The match was restarted, with new cards."));
    this.#checkInvites(null);
    this.#readOccasion();
  }

  async #readOccasion() {
    if (!this.tournament) return;
    const occasion = await readOccasion(this.tournament, this.view.id, this.signal);
    if (!occasion) return;
    this.occasion = occasion;
    this.#draw();
  }

  /**
   * @param {View} view
   * @param {MatchEvent[] | null} events
   */
  receive(view, events) {
    // A match that was broken off has no result to read, so its players go straight on.
    const goesOn = view.phase === "abandoned" && !view.seats[view.seat].declined_rematch;
    if (view.next_match_id && goesOn) return goToRematch(view, view.next_match_id);

    if (events && hasPlayerActed(events, view)) this.#isPlayedHere = this.#isAsking;
    const before = this.#picture.known;
    if (isOver(view) && !isOver(before)) this.#readOccasion();
    this.#picture.add(view, events);
    const isOnlyTalk = events?.every(({ type }) => type === "said");
    if (!this.#picture.isAhead && !isOnlyTalk) this.requests.settle();
    this.#draw();
    reportNews(events ?? [], before, view);
    this.#phrases.hear(events ?? [], view);
    this.#checkInvites(events);
    if (this.#undoWhenPlayed && !this.#picture.isAhead) this.undo();
  }

  /** @param {string} card */
  play(card) {
    const held = this.view.hand.find((held) => held.card === card);
    if (!held) return;
    if (!this.#allows({ allowed: held.playable, reason: held.reason })) return refuse(card);
    const body = { card, expected_version: this.view.version };
    this.requests.send("play", async (key) => {
      this.#picture.send(card);
      try {
        await this.match.move("plays", body, key);
      } finally {
        // Unless the picture has moved on, the card did not get there.
        if (this.#picture.takeUp(card)) this.#undoWhenPlayed = false;
      }
    });
  }

  /** It goes by what is known, so it works while the computers' replies are still being shown. */
  undo() {
    const { known, isAhead } = this.#picture;
    this.#undoWhenPlayed = isAhead && offersUndo(known);
    if (!offersUndo(known)) say(_("Undo is off in this match."));
    else if (isAhead) say(_("Taking it back…"));
    else if (this.#allows(known.actions.undo)) this.#move("undo");
  }

  advance() {
    const { paused, actions } = this.view;
    if (paused) say(_("The match is paused."));
    else if (this.#picture.isBehind) this.#picture.hurry();
    else if (this.#allows(actions.advance)) this.#move("advance");
  }

  hint() {
    const { actions, settings, hand } = this.view;
    if (!settings.hints) return say(_("Hints are off in this match."));
    if (this.view.paused || !this.#allows(actions.play)) return;
    this.requests.send("hint", async () => {
      const hint = await this.match.hint();
      const isSameTurn = this.view.actions.play.allowed && this.view.hand.length === hand.length;
      if (this.signal.aborted || !isSameTurn) return;
      pointOut(hint.card);
      say(hintOf(hint));
    });
  }

  togglePause() {
    const command = this.view.paused ? "resume" : "pause";
    // Until the server has heard the last of these, its word on the next is out of date.
    if (this.pause.wanted || this.#allows(this.view.actions[command])) this.pause.ask(command);
  }

  /** The player has gone from this page, but may be playing the match on another. */
  pauseIfUnattended() {
    const { view } = this;
    const wasHere = this.#isPlayedHere || this.#isAsking;
    if (wasHere && view.actions.pause.allowed && isSolo(view)) this.pause.ask("pause");
  }

  hurry() {
    if (this.#allows(this.view.actions.hurry)) this.command("hurry");
  }

  /** @param {"abandon" | "hurry" | "return"} command */
  command(command) {
    this.requests.send(command, () => this.match.command(command));
  }

  restart() {
    this.requests.send("restart", async () => joinRematch(this, await this.match.restart()));
  }

  /**
   * @param {Seat} seat
   * @param {"computer" | "open"} controller
   * @param {number} version That of the table in which the player chose this.
   */
  reassign(seat, controller, version) {
    this.requests.send(`${seat} ${controller}`, () =>
      this.match.reassign(seat, controller, version),
    );
  }

  /** Whether this page awaits the answer to something that the player did. */
  get #isAsking() {
    return Boolean(this.requests.pending ?? this.pause.wanted);
  }

  /** @param {Action} action If it is not allowed, the player is told why. */
  #allows({ allowed, reason }) {
    if (reason) say(refusalOf(reason, this.view));
    return allowed;
  }

  /** @param {"undo" | "advance"} move */
  #move(move) {
    // Fixed now, so that "Try again" cannot make the same move in a later position.
    const body = { expected_version: this.#picture.known.version };
    this.requests.send(move, (key) => this.match.move(move, body, key));
  }

  /** @param {Problem} refusal The table has changed under the player, as a fresh view will show. */
  async #explain(refusal) {
    await this.match.refresh().catch(() => {}); // `follow` deals with a line that is down
    // Any news since the request says better than the refusal what happened.
    if (!this.signal.aborted && !hasNews()) report(refusalOf(refusal, this.view));
  }

  /** @param {MatchEvent[] | null} events An open seat's invite can die only by its reopening. */
  #checkInvites(events) {
    for (const seat of SEATS) {
      const isOpen = this.#picture.known.seats[seat].controller === "open";
      const hasChanged = events?.some((e) => e.type === "seat_changed" && e.seat === seat) ?? true;
      if (isOpen && hasChanged) this.match.forgetInviteIfDead(seat).then(() => this.#draw());
    }
  }

  #draw() {
    if (this.signal.aborted) return;
    const { view } = this;
    drawTable(view, this);
    this.#phrases.draw();
    if (!isOver(view)) return;
    this.#onOver?.();
    this.#onOver = undefined;
  }

  #close() {
    // Otherwise the clock would go on playing for someone who has only gone to the start screen.
    if (this.view.deadline) this.pauseIfUnattended();
    this.requests.settle();
    this.#picture.close();
  }
}

/**
 * A match is shown from its deal only if the player has had no part in it yet.
 * @param {MatchEvent} event
 * @param {View} view
 */
function isOpening(event, { seat }) {
  if (event.type === "card_played") return event.seat !== seat;
  return ["match_created", "seat_joined", "seat_changed", "hand_dealt", "said"].includes(
    event.type,
  );
}

/**
 * Whether the player, and not the clock, has played a card or ended a pause.
 * @param {MatchEvent[]} events
 * @param {View} view
 */
function hasPlayerActed(events, { seat }) {
  if (events.some(({ type }) => type === "turn_timed_out")) return false;
  return events.some(
    (event) => event.type === "resumed" || (event.type === "card_played" && event.seat === seat),
  );
}

/**
 * @param {MatchEvent[]} events
 * @param {View} before
 * @param {View} view
 */
function reportNews(events, before, view) {
  if (view.seats[view.seat].away) markSeen(); // the status says so for as long as it lasts
  for (const [place, event] of events.entries()) {
    const own = ownNewsOf(event, events.slice(place + 1), view);
    const news = newsOf(event, before, view);
    if (own) reportUntilSeen(own);
    else if (news) report(news);
    if (event.type === "seat_joined" || event.type === "hurried") playSound(event.type);
  }
}
