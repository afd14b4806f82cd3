// The tables of a drive's round, and the way to its other rounds.

/** @import {DriveTable, Entrant} from "../api/tournaments.js" */
/** @import {Child} from "../dom.js" */
/** @import {TournamentScreen} from "./tournament.js" */
import { tournamentAddress } from "../address.js";
import { element, linkButton } from "../dom.js";
import { dotted, listed } from "../format.js";
import { _, ngettext, pgettext } from "../i18n.js";
import { taskButton } from "../screens.js";
import { entrantName, handlesToShow } from "./describe.js";
import { note } from "./results.js";

/**
 * @param {TournamentScreen} screen
 * @returns {Child[]}
 */
export function tablesPart(screen) {
  const { tournament, tables, round } = screen;
  if (!round) return [];
  const { id, is_host, your_entry, counted_boards } = tournament;
  const handles = handlesToShow(tables.flatMap(({ seats }) => Object.values(seats)));
  /** @param {Entrant} entrant */
  const nameOf = (entrant) => {
    const [name, { handle }] = [entrantName(entrant, your_entry?.id), entrant];
    // Translators: One of two players with the same name, and their handle.
    return handle && handles.has(handle) ? _("{name} ({handle})", { name, handle }) : name;
  };
  /** @param {Entrant[]} pair */
  const namesOf = (pair) =>
    pair.some(({ entry_id }) => entry_id) ? listed(pair.map(nameOf)) : _("Two computers");
  const items = tables.map((table) => {
    const { number, match_id, seats, over, tricks } = table;
    return element(
      "li",
      {},
      element("small", {}, dotted(_("Table {number}", { number }), stateOf(table))),
      sideLine(namesOf([seats.south, seats.north]), tricks?.north_south),
      // Translators: "Versus". It stands under the names of the other pair at a table.
      sideLine(_("v. {names}", { names: namesOf([seats.west, seats.east]) }), tricks?.east_west),
      is_host &&
        !over &&
        match_id !== your_entry?.match_id &&
        linkButton(
          _("Watch table {number}", { number }),
          tournamentAddress(id, { watch: match_id }),
          "small",
        ),
    );
  });
  return [
    element("h2", {}, _("Round {number}", { number: round })),
    counted_boards !== null &&
      round > counted_boards &&
      note(_("It was not finished, and does not count.")),
    element("ul", { class: "drive-tables" }, ...items),
    roundButtons(screen),
  ];
}

/** @param {DriveTable} table */
function stateOf({ over, tricks }) {
  if (!over) return pgettext("a table", "Playing");
  return tricks ? pgettext("a table", "Finished") : pgettext("a match", "Broken off");
}

/** @type {(names: string, tricks: number | undefined) => HTMLElement} */
export function sideLine(names, tricks) {
  return element(
    "p",
    {},
    element("span", {}, names),
    tricks !== undefined && element("b", {}, ngettext("{count} trick", "{count} tricks", tricks)),
  );
}

/** @param {TournamentScreen} screen */
function roundButtons(screen) {
  const latest = () => screen.tournament.round ?? 0;
  /** @type {(label: string, round: number) => HTMLElement | false} */
  const turnTo = (label, round) =>
    round >= 1 &&
    round <= latest() &&
    taskButton(label, () => screen.showRound(round < latest() ? round : null), "small");
  const buttons = [
    turnTo(_("Previous round"), screen.round - 1),
    turnTo(_("Next round"), screen.round + 1),
  ];
  return latest() > 1 && element("div", { class: "buttons" }, ...buttons);
}
