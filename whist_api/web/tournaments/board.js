// One board of a duplicate: its cards, and how everyone did with them.

import { tournamentAddress } from "../address.js";
import { TournamentApi } from "../api/tournaments.js";
import { element, linkButton } from "../dom.js";
import { _, ngettext, pgettext } from "../i18n.js";
import { diagram } from "../review/diagram.js";
import { backLink, sheet, showPage } from "../screens.js";
import { seatName, trumpName } from "../words.js";
import { boardName, isPairs } from "./describe.js";
import { boardsSeen, note, resultsTable } from "./results.js";

const MATCHPOINTS = _(
  "Everyone sat south. Each earns 2 matchpoints for every player who took fewer tricks, and 1 for " +
    "every one who took as many.",
);
const PAIRS_MATCHPOINTS = _(
  "Every pair sat north and south. Each earns 2 matchpoints for every pair that took fewer " +
    "tricks, and 1 for every one that took as many.",
);

/**
 * @param {{tournament: string, board: number, spectator?: string}} address
 * @param {AbortSignal} left
 */
export async function showBoard({ tournament: id, board: number, spectator }, left) {
  const api = new TournamentApi(id, left, spectator);
  const [tournament, { deal, items, next_cursor }] = await Promise.all([
    api.read(),
    api.board(number),
  ]);
  left.throwIfAborted();

  /** @type {(other: number, label: string) => HTMLElement | false} */
  const neighbour = (other, label) =>
    other >= 1 &&
    other <= boardsSeen(tournament) &&
    linkButton(label, tournamentAddress(id, { board: other, spectator }));
  const cards = diagram("south", (seat) => ({ name: seatName(seat), cards: deal.hands[seat] }), [
    [_("Trump"), trumpName(deal.trump)],
    [_("Dealer"), seatName(deal.dealer)],
  ]);
  showPage(
    boardName(tournament, number),
    { back: backLink(_("Back"), tournamentAddress(id, { spectator })), wide: true },
    cards,
    sheet(
      element("h2", {}, _("Results")),
      items.length > 0
        ? resultsTable(items, (row) => row.entry_id === tournament.your_entry?.id, [
            [_("Tricks"), (row) => row.tricks],
            [pgettext("matchpoints", "Points"), (row) => row.matchpoints],
          ])
        : element("p", {}, _("Nobody played this board.")),
      next_cursor &&
        note(ngettext("This is the best {count}.", "These are the best {count}.", items.length)),
      note(isPairs(tournament) ? PAIRS_MATCHPOINTS : MATCHPOINTS),
      element(
        "div",
        { class: "buttons" },
        neighbour(number - 1, _("Previous board")),
        neighbour(number + 1, _("Next board")),
      ),
    ),
  );
}
