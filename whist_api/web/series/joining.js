// A series' link: what it is for, and a way to join.

import { seriesAddress } from "../address.js";
import { profile } from "../api/player.js";
import { listSeries, SeriesApi } from "../api/series.js";
import { element } from "../dom.js";
import { nameForm } from "../home/name.js";
import { _ } from "../i18n.js";
import { backLink, replaceWith, sheet, showPage } from "../screens.js";
import { FORMATS, titleOf } from "../tournaments/describe.js";
import { seriesFacts } from "./describe.js";

/**
 * @param {{series: string, invite: string}} address
 * @param {AbortSignal} left
 */
export async function showJoining({ series: id, invite }, left) {
  const api = new SeriesApi(id);
  const [series, me] = await Promise.all([api.read(invite), profile()]);
  const mine = me ? (await listSeries({ limit: "100" })).items : [];
  left.throwIfAborted();
  const goIn = () => replaceWith(seriesAddress(id));
  if (mine.some((joined) => joined.id === id)) return goIn();

  showPage(
    _("Invitation"),
    { back: backLink() },
    sheet(
      element("h2", {}, titleOf(series)),
      element("p", {}, FORMATS[series.format]),
      element("p", {}, _("Members join once, and the events add up to a season’s table.")),
      seriesFacts(series),
      !series.current_tournament_id &&
        element("p", { class: "warning" }, _("The series has ended.")),
      nameForm(me, _("Join the series"), () => api.join({ invite }).then(goIn)),
    ),
  );
}
