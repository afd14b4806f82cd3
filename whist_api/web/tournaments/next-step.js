// What a player is to do next in a tournament: a sentence, and the buttons that do it.

/** @import {Child} from "../dom.js" */
/** @import {OwnEntry, Tournament} from "../api/tournaments.js" */
/** @import {TournamentScreen} from "./tournament.js" */
import { grave } from "../actions.js";
import { seriesAddress } from "../address.js";
import { serverNow } from "../api/http.js";
import { tournamentInvite } from "../device.js";
import { element, linkButton } from "../dom.js";
import { appointment } from "../format.js";
import { _, locale, ngettext } from "../i18n.js";
import { taskButton } from "../screens.js";
import { sentences } from "../words.js";
import { activeEntry, isDrive, isPairs, personName, stageOf, takesEntries } from "./describe.js";

const ORDINALS = new Intl.PluralRules(locale, { type: "ordinal" });

/** @typedef {[sentence: string, ...buttons: Child[]]} Step */

/**
 * @param {TournamentScreen} screen
 * @returns {Child[]}
 */
export function nextStep(screen) {
  const { series_id } = screen.tournament;
  const [sentence, ...buttons] = stepFor(screen);
  return [
    element("p", { class: "next-step" }, sentence),
    ...buttons,
    !screen.api.spectator &&
      series_id &&
      linkButton(_("The season’s table"), seriesAddress(series_id)),
  ];
}

/** @type {(screen: TournamentScreen) => Step} */
function stepFor(screen) {
  const { tournament, standings, api } = screen;
  const entry = activeEntry(tournament);
  if (tournament.status === "closed") {
    const { you } = standings;
    const result = sentences(
      entry && you?.played ? finalPlace(you.rank) : null,
      earlyEndOf(tournament),
    );
    return [result || _("It is over.")];
  }
  if (api.spectator) return [startOf(tournament) || stageOf(tournament)];
  if (!entry) return outsidersStep(screen);
  if (isDrive(tournament)) return driveStep(screen, entry);
  if (tournament.status === "open") return [sentences(_("You are in."), startOf(tournament))];
  if (entry.played === tournament.boards) {
    return [_("You have played every board. Others can until it closes.")];
  }
  if (isPairs(tournament) && !screen.hand) return pairsStep(screen, entry);
  return [_("Play each board when you like."), boardButton(screen, entry)];
}

/** @type {(screen: TournamentScreen) => Step} */
function outsidersStep(screen) {
  const { tournament, api } = screen;
  const { id, is_host, series_id, your_entry } = tournament;
  if (your_entry?.removed) return [_("The host has removed you.")];
  const needsInvite = !is_host && !series_id;
  const invite = needsInvite ? tournamentInvite(id).get() : null;
  const enter = () => api.enter(invite).then(() => screen.refresh());
  const standing = is_host
    ? _("You are the host, and are not playing.")
    : _("You have not entered.");
  return [
    sentences(your_entry ? _("You have withdrawn.") : standing, startOf(tournament)),
    takesEntries(tournament) &&
      (invite || !needsInvite) &&
      taskButton(_("Enter and play"), enter, is_host ? "" : "primary"),
  ];
}

/** @type {(screen: TournamentScreen, entry: OwnEntry) => Step} */
function driveStep(screen, { away }) {
  const { status, is_host, round } = screen.tournament;
  const play = () => screen.play();
  if (status === "open") {
    const start = startOf(screen.tournament);
    if (is_host && !start) return [_("Start when everyone is in. Computers fill spare seats.")];
    return [sentences(_("You are in. Stay here, and you will be taken to your table."), start)];
  }
  if (away) {
    const absence = _("You ran out of time, so a computer is playing your cards.");
    return [absence, taskButton(_("I’m back"), play, "primary")];
  }
  if (!screen.hand) {
    return [_("Waiting for the other tables to finish round {number}.", { number: round ?? 1 })];
  }
  return [
    _("Your table is waiting, and its clock is running."),
    taskButton(_("Play round {number}", { number: round ?? 1 }), play, "primary"),
  ];
}

/** @type {(screen: TournamentScreen, entry: OwnEntry) => Step} */
function pairsStep(screen, entry) {
  const { partner, played } = entry;
  /** @param {string} consequence */
  const alone = (consequence) =>
    grave(
      _("Play with a computer"),
      _("Play with a computer?"),
      consequence,
      () => screen.play(true),
      "",
    );
  if (entry.match_id) return [_("This board is being played without you. You can play the next.")];
  if (!played && (!partner || partner.withdrawn)) {
    return [
      _("You have no partner yet."),
      alone(_("Nobody can join you as a partner after that.")),
    ];
  }
  if (!partner || partner.withdrawn) {
    const play = () => screen.play(true);
    return [_("A computer is your partner."), boardButton(screen, entry, play)];
  }
  const name = personName(partner);
  if (screen.isWaiting) {
    return [
      _("Waiting for {name}. Stay here, and you will be taken to your table.", { name }),
      alone(_("It takes your partner’s place for this board, and the result counts for you both.")),
    ];
  }
  const isReady = Date.parse(partner.ready_until ?? "") > serverNow();
  return [
    isReady
      ? _("{name} is ready, and is waiting for you.", { name })
      : _("Your partner is {name}. A board is dealt when you have both asked for it.", { name }),
    boardButton(screen, entry),
  ];
}

/**
 * @param {TournamentScreen} screen
 * @param {OwnEntry} entry
 */
function boardButton(screen, { played }, play = () => screen.play()) {
  const { labels, boards: total } = screen.tournament;
  const [number, label] = [played + 1, labels[played]];
  const text =
    label === String(number)
      ? _("Play board {number} of {total}", { number, total })
      : // Translators: {label} is what a club's records call the board, such as 13.
        _("Play board {label} ({number} of {total})", { label, number, total });
  return taskButton(text, play, "primary");
}

/** @param {Tournament} tournament */
function startOf({ status, starts_at }) {
  // Translators: {time} is a day and a time, such as "Fri 1 Oct, 19:30".
  return status === "open" && starts_at
    ? _("It starts on {time}.", { time: appointment(starts_at) })
    : "";
}

/** @param {Tournament} tournament */
function earlyEndOf(tournament) {
  const { counted_boards: counted, boards: total } = tournament;
  if (!isDrive(tournament) || counted === null || counted === total) return "";
  if (counted === 0) return _("It ended before any round was finished.");
  return ngettext(
    "It ended early, so {count} round of {total} counts.",
    "It ended early, so {count} rounds of {total} count.",
    counted,
    { total },
  );
}

/** @param {number} rank */
function finalPlace(rank) {
  switch (ORDINALS.select(rank)) {
    case "one":
      // Translators: Used only if your language has CLDR's ordinal category "one".
      return _("It is over, and you came {rank}st.", { rank });
    case "two":
      // Translators: Used only if your language has CLDR's ordinal category "two".
      return _("It is over, and you came {rank}nd.", { rank });
    case "few":
      // Translators: Used only if your language has CLDR's ordinal category "few".
      return _("It is over, and you came {rank}rd.", { rank });
    default:
      return _("It is over, and you came {rank}th.", { rank });
  }
}
