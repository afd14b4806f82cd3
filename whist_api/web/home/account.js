// The player's own things: their handle, their devices and their data, even while suspended.

/** @import {Device} from "../api/account.js" */
/** @import {Profile} from "../api/player.js" */
import { download, grave } from "../actions.js";
import { cutOff, deletePlayer, exportOf, listDevices } from "../api/account.js";
import { Problem } from "../api/http.js";
import { forgetPlayer, profile } from "../api/player.js";
import { openDialog } from "../dialogs.js";
import { element, fill, linkButton } from "../dom.js";
import { when } from "../format.js";
import { _ } from "../i18n.js";
import { replaceWith, sheet, showPage, taskButton } from "../screens.js";

/** The panel in Settings. It reads the player afresh, since a newcomer may just have become one. */
export function accountPanel() {
  const panel = element("div", { class: "account" }, element("p", {}, _("Loading…")));

  async function draw() {
    try {
      const me = await profile();
      if (!me) return fill(panel, element("p", {}, _("Nothing is stored about you yet.")));
      if (me.suspended) return replaceWith("#suspended");
      fill(
        panel,
        ...handlePart(me),
        ...devicesPart(me, await listDevices(me), draw),
        ...dataPart(me),
      );
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const why = element("p", { class: "warning", role: "alert" }, error.message);
      fill(panel, why, taskButton(_("Try again"), draw));
    }
  }

  draw();
  return panel;
}

/** @param {AbortSignal} left */
export async function showSuspension(left) {
  const me = await profile();
  left.throwIfAborted();
  if (!me?.suspended) return replaceWith("#start");
  const news = _(
    "Whoever runs this server has suspended you, so you cannot play. If you ask them about it, give them your handle.",
  );
  const content = [
    element("h2", {}, _("You are suspended")),
    element("p", {}, news),
    ...handlePart(me),
    ...dataPart(me),
  ];
  showPage(
    _("Whist"),
    { back: linkButton(_("Another device"), "#devices", "small back") },
    sheet(element("div", { class: "account" }, ...content)),
  );
}

/** @param {Profile} me */
function handlePart({ handle }) {
  return [
    // Translators: A handle is a player's public code of ten letters and digits.
    element("h3", {}, _("Your handle")),
    element("p", { class: "own-handle", translate: "no" }, handle),
    note(_("Others find you by it. It never changes, and is safe to share.")),
  ];
}

/**
 * @param {Profile} me
 * @param {Device[]} devices
 * @param {() => Promise<void>} redraw
 */
function devicesPart(me, devices, redraw) {
  const rows = devices.map((device) => {
    const { current, created_at } = device;
    const added = created_at && _("Added {time}", { time: when(created_at) });
    const cut = grave(
      // Translators: A button that signs another device out.
      _("Cut off"),
      _("Cut off this device?"),
      _("It can no longer play as you. Your matches and your other devices are not affected."),
      async () => {
        await cutOff(me, device);
        await redraw();
      },
    );
    const label = current ? _("This device") : _("Another device");
    const text = element("p", {}, label, " ", added && element("small", { class: "note" }, added));
    return element("li", {}, text, !current && cut);
  });
  return [
    element("h3", {}, _("Your devices")),
    element("ul", {}, ...rows),
    linkButton(_("Add a device"), "#devices", "small"),
  ];
}

/** @param {Profile} me */
function dataPart(me) {
  async function saveExport() {
    download(await exportOf(me), `whist-${me.handle}.json`);
  }

  async function erase() {
    await deletePlayer(me);
    forgetPlayer();
    replaceWith("#start");
    openDialog(_("Your data is deleted"), [element("p", {}, _("You can play as a new player."))]);
  }

  const loss = _(
    "Your name, record and history are erased on every device, and you lose your seats. This cannot be undone.",
  );
  return [
    element("h3", {}, _("Your data")),
    taskButton(_("Download my data"), saveExport, "small"),
    grave(_("Delete my data"), _("Delete your data?"), loss, erase),
  ];
}

/** @param {string} text */
function note(text) {
  return element("p", { class: "note" }, text);
}
