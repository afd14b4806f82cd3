// The one place for notices: the line above the hand, which stays in sight under a panel too.
// All that it shows is also put in a log for screen readers.

import { byId, element, fill } from "../dom.js";
import { _ } from "../i18n.js";
import { sentences } from "../words.js";

const NEWS_MS = 8000;
const LINES_IN_LOG = 12;
const line = byId("status");
const log = byId("log");

/** In the order in which they claim the line. News shares it with the status. */
const NOTHING = { lost: "", slow: "", answer: "", news: "", ownNews: "", status: "" };
let notices = { ...NOTHING };
let newsTimer = 0;

export function clearNotices() {
  clearTimeout(newsTimer);
  fill(log);
  show(NOTHING);
}

/** @param {string} status How the table stands. A new one ends any answer. */
export function setStatus(status) {
  if (status !== notices.status) show({ status, answer: "" });
}

/** @param {string} answer To the player's input: a refusal or a hint. */
export function say(answer) {
  show({ answer });
  announce(answer);
}

/** @param {string} news Something that has happened, shown for a few seconds. */
export function report(news) {
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => show({ news: "" }), NEWS_MS);
  show({ news, answer: "" });
  announce(news);
}

/** @param {string} ownNews Kept until `markSeen`, since the player may be looking elsewhere. */
export function reportUntilSeen(ownNews) {
  show({ ownNews, news: "", answer: "" });
  announce(ownNews);
}

export function hasNews() {
  return Boolean(notices.news || notices.ownNews);
}

/** The player has acted, so has read what was there. */
export function markSeen() {
  show({ answer: "", news: "", ownNews: "" });
}

/** @param {boolean} isSlow */
export function setSlow(isSlow) {
  show({ slow: isSlow ? _("Waiting for the server…") : "" });
}

/** @param {boolean} connected */
export function setConnected(connected) {
  if (connected === !notices.lost) return;
  show({ lost: connected ? "" : _("Connection lost. Reconnecting…") });
  announce(connected ? _("The connection is back.") : _("The connection is lost."));
}

/** @param {string} message For screen readers only. */
export function announce(message) {
  log.append(element("p", {}, message));
  if (log.childElementCount > LINES_IN_LOG) log.firstElementChild?.remove();
}

/** @param {Partial<typeof NOTHING>} changes */
function show(changes) {
  notices = { ...notices, ...changes };
  const { answer, status } = notices;
  const trouble = notices.lost || notices.slow;
  const news = notices.news || notices.ownNews;
  line.textContent = trouble || answer || sentences(news, status);
  line.classList.toggle("trouble", Boolean(trouble));
  line.classList.toggle("notice", Boolean(trouble || answer || news));
}
