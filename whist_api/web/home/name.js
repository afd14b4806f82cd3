// The field for the player's name, on every screen that leads to a table.

/** @import {Profile} from "../api/player.js" */
import { becomePlayer, save, wasNewcomer } from "../api/player.js";
import { nameDraft, playerToken, storageWorks } from "../device.js";
import { element, fill, linkButton } from "../dom.js";
import { _ } from "../i18n.js";
import { ignoreProblem, submit } from "../screens.js";

const NEWCOMER = "newcomer";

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
  const draft = draftFor(me);
  input.value = draft ?? me?.name ?? "";
  input.oninput = () => {
    keepDraft(me, input.value);
    fill(outcome);
  };
  async function saveName() {
    try {
      const saved = await readyToPlay();
      if (saved.name_locked) showLocked(saved);
      else fill(outcome, _("Saved ✓"));
    } catch (error) {
      ignoreProblem(error);
      fill(outcome, _("Not saved yet"));
    }
  }
  /** @param {Profile} player */
  function showLocked({ name }) {
    Object.assign(input, { value: name ?? "", readOnly: true, placeholder: "" });
    // Translators: It stands beside a name that the player may not change.
    fill(outcome, _("Set by a moderator"));
  }
  input.onchange = saveName;
  if (me?.name_locked) showLocked(me);
  else if (draft !== null) saveName();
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
  const me = await becomePlayer();
  const typed = draftFor(me);
  if (typed === null) return me;
  keepDraft(me, typed); // a newcomer has an id only now
  const named = me.name_locked ? me : await save(me, { name: typed.trim() || null });
  if (draftFor(me) === typed) nameDraft.set("");
  return named;
}

/** @param {Profile} player */
export function playsAs({ name }) {
  return name
    ? _("This browser now plays as {name}.", { name })
    : _("This browser now plays as a player with no name.");
}

/**
 * What was typed for this player and is not yet saved. Nothing else is ever sent, so an old tab
 * cannot write its name over a newer one.
 * @param {Profile | null} me
 */
function draftFor(me) {
  const draft = nameDraft.get() ?? "";
  const owners = me ? [me.id, ...(wasNewcomer(me) ? [NEWCOMER] : [])] : [NEWCOMER];
  const owner = owners.find((id) => draft.startsWith(`${id} `));
  return owner ? draft.slice(owner.length + 1) : null;
}

/**
 * @param {Profile | null} me
 * @param {string} name
 */
function keepDraft(me, name) {
  nameDraft.set(`${me?.id ?? NEWCOMER} ${name}`);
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
