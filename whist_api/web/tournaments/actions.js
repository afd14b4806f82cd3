// What is seldom needed in a tournament: files, the host's tools, and ways out.

/** @import {Child} from "../dom.js" */
/** @import {Tournament} from "../api/tournaments.js" */
/** @import {TournamentScreen} from "./tournament.js" */
import { download, downloadSpreadsheet, grave } from "../actions.js";
import { _ } from "../i18n.js";
import { taskButton } from "../screens.js";
import { sentences } from "../words.js";
import { activeEntry, isDrive, titleOf } from "./describe.js";
import { hostActions } from "./hosting.js";

/**
 * @param {TournamentScreen} screen
 * @returns {Child[]}
 */
export function otherActions(screen) {
  const { tournament, api } = screen;
  const { status, is_host } = tournament;
  const [closed, entry] = [status === "closed", activeEntry(tournament)];
  const title = () => titleOf(screen.tournament);
  const saveStandings = async () => downloadSpreadsheet(await api.standingsFile(), title());
  const saveBoards = async () => download(await api.boardsFile(), `${title()}.pbn`);
  // A pair's id changes when it gains a partner, and this button may be older than that.
  const withdraw = () => api.withdraw(screen.tournament.your_entry?.id ?? "");
  return [
    status !== "open" && taskButton(_("Standings as CSV"), saveStandings, "small"),
    closed && !isDrive(tournament) && taskButton(_("Boards as PBN"), saveBoards, "small"),
    !closed &&
      entry &&
      grave(
        _("Withdraw"),
        _("Withdraw from the tournament?"),
        () => costOfWithdrawing(screen.tournament),
        () => withdraw().then(() => screen.refresh()),
      ),
    ...(is_host ? hostActions(screen) : []),
  ];
}

/** @param {Tournament} tournament */
function costOfWithdrawing(tournament) {
  const { your_entry: entry } = tournament;
  const hasPartner = entry?.partner?.withdrawn === false;
  const scoresNothing = Boolean(entry?.match_id) && tournament.format === "duplicate";
  return sentences(
    scoresNothing && _("The board that you have begun will count as no tricks."),
    hasPartner
      ? _("You play no more hands, and your partner can go on without you.")
      : _(
          "You play no more hands. Those that you have played still count, but you are listed last.",
        ),
  );
}
