// What a table says of the tournament that dealt its hand.

/** @import {Tournament, TournamentHand} from "../api/tournaments.js" */
/** @typedef {{tournament: Tournament, hand: TournamentHand}} Occasion */
import { TournamentApi } from "../api/tournaments.js";
import { dotted, shortened } from "../format.js";
import { _ } from "../i18n.js";
import { repeat } from "../live.js";
import { ignoreProblem } from "../screens.js";
import { activeEntry, handName, titleOf } from "./describe.js";

const LONGEST_TITLE = 20;

/**
 * @param {string} id The tournament's.
 * @param {string} matchId
 * @param {AbortSignal} left
 * @returns {Promise<Occasion | null>} Null if it is refused, since the hand can be played without.
 */
export async function readOccasion(id, matchId, left) {
  const api = new TournamentApi(id, left);
  let occasion = null;
  await repeat(async () => {
    const [tournament, hand] = await Promise.all([api.read(), api.hand(matchId)]);
    occasion = { tournament, hand };
    return false;
  }, left).catch(ignoreProblem);
  return left.aborted ? null : occasion;
}

/** @param {Occasion | null} occasion */
export function headingOf(occasion) {
  if (!occasion) return _("Tournament hand");
  const { tournament, hand } = occasion;
  return dotted(shortened(titleOf(tournament), LONGEST_TITLE), handName(tournament, hand));
}

/** @param {Occasion | null} occasion */
export function whatFollows(occasion) {
  if (!occasion) return "";
  const { tournament, hand } = occasion;
  const hasMore =
    tournament.status !== "closed" && activeEntry(tournament) && hand.board < tournament.boards;
  return hasMore
    ? _("The standings and your next hand are on the tournament’s page.")
    : _("The standings are on the tournament’s page.");
}

/** @param {Occasion | null} occasion */
export function whyBrokenOff(occasion) {
  if (occasion?.tournament.your_entry?.withdrawn) return _("You are no longer in the tournament.");
  if (occasion?.tournament.status !== "closed") return _("It ended with no result.");
  return _("The tournament has closed, so this hand does not count.");
}
