// What a screen needs to keep itself up to date.

/** @import {Child} from "./dom.js" */
import { Problem, sleep } from "./api/http.js";
import { element, fill } from "./dom.js";
import { _ } from "./i18n.js";

const WAIT_SECONDS = 25;
const HIDDEN_POLL_MS = 5000;
const RETRY_MS = 2000;
/** However fast the changes come, or a server that is stopping answers. */
const LEAST_PAUSE_MS = 300;

/**
 * Take `step` again and again, until it gives false or the player leaves. It is given how long it may
 * have the server wait for a change.
 * @param {(waitSeconds: number) => Promise<boolean>} step
 * @param {AbortSignal} left
 * @param {HTMLElement} [notice] Says so while the server cannot be reached.
 */
export async function repeat(step, left, notice) {
  let isCutOff = false;
  while (!left.aborted) {
    try {
      // A browser has few connections for all its tabs, so a hidden one holds none open.
      const goesOn = await step(document.hidden || isCutOff ? 0 : WAIT_SECONDS);
      isCutOff = false;
      if (notice) fill(notice);
      if (!goesOn) return;
    } catch (error) {
      if (!(error instanceof Problem && error.temporary)) throw error;
      isCutOff = true;
      if (notice) notice.textContent ||= _("Connection lost. Reconnecting…");
    }
    await sleep(isCutOff ? RETRY_MS : document.hidden ? HIDDEN_POLL_MS : LEAST_PAUSE_MS, left);
  }
}

export function connectionNotice() {
  return element("p", { class: "warning", role: "status" });
}

/** A part of the screen that is left alone unless it has changed, so that it keeps the focus. */
export class Part {
  #drawn = "";

  /** @param {HTMLElement} node */
  constructor(node) {
    this.node = node;
  }

  /** @param {Child[]} content */
  draw(content) {
    const fresh = element("div", {}, ...content);
    if (fresh.innerHTML === this.#drawn) return;
    this.#drawn = fresh.innerHTML;
    const focused = this.node.contains(document.activeElement) && document.activeElement;
    fill(this.node, ...fresh.childNodes);
    if (!focused) return;
    const controls = /** @type {HTMLElement[]} */ ([...this.node.querySelectorAll(".button")]);
    const same = controls.find(({ textContent }) => textContent === focused.textContent);
    (same ?? controls[0])?.focus({ preventScroll: true });
  }
}
