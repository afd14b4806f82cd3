// Loads a screen's modules when they are first needed.

import { unreachable } from "./api/http.js";

/**
 * For each module that is imported late, the URLs of all that it needs and the start screen does
 * not. The server writes them into index.html.
 * @type {Record<string, string[]>}
 */
const NEEDS = JSON.parse(document.getElementById("late-modules")?.textContent || "{}");

/** The modules' files are not those that this page was served with. Only a reload can help. */
export class OtherRelease extends Error {}

/**
 * Fetch a module's files side by side, into the browser's cache, and then import it. `import()`
 * alone would find them a level at a time, and a browser never retries one that has failed.
 * @template Module
 * @param {string} name Its path from this folder.
 * @param {() => Promise<Module>} importIt
 */
export async function load(name, importIt) {
  await Promise.all((NEEDS[name] ?? []).map(download));
  try {
    const module = await importIt();
    delete NEEDS[name];
    return module;
  } catch (cause) {
    throw new OtherRelease(name, { cause });
  }
}

/** @param {string} url */
async function download(url) {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(30_000) });
    await response.blob();
    // A file that is gone is left for the import to fail on.
    if (!response.ok && response.status !== 404) throw unreachable();
  } catch {
    throw unreachable();
  }
}
