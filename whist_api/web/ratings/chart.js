// A line of the player's rating by day, in a band that shows how uncertain it was.

/** @import {Schemas} from "../api/types.js" */
import { element } from "../dom.js";
import { _, locale } from "../i18n.js";

const NORMAL = 1500;
const DAY = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" });

/** @param {Schemas["RatingOnDay"][]} history At least one day, the oldest first. */
export function ratingChart(history) {
  const ends = history.flatMap(({ value, deviation }) => [value - deviation, value + deviation]);
  const lowest = 100 * Math.floor(Math.min(NORMAL - 50, ...ends) / 100);
  const highest = 100 * Math.ceil(Math.max(NORMAL + 50, ...ends) / 100);
  const [first, last] = [history[0], history[history.length - 1]];
  const [from, to] = [first, last].map(({ day }) => Date.parse(day));

  /** @param {number} value */
  const down = (value) => (100 * (highest - value)) / (highest - lowest);
  /** @param {number} deviations */
  const points = (deviations) =>
    history.flatMap(({ day, value, deviation }) => {
      // One day is drawn right across.
      const across = to > from ? [(100 * (Date.parse(day) - from)) / (to - from)] : [0, 100];
      return across.map((x) => `${x},${down(value + deviations * deviation)}`);
    });

  const drawing = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  drawing.append(
    shape("polygon", { class: "band", points: [...points(1), ...points(-1).reverse()].join(" ") }),
    shape("polyline", { class: "normal", points: `0,${down(NORMAL)} 100,${down(NORMAL)}` }),
    shape("polyline", { class: "line", points: points(0).join(" ") }),
  );
  const scale = [highest, NORMAL, lowest].map((value) => {
    const label = element("span", {}, String(value));
    label.style.top = `${down(value)}%`;
    return label;
  });
  const dates = [...new Set([from, to])].map((time) => element("span", {}, DAY.format(time)));
  const label = _("Your rating by day, from {first} to {last}", {
    first: String(first.value),
    last: String(last.value),
  });
  return element(
    "div",
    { class: "chart", role: "img", "aria-label": label },
    element("div", { class: "scale" }, ...scale),
    drawing,
    element("div", { class: "dates" }, ...dates),
  );
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
