// A tournament in a player's words.

/** @import {Entrant, Tournament} from "../api/tournaments.js" */
import { dotted, when } from "../format.js";
import { COMPUTERS, clockOf } from "../home/rules.js";
import { _, formatNumber, ngettext, pgettext } from "../i18n.js";
import { facts } from "../screens.js";
import { likeness, passesForComputer, quoted } from "../words.js";

export const FORMAT_NAMES = {
  drive: pgettext("tournament format", "Drive"),
  duplicate: pgettext("tournament format", "Duplicate"),
};

export const FORMATS = {
  drive: _("Everyone plays at once, and changes partner after each hand. The most tricks win."),
  duplicate: _(
    "Everyone plays the same deals, or boards, with the same computers, in their own time. " +
      "Each board is scored against the others who held those cards.",
  ),
};

/** @param {Tournament} tournament */
export function isDrive({ format }) {
  return format === "drive";
}

/** @param {Tournament} tournament */
export function takesEntries(tournament) {
  return tournament.status === (isDrive(tournament) ? "open" : "running");
}

/** @param {Tournament} tournament */
export function titleOf(tournament) {
  return tournament.name?.trim() || (isDrive(tournament) ? _("Whist drive") : _("Duplicate whist"));
}

/** @param {Tournament} tournament */
export function stageOf(tournament) {
  const { status, round, boards } = tournament;
  if (status === "closed") return pgettext("a tournament", "Closed");
  return takesEntries(tournament)
    ? pgettext("a tournament", "Open")
    : _("Round {number} of {total}", { number: round ?? 1, total: boards });
}

/** @param {Tournament} tournament */
export function shapeOf(tournament) {
  const { boards } = tournament;
  return isDrive(tournament)
    ? ngettext("Drive of {count} round", "Drive of {count} rounds", boards)
    : ngettext("Duplicate of {count} board", "Duplicate of {count} boards", boards);
}

/** @param {Tournament} tournament */
export function tournamentFacts(tournament) {
  const { entrants, settings, prearranged, status, closes_at } = tournament;
  const { difficulty, turn_seconds } = settings;
  return facts([
    [_("Format"), shapeOf(tournament)],
    [_("Entrants"), formatNumber(entrants)],
    // Translators: It labels the computers' level and the time for a turn.
    [pgettext("conditions of play", "Play"), dotted(COMPUTERS[difficulty], clockOf(turn_seconds))],
    [_("Cards"), prearranged && _("Prearranged, so the host may know them")],
    // Translators: It labels the time at which a tournament closes.
    [_("Closes"), !isDrive(tournament) && status !== "closed" && when(closes_at)],
  ]);
}

/**
 * @param {Entrant} entrant
 * @param {string | undefined} ownEntry
 */
export function entrantName({ entry_id, name }, ownEntry) {
  if (!entry_id) return _("Computer");
  if (entry_id === ownEntry) return name ? _("{name} (you)", { name }) : _("You");
  if (!name) return _("No name");
  return likeness(name) === likeness(_("You")) || passesForComputer(name) ? quoted(name) : name;
}

/**
 * The handles of those entrants whose names alone would not say who they are.
 * @param {Entrant[]} entrants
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
