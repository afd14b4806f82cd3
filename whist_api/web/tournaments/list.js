// The player's tournaments, and what a tournament is.

/** @import {Tournament} from "../api/tournaments.js" */
import { tournamentAddress } from "../address.js";
import { profile } from "../api/player.js";
import { listTournaments } from "../api/tournaments.js";
import { element, linkButton } from "../dom.js";
import { dotted } from "../format.js";
import { pagedList, returnToRow } from "../home/paged-list.js";
import { _, ngettext, pgettext } from "../i18n.js";
import { backLink, sheet, showPage } from "../screens.js";
import { FORMAT_NAMES, FORMATS, shapeOf, stageOf, titleOf } from "./describe.js";

/** @param {AbortSignal} left */
export async function showTournaments(left) {
  const list = (await profile()) && (await pagedList("tournaments", listTournaments, listItem));
  left.throwIfAborted();
  const host = linkButton(_("Host a tournament"), "#host", "primary");
  showPage(
    _("Tournaments"),
    { back: backLink() },
    list && sheet(element("h2", {}, _("Your tournaments")), list),
    sheet(
      element(
        "div",
        {},
        element("strong", {}, FORMAT_NAMES.drive),
        element("p", {}, FORMATS.drive),
      ),
      element(
        "div",
        {},
        element("strong", {}, FORMAT_NAMES.duplicate),
        element("p", {}, FORMATS.duplicate),
      ),
      element("div", { class: "stack" }, host),
      element("p", { class: "note" }, _("To enter someone else’s, open the link that they share.")),
    ),
  );
  returnToRow();
}

/** @param {Tournament} tournament */
function listItem(tournament) {
  const { id, status, entrants, is_host } = tournament;
  const about = dotted(
    shapeOf(tournament),
    ngettext("{count} entrant", "{count} entrants", entrants),
    is_host && pgettext("a tournament", "You host"),
  );
  return element(
    "li",
    {},
    element(
      "a",
      { href: tournamentAddress(id) },
      element("span", { class: `tag ${status}` }, stageOf(tournament)),
      element("strong", {}, ` ${titleOf(tournament)} `),
      element("small", {}, about),
    ),
  );
}
