// A tournament's own screen, which keeps itself up to date. The notice board shows it too.

/** @import {DriveTable, NextHand, Standings, Tournament} from "../api/tournaments.js" */
import { seriesAddress, tableAddress } from "../address.js";
import { TournamentApi } from "../api/tournaments.js";
import { element } from "../dom.js";
import { _ } from "../i18n.js";
import { connectionNotice, Part, repeat } from "../live.js";
import { backLink, goTo, ignoreProblem, retitlePage, sheet, showPage } from "../screens.js";
import { otherActions } from "./actions.js";
import { activeEntry, DAILY, isDrive, titleOf, tournamentFacts } from "./describe.js";
import { startButton } from "./hosting.js";
import { entryLink, partnerLink } from "./links.js";
import { nextStep } from "./next-step.js";
import { boardsPart, standingsPart } from "./results.js";
import { handInPlay, isNews, nextHand } from "./rounds.js";
import { tablesPart } from "./tables.js";

/**
 * @param {{tournament: string, spectator?: string}} address
 * @param {AbortSignal} left
 */
export async function showTournament({ tournament: id, spectator }, left) {
  const api = new TournamentApi(id, left, spectator);
  // In this order, so that the standings of a tournament that is seen closed are the final ones.
  const screen = new TournamentScreen(api, await api.read(), await api.standings(), left);
  await screen.open();
}

export class TournamentScreen {
  /** @type {DriveTable[]} */
  tables = [];
  /** @type {NextHand | null} The one at which the player sits, in a drive or pairs. */
  hand = null;
  /** @type {number | null} An earlier round, whose tables the reader has asked for. */
  chosenRound = null;
  /** A request is waiting for the next round, or for the player's partner. */
  isWaiting = false;
  #readsBegun = 0;
  #left;
  #connection = connectionNotice();
  #parts = {
    step: new Part(element("div", { class: "stack", "aria-live": "polite" })),
    partnerLink: new Part(element("div", { class: "stack" })),
    entryLink: new Part(element("div", { class: "stack" })),
    start: new Part(element("div", { class: "stack" })),
    standings: new Part(sheet()),
    detail: new Part(sheet()),
    facts: new Part(element("div")),
    others: new Part(element("div", { class: "minor-actions" })),
  };

  /**
   * @param {TournamentApi} api
   * @param {Tournament} tournament
   * @param {Standings} standings
   * @param {AbortSignal} left
   */
  constructor(api, tournament, standings, left) {
    this.api = api;
    this.tournament = tournament;
    this.standings = standings;
    this.#left = left;
  }

  /** The round whose tables are shown. */
  get round() {
    return this.chosenRound ?? this.tournament.round ?? 0;
  }

  /** Show the screen, and follow the tournament until it closes. */
  async open() {
    Object.assign(this, await this.#readPlay(this.tournament));
    this.#left.throwIfAborted();
    const { step, partnerLink, entryLink, start, standings, detail, facts, others } = this.#parts;
    /** @param {HTMLElement[]} nodes */
    const stack = (...nodes) => element("div", { class: "stack roomy" }, ...nodes);
    showPage(
      titleOf(this.tournament),
      { back: this.#wayBack(), wide: true },
      sheet(stack(this.#connection, step.node, partnerLink.node, entryLink.node, start.node)),
      stack(standings.node, detail.node),
      sheet(stack(facts.node, others.node)),
    );
    this.#draw();
    await repeat((wait) => this.#follow(wait), this.#left, this.#connection);
  }

  /** @param {Tournament} [known] As it was read just now. */
  async refresh(known) {
    const mine = ++this.#readsBegun;
    const tournament = known ?? (await this.api.read());
    const [standings, play] = await Promise.all([this.api.standings(), this.#readPlay(tournament)]);
    if (mine !== this.#readsBegun || this.#left.aborted) return;
    if (tournament.name !== this.tournament.name) retitlePage(titleOf(tournament));
    Object.assign(this, { tournament, standings, ...play });
    this.#draw();
  }

  /** @param {number | null} round Null follows the latest. */
  async showRound(round) {
    const tables = await this.api.tables(round ?? this.tournament.round ?? 1);
    Object.assign(this, { chosenRound: round, tables });
    await this.refresh();
  }

  /**
   * Ask for the player's hand, and give its address. If it is not dealt yet, go there when it is.
   * @param {boolean} alone Do not wait for a partner.
   */
  async play(alone = false) {
    const next = await this.api.next({ passive: false, alone });
    if (next.status === "play") return this.#addressOf(next);
    if (next.status === "wait" && !isDrive(this.tournament)) this.#sitDownWhenDealt();
    return this.refresh();
  }

  /** @param {Tournament} tournament */
  async #readPlay(tournament) {
    const round = this.chosenRound ?? tournament.round;
    const [tables, hand] = await Promise.all([
      round ? this.api.tables(round) : [],
      handInPlay(tournament, this.api),
    ]);
    return { tables, hand };
  }

  /** @param {number} wait */
  async #follow(wait) {
    if (this.tournament.status === "closed") return false;
    const latest = await this.api.readAfter(this.tournament.revision, wait);
    // A large field's standings lag behind its revision, so they are read after a quiet wait too.
    if (!document.hidden || latest.revision !== this.tournament.revision)
      await this.refresh(latest);
    return true;
  }

  #draw() {
    const { tournament, api } = this;
    if (this.hand && isNews(tournament, this.hand)) return goTo(this.#addressOf(this.hand));
    const entry = activeEntry(tournament);
    const awaitsRound = isDrive(tournament) && entry && !this.hand && !entry.away;
    if (awaitsRound && tournament.status !== "closed") this.#sitDownWhenDealt();
    const parts = this.#parts;
    parts.step.draw(nextStep(this));
    parts.partnerLink.draw(partnerLink(this));
    parts.entryLink.draw(entryLink(this));
    parts.start.draw([startButton(this)]);
    parts.standings.draw(standingsPart(tournament, this.standings));
    parts.detail.draw(
      isDrive(tournament) ? tablesPart(this) : boardsPart(tournament, api.spectator),
    );
    parts.facts.draw([tournamentFacts(tournament)]);
    parts.others.draw(otherActions(this));
  }

  async #sitDownWhenDealt() {
    if (this.isWaiting) return;
    this.isWaiting = true;
    const hand = await nextHand(this.api, this.#left, isDrive(this.tournament)).catch(
      ignoreProblem,
    );
    this.isWaiting = false;
    if (hand) goTo(this.#addressOf(hand));
  }

  /** @param {NextHand} hand */
  #addressOf({ match_id, seat }) {
    return tableAddress(match_id, seat, this.api.id);
  }

  #wayBack() {
    const { series_id } = this.tournament;
    if (this.api.spectator || series_id === DAILY) return backLink();
    return backLink(_("Back"), series_id ? seriesAddress(series_id) : "#tournaments");
  }
}
