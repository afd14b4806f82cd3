// The pieces that the table's panels are made of.

/** @import {Child} from "../dom.js" */
/** @import {Table} from "./table.js" */
/** @import {View} from "../api/types.js" */
import { reviewAddress } from "../address.js";
import { isOver } from "../api/match.js";
import { button, element, linkButton } from "../dom.js";
import { pgettext } from "../i18n.js";
import { isSolo } from "../seats.js";

/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {Child[]} content
 * @property {Child[]} buttons
 * @property {"won" | "lost"} [mood]
 * @property {boolean} [isFinal] A match's result, and not just a hand's.
 */

/**
 * A button that looks busy while the request of that name is pending.
 * @param {string} action
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function actionButton(action, label, onclick, className = "") {
  const made = button(label, onclick, className);
  made.dataset.action = action;
  return made;
}

/**
 * @param {Table} table
 * @param {number} hand
 */
export function reviewLink({ view, tournament }, hand, label = pgettext("button", "Review")) {
  const link = linkButton(label, reviewAddress(view.id, view.seat, hand, tournament));
  // Other people are still playing here, so this tab keeps the seat.
  if (!isSolo(view) && !isOver(view)) link.target = "_blank";
  return link;
}

/**
 * What a profile needs to know of the table at which it is opened.
 * @param {View} view
 */
export function meetingAt(view) {
  return { match: view.id, isLive: !isOver(view) };
}

/**
 * @param {number} we
 * @param {number} they
 * @returns {Panel["mood"]}
 */
export function moodOf(we, they) {
  if (we === they) return undefined;
  return we > they ? "won" : "lost";
}

/** @param {...Child} text */
export function headline(...text) {
  return element("p", { class: "headline" }, ...text);
}

/** @param {...Child} text */
export function note(...text) {
  return element("p", { class: "note" }, ...text);
}
