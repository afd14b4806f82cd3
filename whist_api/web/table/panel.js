// The sheet that lies on the felt whenever there are no cards to play.

/** @import {Panel} from "./parts.js" */
/** @import {Table} from "./table.js" */
/** @import {Result, View} from "../api/types.js" */
import { isOver } from "../api/match.js";
import { crown, suitMark } from "../cards.js";
import { byId, element, fill } from "../dom.js";
import { shut } from "../gate.js";
import { _ } from "../i18n.js";
import { loopbackNote } from "../link.js";
import { isSolo, weAndThey } from "../seats.js";
import { nameOf, sentences } from "../words.js";
import { ending, gamesLine } from "./ending.js";
import { seatList } from "./invites.js";
import { leaveButton } from "./leaving.js";
import { lessonEnding } from "./lesson.js";
import { actionButton, moodOf, note, reviewLink } from "./parts.js";
import { gainsOf, summaryOf } from "./summary.js";
import { holdUpOf } from "./talk.js";

const CONFETTI = 24;
const SUITS = ["spades", "hearts", "clubs", "diamonds"];
const frame = byId("panel");

let drawn = { title: "", html: "" };

export function wipePanel() {
  drawn = { title: "", html: "" };
  frame.hidden = true;
  fill(frame);
}

/**
 * A sheet that says the same as before is left alone, with its focus and any selection.
 * @param {View} view
 * @param {Table} table
 */
export function drawPanel(view, table) {
  const panel = panelFor(view, table);
  const sheet = panel && sheetOf(panel);
  if ((sheet?.outerHTML ?? "") === drawn.html) return;
  for (const id of ["felt", "controls"]) shut(byId(id));
  if (!sheet) return wipePanel();

  const isNew = panel.title !== drawn.title;
  const takesFocus = isNew || frame.contains(document.activeElement);
  drawn = { title: panel.title, html: sheet.outerHTML };
  sheet.classList.toggle("new", isNew);
  fill(frame, sheet, isNew && panel.isFinal && panel.mood === "won" && confetti());
  frame.hidden = false;
  if (takesFocus) sheet.querySelector("h2")?.focus();
}

/** @param {Panel} panel */
function sheetOf({ title, content, buttons, mood, isFinal }) {
  const emblem = isFinal && mood === "won" && crown();
  return element(
    "div",
    { class: ["sheet", mood, isFinal && "final"].filter(Boolean).join(" ") },
    element("h2", { tabindex: "-1" }, emblem, title),
    // On a small screen this part scrolls, so the keyboard must be able to reach it.
    element("div", { class: "content", tabindex: "0" }, ...content),
    element("div", { class: "buttons" }, ...buttons),
  );
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_piece, place) => {
    const piece = suitMark(SUITS[place % SUITS.length]);
    piece.style.setProperty("--across", String(place / CONFETTI));
    piece.style.setProperty("--chance", String(Math.random()));
    return piece;
  });
  return element("div", { class: "confetti" }, ...pieces);
}

/**
 * @param {View} view
 * @param {Table} table
 * @returns {Panel | null}
 */
function panelFor(view, table) {
  const { phase, last_result } = view;
  if (isOver(view) && view.lesson) return lessonEnding(view, view.lesson, table);
  if (isOver(view)) return ending(view, table);
  if (phase === "waiting") return waiting(view, table);
  if (view.paused) return paused(view, table);
  if (phase === "hand_complete" && last_result) return handScored(view, last_result, table);
  return null;
}

/** @type {(view: View, table: Table) => Panel} */
function waiting(view, table) {
  const host = view.is_host;
  const goesOn = view.dealer
    ? _("Play goes on when every seat is taken.")
    : _("Play begins when every seat is taken.");
  const guestsTitle =
    view.control === "host_only" ? _("Finding players") : _("Waiting for players");
  return {
    title: host ? _("Invite friends") : guestsTitle,
    content: [
      element("p", {}, sentences(host && _("Send each friend the link for a seat."), goesOn)),
      view.deadline && countdown(),
      seatList(view, table),
      host && loopbackNote(),
    ],
    buttons: [!host && leaveButton(table), hurryButton(view, table)],
  };
}

function countdown() {
  // Translators: {time} is a running clock, such as 0:15.
  const [before, after] = _("Computers take any open seats in {time}", { time: "\n" }).split("\n");
  return element("p", {}, before, element("span", { class: "clock", role: "timer" }), after);
}

/** @type {(view: View, table: Table) => Panel} */
function paused(view, table) {
  const mayResume = view.actions.resume.allowed || table.pause.wanted !== null;
  const { away } = view.seats[view.seat];
  const hidden = isSolo(view)
    ? _("Your cards are hidden until play resumes.")
    : _("Everyone’s cards are hidden until play resumes.");
  const { paused_by } = view;
  const byWhom =
    paused_by !== view.seat &&
    paused_by &&
    _("{name} paused the match.", { name: nameOf(view, paused_by) });
  return {
    title: _("Paused"),
    content: [
      element("p", {}, sentences(byWhom, hidden)),
      !mayResume && !away && note(_("The host can resume the match.")),
    ],
    buttons: [
      mayResume && actionButton("resume", _("Resume"), () => table.togglePause(), "primary"),
      !mayResume && away && backButton(table, "primary"),
    ],
  };
}

/** @type {(view: View, result: Result, table: Table) => Panel} */
function handScored(view, result, table) {
  const { games, game_number, waiting_for, seat } = view;
  const gameOver = games.north_south + games.east_west === game_number;
  const mood = moodOf(...weAndThey(seat, gameOver ? result.score_after : gainsOf(result)));
  const hasAdvanced = waiting_for.length > 0 && !waiting_for.includes(seat);
  const holdUp = holdUpOf(view);
  return {
    title: gameOver ? gameTitle(game_number, mood) : handTitle(result.number, mood),
    mood,
    content: [holdUp && note(holdUp), gameOver && gamesLine(view), summaryOf(view, result)],
    buttons: [
      reviewLink(table, result.number),
      view.seats[seat].away && backButton(table),
      hasAdvanced
        ? hurryButton(view, table)
        : actionButton("advance", _("Next hand"), () => table.advance(), "primary"),
    ],
  };
}

/** @type {(number: number, mood: Panel["mood"]) => string} */
function handTitle(number, mood) {
  // Translators: Both sides scored the same in this hand.
  if (!mood) return _("Hand {number} is level", { number });
  // Translators: The player's side scored more in this hand.
  if (mood === "won") return _("Hand {number} to us", { number });
  return _("Hand {number} to them", { number });
}

/** @type {(number: number, mood: Panel["mood"]) => string} */
function gameTitle(number, mood) {
  // Translators: The player's side has won this game of a rubber.
  if (mood === "won") return _("Game {number} to us", { number });
  return _("Game {number} to them", { number });
}

/**
 * @param {View} view
 * @param {Table} table
 */
function hurryButton(view, table) {
  return view.actions.hurry.allowed && actionButton("hurry", _("Hurry"), () => table.hurry());
}

/** @param {Table} table */
function backButton(table, className = "") {
  return actionButton("return", _("I’m back"), () => table.command("return"), className);
}
