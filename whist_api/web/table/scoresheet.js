// The score sheet: every hand, game by game, each with its explanation and its review.

/** @import {Child} from "../dom.js" */
/** @import {Table} from "./table.js" */
/** @import {Result, Tally, View} from "../api/types.js" */
import { Problem } from "../api/http.js";
import { isOver } from "../api/match.js";
import { trumpMark } from "../cards.js";
import { openDialog } from "../dialogs.js";
import { button, element, fill } from "../dom.js";
import { _, pgettext } from "../i18n.js";
import { weAndThey } from "../seats.js";
import { goalOf, SIDES, trumpName } from "../words.js";
import { note, reviewLink } from "./parts.js";
import { gain, gainsOf, summaryOf } from "./summary.js";

/** @param {Table} table */
export async function showScoreSheet(table) {
  const { view } = table;
  const body = element("div", { class: "score-sheet" }, note(_("Fetching the hands…")));
  // The server may have scored a hand that is still being shown.
  const scored = view.last_result?.number ?? 0;
  const advice = scored > 0 && note(_("Press a hand’s number to see how it was scored."));
  openDialog(_("Score sheet"), [note(goalOf(view.settings)), body, advice]);
  try {
    const results = scored ? (await table.match.results()).slice(0, scored) : [];
    fill(body, sheetOf(table, view, results));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const again = button(_("Try again"), () => showScoreSheet(table));
    fill(body, element("p", { role: "alert" }, error.message), again);
  }
}

/**
 * @param {Table} table
 * @param {View} view
 * @param {Result[]} results
 */
function sheetOf(table, view, results) {
  const columns = [pgettext("one deal, played out", "Hand"), _("Tricks"), ...SIDES];
  const headings = columns.map((column) => element("th", { scope: "col" }, column));
  const games = Array.from({ length: view.game_number }, (_game, place) => {
    const hands = results.filter(({ game_number }) => game_number === place + 1);
    return element("tbody", {}, ...gameRows(table, view, place + 1, hands));
  });
  const { winner, rubber_bonus = 0 } = view.outcome ?? {};
  const bonus = winner && { north_south: 0, east_west: 0, [winner]: rubber_bonus };
  return element(
    "table",
    { class: "figures" },
    element("thead", {}, element("tr", {}, ...headings, element("td"))),
    ...games,
    bonus && rubber_bonus > 0 && element("tfoot", {}, total(view, _("Rubber’s bonus"), bonus)),
  );
}

/** @type {(table: Table, view: View, game: number, hands: Result[]) => Child[]} */
function gameRows(table, view, game, hands) {
  const start = hands[0]?.score_before;
  const isInPlay = game === view.game_number && view.hand_number !== view.last_result?.number;
  const handRows = hands.map((result) => {
    const { number } = result;
    const explain = button(String(number), () => showHand(table, result), "small");
    explain.ariaLabel = _("Explain hand {number}", { number });
    const review = reviewLink(table, number);
    review.ariaLabel = _("Review hand {number}", { number });
    const points = weAndThey(view.seat, gainsOf(result)).map(gain);
    return row([explain, trumpSign(result.trump)], tricksOf(view, result), ...points, review);
  });
  const present = view.trump && [String(view.hand_number), trumpSign(view.trump)];
  const state = isOver(view)
    ? pgettext("said of a hand", "Unfinished")
    : pgettext("said of a hand", "In play");
  const label = view.settings.rubber ? _("Game {number}", { number: game }) : _("Score");
  return [
    start &&
      start.north_south + start.east_west > 0 &&
      total(view, pgettext("score that a game begins with", "Start"), start),
    ...handRows,
    isInPlay && present && row(present, tricksOf(view, view), "", "", note(state)),
    total(view, label, hands.at(-1)?.score_after),
  ];
}

/**
 * @param {Table} table
 * @param {Result} result
 */
function showHand(table, result) {
  const back = button(_("Score sheet"), () => showScoreSheet(table));
  const buttons = [back, reviewLink(table, result.number), button(_("Close"), () => {})];
  openDialog(
    _("Hand {number}", { number: result.number }),
    [summaryOf(table.view, result)],
    buttons,
  );
}

/**
 * @param {Child[]} heading
 * @param {...Child} cells
 */
function row(heading, ...cells) {
  const head = element("th", { scope: "row" }, element("div", {}, ...heading));
  return element("tr", {}, head, ...cells.map((cell) => element("td", {}, cell)));
}

/**
 * @param {View} view
 * @param {string} label
 * @param {Tally} [tally]
 */
function total(view, label, tally = view.score) {
  const cells = weAndThey(view.seat, tally).map((points) => element("td", {}, String(points)));
  const head = element("th", { scope: "row", colspan: "2" }, label);
  return element("tr", { class: "total" }, head, ...cells, element("td"));
}

/**
 * @param {View} view
 * @param {{tricks: Tally}} hand
 */
function tricksOf({ seat }, { tricks }) {
  return weAndThey(seat, tricks).join("–");
}

/** @param {string} trump */
function trumpSign(trump) {
  const label = _("Trump: {trump}", { trump: trumpName(trump) });
  return element("span", { role: "img", "aria-label": label }, trumpMark(trump));
}
