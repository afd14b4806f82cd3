// How a tournament is going: the standings, and the boards.

/** @import {Standings, Tournament} from "../api/tournaments.js" */
/** @import {Child} from "../dom.js" */
import { tournamentAddress } from "../address.js";
import { playerToken } from "../device.js";
import { element } from "../dom.js";
import { _, formatNumber, ngettext, pgettext } from "../i18n.js";
import { handleTag } from "../people/names.js";
import { nameButton } from "../people/profile.js";
import { sentences } from "../words.js";
import { handlesToShow, isDrive, markOf, personName } from "./describe.js";

/**
 * @typedef {{name: string | null, handle: string | null, bot: boolean}} Person
 * @typedef {Person & Parameters<typeof markOf>[0] & {partner?: Person | null}} Side
 */

/**
 * @template Row
 * @typedef {[heading: string, valueOf: (row: Row) => string | number | null]} Column
 */

export const ONE_DECIMAL = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

/**
 * Entrants and their figures, with the player's own line picked out.
 * @template {Side} Row
 * @param {Row[]} rows
 * @param {(row: Row) => boolean} isOwn
 * @param {Column<Row>[]} columns
 * @param {(row: Row) => number | null} rankOf
 */
export function resultsTable(rows, isOwn, columns, rankOf = () => null) {
  const headings = [_("Player"), ...columns.map(([heading]) => heading)].map((heading) =>
    element("th", { scope: "col" }, heading),
  );
  const handles = handlesToShow(rows.flatMap(peopleOf));
  const lines = rows.map((row) => {
    const [rank, people] = [rankOf(row), peopleOf(row)];
    // The API does not say which of a pair is the reader.
    const isYou = isOwn(row) && people.length === 1;
    const names = people.map((person) =>
      nameButton(
        personName(person, isYou),
        isOwn(row) || !playerToken.get() ? null : person.handle,
      ),
    );
    const unclear = people.filter(({ handle }) => handles.has(handle ?? ""));
    const who = element("div", { class: "names" }, ...names, remarkOn(row, unclear));
    return element(
      "tr",
      { class: isOwn(row) ? "own" : "" },
      element(
        "th",
        { scope: "row" },
        element("div", {}, rank ? element("b", {}, `${formatNumber(rank)} `) : null, who),
      ),
      ...columns.map(([, value]) => cell(value(row))),
    );
  });
  const head = element("thead", {}, element("tr", {}, ...headings));
  return element("table", { class: "results" }, head, element("tbody", {}, ...lines));
}

/**
 * The line under a side's names, if there is anything to say.
 * @param {Side} side
 * @param {Person[]} people Those whose handles to give.
 */
export function remarkOn(side, people) {
  const mark = markOf(side);
  const handles = people.flatMap(({ handle }) => (handle ? [" ", handleTag(handle)] : []));
  return (mark || handles.length > 0) && element("small", { class: "note" }, mark, ...handles);
}

/** @param {Side} side */
export function peopleOf(side) {
  return side.partner ? [side, side.partner] : [side];
}

/** @param {string | number | null} value */
function cell(value) {
  return element("td", {}, typeof value === "number" ? formatNumber(value) : (value ?? "–"));
}

/**
 * @param {Tournament} tournament
 * @param {Standings} standings
 * @returns {Child[]}
 */
export function standingsPart(tournament, { items, you, next_cursor }) {
  /** @param {{entry_id: string}} row */
  const isOwn = ({ entry_id }) => entry_id === you?.entry_id;
  const rows = you && !items.some(isOwn) ? [...items, you] : items;
  const begun = rows.some(({ played }) => played);
  const tricksAreSecret = rows.some(({ tricks }) => tricks === null);
  /** @type {Column<typeof rows[0]>[]} */
  const columns = [[pgettext("hands played", "Hands"), (row) => row.played]];
  if (!tricksAreSecret) columns.push([_("Tricks"), (row) => row.tricks]);
  if (!isDrive(tournament)) {
    columns.push([
      "%",
      ({ percent }) => (percent === null ? null : formatNumber(percent, ONE_DECIMAL)),
    ]);
  }

  const title = tournament.status === "closed" ? _("Final standings") : _("Standings");
  const scoring = sentences(
    isDrive(tournament)
      ? _("Each player scores the tricks of their side.")
      : _("More hands played rank first, then the share of matchpoints."),
    tricksAreSecret &&
      _("Tricks are shown to those who have played every board, and at the close."),
    rows.some(({ absent }) => absent) && _("The absent chose no card in most of their hands."),
  );
  return [
    element("h2", {}, begun ? title : _("Entrants")),
    rows.length > 0
      ? resultsTable(rows, isOwn, begun ? columns : [], (row) => (begun ? row.rank : null))
      : element("p", {}, _("Nobody has entered yet.")),
    next_cursor && firstOnlyNote(items.length),
    begun && note(scoring),
  ];
}

/** @param {number} count */
export function firstOnlyNote(count) {
  return note(
    ngettext(
      "This is the first {count}. The CSV file has everyone.",
      "These are the first {count}. The CSV file has everyone.",
      count,
    ),
  );
}

/**
 * @param {Tournament} tournament
 * @param {string} [spectator]
 * @returns {Child[]}
 */
export function boardsPart(tournament, spectator) {
  const seen = boardsSeen(tournament);
  const links = tournament.labels.slice(0, seen).map((label, place) => {
    const href = tournamentAddress(tournament.id, { board: place + 1, spectator });
    const name = _("Board {number}", { number: label });
    return element("a", { class: "button", href, "aria-label": name }, label);
  });
  return [
    element("h2", {}, _("Each board’s results")),
    seen > 0 && element("div", { class: "boards" }, ...links),
    seen < tournament.boards &&
      note(_("You see a board once you have played it, or at the close.")),
  ];
}

/** @param {Tournament} tournament */
export function boardsSeen({ status, boards, your_entry }) {
  return status === "closed" ? boards : (your_entry?.played ?? 0);
}

/** @param {string} text */
export function note(text) {
  return element("p", { class: "note" }, text);
}
