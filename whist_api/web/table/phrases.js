// Table talk: the dialog in which to choose a phrase, and the bubbles that show what was said.

/** @import {MatchEvent, Seat, View} from "../api/types.js" */
/** @import {Table} from "./table.js" */
import { Problem, randomKey } from "../api/http.js";
import { isBlocked } from "../api/people.js";
import { listPhrases, sayPhrase } from "../api/phrases.js";
import { stored } from "../device.js";
import { openDialog, showProblem } from "../dialogs.js";
import { button, byId, element } from "../dom.js";
import { _ } from "../i18n.js";
import { isSolo } from "../seats.js";
import { nameOf } from "../words.js";
import { seatElement } from "./felt.js";
import { announce, say } from "./notices.js";

const BUBBLE_MS = 6000;
const muted = stored("localStorage", "whist.mute");
const isMuted = () => muted.get() === "on";
/** Guests from another platform. They cannot be blocked, and asking again would count as guessing. */
const fromElsewhere = /** @type {Set<string>} */ (new Set());

export class Phrases {
  /** @type {Map<Seat, {bubble: HTMLElement, handle: string | null}>} */
  #onShow = new Map();
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    const { signal } = table;
    byId("say").addEventListener("click", () => this.#choose(), { signal });
    window.addEventListener("blockchange", (event) => this.#takeBlock(event), { signal });
    signal.addEventListener("abort", () => this.#clear(() => true));
  }

  /**
   * @param {MatchEvent[]} events
   * @param {View} view The table after them.
   */
  async hear(events, view) {
    for (const [place, event] of events.entries()) {
      if (event.type !== "said") continue;
      // The view names only those who sit there now, so it cannot say who one that has gone was.
      const hasGone = events.slice(place).some((later) => isDeparture(later, event.seat));
      if (!hasGone) await this.#show(event.seat, event.phrase, view).catch(ignoreProblem);
    }
  }

  /** Call it after the table is drawn, since a panel may have come or gone. */
  draw() {
    const { view } = this.#table;
    const opener = byId("say");
    opener.hidden = isSolo(view);
    opener.classList.toggle("muted", isMuted());
    for (const [seat, { bubble }] of this.#onShow) {
      // A panel covers the seats.
      const place = byId("panel").hidden ? seatElement(view, seat) : byId("bubbles");
      if (bubble.parentElement !== place) place.prepend(bubble);
    }
  }

  /**
   * @param {Seat} seat
   * @param {string} code
   * @param {View} view
   */
  async #show(seat, code, view) {
    const { handle } = view.seats[seat];
    const isOwn = seat === view.seat;
    if (!isOwn && (isMuted() || (handle && (await isShunned(handle))))) return;
    const phrase = (await listPhrases()).find((known) => known.code === code)?.text;
    if (!phrase || this.#table.signal.aborted) return;

    const name = nameOf(view, seat);
    const speaker = element("bdi", {}, name);
    // Screen readers get it from the log.
    const bubble = element("p", { class: "bubble", "aria-hidden": "true" }, speaker, phrase);
    announce(
      isOwn ? _("You say: {phrase}", { phrase }) : _("{name} says: {phrase}", { name, phrase }),
    );
    this.#clear((other) => other === seat);
    this.#onShow.set(seat, { bubble, handle });
    setTimeout(() => this.#clear((other) => this.#onShow.get(other)?.bubble === bubble), BUBBLE_MS);
    this.draw();
  }

  /** @param {(seat: Seat) => boolean} isToGo */
  #clear(isToGo) {
    for (const [seat, { bubble }] of this.#onShow) {
      if (!isToGo(seat)) continue;
      bubble.remove();
      this.#onShow.delete(seat);
    }
  }

  /** @param {Event} event */
  #takeBlock(event) {
    const { handle, blocked } = /** @type {CustomEvent} */ (event).detail;
    this.#clear((seat) => blocked && this.#onShow.get(seat)?.handle === handle);
  }

  async #choose() {
    try {
      const phrases = await listPhrases();
      if (this.#table.signal.aborted || document.querySelector("dialog[open]")) return;
      const choices = phrases.map(({ code, text }) => button(text, () => this.#say(code)));
      const list = element("div", { class: "phrases" }, ...choices);
      openDialog(_("Say something"), [list, this.#muteField()]);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      showProblem(error, () => this.#choose());
    }
  }

  #muteField() {
    const input = element("input", { type: "checkbox" });
    input.checked = isMuted();
    input.onchange = () => {
      muted.set(input.checked ? "on" : "off");
      this.#clear((seat) => input.checked && seat !== this.#table.view.seat);
      this.draw();
    };
    const label = element("label", {}, input, _("Mute the other players"));
    return element("div", { class: "preferences" }, label);
  }

  /**
   * It goes apart from the table's requests, so that it never takes the place of a move.
   * @param {string} code
   */
  async #say(code, key = randomKey()) {
    const { match, view, signal } = this.#table;
    try {
      await sayPhrase(match.id, view.seat, code, key);
      await match.refresh().catch(ignoreProblem); // a tab that only polls would hear of it late
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (signal.aborted) return;
      if (error.temporary && error.status !== 429) showProblem(error, () => this.#say(code, key));
      else say(error.message);
    }
  }
}

/**
 * The server is asked each time, since the block may have been made on another device.
 * @param {string} handle
 */
async function isShunned(handle) {
  try {
    return !fromElsewhere.has(handle) && (await isBlocked(handle));
  } catch (error) {
    if (!(error instanceof Problem && error.status === 404)) throw error;
    fromElsewhere.add(handle);
    return false;
  }
}

/**
 * @param {MatchEvent} event
 * @param {Seat} seat
 */
function isDeparture(event, seat) {
  return (event.type === "seat_changed" || event.type === "player_left") && event.seat === seat;
}

/** @param {unknown} error A phrase that cannot be looked up, or checked for a block, is not shown. */
function ignoreProblem(error) {
  if (!(error instanceof Problem)) throw error;
}
