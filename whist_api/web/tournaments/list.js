// The player's series and tournaments, and what a tournament is.

/** @import {Series} from "../api/series.js" */
/** @import {Tournament} from "../api/tournaments.js" */
import { seriesAddress, tournamentAddress } from "../address.js";
import { profile } from "../api/player.js";
import { listSeries } from "../api/series.js";
import { listTournaments } from "../api/tournaments.js";
import { element, linkButton } from "../dom.js";
import { appointment, dotted, when } from "../format.js";
import { pagedList, returnToRow } from "../home/paged-list.js";
import { _, ngettext, pgettext } from "../i18n.js";
import { backLink, sheet, showPage } from "../screens.js";
import { FORMAT_NAMES, FORMATS, markOf, shapeOf, stageOf, titleOf } from "./describe.js";

/** @param {AbortSignal} left */
export async function showTournaments(left) {
  const me = await profile();
  const [series, list] = await Promise.all([
    me && pagedList("series", listSeries, seriesItem),
    me && pagedList("tournaments", listTournaments, tournamentItem),
  ]);
  left.throwIfAborted();
  const host = linkButton(_("Host a tournament"), "#host", "primary");
  showPage(
    _("Tournaments"),
    { back: backLink() },
    series && sheet(element("h2", {}, _("Your series")), series),
    list && sheet(element("h2", {}, _("Your tournaments")), list),
    sheet(
      ...Object.entries(FORMAT_NAMES).map(([format, name]) =>
        element("div", {}, element("strong", {}, name), element("p", {}, FORMATS[format])),
      ),
      element("div", { class: "stack" }, host),
      element("p", { class: "note" }, _("To enter someone else’s, open the link that they share.")),
    ),
  );
  returnToRow();
}

/** @param {Series} series */
function seriesItem(series) {
  const { id, upcoming, is_host, current_tournament_id } = series;
  const about = dotted(
    shapeOf(series),
    upcoming.length > 0 && _("Next: {time}", { time: appointment(upcoming[0]) }),
    !current_tournament_id && pgettext("a series", "Ended"),
    is_host && pgettext("a tournament", "You host"),
  );
  const lines = [element("strong", {}, `${titleOf(series)} `), element("small", {}, about)];
  return element("li", {}, element("a", { href: seriesAddress(id) }, ...lines));
}

/** @param {Tournament} tournament */
export function tournamentItem(tournament) {
  const { id, status, entrants, is_host, starts_at, your_entry } = tournament;
  const about = dotted(
    starts_at && when(starts_at),
    shapeOf(tournament),
    ngettext("{count} entrant", "{count} entrants", entrants),
    is_host && pgettext("a tournament", "You host"),
    your_entry && markOf(your_entry),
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
