// A list that the server gives a page at a time.

/** @import {Page} from "../api/lobby.js" */
import { element } from "../dom.js";
import { _ } from "../i18n.js";
import { taskButton } from "../screens.js";

/**
 * @template Item
 * @param {Page<Item>} first
 * @param {(cursor: string) => Promise<Page<Item>>} readPage
 * @param {(item: Item) => HTMLElement} draw
 */
export function pagedList(first, readPage, draw) {
  const list = element("ul", { class: "rows" }, ...first.items.map(draw));
  let cursor = first.next_cursor;
  const more = taskButton(_("Show more"), showMore, "small");
  more.hidden = !cursor;

  async function showMore() {
    if (!cursor) return;
    const page = await readPage(cursor);
    const added = page.items.map(draw);
    list.append(...added);
    added[0]?.querySelector("a")?.focus();
    cursor = page.next_cursor;
    more.hidden = !cursor;
  }

  return element("div", { class: "stack" }, list, more);
}
