// A drive's rounds begin by themselves, with the clock running, so its players must be called.

/** @import {NextHand} from "../api/tournaments.js" */
import { tableAddress } from "../address.js";
import { Problem, sleep } from "../api/http.js";
import { TournamentApi } from "../api/tournaments.js";
import { closeDialogs, openDialog } from "../dialogs.js";
import { button, element } from "../dom.js";
import { _ } from "../i18n.js";
import { goTo, ignoreProblem } from "../screens.js";
import { isDrive } from "./describe.js";

const WAIT_SECONDS = 10;
const POLL_MS = 2000;
/** The last table to finish has its next round at once, but may read its result first. */
const READING_MS = 4000;

/**
 * @param {TournamentApi} api A drive's.
 * @param {AbortSignal} left
 * @returns {Promise<NextHand | null>} Null if there are no more, or the player has left.
 */
export async function nextRound(api, left) {
  while (!left.aborted) {
    try {
      // A browser has few connections for all its tabs, so a hidden one holds none open.
      const next = await api.next(document.hidden ? 0 : WAIT_SECONDS);
      if (next.status !== "wait") return next.status === "play" ? next : null;
      if (!document.hidden) continue;
    } catch (error) {
      if (!(error instanceof Problem && error.temporary)) throw error;
    }
    await sleep(POLL_MS, left);
  }
  return null;
}

/**
 * For a player who is still looking at a hand that is over.
 * @param {{tournament: string | null}} address
 * @param {AbortSignal} left
 */
export async function callToNextRound({ tournament }, left) {
  if (!tournament) return;
  const api = new TournamentApi(tournament, left);
  try {
    if (!isDrive(await api.read())) return;
    const [next] = await Promise.all([nextRound(api, left), sleep(READING_MS)]);
    if (!next || left.aborted) return;
    const go = () => goTo(tableAddress(next.match_id, next.seat, tournament));
    closeDialogs();
    const title = _("Round {number} is dealt", { number: next.board });
    document.title = _("{title} · Whist", { title });
    openDialog(
      title,
      [element("p", {}, _("Your new table is waiting, and its clock is running."))],
      [button(_("Go to your table"), go, "primary")],
    );
  } catch (error) {
    ignoreProblem(error);
  }
}
