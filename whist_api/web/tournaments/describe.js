// A tournament in a player's words.

/** @import {Entrant, ListedEntry, Tournament, TournamentHand} from "../api/tournaments.js" */
import { appointment, dotted, when } from "../format.js";
import { COMPUTERS, clockOf } from "../home/rules.js";
import { _, formatNumber, ngettext, pgettext } from "../i18n.js";
import { facts } from "../screens.js";
import { likeness, markedIfBot, passesForComputer, quoted } from "../words.js";

/** The id of the series that every platform has. */
export const DAILY = "daily";

/** @type {Record<string, string>} */
export const FORMAT_NAMES = {
  drive: pgettext("tournament format", "Drive"),
  duplicate: pgettext("tournament format", "Duplicate"),
  pairs: pgettext("tournament format", "Pairs"),
};

/** @type {Record<string, string>} */
export const FORMATS = {
  drive: _("Everyone plays at once, and changes partner after each hand. The most tricks win."),
  duplicate: _(
    "Everyone plays the same deals, or boards, with the same computers, in their own time. " +
      "Each board is scored against the others who held those cards.",
  ),
  pairs: _(
    "A duplicate for partners. Each pair plays the same boards against the same computers, " +
      "whenever both are ready.",
  ),
};

/** @param {{format: string}} tournament */
export function isDrive({ format }) {
  return format === "drive";
}

/** @param {{format: string}} tournament */
export function isPairs({ format }) {
  return format === "pairs";
}

/** @param {Tournament} tournament */
export function takesEntries({ status, round, late_entry, boards }) {
  return status !== "closed" && (!round || (late_entry && round < boards));
}

/**
 * The player's entry, unless they have withdrawn.
 * @param {Tournament} tournament
 */
export function activeEntry({ your_entry }) {
  return your_entry?.withdrawn ? null : your_entry;
}

/** @param {{name: string | null, format: string, id: string, series_id?: string | null}} event Or a series. */
export function titleOf(event) {
  if ([event.id, event.series_id].includes(DAILY)) return _("Daily deal");
  if (event.name?.trim()) return event.name.trim();
  if (isPairs(event)) return _("Whist for pairs");
  return isDrive(event) ? _("Whist drive") : _("Duplicate whist");
}

/** @param {Tournament} tournament */
export function stageOf({ status, round, boards, starts_at }) {
  if (status === "closed") return pgettext("a tournament", "Closed");
  if (round) return _("Round {number} of {total}", { number: round, total: boards });
  return status === "open" && starts_at
    ? pgettext("a tournament", "To come")
    : pgettext("a tournament", "Open");
}

/** @param {{format: string, boards: number}} tournament */
export function shapeOf(tournament) {
  const { boards } = tournament;
  if (isPairs(tournament))
    return ngettext("{count} board for pairs", "{count} boards for pairs", boards);
  return isDrive(tournament)
    ? ngettext("Drive of {count} round", "Drive of {count} rounds", boards)
    : ngettext("Duplicate of {count} board", "Duplicate of {count} boards", boards);
}

/**
 * A board by its place among the rest, or by the name that it has in the club's records.
 * @param {Tournament} tournament
 * @param {number} number
 */
export function boardName({ labels, boards }, number) {
  const label = labels[number - 1];
  return label === String(number)
    ? _("Board {number} of {total}", { number, total: boards })
    : // Translators: {label} is what a club's records call the board, such as 13.
      _("Board {label} ({number} of {total})", { label, number, total: boards });
}

/**
 * @param {Tournament} tournament
 * @param {TournamentHand} hand
 */
export function handName(tournament, { board, table }) {
  if (!table) return boardName(tournament, board);
  const round = _("Round {number} of {total}", { number: board, total: tournament.boards });
  return dotted(round, _("Table {number}", { number: table }));
}

/**
 * The facts that a series shares with each of its events.
 * @param {Pick<Tournament, "format" | "boards" | "settings" | "late_entry">} event
 * @returns {[string, string | false][]}
 */
export function conditionsOf(event) {
  const { difficulty, turn_seconds } = event.settings;
  return [
    [_("Format"), shapeOf(event)],
    // Translators: It labels the computers' level and the time for a turn.
    [pgettext("conditions of play", "Play"), dotted(COMPUTERS[difficulty], clockOf(turn_seconds))],
    [_("Latecomers"), event.late_entry && _("May enter until the last round")],
  ];
}

/** @param {Tournament} tournament */
export function tournamentFacts(tournament) {
  const { entrants, prearranged, status, starts_at, closes_at, closed_at } = tournament;
  return facts([
    ...conditionsOf(tournament),
    [_("Entrants"), formatNumber(entrants)],
    [_("Cards"), prearranged && _("Prearranged, so the host may know them")],
    // Translators: It labels the time at which a tournament starts.
    [_("Starts"), status === "open" && starts_at && appointment(starts_at)],
    // Translators: It labels the time at which a tournament closes.
    [_("Closes"), !closed_at && appointment(closes_at)],
    [pgettext("labels a time", "Closed"), closed_at && when(closed_at)],
  ]);
}

/**
 * @param {{name: string | null, bot: boolean}} person
 * @param {boolean} isYou
 */
export function personName({ name, bot }, isYou = false) {
  if (isYou) return name ? _("{name} (you)", { name }) : _("You");
  if (!name) return markedIfBot(_("No name"), bot);
  const misleads = likeness(name) === likeness(_("You")) || passesForComputer(name);
  return markedIfBot(misleads ? quoted(name) : name, bot);
}

/**
 * @param {Entrant} entrant
 * @param {string | undefined} ownEntry
 */
export function entrantName(entrant, ownEntry) {
  return entrant.entry_id ? personName(entrant, entrant.entry_id === ownEntry) : _("Computer");
}

/**
 * Why an entry is listed after the rest, if it is.
 * @param {Partial<Pick<ListedEntry, "withdrawn" | "removed"> & {absent: boolean}>} entry
 */
export function markOf({ removed, withdrawn, absent }) {
  if (removed) return pgettext("an entrant", "Removed");
  if (withdrawn) return pgettext("an entrant", "Withdrawn");
  return absent ? pgettext("an entrant", "Absent") : null;
}

/**
 * The handles of those entrants whose names alone would not say who they are.
 * @param {{name: string | null, handle: string | null}[]} entrants
 */
export function handlesToShow(entrants) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const people = entrants.flatMap(({ name, handle }) =>
    handle ? [{ handle, looks: likeness(name ?? _("No name")) }] : [],
  );
  for (const { looks } of people) counts.set(looks, (counts.get(looks) ?? 0) + 1);
  const unclear = people.filter(({ looks }) => counts.get(looks) !== 1 || passesForComputer(looks));
  return new Set(unclear.map(({ handle }) => handle));
}
