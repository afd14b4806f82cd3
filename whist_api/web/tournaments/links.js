// A tournament's links: to enter it, to be someone's partner, and for the notice board.

/** @import {Child} from "../dom.js" */
/** @import {TournamentScreen} from "./tournament.js" */
import { grave } from "../actions.js";
import { tournamentAddress } from "../address.js";
import { partnerInvite, spectatorToken, tournamentInvite } from "../device.js";
import { openDialog } from "../dialogs.js";
import { button, element } from "../dom.js";
import { _ } from "../i18n.js";
import { linkField, loopbackNote } from "../link.js";
import { taskButton } from "../screens.js";
import { activeEntry, isPairs, takesEntries } from "./describe.js";
import { note } from "./results.js";

/**
 * @param {TournamentScreen} screen
 * @returns {Child[]}
 */
export function entryLink({ tournament }) {
  const { id, is_host, series_id } = tournament;
  if (!is_host || series_id || !takesEntries(tournament)) return [];
  const invite = tournamentInvite(id).get();
  if (!invite) return [note(_("The link to share is in the browser where you created this."))];
  return [
    note(
      isPairs(tournament)
        ? _("One of each pair enters by this link, and is given another for their partner.")
        : _("Everyone enters by this one link."),
    ),
    linkField(tournamentAddress(id, { invite }), _("Link to the tournament")),
    loopbackNote(),
  ];
}

/**
 * @param {TournamentScreen} screen
 * @returns {Child[]}
 */
export function partnerLink(screen) {
  const { tournament, api } = screen;
  const entry = activeEntry(tournament);
  if (!isPairs(tournament) || tournament.status === "closed" || !entry) return [];
  if (entry.played || entry.match_id || entry.partner?.withdrawn === false) return [];
  const partner = partnerInvite(api.id).get();
  if (!partner) {
    const makeLink = () => api.enter().then(() => screen.refresh());
    return [taskButton(_("Make a link for your partner"), makeLink, "primary")];
  }
  return [
    note(_("Send this link to your partner.")),
    linkField(tournamentAddress(api.id, { partner }), _("Link for your partner")),
  ];
}

/**
 * The host's buttons that show the notice board's link, and that replace both links.
 * @param {TournamentScreen} screen
 * @returns {Child[]}
 */
export function linkActions(screen) {
  const { tournament, api } = screen;
  const replace = () => api.replaceLinks().then(() => screen.refresh());
  const replaceAndShow = () => replace().then(() => showNoticeBoardLink(api.id));
  const consequence = _(
    "Any earlier links to enter and for the notice board stop working. Those who have entered stay in.",
  );
  return [
    spectatorToken(api.id).get()
      ? button(_("Notice board"), () => showNoticeBoardLink(api.id), "small")
      : grave(_("Notice board"), _("Make new links?"), consequence, replaceAndShow, "small"),
    (!tournament.series_id || spectatorToken(api.id).get()) &&
      grave(_("New links"), _("Make new links?"), consequence, replace),
  ];
}

/** @param {string} id */
function showNoticeBoardLink(id) {
  const address = tournamentAddress(id, { spectator: spectatorToken(id).get() ?? "" });
  openDialog(_("Notice board"), [
    element("p", {}, _("This link shows the standings as they change. Nobody can enter by it.")),
    linkField(address, _("Link for the notice board")),
    loopbackNote(),
  ]);
}
