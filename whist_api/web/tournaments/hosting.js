// How a host runs a tournament: starting, editing, closing and deleting it.

/** @import {Child} from "../dom.js" */
/** @import {Tournament} from "../api/tournaments.js" */
/** @import {TournamentScreen} from "./tournament.js" */
import { editInDialog, grave } from "../actions.js";
import { entrantsAddress, seriesAddress } from "../address.js";
import { button, linkButton } from "../dom.js";
import { _, ngettext, pgettext } from "../i18n.js";
import { sentences } from "../words.js";
import { isDrive } from "./describe.js";
import { TimeField, titleField } from "./form-fields.js";
import { linkActions } from "./links.js";

/** @param {TournamentScreen} screen */
export function startButton(screen) {
  const { tournament, api } = screen;
  const { is_host, status, starts_at } = tournament;
  if (!is_host || status !== "open") return null;
  return grave(
    starts_at ? _("Start now") : _("Start the drive"),
    _("Start the tournament now?"),
    () => effectOfStarting(screen.tournament),
    () => api.start().then(() => screen.refresh()),
    starts_at ? "" : "primary",
  );
}

/**
 * @param {TournamentScreen} screen
 * @returns {Child[]}
 */
export function hostActions(screen) {
  const { id, status, series_id } = screen.tournament;
  if (status === "closed") {
    const onward = series_id ? seriesAddress(series_id) : "#tournaments";
    return [
      ...linkActions(screen),
      grave(
        _("Delete"),
        _("Delete the tournament?"),
        _("The standings and every hand are gone, for everyone."),
        () => screen.api.delete().then(() => onward),
      ),
    ];
  }
  return [
    button(_("Edit"), () => edit(screen), "small"),
    linkButton(_("Manage entrants"), entrantsAddress(id), "small"),
    ...linkActions(screen),
    grave(
      pgettext("a tournament", "Close now"),
      _("Close the tournament now?"),
      () => effectOfClosing(screen.tournament),
      () => screen.api.close().then(() => screen.refresh()),
    ),
  ];
}

/** @param {TournamentScreen} screen */
function edit(screen) {
  const { name, status, starts_at, closes_at } = screen.tournament;
  const title = titleField(name);
  const starts = new TimeField(_("Starts"), starts_at, startAdvice(screen.tournament));
  const closes = new TimeField(_("Closes"), closes_at);
  closes.input.required = true;
  editInDialog(_("Edit"), [title.node, status === "open" && starts.node, closes.node], async () => {
    const edited = await screen.api.edit({
      name: title.input.value.trim() || null,
      ...(starts.hasChanged && { starts_at: starts.value }),
      ...(closes.hasChanged && closes.value && { closes_at: closes.value }),
    });
    await screen.refresh(edited);
  });
}

/** @param {{format: string}} tournament */
export function startAdvice(tournament) {
  return isDrive(tournament)
    ? _("Leave it empty to start the drive yourself.")
    : _("Leave it empty to start at once.");
}

/** @param {Tournament} tournament */
function effectOfStarting(tournament) {
  const { entrants, late_entry } = tournament;
  if (!isDrive(tournament)) return _("The boards can be played from now on.");
  return sentences(
    ngettext("{count} player has entered.", "{count} players have entered.", entrants),
    late_entry ? _("Latecomers can join from the next round.") : _("Nobody can enter after this."),
  );
}

/** @param {Tournament} tournament */
function effectOfClosing(tournament) {
  const { status, round } = tournament;
  if (status === "open" || round === 1) return _("It ends with no results.");
  if (!round) {
    return _(
      "The standings become final. Finished boards count, and those in play do not. Whoever has played fewer boards ranks lower.",
    );
  }
  return sentences(
    ngettext(
      "The standings become final, after {count} whole round.",
      "The standings become final, after {count} whole rounds.",
      round - 1,
    ),
    _("Round {number} counts for nobody, even at tables that have finished it.", { number: round }),
  );
}
