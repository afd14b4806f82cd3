// What a scored hand's cards were worth.

/** @import {Result, View} from "../api/types.js" */
import { Problem } from "../api/http.js";
import { readPar } from "../api/ratings.js";
import { element } from "../dom.js";
import { _, formatNumber } from "../i18n.js";
import { teamOf } from "../seats.js";

/**
 * The sentence about each hand, which is asked for once however often the table is drawn.
 * @type {Map<string, Promise<string>>}
 */
const sentences = new Map();

/**
 * A paragraph that fills itself in. If par cannot be fetched, it stays empty.
 * @param {View} view
 * @param {Result} result
 */
export function parLine(view, result) {
  const line = element("p", { class: "par" });
  const key = `${view.id} ${view.seat} ${result.number}`;
  const sentence = sentences.get(key) ?? parSentence(view, result);
  sentences.set(key, sentence);
  sentence.then(
    (text) => line.append(text),
    (error) => {
      sentences.delete(key);
      if (!(error instanceof Problem)) throw error;
    },
  );
  return line;
}

/**
 * @param {View} view
 * @param {Result} result
 */
async function parSentence({ id, seat }, { number, tricks }) {
  const team = teamOf(seat);
  const par = (await readPar(id, number))[team];
  // Translators: {par} has one decimal, as in 5.2. Both numbers are for the player's side.
  return _("These cards were worth {par} tricks, and you took {tricks}.", {
    par: formatNumber(par, { minimumFractionDigits: 1, maximumFractionDigits: 1 }),
    tricks: tricks[team],
  });
}
