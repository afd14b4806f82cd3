// What a player can do in a tournament just now.

/** @import {Child} from "../dom.js" */
/** @import {Next, Standing, Tournament, TournamentApi} from "../api/tournaments.js" */
import { download, grave } from "../actions.js";
import { tableAddress } from "../address.js";
import { tournamentInvite } from "../device.js";
import { element } from "../dom.js";
import { _, locale, pgettext } from "../i18n.js";
import { taskButton } from "../screens.js";
import { isDrive, takesEntries, titleOf } from "./describe.js";

/**
 * @typedef {object} Situation
 * @property {Tournament} tournament
 * @property {Standing | null} you Null unless the player is entered, and has not withdrawn.
 * @property {Next | null} next In a drive, for one who is entered.
 */

const ORDINALS = new Intl.PluralRules(locale, { type: "ordinal" });

/**
 * The next step: a sentence, and the buttons that take it.
 * @param {Situation} situation
 * @param {TournamentApi} api
 * @param {() => Promise<void>} refresh
 * @returns {Child[]}
 */
export function nextStep(situation, api, refresh) {
  const { tournament, you, next } = situation;
  const { id, status, is_host, boards } = tournament;

  async function play() {
    const hand = await api.next();
    return hand.status === "play" ? tableAddress(hand.match_id, hand.seat, id) : refresh();
  }

  const hasBoard = you && !isDrive(tournament) && status !== "closed" && you.played < boards;
  const mayEnter = !you && takesEntries(tournament) && (is_host || tournamentInvite(id).get());
  const mayStart = is_host && status === "open";
  return [
    element("p", { class: "next-step" }, sentenceFor(situation)),
    hasBoard &&
      taskButton(
        _("Play board {number} of {total}", { number: you.played + 1, total: boards }),
        play,
        "primary",
      ),
    next?.status === "play" &&
      taskButton(_("Play round {number}", { number: next.board }), play, "primary"),
    mayStart && taskButton(_("Start the drive"), () => api.start().then(refresh), "primary"),
    mayEnter && taskButton(_("Enter and play"), () => api.enter().then(refresh)),
  ];
}

/**
 * What is seldom needed: files, and ways out.
 * @param {Situation} situation
 * @param {TournamentApi} api
 * @param {() => Promise<void>} refresh
 * @returns {Child[]}
 */
export function otherActions({ tournament, you }, api, refresh) {
  const { status, is_host } = tournament;
  const closed = status === "closed";
  /** @type {(label: string, type: string, read: () => Promise<Blob>) => HTMLElement} */
  const file = (label, type, read) =>
    taskButton(
      label,
      async () => download(await read(), `${titleOf(tournament)}.${type}`),
      "small",
    );
  return [
    status !== "open" && file(_("Standings as CSV"), "csv", () => api.standingsFile()),
    closed && !isDrive(tournament) && file(_("Boards as PBN"), "pbn", () => api.boardsFile()),
    !closed &&
      you &&
      grave(
        _("Withdraw"),
        _("Withdraw from the tournament?"),
        _("You play no more hands. Those that you have played still count."),
        () => api.withdraw(you.entry_id).then(refresh),
      ),
    !closed &&
      is_host &&
      grave(
        pgettext("a tournament", "Close now"),
        _("Close the tournament now?"),
        _("The standings become final. Unfinished hands do not count."),
        () => api.close().then(refresh),
      ),
    closed &&
      is_host &&
      grave(
        _("Delete"),
        _("Delete the tournament?"),
        _("The standings and every hand are gone, for everyone."),
        () => api.delete().then(() => "#tournaments"),
      ),
  ];
}

/** @param {Situation} situation */
function sentenceFor({ tournament, you, next }) {
  const { status, is_host, round, boards } = tournament;
  if (status === "closed") {
    return you?.played ? finalPlace(you.rank) : _("It is over.");
  }
  if (status === "open" && is_host)
    return _("Start when everyone is in. Computers fill spare seats.");
  if (!you) return is_host ? _("You are the host, and are not playing.") : _("You have withdrawn.");
  if (status === "open") return _("You are in. Stay here, and you will be taken to your table.");
  if (next?.status === "play") return _("Your table is waiting, and its clock is running.");
  if (isDrive(tournament))
    return _("Waiting for the other tables to finish round {number}.", { number: round ?? 1 });
  if (you.played === boards) return _("You have played every board. Others can until it closes.");
  return _("Play each board when you like.");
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
