// A tournament's link: what it is for, and a way to enter.

import { tournamentAddress } from "../address.js";
import { profile } from "../api/player.js";
import { listTournaments, TournamentApi } from "../api/tournaments.js";
import { tournamentInvite } from "../device.js";
import { element } from "../dom.js";
import { nameForm } from "../home/name.js";
import { _ } from "../i18n.js";
import { backLink, replaceWith, sheet, showPage } from "../screens.js";
import { FORMATS, isDrive, takesEntries, titleOf, tournamentFacts } from "./describe.js";

/**
 * @param {{tournament: string, invite: string}} address
 * @param {AbortSignal} left
 */
export async function showEntry({ tournament: id, invite }, left) {
  const api = new TournamentApi(id, left);
  const [tournament, me] = await Promise.all([api.read(invite), profile()]);
  const mine = me ? (await listTournaments({ limit: "100" })).items : [];
  left.throwIfAborted();
  tournamentInvite(id).set(invite);
  const goIn = () => replaceWith(tournamentAddress(id));
  if (mine.some((entered) => entered.id === id)) return goIn();

  const tooLate =
    tournament.status === "closed"
      ? _("It has closed, and takes no more entries.")
      : _("It has started, and takes no more entries.");
  showPage(
    _("Invitation"),
    { back: backLink() },
    sheet(
      element("h2", {}, titleOf(tournament)),
      element("p", {}, isDrive(tournament) ? FORMATS.drive : FORMATS.duplicate),
      tournamentFacts(tournament),
      takesEntries(tournament)
        ? nameForm(me, _("Enter the tournament"), () => api.enter().then(goIn))
        : element("p", { class: "warning" }, tooLate),
    ),
  );
}
