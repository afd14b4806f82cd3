// How this device likes its game. These are no rules, so they apply to any match.

import { stored } from "./device.js";
import { element } from "./dom.js";
import { _, pgettext } from "./i18n.js";

/** @typedef {Map<ReturnType<typeof stored>, string>} Changes */

const speed = stored("localStorage", "whist.speed");
const fourColours = stored("localStorage", "whist.four-colours");
const secondTap = stored("localStorage", "whist.second-tap");
const sound = stored("localStorage", "whist.sound");

/** How long each speed rests between cards, against the usual. */
const PACES = new Map([
  ["slow", 1.7],
  ["normal", 1],
  ["fast", 0.45],
]);

export const preferences = {
  get pace() {
    return PACES.get(speed.get() ?? "") ?? 1;
  },
  get secondTap() {
    return secondTap.get() === "on";
  },
  get sound() {
    return sound.get() === "on";
  },
};

/** The form controls, which save as they change. */
export function preferenceFields() {
  const { node, save } = preferenceForm();
  node.onchange = save;
  return node;
}

/** The form controls, and a function that saves what was changed in them. */
export function preferenceForm() {
  /** @type {Changes} */
  const changes = new Map();
  const node = element(
    "div",
    { class: "preferences" },
    speedField(changes),
    toggle(changes, fourColours, _("Four-colour pack"), _("Blue diamonds and green clubs.")),
    toggle(changes, secondTap, _("Tap twice to play"), _("The first tap lifts the card.")),
    toggle(changes, sound, _("Sound"), _("A soft note for each card and trick.")),
  );
  function save() {
    for (const [choice, value] of changes) choice.set(value);
    colourThePack();
  }
  return { node, save };
}

/** @param {Changes} changes */
function speedField(changes) {
  const labels = {
    slow: pgettext("speed", "Slow"),
    normal: pgettext("speed", "Normal"),
    fast: pgettext("speed", "Fast"),
  };
  const choices = Object.entries(labels).map(([value, label]) => {
    const input = element("input", { type: "radio", name: "speed", value });
    input.checked = PACES.get(value) === preferences.pace;
    input.onchange = () => changes.set(speed, value);
    return element("label", {}, input, label);
  });
  return element("fieldset", {}, element("legend", {}, _("Computers’ speed")), ...choices);
}

/**
 * @param {Changes} changes
 * @param {ReturnType<typeof stored>} choice
 * @param {string} label
 * @param {string} about
 */
function toggle(changes, choice, label, about) {
  const input = element("input", { type: "checkbox" });
  input.checked = choice.get() === "on";
  input.onchange = () => changes.set(choice, input.checked ? "on" : "off");
  return element("label", {}, input, element("span", {}, label, element("small", {}, about)));
}

function colourThePack() {
  document.documentElement.classList.toggle("four-colours", fourColours.get() === "on");
}

colourThePack();
window.addEventListener("storage", colourThePack);
