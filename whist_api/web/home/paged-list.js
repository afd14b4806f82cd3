// A list that the server gives a page at a time, and that keeps the player's place in it.

/** @import {Page} from "../api/lobby.js" */
import { rowsShown } from "../device.js";
import { element } from "../dom.js";
import { _ } from "../i18n.js";
import { taskButton } from "../screens.js";

/**
 * Read as many pages as this tab last showed, and draw them.
 * @template Item
 * @param {string} name Tells this list from others.
 * @param {(query: {cursor?: string}) => Promise<Page<Item>>} readPage
 * @param {(item: Item) => HTMLElement} draw
 * @returns {Promise<HTMLElement | null>} Null if the list is empty.
 */
export async function pagedList(name, readPage, draw) {
  const list = element("ul", { class: "rows" });
  const more = taskButton(_("Show more"), showMore, "small");
  const shown = rowsShown(name);
  /** @type {string | null} */
  let cursor = null;

  async function addPage() {
    const page = await readPage(cursor ? { cursor } : {});
    const added = page.items.map(draw);
    list.append(...added);
    cursor = page.next_cursor;
    more.hidden = !cursor;
    return added;
  }

  async function showMore() {
    const [first] = await addPage();
    first?.querySelector("a")?.focus();
    shown.set(String(list.children.length));
  }

  list.onclick = ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (link) history.replaceState({ opened: link.href }, "");
  };
  do await addPage();
  while (cursor && list.children.length < Number(shown.get()));
  return list.children.length > 0 ? element("div", { class: "stack" }, list, more) : null;
}

/** If the player has come back from a row's link, bring that link into view. */
export function returnToRow() {
  const opened = history.state?.opened;
  if (!opened) return;
  history.replaceState(null, "");
  const links = [...document.links].filter((link) => link.matches("main:not([hidden]) .rows a"));
  const link = links.find(({ href }) => href === opened);
  link?.scrollIntoView({ block: "center" });
  link?.focus();
}
