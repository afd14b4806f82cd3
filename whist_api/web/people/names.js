// How another player is named: by their name, with the handle that tells them from any other.

/** @import {Person} from "../api/people.js" */
import { element } from "../dom.js";
import { _ } from "../i18n.js";

/** @param {Pick<Person, "name">} person */
export function shownName({ name }) {
  return name ?? _("No name");
}

/** @param {string} handle */
export function handleTag(handle) {
  return element("span", { class: "handle", translate: "no" }, handle);
}

/**
 * A button that fills a row of a list.
 * @param {Person} person
 */
export function personButton(person) {
  return element(
    "button",
    { type: "button", class: "person" },
    element("strong", {}, element("bdi", {}, shownName(person))),
    element("small", {}, handleTag(person.handle)),
  );
}
