// Lists, times and lengths of time, as text.

import { formatList, formatNumber, locale } from "./i18n.js";

const WHEN = new Intl.DateTimeFormat(locale, {
  year: "numeric",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "numeric",
});

const APPOINTMENT = new Intl.DateTimeFormat(locale, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "numeric",
});

/** @param {string[]} names */
export function listed(names) {
  return formatList(names);
}

/** @param {...(string | false | 0 | null)} parts Empty ones are left out. */
export function dotted(...parts) {
  const line = parts.filter(Boolean).join("\u00a0· ");
  return line.replace(/(?<=\d,?) /g, "\u00a0"); // so that no line ends on a bare number
}

/**
 * @param {string} text
 * @param {number} longest
 */
export function shortened(text, longest) {
  const letters = [...text];
  return letters.length > longest ? [...letters.slice(0, longest - 3), "…"].join("") : text;
}

/** @param {string} time */
export function when(time) {
  return WHEN.format(new Date(time));
}

/**
 * A time to come, by the reader's clock and with its day of the week.
 * @param {string} time
 */
export function appointment(time) {
  return APPOINTMENT.format(new Date(time));
}

/** @param {number} seconds */
export function duration(seconds) {
  const units = { day: 86400, hour: 3600, minute: 60 };
  const [unit, size] = Object.entries(units).find(([, size]) => seconds % size === 0) ?? [
    "second",
    1,
  ];
  return formatNumber(seconds / size, { style: "unit", unit, unitDisplay: "long" });
}
