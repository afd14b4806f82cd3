// What a hand's cards were worth, and what it did to the player's rating.

/** @import {Result, View} from "../api/types.js" */
import { Problem, sleep } from "../api/http.js";
import { listRatedHands, readPar } from "../api/ratings.js";
import { element } from "../dom.js";
import { _, formatNumber } from "../i18n.js";
import { teamOf } from "../seats.js";
import { sentences } from "../words.js";

// The server counts a hand within a second or so of its end.
const WAITS_MS = [0, 700, 700, 1500, 3000, 5000];

/**
 * Each sentence is asked for once, however often the table is drawn.
 * @type {Map<string, Promise<string>>}
 */
const asked = new Map();

/**
 * @param {View} view
 * @param {Result} result
 */
export function parLine({ id, seat }, { number, tricks }) {
  return lateLine("par", `${id} ${seat} ${number}`, async () => {
    const team = teamOf(seat);
    const par = (await readPar(id, number))[team];
    // Translators: {par} has one decimal, as in 5.2. Both numbers are for the player's side.
    return _("These cards were worth {par} tricks, and you took {tricks}.", {
      par: formatNumber(par, { minimumFractionDigits: 1, maximumFractionDigits: 1 }),
      tricks: tricks[team],
    });
  });
}

/**
 * It stays empty if the hand did not count for the player.
 * @param {View} view
 * @param {number} number
 */
export function ratingLine({ id, seat, rated }, number) {
  if (!rated) return null;
  return lateLine("rating-change", `${id} ${seat} ${number}`, async () => {
    for (const ms of WAITS_MS) {
      await sleep(ms);
      const hand = (await listRatedHands(id, seat)).find((hand) => hand.number === number);
      if (!hand) continue;
      const change = _("Your rating: {rating} ({change}).", {
        rating: String(hand.value_after),
        change: formatNumber(hand.value_after - hand.value_before, { signDisplay: "always" }),
      });
      const why = _("You did not choose every card, so the rest were rated as random.");
      return sentences(change, hand.forfeited && why);
    }
    return "";
  });
}

/**
 * A paragraph that fills itself in. If that fails, it tries again when the network is back.
 * @param {string} kind
 * @param {string} about
 * @param {() => Promise<string>} ask
 */
function lateLine(kind, about, ask) {
  const line = element("p", { class: kind });
  const key = `${kind} ${about}`;
  async function fillIn() {
    const sentence = asked.get(key) ?? ask();
    asked.set(key, sentence);
    try {
      line.textContent = await sentence;
    } catch (error) {
      asked.delete(key);
      if (!(error instanceof Problem)) throw error;
      window.addEventListener("online", () => line.isConnected && fillIn(), { once: true });
    }
  }
  fillIn();
  return line;
}
