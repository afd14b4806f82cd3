// The field for the player's name, on every screen that leads to a table.

/** @import {Profile} from "../api/player.js" */
import { Problem } from "../api/http.js";
import { becomePlayer, save } from "../api/player.js";
import { playerToken, storageWorks } from "../device.js";
import { element, fill, linkButton } from "../dom.js";
import { _ } from "../i18n.js";
import { submit } from "../screens.js";

/**
 * What was typed and is not yet saved. Nothing else is ever sent, so an old tab cannot write its
 * name over a newer one.
 * @type {string | null}
 */
let draft = null;

/**
 * The name is saved when the player leaves the field.
 * @param {Profile | null} me
 */
export function nameField(me) {
  const input = element("input", {
    maxlength: "64",
    autocomplete: "nickname",
    placeholder: _("Optional"),
  });
  const outcome = element("span", { role: "status" });
  input.value = draft ?? me?.name ?? "";
  input.oninput = () => {
    draft = input.value;
    fill(outcome);
  };
  input.onchange = async () => {
    try {
      await readyToPlay();
      fill(outcome, _("Saved ✓"));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fill(outcome, _("Not saved yet"));
    }
  };
  const label = element("label", { class: "field" }, _("Your name"), input);
  return element("div", { class: "name-field" }, label, outcome, warning(me));
}

/**
 * A name field with one button, which Enter presses too.
 * @param {Profile | null} me
 * @param {string} label
 * @param {() => Promise<void>} task It runs once the name is saved.
 */
export function nameForm(me, label, task) {
  const go = element("button", { class: "button primary" }, label);
  const notNow = linkButton(_("Not now"), "#start");
  const form = element("form", { class: "stack" }, nameField(me), go, notNow);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(go, () => readyToPlay().then(task));
  };
  return form;
}

/** The player as the server has it now, with any name that was typed. */
export async function readyToPlay() {
  const typed = draft;
  if (typed === null) return becomePlayer();
  const me = await save({ name: typed.trim() || null });
  if (draft === typed) draft = null;
  return me;
}

/** @param {Profile | null} me */
function warning(me) {
  const blocked = _(
    "This browser will not let the page save anything. Reloading or closing it loses your matches.",
  );
  const unknown = _(
    "This server does not know the player that this browser saved. You can play as a new one; " +
      "the old one is kept, in case the server finds it again.",
  );
  const text = storageWorks() ? !me && playerToken.get() && unknown : blocked;
  return text && element("p", { class: "warning" }, text);
}
