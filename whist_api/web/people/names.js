// How another player is named: by their name, with the handle that tells them from any other.

/** @import {Person} from "../api/people.js" */
import { element } from "../dom.js";
import { _ } from "../i18n.js";
import { markedIfBot } from "../words.js";

/** @param {Pick<Person, "name" | "bot">} person */
export function shownName({ name, bot }) {
  return markedIfBot(name ?? _("No name"), bot);
}

/** @param {string} handle */
export function handleTag(handle) {
  return element("span", { class: "handle", translate: "no" }, handle);
}

/**
 * A button that fills a row of a list.
 * @param {Person} person
 */
export function personButton({ name, handle, bot }) {
  return element(
    "button",
    { type: "button", class: "person" },
    element("strong", {}, element("bdi", {}, name ?? _("No name"))),
    // A long name is cut short, and would take the mark with it.
    element("small", {}, handleTag(handle), bot && ` · ${_("Bot")}`),
  );
}
