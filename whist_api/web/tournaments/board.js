// One board of a duplicate: its cards, and how everyone did with them.

import { boardAddress, tournamentAddress } from "../address.js";
import { TournamentApi } from "../api/tournaments.js";
import { element, linkButton } from "../dom.js";
import { _, ngettext, pgettext } from "../i18n.js";
import { diagram } from "../review/diagram.js";
import { backLink, sheet, showPage } from "../screens.js";
import { seatName, trumpName } from "../words.js";
import { boardsSeen, note, resultsTable } from "./results.js";

const MATCHPOINTS = _(
  "Everyone sat south. Each earns 2 matchpoints for every player who took fewer tricks, and 1 for " +
    "every one who took as many.",
);

/**
 * @param {{tournament: string, board: number}} address
 * @param {AbortSignal} left
 */
export async function showBoard({ tournament: id, board: number }, left) {
  const api = new TournamentApi(id, left);
  const [tournament, standings, { deal, items, next_cursor }] = await Promise.all([
    api.read(),
    api.standings(),
    api.board(number),
  ]);
  left.throwIfAborted();

  /** @type {(other: number, label: string) => HTMLElement | false} */
  const neighbour = (other, label) =>
    other >= 1 &&
    other <= boardsSeen(tournament, standings) &&
    linkButton(label, boardAddress(id, other));
  const cards = diagram("south", (seat) => ({ name: seatName(seat), cards: deal.hands[seat] }), [
    [_("Trump"), trumpName(deal.trump)],
    [_("Dealer"), seatName(deal.dealer)],
  ]);
  showPage(
    _("Board {number} of {total}", { number, total: tournament.boards }),
    { back: backLink(_("Back"), tournamentAddress(id)), wide: true },
    cards,
    sheet(
      element("h2", {}, _("Results")),
      items.length > 0
        ? resultsTable(items, standings.you?.entry_id, [
            [_("Tricks"), (row) => row.tricks],
            [pgettext("matchpoints", "Points"), (row) => row.matchpoints],
          ])
        : element("p", {}, _("Nobody played this board.")),
      next_cursor &&
        note(ngettext("This is the best {count}.", "These are the best {count}.", items.length)),
      note(MATCHPOINTS),
      element(
        "div",
        { class: "buttons" },
        neighbour(number - 1, _("Previous board")),
        neighbour(number + 1, _("Next board")),
      ),
    ),
  );
}
