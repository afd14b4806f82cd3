// Form fields that explain the choice made, in a line of their own.

/** @typedef {[value: string, label: string, about?: string]} Option */
import { element } from "./dom.js";
import { sentences } from "./words.js";

let fieldsMade = 0;

export class ListField {
  #select = element("select");
  #note = noteFor(this.#select);
  #options;

  /**
   * @param {string} label
   * @param {Option[]} options
   * @param {(value: string) => void} [onPick]
   */
  constructor(label, options, onPick) {
    this.#options = options;
    this.#select.append(...options.map(([value, text]) => new Option(text, value)));
    this.#select.onchange = () => {
      this.show(this.value);
      onPick?.(this.value);
    };
    const labelled = element("label", { class: "field" }, label, this.#select);
    this.node = element("div", {}, labelled, this.#note);
    this.show(this.value);
  }

  get value() {
    return this.#select.value;
  }

  /**
   * @param {string} value
   * @param {string} [remark] Follows the option's own explanation.
   */
  show(value, remark = "") {
    this.#select.value = value;
    const about = this.#options.find((option) => option[0] === value)?.[2] ?? "";
    this.#note.textContent = sentences(about, remark);
  }

  /** @param {(value: string) => boolean} isOffered */
  offer(isOffered) {
    for (const option of this.#select.options) option.disabled = !isOffered(option.value);
  }
}

export class CheckField {
  #box = element("input", { type: "checkbox" });
  #note = noteFor(this.#box);
  #about;

  /**
   * @param {string} label
   * @param {string} about
   * @param {(checked: boolean) => void} [onPick]
   */
  constructor(label, about, onPick) {
    this.#about = about;
    this.#box.onchange = () => onPick?.(this.checked);
    const labelled = element("label", { class: "check" }, this.#box, label);
    this.node = element("div", {}, labelled, this.#note);
    this.show(false);
  }

  get checked() {
    return this.#box.checked;
  }

  /**
   * @param {boolean} checked
   * @param {string | false} [whyNot] Why it cannot be chosen just now.
   */
  show(checked, whyNot = false) {
    this.#box.checked = checked;
    this.#box.disabled = Boolean(whyNot);
    this.#note.textContent = whyNot || this.#about;
  }
}

/**
 * An input under its label, and above a line about it.
 * @param {string} label
 * @param {Record<string, string>} attributes
 * @param {string} [about]
 */
export function inputField(label, attributes, about = "") {
  const input = element("input", attributes);
  const note = noteFor(input);
  note.textContent = about;
  const labelled = element("label", { class: "field" }, label, input);
  return { input, note, node: element("div", {}, labelled, note) };
}

/**
 * Buttons side by side, of which one is down. The first is, to begin with.
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} options
 * @param {(value: Value) => void} onPick
 */
export function switcher(label, options, onPick) {
  const name = `switcher-${++fieldsMade}`;
  const choices = /** @type {Value[]} */ (Object.keys(options)).map((value, place) => {
    const radio = element("input", { type: "radio", name });
    radio.checked = place === 0;
    radio.onchange = () => onPick(value);
    return element("label", {}, radio, options[value]);
  });
  return element("div", { class: "switcher", role: "radiogroup", "aria-label": label }, ...choices);
}

/** @param {HTMLElement} control */
export function noteFor(control) {
  const id = `note-${++fieldsMade}`;
  control.setAttribute("aria-describedby", id);
  return element("p", { id, class: "note" });
}
