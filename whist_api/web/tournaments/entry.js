// A tournament's link: what it is for, and a way to enter.

/** @import {Tournament} from "../api/tournaments.js" */
import { tournamentAddress } from "../address.js";
import { profile } from "../api/player.js";
import { listTournaments, TournamentApi } from "../api/tournaments.js";
import { partnerInvite, tournamentInvite } from "../device.js";
import { element } from "../dom.js";
import { nameForm } from "../home/name.js";
import { _ } from "../i18n.js";
import { backLink, replaceWith, sheet, showPage } from "../screens.js";
import { FORMATS, takesEntries, titleOf, tournamentFacts } from "./describe.js";

/**
 * @param {{tournament: string, invite: string, asPartner: boolean}} address
 * @param {AbortSignal} left
 */
export async function showEntry({ tournament: id, invite, asPartner }, left) {
  const api = new TournamentApi(id, left);
  const [tournament, me] = await Promise.all([api.read(invite), profile()]);
  const mine = me ? (await listTournaments({ limit: "100" })).items : [];
  left.throwIfAborted();
  if (!asPartner) tournamentInvite(id).set(invite);
  const goIn = () => replaceWith(tournamentAddress(id));
  const known = mine.find((one) => one.id === id);
  const isOffer = asPartner && invite !== partnerInvite(id).get();
  if (known && !(isOffer && mayTakeAPartner(known))) return goIn();

  const tooLate =
    tournament.status === "closed"
      ? _("It has closed, and takes no more entries.")
      : _("It has started, and takes no more entries.");
  showPage(
    _("Invitation"),
    { back: backLink() },
    sheet(
      element("h2", {}, titleOf(tournament)),
      element("p", {}, FORMATS[tournament.format]),
      asPartner && element("p", {}, _("You will partner the player who sent you this link.")),
      tournamentFacts(tournament),
      takesEntries(tournament)
        ? nameForm(me, _("Enter the tournament"), () => api.enter(invite).then(goIn))
        : element("p", { class: "warning" }, tooLate),
    ),
  );
}

/** @param {Tournament} tournament */
function mayTakeAPartner({ status, your_entry: entry }) {
  if (status === "closed" || entry?.removed) return false;
  return !entry || entry.withdrawn || !entry.partner || entry.partner.withdrawn;
}
