// The player's matches and record.

/** @import {ListedMatch} from "../api/lobby.js" */
/** @import {Profile} from "../api/player.js" */
/** @import {Schemas} from "../api/types.js" */
import { reviewAddress, tableAddress } from "../address.js";
import { listMatches } from "../api/lobby.js";
import { element, figures } from "../dom.js";
import { dotted, listed, when } from "../format.js";
import { _, pgettext } from "../i18n.js";
import { SEATS, teamOf, weAndThey } from "../seats.js";
import { difficultyName, goalOf, nameOf } from "../words.js";
import { pagedList } from "./paged-list.js";
import { COMPUTERS } from "./rules.js";

const STATES = {
  abandoned: pgettext("a match", "Abandoned"),
  // Translators: Said of a tournament's hand that was not played out.
  "broken-off": pgettext("a match", "Broken off"),
  "your-turn": _("Your turn"),
  unfinished: pgettext("a match", "Unfinished"),
  drawn: pgettext("a match", "Drawn"),
  won: pgettext("a match", "Won"),
  lost: pgettext("a match", "Lost"),
  // Translators: Said of a lesson or a tournament's hand, which is neither won nor lost.
  done: pgettext("a match", "Done"),
  "no-result": pgettext("a match", "No result"),
};

const RECORD_COLUMNS = [
  // Translators: This and the next three head the narrow columns of a player's record.
  pgettext("number of matches", "Played"),
  pgettext("number of matches", "Won"),
  pgettext("number of matches", "Lost"),
  pgettext("number of matches", "Drawn"),
];

const ROWS_IN_A_PAGE = "5";

/** The list of the player's matches, or null if there are none. */
export function historyList() {
  const readPage = (query = {}) =>
    listMatches({ ...query, include_left: "true", limit: ROWS_IN_A_PAGE });
  return pagedList("matches", readPage, (match) => historyItem(withFormerSeat(match)));
}

/** The latest match that is being played, or else the latest lesson or empty table. */
export async function matchToContinue() {
  /** @type {Record<string, string>} */
  const query = { status: "active", limit: ROWS_IN_A_PAGE };
  /** @type {ListedMatch | undefined} */
  let latest;
  do {
    const { items, next_cursor } = await listMatches(query);
    const current = items.find(isBeingPlayed);
    if (current) return current;
    latest ??= items[0];
    query.cursor = next_cursor ?? "";
  } while (query.cursor);
  return latest;
}

/** @param {ListedMatch} match */
export function continueLink(match) {
  const about = element("small", {}, dotted(standingOf(match), companyOf(match)));
  return element(
    "a",
    { class: "button primary", href: addressFor(match) },
    _("Continue"),
    " ",
    about,
  );
}

/**
 * A match that was left is seen from the seat that the player had, or one that could have been.
 * @param {ListedMatch} match
 * @returns {ListedMatch}
 */
function withFormerSeat(match) {
  const { departure, seats } = match;
  if (!departure) return match;
  const vacated = SEATS.find((seat) => seats[seat].controller !== "client") ?? "south";
  return { ...match, seat: departure.seat ?? vacated };
}

/** @param {ListedMatch} match */
function historyItem(match) {
  const { id, seat, phase, settings, hand_number, tournament_id, updated_at, left } = match;
  const state = stateOf(match);
  const scored = ["finished", "hand_complete"].includes(phase) ? hand_number : hand_number - 1;
  const review = {
    class: "button small",
    href: reviewAddress(id, seat, scored, tournament_id),
    "aria-label": _("Review the match of {date}", { date: when(updated_at) }),
  };
  return element(
    "li",
    {},
    element(
      "a",
      { href: addressFor(match) },
      element("span", { class: `tag ${state}` }, STATES[state]),
      element("strong", {}, ` ${standingOf(match)} `),
      element("small", {}, dotted(companyOf(match), goalOf(settings), when(updated_at))),
    ),
    scored > 0 && !left && element("a", review, pgettext("button", "Review")),
  );
}

/** @param {Profile["record"]} record */
export function recordFigures(record) {
  /** @type {[string, Schemas["MatchCounts"]][]} */
  const named = Object.entries(record.by_difficulty).map(([level, counts]) => [
    difficultyName(level),
    counts,
  ]);
  named.push([pgettext("opponents", "People"), record.against_people]);
  named.push([pgettext("opponents", "All"), record]);
  return figures(
    RECORD_COLUMNS,
    named
      .filter(([, { played }]) => played)
      .map(([name, { played, won, lost, drawn }]) => [name, played, won, lost, drawn]),
  );
}

/** @param {ListedMatch} match */
function addressFor({ id, seat, tournament_id }) {
  return tableAddress(id, seat, tournament_id);
}

/** @param {ListedMatch} match */
function stateOf({ phase, outcome, seat, your_turn, left, result, lesson, tournament_id }) {
  if (left)
    return result === "won" || result === "lost" || result === "drawn" ? result : "no-result";
  if (phase === "abandoned") return tournament_id ? "broken-off" : "abandoned";
  if (!outcome) return your_turn ? "your-turn" : "unfinished";
  if (lesson || tournament_id) return "done";
  if (!outcome.winner) return "drawn";
  return outcome.winner === teamOf(seat) ? "won" : "lost";
}

/** @param {ListedMatch} match */
function standingOf(match) {
  const { phase, seat, settings, score, games, departure, lesson } = match;
  if (lesson) return _("From trick {number}", { number: lesson.trick_number });
  if (departure) return departure.cause === "replaced" ? _("You were replaced") : _("You left");
  if (phase === "waiting") return _("Waiting for players");
  const tricks = match.tournament_id && match.tricks;
  const [we, they] = weAndThey(seat, tricks || score);
  if (tricks) return _("Tricks: we {we}, they {they}", { we, they });
  const points = _("We {we}, they {they}", { we, they });
  if (!settings.rubber) return points;
  const [ours, theirs] = weAndThey(seat, games);
  // Translators: The games of a rubber that each side has won.
  const inGames = _("Games {ours}–{theirs}", { ours, theirs });
  return phase === "finished" ? inGames : dotted(inGames, points);
}

/** @param {ListedMatch} match */
export function companyOf(match) {
  return dotted(match.rated && pgettext("a match", "Rated"), opponentsOf(match));
}

/** @param {ListedMatch} match */
function opponentsOf(match) {
  if (match.tournament_id) return _("Tournament hand");
  const names = otherSeats(match, "client").map((seat) => nameOf(match, seat));
  // Translators: {names} lists the other people in a match.
  if (names.length > 0) return _("With {names}", { names: listed(names) });
  if (otherSeats(match, "open").length > 0) return _("Open seats");
  return isLesson(match) ? _("Lesson") : COMPUTERS[match.settings.difficulty];
}

/**
 * @param {ListedMatch} match
 * @param {Schemas["Controller"]} controller
 */
export function otherSeats({ seat, seats }, controller) {
  return SEATS.filter((other) => other !== seat && seats[other].controller === controller);
}

/** @param {ListedMatch} match */
function isBeingPlayed(match) {
  return otherSeats(match, "client").length > 0 || !(match.phase === "waiting" || isLesson(match));
}

/**
 * A lesson can also be made with `setup`, and then has no `lesson` to say so.
 * @param {ListedMatch} match
 */
function isLesson({ prearranged, settings, tournament_id }) {
  return prearranged && settings.hands === 1 && !tournament_id;
}
