// People on the start screen: invitations, and recent players.

import { listRecent } from "../api/people.js";
import { byId, element, fill, linkButton } from "../dom.js";
import { _ } from "../i18n.js";
import { ignoreProblem } from "../screens.js";
import { watchForInvitations } from "./invitations.js";
import { recentList } from "./people.js";

const RECENT_SHOWN = 3;

/**
 * Keep both up to date, for as long as the start screen is shown.
 * @param {HTMLElement} recent Where the recent players go.
 * @param {AbortSignal} left
 */
export function watchPeople(recent, left) {
  const catchUp = () => !document.hidden && drawRecent(recent, left).catch(ignoreProblem);
  document.addEventListener("visibilitychange", catchUp, { signal: left });
  for (const type of ["online", "blockchange"]) {
    window.addEventListener(type, catchUp, { signal: left });
  }
  catchUp();
  watchForInvitations(byId("invitations"), left);
}

/**
 * @param {HTMLElement} place It is in the page only for a player who has had a match.
 * @param {AbortSignal} left
 */
async function drawRecent(place, left) {
  const people = place.isConnected ? await listRecent() : [];
  if (left.aborted) return;
  if (people.length === 0) return fill(place);
  fill(
    place,
    element("h2", {}, _("Recent players")),
    recentList(people.slice(0, RECENT_SHOWN)),
    people.length > RECENT_SHOWN && linkButton(_("Show more"), "#people", "small"),
  );
}
