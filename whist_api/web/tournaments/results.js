// How a tournament is going: the standings, a round's tables, and the boards.

/** @import {DriveTable, Entrant, Standings, Tournament} from "../api/tournaments.js" */
/** @import {Child} from "../dom.js" */
import { boardAddress } from "../address.js";
import { element } from "../dom.js";
import { listed } from "../format.js";
import { _, formatNumber, ngettext, pgettext } from "../i18n.js";
import { nameButton } from "../people/profile.js";
import { entrantName, handlesToShow, isDrive } from "./describe.js";

/**
 * @template Row
 * @typedef {[heading: string, valueOf: (row: Row) => string | number | null]} Column
 */

const ONE_DECIMAL = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

/**
 * Entrants and their figures, with the player's own line picked out.
 * @template {Entrant} Row
 * @param {Row[]} rows
 * @param {string | undefined} ownEntry
 * @param {Column<Row>[]} columns
 * @param {(row: Row) => number | null} rankOf
 */
export function resultsTable(rows, ownEntry, columns, rankOf = () => null) {
  const headings = [_("Player"), ...columns.map(([heading]) => heading)].map((heading) =>
    element("th", { scope: "col" }, heading),
  );
  const handles = handlesToShow(rows);
  const lines = rows.map((row) => {
    const rank = rankOf(row);
    const name = nameButton(
      entrantName(row, ownEntry),
      row.entry_id === ownEntry ? null : row.handle,
    );
    const who = element("div", {}, rank ? element("b", {}, `${formatNumber(rank)} `) : null, name);
    return element(
      "tr",
      { class: row.entry_id === ownEntry ? "own" : "" },
      element(
        "th",
        { scope: "row" },
        who,
        row.handle && handles.has(row.handle) && note(row.handle),
      ),
      ...columns.map(([, value]) => cell(value(row))),
    );
  });
  const head = element("thead", {}, element("tr", {}, ...headings));
  return element("table", { class: "results" }, head, element("tbody", {}, ...lines));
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
  const isListed = items.some(({ entry_id }) => entry_id === you?.entry_id);
  const rows = (you && !isListed ? [...items, you] : items).map((row) =>
    row.withdrawn
      ? { ...row, name: _("{name}, withdrawn", { name: row.name ?? _("No name") }) }
      : row,
  );
  const begun = rows.some(({ played }) => played);
  /** @type {Column<typeof rows[0]>[]} */
  const columns = [
    [pgettext("hands played", "Hands"), (row) => row.played],
    [_("Tricks"), (row) => row.tricks],
  ];
  if (!isDrive(tournament)) {
    columns.push([
      "%",
      ({ percent }) => (percent === null ? null : formatNumber(percent, ONE_DECIMAL)),
    ]);
  }

  const title = tournament.status === "closed" ? _("Final standings") : _("Standings");
  const scoring = isDrive(tournament)
    ? _("Each player scores the tricks of their side.")
    : _("More hands played rank first, then the share of matchpoints.");
  return [
    element("h2", {}, begun ? title : _("Entrants")),
    rows.length > 0
      ? resultsTable(rows, you?.entry_id, begun ? columns : [], (row) => (begun ? row.rank : null))
      : element("p", {}, _("Nobody has entered yet.")),
    next_cursor &&
      note(
        ngettext(
          "This is the first {count}. The CSV file has everyone.",
          "These are the first {count}. The CSV file has everyone.",
          items.length,
        ),
      ),
    begun && note(scoring),
  ];
}

/**
 * @param {Tournament} tournament
 * @param {DriveTable[]} tables
 * @param {string | undefined} ownEntry
 * @returns {Child[]}
 */
export function tablesPart({ round }, tables, ownEntry) {
  if (tables.length === 0) return [];
  const handles = handlesToShow(tables.flatMap(({ seats }) => Object.values(seats)));
  /** @param {Entrant} entrant */
  const nameOf = (entrant) => {
    const [name, { handle }] = [entrantName(entrant, ownEntry), entrant];
    // Translators: One of two players with the same name, and their handle.
    return handle && handles.has(handle) ? _("{name} ({handle})", { name, handle }) : name;
  };
  /** @param {Entrant[]} pair */
  const namesOf = (pair) =>
    pair.some(({ entry_id }) => entry_id) ? listed(pair.map(nameOf)) : _("Two computers");
  /** @type {(names: string, tricks: number | undefined) => HTMLElement} */
  const side = (names, tricks) =>
    element(
      "p",
      {},
      element("span", {}, names),
      tricks !== undefined && element("b", {}, ngettext("{count} trick", "{count} tricks", tricks)),
    );
  const items = tables.map(({ number, seats, over, tricks }) =>
    element(
      "li",
      {},
      element(
        "small",
        {},
        over
          ? _("Table {number} · Finished", { number })
          : _("Table {number} · Playing", { number }),
      ),
      side(namesOf([seats.south, seats.north]), tricks?.north_south),
      // Translators: "Versus". It stands under the names of the other pair at a table.
      side(_("v. {names}", { names: namesOf([seats.west, seats.east]) }), tricks?.east_west),
    ),
  );
  return [
    element("h2", {}, _("Round {number}", { number: round ?? 1 })),
    element("ul", { class: "drive-tables" }, ...items),
  ];
}

/**
 * @param {Tournament} tournament
 * @param {Standings} standings
 * @returns {Child[]}
 */
export function boardsPart(tournament, standings) {
  const seen = boardsSeen(tournament, standings);
  const numbers = [...Array(seen).keys()].map((index) => index + 1);
  const links = numbers.map((number) => {
    const href = boardAddress(tournament.id, number);
    const attributes = { class: "button", href, "aria-label": _("Board {number}", { number }) };
    return element("a", attributes, formatNumber(number));
  });
  return [
    element("h2", {}, _("Each board’s results")),
    seen > 0 && element("div", { class: "boards" }, ...links),
    seen < tournament.boards &&
      note(_("You see a board once you have played it, or at the close.")),
  ];
}

/**
 * @param {Tournament} tournament
 * @param {Standings} standings
 */
export function boardsSeen({ status, boards }, { you }) {
  return status === "closed" ? boards : (you?.played ?? 0);
}

/** @param {string} text */
export function note(text) {
  return element("p", { class: "note" }, text);
}
