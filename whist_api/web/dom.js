// Small tools for building the page. A string always becomes text, never markup.

/** @typedef {Node | string | null | undefined | false} Child */
import { formatNumber } from "./i18n.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {...Child} children Those that are empty are left out.
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function button(label, onclick, className = "") {
  const made = element("button", { type: "button", class: `button ${className}` }, label);
  made.onclick = onclick;
  return made;
}

/**
 * A link that looks like a button.
 * @param {string} label
 * @param {string} href
 */
export function linkButton(label, href, className = "") {
  return element("a", { class: `button ${className}`, href }, label);
}

/**
 * A table of figures, with a heading for each column and each row.
 * @param {string[]} columns
 * @param {[string, ...(string | number)[]][]} rows
 */
export function figures(columns, rows) {
  const headings = columns.map((column) => element("th", { scope: "col" }, column));
  const lines = rows.map(([heading, ...values]) => {
    const cells = values.map((value) =>
      element("td", {}, typeof value === "number" ? formatNumber(value) : value),
    );
    return element("tr", {}, element("th", { scope: "row" }, heading), ...cells);
  });
  const head = element("thead", {}, element("tr", {}, element("td"), ...headings));
  return element("table", { class: "figures" }, head, element("tbody", {}, ...lines));
}

/**
 * An element of index.html.
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new TypeError(`The page has no #${id}.`);
  return /** @type {Kind} */ (found);
}

/** @param {string} id That of a `<main>`. Every other is hidden. */
export function showScreen(id) {
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== id;
}
