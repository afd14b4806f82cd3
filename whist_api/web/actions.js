// What several late screens do: ask before a grave step, and save a file.

import { askFirst } from "./dialogs.js";
import { button, element } from "./dom.js";
import { submit } from "./screens.js";

/**
 * A button that asks first.
 * @param {string} label
 * @param {string} question
 * @param {string} consequence
 * @param {() => Promise<string | void>} task
 */
export function grave(label, question, consequence, task) {
  const made = button(
    label,
    () => askFirst(question, consequence, label, () => submit(made, task)),
    "small",
  );
  return made;
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}
