// A rating as a figure, with what it rests on.

/** @import {Schemas} from "../api/types.js" */
import { element } from "../dom.js";
import { dotted } from "../format.js";
import { _, ngettext } from "../i18n.js";

/** @param {Schemas["Rating"]} rating */
export function ratingFigure({ value, deviation, hands, provisional }) {
  const basis = dotted(
    ngettext("{count} rated hand", "{count} rated hands", hands),
    // Translators: Said of a rating that rests on too few hands to be ranked.
    provisional && _("Provisional"),
  );
  return element(
    "p",
    { class: "rating" },
    element("strong", {}, String(value)),
    ` ± ${deviation} `,
    element("small", {}, basis),
  );
}
