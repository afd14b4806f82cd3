// Invitations as they come, each with Accept and Decline.

/** @import {Invitation} from "../api/people.js" */
import { addressOf } from "../address.js";
import { Problem, sleep } from "../api/http.js";
import { join } from "../api/lobby.js";
import { decline, listInvitations } from "../api/people.js";
import { playerToken } from "../device.js";
import { element, fill } from "../dom.js";
import { dotted } from "../format.js";
import { shut } from "../gate.js";
import { readyToPlay } from "../home/name.js";
import { rulesOf } from "../home/rules.js";
import { _ } from "../i18n.js";
import { ignoreProblem, taskButton } from "../screens.js";
import { SEATS, teamOf } from "../seats.js";
import { shownName } from "./names.js";
import { nameButton } from "./profile.js";

const POLL_MS = 3000;
const HIDDEN_POLL_MS = 30_000;

/**
 * Show the latest invitations, for as long as this screen is shown.
 * @param {HTMLElement} place
 * @param {AbortSignal} left
 */
export async function watchForInvitations(place, left) {
  const usualTitle = document.title;
  let shownIds = "";
  let asked = 0;
  /** A token that the server has refused is not tried again. */
  let refused = "";

  async function catchUp() {
    const [token, turn] = [playerToken.get(), ++asked];
    if (!token || token === refused) return;
    try {
      const invitations = await listInvitations(token);
      if (turn === asked && !left.aborted) draw(invitations);
    } catch (error) {
      ignoreProblem(error);
      if (error instanceof Problem && !error.temporary) refused = token;
    }
  }

  /** @param {Invitation[]} invitations */
  function draw(invitations) {
    const ids = invitations.map(({ id }) => id).join();
    if (ids === shownIds) return;
    shownIds = ids;
    shut(place.closest("main") ?? place); // the buttons below have moved
    fill(place, ...invitations.map((invitation) => invitationCard(invitation, catchUp)));
    document.title = ids ? _("{title} · Whist", { title: _("Invitation") }) : usualTitle;
  }

  document.addEventListener("visibilitychange", catchUp, { signal: left });
  window.addEventListener("blockchange", catchUp, { signal: left });
  while (!left.aborted) {
    await catchUp();
    await sleep(document.hidden ? HIDDEN_POLL_MS : POLL_MS, left);
  }
}

/**
 * @param {Invitation} invitation
 * @param {() => Promise<void>} catchUp
 */
function invitationCard(invitation, catchUp) {
  const { from, match_id, seat, seats, settings, prearranged } = invitation;
  async function accept() {
    await readyToPlay();
    const { id } = await join({ id: match_id, seat }).catch(explainLostSeat);
    return addressOf(id, seat);
  }
  const hostSeat = SEATS.find((other) => from && seats[other].handle === from.handle);
  const role =
    hostSeat &&
    (teamOf(hostSeat) === teamOf(seat) ? _("As their partner") : _("As their opponent"));
  // Translators: {name} is a button, which opens that player's profile.
  const [before, after] = _("{name} invites you", { name: "\n" }).split("\n");
  const heading = from
    ? [before, nameButton(shownName(from), from.handle), after]
    : [_("A seat is kept for you")];
  const about = dotted(role ?? null, rulesOf(settings), prearranged && _("Prearranged"));
  return element(
    "div",
    { class: "invitation" },
    element("p", {}, element("strong", {}, ...heading), element("small", {}, about)),
    element(
      "div",
      { class: "pair" },
      taskButton(_("Decline"), () => decline(invitation).then(catchUp)),
      taskButton(_("Accept"), accept, "accept"),
    ),
  );
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function explainLostSeat(error) {
  if (error instanceof Problem && !error.temporary) {
    error.message = _("That seat is no longer kept for you.");
  }
  throw error;
}
