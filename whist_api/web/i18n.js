// The page's text in the player's language, with gettext's functions. The English stands in the
// source as plain string literals, where `make messages` finds it.

/** @typedef {Record<string, string | number>} Params The values of a message's {placeholders}. */
import { loading } from "./language.js";

export { chosenLanguage, languages, setLanguage } from "./language.js";

const { tag, messages } = await loading;
const catalogue = new Map(Object.entries(messages));

/** The tag of the language in use. */
export const language = tag;

/** The tag to give `Intl`. The page's English is British. */
export const locale = language === "en" ? "en-GB" : language;

const PLURALS = new Intl.PluralRules(locale);
const NUMBERS = new Intl.NumberFormat(locale);

// Here, so that it is done before any other module adds to the page.
document.documentElement.lang = locale;
if (catalogue.size > 0) translateMarkup(document.documentElement);

/**
 * @param {string} message
 * @param {Params} [params]
 */
export function _(message, params) {
  return pgettext("", message, params);
}

/**
 * Translate a message whose English has more than one meaning.
 * @param {string} context
 * @param {string} message
 * @param {Params} [params]
 */
export function pgettext(context, message, params) {
  const found = lookUp(context, message);
  return fillIn(
    (typeof found === "object" ? (found.one ?? found.other) : found) ?? message,
    params,
  );
}

/**
 * Translate a message that depends on a number, which fills its {count}.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Params} [params]
 */
export function ngettext(singular, plural, count, params) {
  return npgettext("", singular, plural, count, params);
}

/**
 * @param {string} context
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Params} [params]
 */
export function npgettext(context, singular, plural, count, params) {
  const found = lookUp(context, singular);
  const form = typeof found === "object" ? (found[PLURALS.select(count)] ?? found.other) : null;
  return fillIn(form ?? (count === 1 ? singular : plural), { count, ...params });
}

/**
 * @param {string[]} items
 * @param {Intl.ListFormatType} [type]
 */
export function formatList(items, type = "conjunction") {
  return new Intl.ListFormat(locale, { type }).format(items);
}

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export function formatNumber(value, options) {
  return (options ? new Intl.NumberFormat(locale, options) : NUMBERS).format(value);
}

/** @type {(context: string, message: string) => string | Record<string, string> | undefined} */
function lookUp(context, message) {
  return catalogue.get(context ? `${context}\u0004${message}` : message);
}

/**
 * @param {string} text
 * @param {Params} [params]
 */
function fillIn(text, params = {}) {
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => {
    const value = params[name] ?? placeholder;
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

/**
 * Translate what index.html itself says. locale/extractors.py finds the same messages.
 * @param {Element} part
 */
function translateMarkup(part) {
  if (part.matches("script, noscript, svg, [translate=no]")) return;
  const context = part.getAttribute("data-context") ?? "";
  /** @param {string} text */
  const translated = (text) => {
    const found = lookUp(context, text.trim().replace(/[ \n]+/g, " "));
    return typeof found === "string" ? text.replace(text.trim(), () => found) : text;
  };
  const spoken = part.matches("meta[name=description]") ? ["content"] : ["aria-label", "title"];
  for (const name of spoken) {
    const value = part.getAttribute(name);
    if (value) part.setAttribute(name, translated(value));
  }
  if (part.querySelector(":scope > strong")) {
    part.replaceChildren(...withEmphasis(translated(part.innerHTML)));
    return;
  }
  for (const child of part.childNodes) {
    if (child instanceof Text) child.data = translated(child.data);
    else if (child instanceof Element) translateMarkup(child);
  }
}

/** @param {string} text `<strong>` is the only markup that a translation can have. */
function withEmphasis(text) {
  return text
    .split(/<\/?strong>/)
    .map((textContent, place) =>
      place % 2 ? Object.assign(document.createElement("strong"), { textContent }) : textContent,
    );
}
