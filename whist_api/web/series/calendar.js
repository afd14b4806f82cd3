// A series' coming events as an iCalendar file (RFC 5545).

/** @import {Series} from "../api/series.js" */
import { download } from "../actions.js";
import { seriesAddress } from "../address.js";
import { button } from "../dom.js";
import { _ } from "../i18n.js";
import { shapeOf, titleOf } from "../tournaments/describe.js";

const MINUTES_FOR_A_HAND = 5;
/** A line may have 75 bytes, of which a folded one spends one on its space. A character has up to 4. */
const FOLD = /.{1,18}/gsu;

/** @param {Series} series */
export function calendarButton(series) {
  const save = () =>
    download(new Blob([calendarOf(series)], { type: "text/calendar" }), `${titleOf(series)}.ics`);
  return series.upcoming.length > 0 && button(_("Add to calendar"), save, "small");
}

/** @param {Series} series */
function calendarOf(series) {
  const events = series.upcoming.flatMap((start) => [
    "BEGIN:VEVENT",
    `UID:${series.id}-${stamp(start)}`,
    `DTSTAMP:${stamp(Date.now())}`,
    `DTSTART:${stamp(start)}`,
    `DURATION:PT${series.boards * MINUTES_FOR_A_HAND}M`,
    `SUMMARY:${folded(escaped(titleOf(series)))}`,
    `DESCRIPTION:${folded(escaped(`${shapeOf(series)}\n${seriesAddress(series.id)}`))}`,
    `URL:${folded(seriesAddress(series.id))}`,
    "END:VEVENT",
  ]);
  const lines = [
    "BEGIN:VCALENDAR",
    "VERSION:2.0",
    "PRODID:-//whist-api//play//EN",
    ...events,
    "END:VCALENDAR",
  ];
  return `${lines.join("\r\n")}\r\n`;
}

/** @param {string | number} time */
function stamp(time) {
  return new Date(time).toISOString().replace(/[-:]|\.\d+/g, "");
}

/** @param {string} text */
function escaped(text) {
  return text
    .replace(/[\\;,]/g, "\\$&")
    .replace(/\r\n?|\n/g, "\\n")
    .replace(/\p{Cc}/gu, " ");
}

/** @param {string} value */
function folded(value) {
  return value.replace(FOLD, "\r\n $&");
}
