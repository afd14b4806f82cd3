// The season's table of a series.

/** @import {Season, Series} from "../api/series.js" */
/** @import {Child} from "../dom.js" */
import { element } from "../dom.js";
import { _, formatNumber, pgettext } from "../i18n.js";
import { taskButton } from "../screens.js";
import { firstOnlyNote, note, ONE_DECIMAL, resultsTable } from "../tournaments/results.js";
import { monthAfter, monthName } from "./describe.js";

const POINTS = _(
  "When an event closes, each player earns the percentage of the others that they beat, with half for a tie.",
);

/**
 * @param {Series} series
 * @param {Season} season
 * @param {string | null} month Which of the daily deal's seasons it is.
 * @param {(month: string) => Promise<void>} turnTo
 * @returns {Child[]}
 */
export function seasonPart(series, { items, you, next_cursor }, month, turnTo) {
  /** @param {{handle: string}} row */
  const isOwn = ({ handle }) => handle === you?.handle;
  const rows = you && !items.some(isOwn) ? [...items, you] : items;
  const table = resultsTable(
    rows,
    isOwn,
    [
      [pgettext("number of events", "Played"), (row) => row.played],
      [pgettext("of a season", "Points"), (row) => formatNumber(row.points, ONE_DECIMAL)],
    ],
    (row) => row.rank,
  );
  /** @param {string} other */
  const monthButton = (other) => taskButton(monthName(other), () => turnTo(other), "small");
  return [
    element("h2", {}, month ? monthName(month) : _("The season’s table")),
    rows.length > 0 ? table : element("p", {}, _("Nobody has any points yet.")),
    next_cursor && firstOnlyNote(items.length),
    note(POINTS),
    month &&
      element(
        "div",
        { class: "buttons" },
        monthButton(monthAfter(month, -1)),
        month !== series.season && monthButton(monthAfter(month, 1)),
      ),
  ];
}
