// A tournament's own screen, which keeps itself up to date.

/** @import {Child} from "../dom.js" */
import { tableAddress, tournamentAddress } from "../address.js";
import { Problem, sleep } from "../api/http.js";
import { TournamentApi } from "../api/tournaments.js";
import { tournamentInvite } from "../device.js";
import { element, fill } from "../dom.js";
import { _ } from "../i18n.js";
import { linkField, loopbackNote } from "../link.js";
import { backLink, goTo, ignoreProblem, sheet, showPage } from "../screens.js";
import { nextStep, otherActions } from "./actions.js";
import { isDrive, takesEntries, titleOf, tournamentFacts } from "./describe.js";
import { boardsPart, note, standingsPart, tablesPart } from "./results.js";
import { nextRound } from "./rounds.js";

/** The API has no stream for a tournament, so the screen asks this often. */
const REFRESH_MS = 5000;

/**
 * @param {string} id
 * @param {AbortSignal} left
 */
export async function showTournament(id, left) {
  const api = new TournamentApi(id, left);
  const step = new Part(element("div", { class: "stack", "aria-live": "polite" }));
  const [link, about] = [new Part(element("div", { class: "stack" })), new Part(element("div"))];
  const others = new Part(element("div", { class: "minor-actions" }));
  const [table, detail] = [new Part(sheet()), new Part(sheet())];
  const connection = element("p", { class: "warning", role: "status" });
  let state = await readState(api);
  let readsBegun = 0;
  let awaitingRound = false;

  async function refresh() {
    const mine = ++readsBegun;
    const read = await readState(api);
    if (mine !== readsBegun) return;
    state = read;
    draw();
  }

  function draw() {
    const { tournament, standings, tables, you, next } = state;
    step.draw(nextStep(state, api, refresh));
    link.draw(tournament.is_host && takesEntries(tournament) ? linkPart(id) : []);
    about.draw([tournamentFacts(tournament)]);
    others.draw(otherActions(state, api, refresh));
    table.draw(standingsPart(tournament, standings));
    detail.draw(
      isDrive(tournament)
        ? tablesPart(tournament, tables, you?.entry_id)
        : boardsPart(tournament, standings),
    );
    if (next?.status === "wait" && !awaitingRound) sitDownWhenDealt().catch(ignoreProblem);
  }

  async function sitDownWhenDealt() {
    awaitingRound = true;
    const hand = await nextRound(api, left).finally(() => {
      awaitingRound = false;
    });
    if (hand && !left.aborted) goTo(tableAddress(hand.match_id, hand.seat, id));
  }

  left.throwIfAborted();
  draw();
  showPage(
    titleOf(state.tournament),
    { back: backLink(_("Back"), "#tournaments"), wide: true },
    sheet(element("div", { class: "stack roomy" }, connection, step.node, link.node)),
    element("div", { class: "stack roomy" }, table.node, detail.node),
    sheet(element("div", { class: "stack roomy" }, about.node, others.node)),
  );

  while (state.tournament.status !== "closed") {
    await sleep(REFRESH_MS, left);
    if (left.aborted) return;
    if (document.hidden) continue;
    try {
      await refresh();
      fill(connection);
    } catch (error) {
      if (!(error instanceof Problem && error.temporary)) throw error;
      connection.textContent ||= _("Connection lost. Reconnecting…");
    }
  }
}

/** @param {TournamentApi} api */
async function readState(api) {
  // In this order, so that the standings of a tournament that is seen closed are the final ones.
  const tournament = await api.read();
  const drive = isDrive(tournament);
  const [standings, tables] = await Promise.all([api.standings(), drive ? api.tables() : []]);
  const you = standings.you?.withdrawn ? null : standings.you;
  return { tournament, standings, tables, you, next: drive && you ? await api.next() : null };
}

/**
 * @param {string} id
 * @returns {Child[]}
 */
function linkPart(id) {
  const invite = tournamentInvite(id).get();
  if (!invite) return [note(_("The link to share is in the browser where you created this."))];
  const field = linkField(tournamentAddress(id, invite), _("Link to the tournament"));
  return [note(_("Everyone enters by this one link.")), field, loopbackNote()];
}

/** A part of the screen that is left alone unless it has changed, so that it keeps the focus. */
class Part {
  #drawn = "";

  /** @param {HTMLElement} node */
  constructor(node) {
    this.node = node;
  }

  /** @param {Child[]} content */
  draw(content) {
    const fresh = element("div", {}, ...content);
    if (fresh.innerHTML === this.#drawn) return;
    this.#drawn = fresh.innerHTML;
    const hadFocus = this.node.contains(document.activeElement);
    fill(this.node, ...fresh.childNodes);
    if (hadFocus) /** @type {HTMLElement?} */ (this.node.querySelector(".button"))?.focus();
  }
}
