// A series in a player's words.

/** @import {Series} from "../api/series.js" */
import { element } from "../dom.js";
import { appointment } from "../format.js";
import { _, formatNumber, locale, ngettext } from "../i18n.js";
import { facts } from "../screens.js";
import { conditionsOf, DAILY } from "../tournaments/describe.js";

const MONTH = new Intl.DateTimeFormat(locale, { year: "numeric", month: "long", timeZone: "UTC" });

/** @param {Series} series */
export function seriesFacts(series) {
  const { every, upcoming, time_zone, event_number, events, best_of } = series;
  return facts([
    ...conditionsOf(series),
    [_("Repeat"), every === "day" ? _("Every day") : _("Every week")],
    // Translators: It labels the time at which the next event of a series starts.
    [_("Next start"), upcoming.length > 0 && appointment(upcoming[0])],
    [_("Time zone"), element("span", { translate: "no" }, time_zone)],
    [
      _("Event"),
      event_number && events
        ? _("{number} of {total}", { number: event_number, total: events })
        : null,
    ],
    [_("Best results that count"), best_of ? formatNumber(best_of) : null],
  ]);
}

/** @param {Series} series */
export function streakOf({ id, your_streak: streak }) {
  if (!streak) return null;
  return id === DAILY
    ? ngettext("Your streak: {count} day", "Your streak: {count} days", streak)
    : ngettext("Your streak: {count} event", "Your streak: {count} events", streak);
}

/** @param {string} season Such as "2027-01". */
export function monthName(season) {
  return MONTH.format(new Date(`${season}-01`));
}

/**
 * @param {string} season
 * @param {number} months
 */
export function monthAfter(season, months) {
  const first = new Date(`${season}-01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return first.toISOString().slice(0, 7);
}
