// Questions, and failures with a way on.

/** @import {Child} from "./dom.js" */
import { Problem } from "./api/http.js";
import { button, element } from "./dom.js";

/**
 * Open a dialog. Pressing any button in it closes it.
 * @param {string} title
 * @param {Child[]} content
 * @param {HTMLElement[]} buttons
 */
export function openDialog(title, content, buttons = [button("Close", () => {})]) {
  const dialog = element(
    "dialog",
    { class: "sheet", "aria-label": title },
    element("h2", {}, title),
    ...content,
    element("div", { class: "buttons" }, ...buttons),
  );
  // In the capture phase, so that a button may open the next dialog.
  dialog.addEventListener(
    "click",
    ({ target }) => target instanceof HTMLButtonElement && dialog.close(),
    { capture: true },
  );
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask before something that cannot be taken back.
 * @param {string} label
 * @param {string} consequence
 * @param {() => unknown} proceed
 */
export function askFirst(label, consequence, proceed) {
  const buttons = [button("Cancel", () => {}), button(label, proceed, "primary")];
  openDialog(`${label}?`, [element("p", {}, consequence)], buttons);
}

/**
 * Run `task`. If a request of it fails, say why, and offer another try where that could help.
 * @param {() => Promise<unknown>} task
 */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    showProblem(error, () => attempt(task));
  }
}

/**
 * @param {Problem} problem
 * @param {() => unknown} retry
 */
export function showProblem(problem, retry) {
  const buttons = [button("Close", () => {})];
  if (problem.temporary) buttons.push(button("Try again", retry, "primary"));
  openDialog("That did not work", [element("p", {}, problem.message)], buttons);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
