// What is seldom needed in a series: the host's link and tools, and ways out.

/** @import {Series, SeriesApi} from "../api/series.js" */
/** @import {Child} from "../dom.js" */
import { editInDialog, grave } from "../actions.js";
import { membersAddress, seriesAddress } from "../address.js";
import { becomePlayer } from "../api/player.js";
import { seriesInvite } from "../device.js";
import { linkButton } from "../dom.js";
import { _ } from "../i18n.js";
import { linkField, loopbackNote } from "../link.js";
import { taskButton } from "../screens.js";
import { DAILY } from "../tournaments/describe.js";
import { seasonFields, TimeField, titleField } from "../tournaments/form-fields.js";
import { note } from "../tournaments/results.js";

/**
 * @param {Series} series
 * @returns {Child[]}
 */
export function joiningLink({ id, is_host, current_tournament_id }) {
  if (!is_host || !current_tournament_id) return [];
  const invite = seriesInvite(id).get();
  if (!invite) return [note(_("The link to share is in the browser where you created this."))];
  const field = linkField(seriesAddress(id, invite), _("Link to the series"));
  return [note(_("Everyone joins by this one link.")), field, loopbackNote()];
}

/**
 * @param {Series} series
 * @param {SeriesApi} api
 * @param {() => Promise<void>} refresh
 * @returns {Child[]}
 */
export function seriesActions({ id, is_host, is_member }, api, refresh) {
  if (id === DAILY) return [];
  async function leave() {
    await api.remove((await becomePlayer()).handle);
    return is_host ? refresh() : "#tournaments";
  }
  const membership = is_member
    ? grave(
        _("Leave the series"),
        _("Leave the series?"),
        _("Your points stay in the table, and you stay in any event that you have entered."),
        leave,
      )
    : taskButton(_("Join the series"), () => api.join().then(refresh), "small");
  if (!is_host) return [membership];
  return [
    taskButton(_("Edit"), async () => edit(await api.read(), api, refresh), "small"),
    linkButton(_("Manage members"), membersAddress(id), "small"),
    grave(
      _("New link"),
      _("New link?"),
      _("The old one stops working. Those who have joined stay in."),
      () => api.replaceInvite().then(refresh),
    ),
    membership,
    grave(
      _("Delete"),
      _("Delete the series?"),
      _("There are no more events, and the season’s table is gone, for everyone."),
      () => api.delete().then(() => "#tournaments"),
    ),
  ];
}

/**
 * @param {Series} series
 * @param {SeriesApi} api
 * @param {() => Promise<void>} refresh
 */
function edit(series, api, refresh) {
  const [next = null] = series.upcoming;
  const [title, season] = [titleField(series.name), seasonFields(series)];
  const starts = new TimeField(_("Next start"), next, _("The later events move with it."));
  starts.input.required = true;
  editInDialog(_("Edit"), [title.node, next && starts.node, ...season.nodes], async () => {
    await api.edit({
      name: title.input.value.trim() || null,
      ...season.read(),
      ...(starts.hasChanged && starts.value && { starts_at: starts.value }),
    });
    await refresh();
  });
}
