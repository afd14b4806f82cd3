// Questions, and failures with a way on. Enter presses the main button of any sheet.

/** @import {Child} from "./dom.js" */
/** @import {Problem} from "./api/http.js" */
import { button, element } from "./dom.js";
import { admits } from "./gate.js";
import { _ } from "./i18n.js";

/**
 * Open a dialog. Pressing any button in it closes it, except the one that submits a form.
 * @param {string} title
 * @param {Child[]} content
 * @param {HTMLElement[]} buttons
 */
export function openDialog(title, content, buttons = [button(_("Close"), () => {})]) {
  const middle = element("div", { class: "content" }, ...content);
  const dialog = element(
    "dialog",
    { class: "sheet brief", "aria-label": title },
    element("h2", {}, title),
    middle,
    element("div", { class: "buttons" }, ...buttons),
  );
  // In the capture phase, so that a button may open the next dialog.
  dialog.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("[type=button]") && dialog.close(),
    { capture: true },
  );
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  // Only now, or it would take the focus. The keyboard must be able to scroll it.
  if (middle.scrollHeight > middle.clientHeight) middle.tabIndex = 0;
  return dialog;
}

/**
 * Ask before something that cannot be taken back.
 * @param {string} question
 * @param {string} consequence
 * @param {string} label That of the button which proceeds.
 * @param {() => unknown} proceed
 */
export function askFirst(question, consequence, label, proceed) {
  const buttons = [button(_("Cancel"), () => {}), button(label, proceed, "primary")];
  openDialog(question, [element("p", {}, consequence)], buttons);
}

/**
 * @param {Problem} problem
 * @param {() => unknown} retry
 */
export function showProblem(problem, retry) {
  const buttons = [button(_("Close"), () => {})];
  if (problem.temporary) buttons.push(button(_("Try again"), retry, "primary"));
  buttons.at(-1)?.toggleAttribute("autofocus");
  return openDialog(_("That did not work"), [element("p", {}, problem.message)], buttons);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {KeyboardEvent} event */
function pressPrimary(event) {
  const { target } = event;
  if (event.key !== "Enter" || event.isComposing || !(target instanceof HTMLElement)) return;
  const hasOwnUse = target.closest("a, button, select, summary, textarea, form");
  const sheet = target.closest(".sheet, #panel");
  if (hasOwnUse || !sheet) return;
  event.preventDefault();
  if (!event.repeat && admits(sheet)) nearestPrimary(target, sheet)?.click();
}

/**
 * @param {Element} from
 * @param {Element} sheet
 * @returns {HTMLElement | undefined}
 */
function nearestPrimary(from, sheet) {
  const primaries = /** @type {NodeListOf<HTMLElement>} */ (from.querySelectorAll(".primary"));
  const shown = [...primaries].find((primary) => primary.checkVisibility());
  if (shown || from === sheet || !from.parentElement) return shown;
  return nearestPrimary(from.parentElement, sheet);
}

document.addEventListener("keydown", pressPrimary);
