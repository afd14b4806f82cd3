// Chooses the page's language and fetches its catalogue. index.html runs this ahead of the other
// modules, so that the catalogue travels beside them.

import { stored } from "./device.js";

/**
 * @typedef {{tag: string, name: string, catalogue?: string}} Language
 * @typedef {Record<string, string | Record<string, string>>} Catalogue Translations by their
 *   English. One that depends on a count has a form for each of `Intl.PluralRules`' categories.
 */

const ENGLISH = { tag: "en", name: "English" };
const choice = stored("localStorage", "whist.language");

/**
 * Those that the server offers, each under its own name. It writes them into index.html.
 * @type {Language[]}
 */
export const languages = JSON.parse(
  document.getElementById("languages")?.textContent || "null",
) ?? [ENGLISH];

/** The tag that was chosen on this device, or null if the page follows the browser. */
export function chosenLanguage() {
  const chosen = history.state?.language ?? choice.get();
  return languages.find(({ tag }) => tag === chosen)?.tag ?? null;
}

/**
 * Remember a choice, and reload the page if that changes its language.
 * @param {string | null} tag Null follows the browser.
 */
export async function setLanguage(tag) {
  if (tag === chosenLanguage()) return;
  choice.set(tag ?? "");
  // With storage blocked, only the history can carry the choice over the reload.
  if (choice.isUnsaved()) history.replaceState({ ...history.state, language: tag ?? "" }, "");
  if (preferred().tag !== (await loading).tag) location.reload();
}

/** @returns {Language} */
function preferred() {
  for (const wish of [chosenLanguage() ?? [], navigator.languages].flat()) {
    const matches = languages.filter(({ tag }) =>
      `${wish}-`.toLowerCase().startsWith(`${tag}-`.toLowerCase()),
    );
    const [closest] = matches.sort((a, b) => b.tag.length - a.tag.length);
    if (closest) return closest;
  }
  return ENGLISH;
}

/**
 * @param {Language} language
 * @returns {Promise<{tag: string, messages: Catalogue}>}
 */
async function load({ tag, catalogue }) {
  try {
    return { tag, messages: catalogue ? await (await fetch(catalogue)).json() : {} };
  } catch {
    return { tag: ENGLISH.tag, messages: {} }; // better than no page at all
  }
}

export const loading = load(preferred());
