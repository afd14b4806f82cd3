// The sheet that covers the felt whenever there are no cards to play.

/** @import {Child} from "../dom.js" */
/** @import {Table} from "./table.js" */
/** @import {Result, View} from "../api/types.js" */
/** @typedef {{title: string, content: Child[], buttons?: Child[]}} Panel */
import { isOver } from "../api/match.js";
import { button, byId, element, fill } from "../dom.js";
import { isHost, weAndThey } from "../seats.js";
import { verdictOf, waitingFor } from "../words.js";
import { seatList } from "./invites.js";
import { summaryOf } from "./summary.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * @param {View} view
 * @param {Table} table
 */
export function drawPanel(view, table) {
  const sheet = byId("panel");
  const panel = panelFor(view, table);
  const takeFocus = sheet.hidden || sheet.contains(document.activeElement);
  sheet.hidden = !panel;
  for (const id of ["play-area", "controls"]) byId(id).inert = Boolean(panel);
  if (!panel) return fill(sheet);

  const heading = element("h2", { tabindex: "-1" }, panel.title);
  const buttons = panel.buttons && element("div", { class: "buttons" }, ...panel.buttons);
  fill(sheet, element("div", { class: "sheet" }, heading, ...panel.content, buttons));
  if (takeFocus) heading.focus();
}

/**
 * @param {View} view
 * @param {Table} table
 * @returns {Panel | null}
 */
function panelFor(view, table) {
  const { phase, last_result } = view;
  if (isOver(view)) return ending(view, table);
  if (view.paused) return paused(view, table);
  if (phase === "waiting") return waiting(view, table);
  if (phase === "hand_complete" && last_result) return handScored(view, last_result, table);
  return null;
}

/** @type {(view: View, table: Table) => Panel} */
function waiting(view, table) {
  const host = isHost(view);
  const advice = host
    ? "Send each friend the link for a seat. Play begins when every seat is taken."
    : "Play begins when every seat is taken.";
  const localOnly = host && LOOPBACK.includes(location.hostname);
  return {
    title: host ? "Invite friends" : "Waiting for players",
    content: [
      element("p", {}, advice),
      seatList(view, (seat, controller) => table.reassign(seat, controller)),
      localOnly && note(`Links to ${location.hostname} open only on this computer.`),
    ],
  };
}

/** @type {(view: View, table: Table) => Panel} */
function paused(view, table) {
  const { allowed } = view.actions.resume;
  const { away } = view.seats[view.seat];
  return {
    title: "Paused",
    content: [
      element("p", {}, "Your cards are hidden until play resumes."),
      !allowed && !away && note("The host can resume the match."),
    ],
    buttons: [
      allowed && button("Resume", () => table.togglePause(), "primary"),
      !allowed && away && button("I’m back", () => table.comeBack(), "primary"),
    ],
  };
}

/** @type {(view: View, result: Result, table: Table) => Panel} */
function handScored(view, result, table) {
  const { games, game_number, waiting_for, seat } = view;
  const gameOver = games.north_south + games.east_west === game_number;
  const [we, they] = weAndThey(seat, gameOver ? result.score_after : result.tricks);
  const subject = gameOver ? `Game ${game_number}` : `Hand ${result.number}`;
  const advanced = waiting_for.length > 0 && !waiting_for.includes(seat);
  const { away } = view.seats[seat];
  return {
    title: `${subject} to ${we > they ? "us" : "them"}`,
    content: [gameOver && gamesLine(view), summaryOf(view, result)],
    buttons: [
      away && button("I’m back", () => table.comeBack()),
      advanced ? note(waitingFor(view)) : button("Next hand", () => table.advance(), "primary"),
    ],
  };
}

/** @type {(view: View, table: Table) => Panel} */
function ending(view, table) {
  const { outcome, last_result } = view;
  const buttons = [
    element("a", { class: "button", href: "#start" }, "Leave"),
    isHost(view) && button("Rematch", () => table.command("restart"), "primary"),
  ];
  const rematch = !isHost(view) && note("Stay here, and you will join the host’s rematch.");
  if (!outcome || !last_result) {
    const text = element("p", {}, "It does not count towards anyone’s record.");
    return { title: "Match abandoned", content: [text, rematch], buttons };
  }
  const [we, they] = weAndThey(view.seat, view.score);
  const result = view.settings.rubber ? gamesLine(view) : headline(`We ${we}, they ${they}`);
  const bonus = outcome.rubber_bonus > 0 && `The rubber earns a bonus of ${outcome.rubber_bonus}.`;
  return {
    title: verdictOf(view),
    content: [result, bonus && element("p", {}, bonus), summaryOf(view, last_result), rematch],
    buttons,
  };
}

/** @param {View} view */
function gamesLine({ seat, games }) {
  const [we, they] = weAndThey(seat, games);
  return headline(`Games: we ${we}, they ${they}`);
}

/** @param {string} text */
function headline(text) {
  return element("p", { class: "headline" }, text);
}

/** @param {string} text */
function note(text) {
  return element("p", { class: "note" }, text);
}
