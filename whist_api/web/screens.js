// What the screens around the table share: coming and going, a frame, and buttons that wait.

/** @import {Child} from "./dom.js" */
/** @typedef {() => Promise<string | void>} Task It may give an address to go on to. */
import { Problem } from "./api/http.js";
import { showProblem } from "./dialogs.js";
import { button, byId, element, fill, linkButton, showScreen } from "./dom.js";
import { _, pgettext } from "./i18n.js";

let visit = new AbortController();
let busy = false;

/** End the visit to one screen, and give the signal that will end the next. */
export function beginVisit() {
  leave();
  visit = new AbortController();
  document.title = _("Whist");
  return visit.signal;
}

/** @param {string} address */
export function goTo(address) {
  leave();
  location.assign(address);
}

/**
 * Go on, and keep the present address out of the browser's history. It may hold a secret.
 * @param {string} address
 */
export function replaceWith(address) {
  leave();
  history.replaceState(null, "", address);
  window.dispatchEvent(new HashChangeEvent("hashchange"));
}

/** The old screen stays in sight for a moment, under a cover that takes every tap. */
function leave() {
  visit.abort();
  busy = false;
  byId("loading").hidden = false;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * Show a screen from its top, and tell a screen reader of it.
 * @param {string} id
 */
export function present(id) {
  showScreen(id);
  window.scrollTo(0, 0);
  byId(id).querySelector("h1")?.focus({ preventScroll: true });
}

/**
 * Show sheets of paper under a title and a way back.
 * @param {string} title
 * @param {{back: HTMLElement, wide?: boolean}} frame
 * @param {...Child} sheets
 */
export function showPage(title, { back, wide = false }, ...sheets) {
  const heading = element("h1", { tabindex: "-1" }, title);
  fill(byId("page"), element("header", {}, back, heading), ...sheets);
  byId("page").classList.toggle("wide", wide);
  document.title = _("{title} · Whist", { title });
  present("page");
}

/** @param {string} title It replaces that of the page on show. */
export function retitlePage(title) {
  byId("page").querySelector("h1")?.replaceChildren(title);
  document.title = _("{title} · Whist", { title });
}

export function backLink(label = pgettext("the start screen", "Start"), href = "#start") {
  return linkButton(label, href, "small back");
}

/** @param {...Child} content */
export function sheet(...content) {
  return element("section", { class: "sheet" }, ...content);
}

/**
 * A list of facts, each under its name. Those with no value are left out.
 * @param {[name: string, value: Child][]} values
 */
export function facts(values) {
  const rows = values.flatMap(([name, value]) =>
    value ? [element("dt", {}, name), element("dd", {}, value)] : [],
  );
  return element("dl", { class: "facts" }, ...rows);
}

/**
 * A button for a task that needs the server.
 * @param {string} label
 * @param {Task} task
 */
export function taskButton(label, task, className = "") {
  const made = button(label, () => submit(made, task), className);
  return made;
}

/**
 * Run one task at a time, and show it on the button that was pressed. A failure is explained, with
 * another try where that could help.
 * @param {HTMLElement} pressed
 * @param {Task} task
 * @param {(problem: Problem, retry: () => void) => void} onProblem
 */
export async function submit(pressed, task, onProblem = showProblem) {
  if (busy) return;
  const left = visit.signal;
  const finish = () => {
    busy = false;
    pressed.removeAttribute("aria-busy");
  };
  busy = true;
  pressed.setAttribute("aria-busy", "true");
  left.addEventListener("abort", finish);
  try {
    const address = await task();
    if (address && !left.aborted) goTo(address);
  } catch (error) {
    if (left.aborted) return;
    if (!(error instanceof Problem)) throw error;
    onProblem(error, () => submit(pressed, task, onProblem));
  } finally {
    if (!left.aborted) finish();
  }
}

/**
 * For work that nobody asked for, and that will be done again: a failed request is no news.
 * @param {unknown} error
 */
export function ignoreProblem(error) {
  if (!(error instanceof Problem)) throw error;
}
