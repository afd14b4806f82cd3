// A list of entrants or members, from which a host removes people and lets them back in.

/** @import {Page} from "../api/lobby.js" */
/** @import {Side} from "./results.js" */
import { grave } from "../actions.js";
import { element } from "../dom.js";
import { listed } from "../format.js";
import { pagedList } from "../home/paged-list.js";
import { _ } from "../i18n.js";
import { backLink, sheet, showPage, taskButton } from "../screens.js";
import { personName } from "./describe.js";
import { peopleOf, remarkOn } from "./results.js";

/**
 * @template Row
 * @typedef {object} Roster
 * @property {string} title
 * @property {string} back An address.
 * @property {(query: {cursor?: string}) => Promise<Page<Row>>} readPage
 * @property {(row: Row) => boolean} isOwn
 * @property {string} consequence That of removing someone.
 * @property {(row: Row) => Promise<unknown>} remove
 * @property {(row: Row) => Promise<unknown>} readmit
 */

/**
 * @template {Side} Row
 * @param {Roster<Row>} roster
 * @param {AbortSignal} left
 */
export async function showRoster(roster, left) {
  const list = await pagedList(roster.back, roster.readPage, (row) => rowOf(roster, row));
  left.throwIfAborted();
  showPage(
    roster.title,
    { back: backLink(_("Back"), roster.back) },
    sheet(list ?? element("p", {}, _("Nobody has entered yet."))),
  );
}

/**
 * @template {Side} Row
 * @param {Roster<Row>} roster
 * @param {Row} row
 * @returns {HTMLElement}
 */
function rowOf(roster, row) {
  const people = peopleOf(row);
  const names = listed(people.map((person) => personName(person)));
  /** @param {boolean} removed */
  async function setRemoved(removed) {
    await (removed ? roster.remove(row) : roster.readmit(row));
    const fresh = rowOf(roster, { ...row, removed, withdrawn: removed });
    item.replaceWith(fresh);
    fresh.querySelector("button")?.focus();
  }
  const action = row.removed
    ? taskButton(_("Let back in"), () => setRemoved(false), "small")
    : grave(_("Remove"), _("Remove {names}?", { names }), roster.consequence, () =>
        setRemoved(true),
      );
  const who = element("div", {}, element("strong", {}, `${names} `), remarkOn(row, people));
  const item = element("li", {}, who, !roster.isOwn(row) && action);
  return item;
}
