// Another player's profile, from which they can be invited, blocked and reported.

/** @import {Person, PublicProfile} from "../api/people.js" */
/** @import {Schemas} from "../api/types.js" */
/** @import {Task} from "../screens.js" */
import { addressOf } from "../address.js";
import { readProfile, sendReport, setBlocked } from "../api/people.js";
import { askFirst, openDialog } from "../dialogs.js";
import { button, element, linkButton } from "../dom.js";
import { recordFigures } from "../home/history.js";
import { _, pgettext } from "../i18n.js";
import { ratingFigure } from "../ratings/figure.js";
import { submit } from "../screens.js";
import { inviteToNewTable } from "./invite.js";
import { handleTag, shownName } from "./names.js";

/**
 * @typedef {object} Meeting Where the player came across someone.
 * @property {string} [match] The match that a report would be about.
 * @property {boolean} [isLive] The player is still needed there, so is not led away.
 */

/** @type {Record<Schemas["ReportReason"], string>} */
const REASONS = {
  name: _("An offensive name"),
  cheating: _("Cheating"),
  stalling: _("Holding up play"),
  other: _("Something else"),
};

/**
 * Make an element open a player's profile.
 * @template {HTMLElement} Opener
 * @param {Opener} opener
 * @param {string} handle
 * @param {Meeting} [meeting]
 */
export function opensProfile(opener, handle, meeting = {}) {
  opener.ariaHasPopup = "dialog";
  opener.onclick = () =>
    submit(opener, async () => {
      const profile = await readProfile(handle);
      showProfile(profile, meeting, (task) => submit(opener, task));
    });
  return opener;
}

/**
 * A name in running text or a list, which opens the profile if it is a player's.
 * @param {string} name
 * @param {string | null | undefined} handle
 * @param {Meeting} [meeting]
 */
export function nameButton(name, handle, meeting) {
  const text = element("bdi", {}, name);
  if (!handle) return text;
  return opensProfile(element("button", { type: "button", class: "name" }, text), handle, meeting);
}

/**
 * @param {PublicProfile} person
 * @param {Meeting} meeting
 * @param {(task: Task) => void} run
 */
function showProfile(person, { match, isLive }, run) {
  const { handle, record, rating, blocked } = person;
  async function invite() {
    const { id, seat } = await inviteToNewTable(handle);
    return isLive ? sayInvited(person, addressOf(id, seat)) : addressOf(id, seat);
  }
  const choices = [
    blocked
      ? button(_("Unblock"), () => run(() => setBlocked(handle, false)))
      : button(_("Block"), () => askToBlock(person, run)),
    button(pgettext("button", "Report"), () => askToReport(person, match, run)),
  ];
  const close = button(_("Close"), () => {});
  close.autofocus = true;
  openDialog(
    shownName(person),
    [
      element("p", {}, handleTag(handle)),
      rating && ratingFigure(rating),
      record.played ? recordFigures(record) : element("p", {}, _("No finished matches yet.")),
      blocked && element("p", { class: "warning" }, _("You have blocked this player.")),
      element("div", { class: "pair" }, ...choices),
    ],
    blocked ? [close] : [close, button(_("Invite"), () => run(invite), "primary")],
  ).classList.add("profile");
}

/**
 * @param {Person} person
 * @param {string} address That of the new table.
 */
function sayInvited(person, address) {
  const text = _("A new table is waiting for you and {name}. It is under Your matches.", {
    name: shownName(person),
  });
  openDialog(
    _("Invitation sent"),
    [element("p", {}, text)],
    [linkButton(_("Go to the new table"), address), button(_("Close"), () => {}, "primary")],
  );
}

/** @type {(person: Person, run: (task: Task) => void) => void} */
function askToBlock(person, run) {
  async function block() {
    await setBlocked(person.handle, true);
    const text = _("You can undo this under People, on the start screen.");
    openDialog(_("Player blocked"), [element("p", {}, text)]);
  }
  askFirst(
    _("Block {name}?", { name: shownName(person) }),
    _(
      "Quick match will not seat you together, and you will not see their invitations or phrases. They are not told.",
    ),
    _("Block"),
    () => run(block),
  );
}

/** @type {(person: PublicProfile, match: string | undefined, run: (task: Task) => void) => void} */
function askToReport(person, match, run) {
  /** @param {Schemas["ReportReason"]} reason */
  async function report(reason) {
    await sendReport({ handle: person.handle, reason, match_id: match });
    const text = _("Those who run this server can now read it. The player is not told.");
    const close = button(_("Close"), () => {}, "primary");
    const block = button(_("Block"), () => askToBlock(person, run));
    openDialog(
      _("Report sent"),
      [element("p", {}, text)],
      person.blocked ? [close] : [block, close],
    );
  }
  const reasons = /** @type {Schemas["ReportReason"][]} */ (Object.keys(REASONS));
  const choices = reasons.map((reason) => button(REASONS[reason], () => run(() => report(reason))));
  const cancel = button(_("Cancel"), () => {});
  cancel.autofocus = true;
  openDialog(
    _("Report {name}?", { name: shownName(person) }),
    [
      element("p", {}, _("Choose a reason to send the report.")),
      element("div", { class: "menu" }, ...choices),
    ],
    [cancel],
  );
}
