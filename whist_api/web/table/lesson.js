// The end of a lesson: how it compares with the first time, and the ways back.

/** @import {Panel} from "./parts.js" */
/** @import {Table} from "./table.js" */
/** @import {Schemas, View} from "../api/types.js" */
import { addressOf, reviewAddress } from "../address.js";
import { element, linkButton } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { teamOf } from "../seats.js";
import { actionButton, moodOf, reviewLink } from "./parts.js";

/** @type {(view: View, lesson: Schemas["Lesson"], table: Table) => Panel} */
export function lessonEnding(view, lesson, table) {
  const { match_id, seat, hand_number, trick_number } = lesson;
  const tricks = view.outcome ? view.tricks[teamOf(seat)] : null;
  const before = ngettext(
    "The first time, your side took {count} trick.",
    "The first time, your side took {count} tricks.",
    lesson.tricks,
  );
  const ways = [
    view.outcome && reviewLink(table, 1, _("Review this try")),
    linkButton(_("Back to the match"), addressOf(match_id, seat)),
  ];
  const review = reviewAddress(match_id, seat, hand_number, null, trick_number);
  return {
    title: tricks === null ? _("Lesson abandoned") : comparison(tricks, lesson.tricks),
    mood: tricks === null ? undefined : moodOf(tricks, lesson.tricks),
    content: [element("p", {}, before), element("div", { class: "menu" }, ...ways)],
    buttons: [
      actionButton("restart", _("Try again"), () => table.restart()),
      linkButton(_("Back to the review"), review, "primary"),
    ],
  };
}

/**
 * @param {number} tricks
 * @param {number} before
 */
function comparison(tricks, before) {
  const gap = Math.abs(tricks - before);
  if (tricks > before) {
    return ngettext(
      "{count} trick, {gap} more than before",
      "{count} tricks, {gap} more than before",
      tricks,
      { gap },
    );
  }
  if (tricks < before) {
    return ngettext(
      "{count} trick, {gap} fewer than before",
      "{count} tricks, {gap} fewer than before",
      tricks,
      { gap },
    );
  }
  return ngettext(
    "{count} trick, the same as before",
    "{count} tricks, the same as before",
    tricks,
  );
}
