// Who sits where. The host also gets each open seat's link, and can give a seat to someone else.

/** @import {Seat, View} from "../api/types.js" */
/** @typedef {(seat: Seat, controller: "computer" | "open") => unknown} Reassign */
import { addressOf } from "../address.js";
import { invite } from "../device.js";
import { askFirst } from "../dialogs.js";
import { button, element } from "../dom.js";
import { isHost, SEATS } from "../seats.js";
import { capital, relationOf } from "../words.js";

/**
 * @param {View} view
 * @param {Reassign} reassign
 */
export function seatList(view, reassign) {
  const items = SEATS.filter((seat) => seat !== view.seat).map((seat) => {
    const { name, controller } = view.seats[seat];
    const who = { client: name, computer: "Computer", open: "Open seat" }[controller];
    const where = `${relationOf(view, seat)}, ${capital(seat)}`;
    return element(
      "li",
      { "aria-label": where },
      element("p", {}, element("bdi", {}, who), element("small", {}, where)),
      ...(isHost(view) ? hostControls(view, seat, reassign) : []),
    );
  });
  return element("ul", { class: "seat-list" }, ...items);
}

/**
 * @param {View} view
 * @param {Seat} seat
 * @param {Reassign} reassign
 */
function hostControls(view, seat, reassign) {
  const { name, controller } = view.seats[seat];
  /** @type {(label: string, to: "computer" | "open") => HTMLElement} */
  const handOver = (label, to) => {
    const proceed = () => reassign(seat, to);
    const unseat = () => askFirst(label, `${name} will lose the seat.`, proceed);
    return button(label, controller === "client" ? unseat : proceed, "small");
  };
  if (controller === "computer") return [handOver("Invite a friend", "open")];
  const toComputer = handOver("Use a computer", "computer");
  if (controller === "client") return [handOver("Reopen", "open"), toComputer];
  const secret = invite(view.id, seat).get();
  return [toComputer, secret ? link(view, seat, secret) : handOver("New link", "open")];
}

/**
 * @param {View} view
 * @param {Seat} seat
 * @param {string} secret
 */
function link(view, seat, secret) {
  const value = addressOf(view.id, seat, secret);
  const field = element("input", { readonly: "", value, "aria-label": `Link for ${seat}` });
  field.onfocus = () => field.select();
  const copy = button(
    "Copy link",
    () => {
      field.select();
      // Unlike the clipboard API, this works on a plain-HTTP address of the home network too.
      if (document.execCommand("copy")) copy.textContent = "Copied ✓";
    },
    "small primary",
  );
  return element("div", { class: "link" }, field, copy);
}
