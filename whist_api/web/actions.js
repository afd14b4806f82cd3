// What several late screens do: ask before a grave step, edit in a dialog, and save a file.

/** @import {Child} from "./dom.js" */
/** @import {Task} from "./screens.js" */
import { askFirst, openDialog } from "./dialogs.js";
import { button, element } from "./dom.js";
import { _ } from "./i18n.js";
import { submit } from "./screens.js";

/**
 * A button that asks first.
 * @param {string} label
 * @param {string} question
 * @param {string | (() => string)} consequence A function, if it may change before the press.
 * @param {Task} task
 */
export function grave(label, question, consequence, task, className = "small") {
  const ask = () =>
    askFirst(question, typeof consequence === "string" ? consequence : consequence(), label, () =>
      submit(made, task),
    );
  const made = button(label, ask, className);
  return made;
}

/**
 * Open a form, which stays open until what was typed is saved.
 * @param {string} title
 * @param {Child[]} fields
 * @param {() => Promise<void>} save
 */
export function editInDialog(title, fields, save) {
  const form = element("form", { id: "editing", class: "fields" }, ...fields);
  const go = element("button", { class: "button primary", form: form.id }, _("Save"));
  const dialog = openDialog(title, [form], [button(_("Cancel"), () => {}), go]);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(go, () => save().then(() => dialog.close()));
  };
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}

/**
 * Save CSV with a byte-order mark, without which Excel does not read it as UTF-8.
 * @param {Blob} file
 * @param {string} title
 */
export function downloadSpreadsheet(file, title) {
  download(new Blob(["\uFEFF", file], { type: file.type }), `${title}.csv`);
}
