// The host's list of a tournament's entrants, each of whom can be removed or let back in.

/** @import {ListedEntry} from "../api/tournaments.js" */
/** @import {Roster} from "./roster.js" */
import { tournamentAddress } from "../address.js";
import { TournamentApi } from "../api/tournaments.js";
import { _ } from "../i18n.js";
import { showRoster } from "./roster.js";

/**
 * @param {string} id
 * @param {AbortSignal} left
 */
export async function showEntrants(id, left) {
  const api = new TournamentApi(id, left);
  const { your_entry } = await api.read();
  /** @type {Roster<ListedEntry>} */
  const roster = {
    title: _("Entrants"),
    back: tournamentAddress(id),
    readPage: (query) => api.entries(query),
    isOwn: ({ entry_id }) => entry_id === your_entry?.id,
    consequence: _(
      "They play no more hands, are listed last, and stay out unless you let them back in.",
    ),
    remove: ({ entry_id }) => api.withdraw(entry_id),
    readmit: ({ entry_id }) => api.readmit(entry_id),
  };
  await showRoster(roster, left);
}
