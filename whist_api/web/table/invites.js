// Who sits where. The host also gets each open seat's link, and can give a seat to someone else.

/** @import {Table} from "./table.js" */
/** @import {Seat, View} from "../api/types.js" */
import { addressOf } from "../address.js";
import { invite } from "../device.js";
import { askFirst } from "../dialogs.js";
import { element } from "../dom.js";
import { linkField } from "../link.js";
import { hasRightTo, isHost, SEATS } from "../seats.js";
import { capital, nameOf, relationOf } from "../words.js";
import { actionButton } from "./parts.js";

/**
 * @param {View} view
 * @param {Table} table
 */
export function seatList(view, table) {
  const items = SEATS.filter((seat) => seat !== view.seat).map((seat) => {
    const { controller } = view.seats[seat];
    const who = { client: nameOf(view, seat), computer: "Computer", open: "Open seat" }[controller];
    const where = `${relationOf(view, seat)}, ${capital(seat)}`;
    return element(
      "li",
      { class: controller, "aria-label": where },
      element("p", {}, element("bdi", {}, who), element("small", {}, where)),
      ...(isHost(view) ? hostControls(view, seat, table) : []),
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
  /** @type {(label: string, to: "computer" | "open", consequence?: string) => HTMLElement} */
  const handOver = (label, to, consequence) => {
    const proceed = () => table.reassign(seat, to, view.version);
    const press = consequence ? () => askFirst(`${label}?`, consequence, label, proceed) : proceed;
    return actionButton(`${seat} ${to}`, label, press, "small");
  };

  const { controller, away } = view.seats[seat];
  if (controller === "computer") return [handOver("Invite a friend", "open")];
  if (controller === "client") {
    // A host who may not end the match may not take a seat from someone who is there.
    if (!hasRightTo(view, "abandon") && !away) return [];
    const loss = `${nameOf(view, seat)} will lose the seat.`;
    const choices = [
      handOver("Reopen", "open", loss),
      handOver("Use a computer", "computer", loss),
    ];
    return [element("div", { class: "choices" }, ...choices)];
  }
  const secret = invite(view.id, seat).get();
  const toComputer = handOver("Use a computer", "computer");
  if (secret) return [toComputer, linkField(addressOf(view.id, seat, secret), `Link for ${seat}`)];
  const renew = handOver("New link", "open", "Any link sent for this seat will stop working.");
  return [element("div", { class: "choices" }, renew, toComputer)];
}
