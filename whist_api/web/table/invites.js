// Who sits where. The host also gets each open seat's link, and can give a seat to someone else.

/** @import {Table} from "./table.js" */
/** @import {Seat, View} from "../api/types.js" */
import { addressOf } from "../address.js";
import { invite } from "../device.js";
import { askFirst } from "../dialogs.js";
import { element } from "../dom.js";
import { _ } from "../i18n.js";
import { linkField } from "../link.js";
import { hasRightTo, SEATS, teamOf } from "../seats.js";
import { nameOf, seatName } from "../words.js";
import { actionButton } from "./parts.js";

/**
 * @param {View} view
 * @param {Table} table
 */
export function seatList(view, table) {
  const items = SEATS.filter((seat) => seat !== view.seat).map((seat) => {
    const { controller } = view.seats[seat];
    const who = { client: nameOf(view, seat), computer: _("Computer"), open: _("Open seat") }[
      controller
    ];
    const where =
      teamOf(seat) === teamOf(view.seat)
        ? _("Partner, {seat}", { seat: seatName(seat) })
        : _("Opponent, {seat}", { seat: seatName(seat) });
    return element(
      "li",
      { class: controller, "aria-label": where },
      element("p", {}, element("bdi", {}, who), element("small", {}, where)),
      ...(view.is_host ? hostControls(view, seat, table) : []),
    );
  });
  // Its buttons hold to this version, so a list that looks the same as the last is still new.
  return element("ul", { class: "seat-list", "data-version": String(view.version) }, ...items);
}

/**
 * @param {View} view
 * @param {Seat} seat
 * @param {Table} table
 */
function hostControls(view, seat, table) {
  /**
   * @param {string} label
   * @param {"computer" | "open"} to
   * @param {[question: string, consequence: string]} [warning]
   */
  const handOver = (label, to, warning) => {
    const proceed = () => table.reassign(seat, to, view.version);
    const press = warning ? () => askFirst(...warning, label, proceed) : proceed;
    return actionButton(`${seat} ${to}`, label, press, "small");
  };

  const { controller, away } = view.seats[seat];
  if (controller === "computer") return [handOver(_("Invite a friend"), "open")];
  if (controller === "client") {
    // A host who may not end the match may not take a seat from someone who is there.
    if (!hasRightTo(view, "abandon") && !away) return [];
    const loss = _("{name} will lose the seat.", { name: nameOf(view, seat) });
    const choices = [
      handOver(_("Reopen"), "open", [_("Reopen?"), loss]),
      handOver(_("Use a computer"), "computer", [_("Use a computer?"), loss]),
    ];
    return [element("div", { class: "choices" }, ...choices)];
  }
  const secret = invite(view.id, seat).get();
  const toComputer = handOver(_("Use a computer"), "computer");
  const label = _("Link for {seat}", { seat: seatName(seat) });
  if (secret) return [toComputer, linkField(addressOf(view.id, seat, secret), label)];
  const renew = handOver(_("New link"), "open", [
    _("New link?"),
    _("Any link sent for this seat will stop working."),
  ]);
  return [element("div", { class: "choices" }, renew, toComputer)];
}
