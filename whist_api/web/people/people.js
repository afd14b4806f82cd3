// The People screen: the player's own handle, inviting by another's, recent players and blocks.

/** @import {Schemas} from "../api/types.js" */
import { addressOf } from "../address.js";
import { listBlocks, listRecent, setBlocked } from "../api/people.js";
import { becomePlayer } from "../api/player.js";
import { element, fill } from "../dom.js";
import { pagedList } from "../home/paged-list.js";
import { _ } from "../i18n.js";
import { backLink, ignoreProblem, sheet, showPage, taskButton } from "../screens.js";
import { watchForInvitations } from "./invitations.js";
import { handleForm, inviteToNewTable } from "./invite.js";
import { handleTag, personButton } from "./names.js";
import { opensProfile } from "./profile.js";

/** @param {AbortSignal} left */
export async function showPeople(left) {
  // A newcomer comes here to be invited, which takes a handle.
  const me = await becomePlayer();
  const [recent, blocked] = [sheet(), sheet()];

  async function drawLists() {
    const [people, blocks] = await Promise.all([
      listRecent(),
      pagedList("blocks", listBlocks, blockRow),
    ]);
    fill(
      recent,
      element("h2", {}, _("Recent players")),
      people.length > 0
        ? recentList(people)
        : element("p", {}, _("The people you play with will be listed here.")),
    );
    fill(
      blocked,
      element("h2", {}, _("Blocked players")),
      blocks ?? element("p", {}, _("You have not blocked anyone.")),
    );
  }

  await drawLists();
  left.throwIfAborted();
  window.addEventListener("blockchange", () => drawLists().catch(ignoreProblem), { signal: left });
  const form = handleForm(async (handle) => {
    const { id, seat } = await inviteToNewTable(handle);
    return addressOf(id, seat);
  });
  // The player who has just read out their handle is still here when the invitation comes.
  const invitations = element("div", { class: "stack invitations", "aria-live": "polite" });
  showPage(
    _("People"),
    { back: backLink(), wide: true },
    sheet(
      element("h2", {}, _("Your handle")),
      element("p", { class: "headline-handle" }, handleTag(me.handle)),
      element("p", {}, _("Tell it to friends, and they can invite you with no link.")),
      invitations,
      element("h2", {}, _("Invite a player")),
      form,
    ),
    recent,
    blocked,
  );
  watchForInvitations(invitations, left);
}

/** @param {Schemas["RecentPlayer"][]} people */
export function recentList(people) {
  const rows = people.map((person) =>
    element(
      "li",
      {},
      opensProfile(personButton(person), person.handle, { match: person.match_id }),
    ),
  );
  return element("ul", { class: "rows" }, ...rows);
}

/** @param {Schemas["Block"]} person */
function blockRow(person) {
  const unblock = taskButton(_("Unblock"), () => setBlocked(person.handle, false), "small");
  return element("li", {}, opensProfile(personButton(person), person.handle), unblock);
}
