// Who sits where, and what can be done about it. The host also gets each open seat's link.

/** @import {Table} from "./table.js" */
/** @import {Occupant, Seat, View} from "../api/types.js" */
import { addressOf } from "../address.js";
import { invite } from "../device.js";
import { askFirst } from "../dialogs.js";
import { button, element } from "../dom.js";
import { duration, when } from "../format.js";
import { _ } from "../i18n.js";
import { linkField } from "../link.js";
import { chooseGuest } from "../people/invite.js";
import { shownName } from "../people/names.js";
import { nameButton } from "../people/profile.js";
import { hasRightTo, isSolo, SEATS, teamOf } from "../seats.js";
import { nameOf, seatName, sentences } from "../words.js";
import { actionButton, meetingAt, note } from "./parts.js";

const LONG_TURN_SECONDS = 600;

/**
 * @param {View} view
 * @param {Table} table
 */
export function seatList(view, table) {
  const items = SEATS.filter((seat) => seat !== view.seat).map((seat) => {
    const { controller } = view.seats[seat];
    const where =
      teamOf(seat) === teamOf(view.seat)
        ? _("Partner, {seat}", { seat: seatName(seat) })
        : _("Opponent, {seat}", { seat: seatName(seat) });
    return element(
      "li",
      { class: controller, "aria-label": where },
      element(
        "p",
        {},
        ...occupantOf(view, seat),
        element("small", {}, where),
        absenceOf(view, seat),
      ),
      ...(view.is_host ? hostControls(view, seat, table) : guestControls(view, seat, table)),
    );
  });
  // Its buttons hold to this version, so a list that looks the same as the last is still new.
  return element("ul", { class: "seat-list", "data-version": String(view.version) }, ...items);
}

/** @type {(view: View, seat: Seat) => HTMLElement[]} */
function occupantOf(view, seat) {
  const { controller, handle, kept_for } = view.seats[seat];
  if (controller === "client") return [nameButton(nameOf(view, seat), handle, meetingAt(view))];
  if (controller === "computer") return [element("bdi", {}, _("Computer"))];
  if (!kept_for) return [element("bdi", {}, _("Open seat"))];
  const answer = kept_for.declined
    ? element("small", { class: "declined" }, _("Declined the invitation"))
    : element("small", {}, _("Invited, not here yet"));
  return [nameButton(shownName(kept_for), kept_for.handle, { isLive: true }), answer];
}

/**
 * What can be done about someone who does not play, and when.
 * @param {View} view
 */
export function seatAdvice(view) {
  if (isSolo(view)) return null;
  const { control, is_host, settings } = view;
  const limit = settings.turn_seconds
    ? _("Each turn has {time}.", { time: duration(settings.turn_seconds) })
    : control === "shared" && _("Hurry gives a slow player 30 seconds for a turn.");
  const away = _("Whoever misses two turns in a row is away, and a computer plays their cards.");
  const replacing = {
    shared: is_host
      ? _("You can then give their seat to someone else.")
      : _("The host can then give their seat to someone else."),
    standard: !is_host && _("Only the host can give a seat to someone else."),
  }[control];
  const advice = sentences(limit, limit && away, replacing);
  return advice ? note(advice) : null;
}

/** @type {(view: View, seat: Seat) => HTMLElement | null} */
function absenceOf({ seats, waiting_for, deadline, settings }, seat) {
  if (seats[seat].away) return element("small", {}, _("Away, so a computer plays these cards."));
  // A short turn would be over before anyone had read this.
  const isLong = (settings.turn_seconds ?? 0) >= LONG_TURN_SECONDS;
  const isAwaited = seats[seat].controller === "client" && waiting_for.includes(seat);
  if (!deadline || !isLong || !isAwaited) return null;
  return element("small", {}, _("This turn ends {date}.", { date: when(deadline) }));
}

/** @type {(view: View, seat: Seat, table: Table) => HTMLElement[]} */
function guestControls(view, seat, table) {
  if (view.control !== "shared" || view.seats[seat].controller !== "open") return [];
  const label = _("Use a computer");
  const warning = lossOf(view.seats[seat]);
  const proceed = () => table.reassign(seat, "computer", view.version);
  const press = () => askFirst(_("Use a computer?"), warning, label, proceed);
  return [actionButton(`${seat} computer`, label, press, "small")];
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

  const { controller, away, kept_for } = view.seats[seat];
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
  const pick = button(_("Pick a player"), () => pickGuest(view, seat, table), "small");
  if (secret && !kept_for) {
    const link = linkField(addressOf(view.id, seat, secret), label);
    return [element("div", { class: "choices" }, pick, toComputer), link];
  }
  const loss = lossOf(view.seats[seat]);
  const renew = handOver(
    _("New link"),
    "open",
    kept_for?.declined ? undefined : [_("New link?"), loss],
  );
  return [element("div", { class: "choices" }, pick, renew, toComputer)];
}

/** @param {Occupant} openSeat What is lost if it is given to someone else. */
function lossOf({ kept_for }) {
  return kept_for
    ? _("{name} will lose the seat.", { name: shownName(kept_for) })
    : _("Any link sent for this seat will stop working.");
}

/** @type {(view: View, seat: Seat, table: Table) => void} */
function pickGuest({ seats, version }, seat, { match }) {
  const seated = SEATS.map((other) => seats[other].handle);
  chooseGuest(seated, (handle) => match.keepSeat(seat, handle, version));
}
