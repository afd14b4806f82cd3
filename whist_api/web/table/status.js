// What the table says: the line above the hand, and a log for screen readers.

/** @import {MatchEvent, View} from "../api/types.js" */
import { byId, element } from "../dom.js";
import { narrationOf, statusOf } from "../words.js";
import { playSound } from "./sound.js";

const LINES_IN_LOG = 12;
const line = byId("status");
const log = byId("log");

/** @param {View} view */
export function drawStatus(view) {
  line.textContent = statusOf(view);
  line.classList.remove("notice");
  const myTurn = view.actions.play.allowed;
  if (myTurn) announce(statusOf(view));
  document.title = myTurn ? "Your turn · Whist" : "Whist";
}

/**
 * Put a reason or a hint in the line, until the table next changes.
 * @param {string} message
 */
export function say(message) {
  line.textContent = message;
  line.classList.add("notice");
  announce(message);
}

/**
 * @param {MatchEvent} event
 * @param {View} view
 */
export function tell(event, view) {
  const narration = narrationOf(event, view);
  if (narration) announce(narration);
  playSound(event.type);
}

/** @param {string} message */
function announce(message) {
  log.append(element("p", {}, message));
  if (log.childElementCount > LINES_IN_LOG) log.firstElementChild?.remove();
}
