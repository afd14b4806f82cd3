// The fields that creating and editing a tournament or a series have in common.

import { inputField } from "../fields.js";
import { _, pgettext } from "../i18n.js";

const MOST_EVENTS = "1000";

/** A time, typed by the reader's own clock. */
export class TimeField {
  /**
   * @param {string} label
   * @param {string | null} time
   * @param {string} [about]
   */
  constructor(label, time, about) {
    const attributes = {
      type: "datetime-local",
      value: time ? onTheClock(time) : "",
      max: "9999-12-31T23:59",
    };
    const { input, note, node } = inputField(label, attributes, about);
    this.input = input;
    this.note = note;
    this.node = node;
  }

  /** The instant, or null if the field is empty. */
  get value() {
    return this.input.value ? new Date(this.input.value).toISOString() : null;
  }

  get hasChanged() {
    return this.input.value !== this.input.defaultValue;
  }
}

/** @param {string} time */
function onTheClock(time) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {string | null} name */
export function titleField(name) {
  const attributes = { maxlength: "128", placeholder: _("Optional"), value: name ?? "" };
  return inputField(pgettext("of a tournament", "Title"), attributes);
}

/**
 * How long a series lasts, and how much of it counts.
 * @param {{events: number | null, best_of: number | null}} series
 */
export function seasonFields(series) {
  /** @type {(label: string, value: number | null, about: string) => ReturnType<typeof inputField>} */
  const count = (label, value, about) =>
    inputField(
      label,
      { type: "number", min: "1", max: MOST_EVENTS, value: String(value ?? "") },
      about,
    );
  const events = count(_("Number of events"), series.events, _("Leave it empty for no end."));
  const best = count(
    _("Best results that count"),
    series.best_of,
    _("Leave it empty to count them all."),
  );
  return {
    nodes: [events.node, best.node],
    read: () => ({
      events: events.input.valueAsNumber || null,
      best_of: best.input.valueAsNumber || null,
    }),
  };
}
