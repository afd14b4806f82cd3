// The host's list of a series' members, each of whom can be removed or let back in.

/** @import {Member} from "../api/series.js" */
/** @import {Roster} from "../tournaments/roster.js" */
import { seriesAddress } from "../address.js";
import { profile } from "../api/player.js";
import { SeriesApi } from "../api/series.js";
import { _ } from "../i18n.js";
import { showRoster } from "../tournaments/roster.js";

/**
 * @param {string} id
 * @param {AbortSignal} left
 */
export async function showMembers(id, left) {
  const [api, me] = [new SeriesApi(id), await profile()];
  /** @type {Roster<Member>} */
  const roster = {
    title: _("Members"),
    back: seriesAddress(id),
    readPage: (query) => api.members(query),
    isOwn: ({ handle }) => handle === me?.handle,
    consequence: _(
      "They leave the current event too, and stay out unless you let them back in. Their points stay.",
    ),
    remove: ({ handle }) => api.remove(handle),
    readmit: ({ handle }) => api.join({ handle }),
  };
  await showRoster(roster, left);
}
