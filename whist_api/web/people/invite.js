// Inviting a player with no link: by their handle, or from those met lately.

/** @import {Task} from "../screens.js" */
import { createFriendsMatch, listPresets } from "../api/lobby.js";
import { listRecent } from "../api/people.js";
import { openDialog } from "../dialogs.js";
import { button, element, fill } from "../dom.js";
import { readyToPlay } from "../home/name.js";
import { fitted, settingsOf } from "../home/rules.js";
import { _ } from "../i18n.js";
import { ignoreProblem, submit } from "../screens.js";
import { personButton } from "./names.js";

/**
 * Open a table of friends, with the partner's seat kept for a player.
 * @param {string} handle
 */
export async function inviteToNewTable(handle) {
  const [me, presets] = await Promise.all([readyToPlay(), listPresets()]);
  return createFriendsMatch(fitted(settingsOf(me, presets).friends), handle);
}

/**
 * A field for a handle. If the server refuses it, the form says why and keeps what was typed.
 * @param {(handle: string) => ReturnType<Task>} invite
 */
export function handleForm(invite) {
  const input = element("input", {
    required: "",
    pattern: ".*\\S.*",
    maxlength: "24",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const go = element("button", { class: "button primary" }, _("Invite"));
  const problem = element("p", { class: "warning", role: "alert" });
  const label = element("label", { class: "field" }, _("Their handle"), input);
  const form = element("form", { class: "handle-form" }, label, go, problem);
  input.oninput = () => fill(problem);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(
      go,
      () => invite(input.value),
      ({ message }) => fill(problem, message),
    );
  };
  return form;
}

/**
 * Ask whom a seat is to be kept for.
 * @param {(string | null | undefined)[]} seated The handles that are at the table already.
 * @param {(handle: string) => Promise<void>} invite
 */
export function chooseGuest(seated, invite) {
  const form = handleForm((handle) => invite(handle).then(() => dialog.close()));
  const recent = element("ul", { class: "rows", "aria-label": _("Recent players") });
  const dialog = openDialog(_("Invite a player"), [form, recent], [button(_("Cancel"), () => {})]);
  // So that the form stays under the finger when the list comes.
  dialog.classList.add("at-the-top");
  listRecent().then((people) => {
    const rows = people
      .filter(({ handle }) => !seated.includes(handle))
      .map((person) => {
        const row = personButton(person);
        row.onclick = () => submit(row, () => invite(person.handle));
        return element("li", {}, row);
      });
    fill(recent, ...rows);
  }, ignoreProblem);
}
