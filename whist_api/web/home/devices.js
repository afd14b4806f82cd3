// One player on several devices: making the link, and opening it.

/** @import {Profile} from "../api/player.js" */
import { playerAddress } from "../address.js";
import { anotherToken, formerPlayers, playAs, profile, profileOf } from "../api/player.js";
import { button, element } from "../dom.js";
import { _ } from "../i18n.js";
import { linkField, loopbackNote } from "../link.js";
import { backLink, replaceWith, sheet, showPage, taskButton } from "../screens.js";
import { sentences } from "../words.js";
import { playsAs, readyToPlay } from "./name.js";

/** @param {AbortSignal} left */
export async function showDevices(left) {
  const me = await profile();
  const others = (await formerPlayers()).filter(({ id }) => id !== me?.id);
  left.throwIfAborted();

  const make = taskButton(_("Make a link"), makeLink, "primary");
  async function makeLink() {
    await readyToPlay();
    const link = linkField(playerAddress(await anotherToken()), _("Link for your other device"));
    make.replaceWith(link);
    link.querySelector("input")?.focus();
  }

  const offer = _(
    "Open a link on your other phone or computer, and it has the same name, matches and record.",
  );
  const caution = _(
    "Keep it to yourself. Anyone who has the link can play as you, until you cut it off in Settings.",
  );
  const switches = others.map(switchButton);
  showPage(
    _("Another device"),
    { back: backLink() },
    sheet(
      element("p", {}, offer),
      element("p", { class: "warning" }, caution),
      element("div", { class: "stack" }, make),
      loopbackNote(),
    ),
    others.length > 0 &&
      sheet(
        element("h2", {}, _("Earlier players here")),
        element("div", { class: "stack" }, ...switches),
      ),
  );
}

/**
 * It asks first, since a link from someone else would have them watch every hand played here.
 * @param {string} token
 * @param {AbortSignal} left
 */
export async function showPlayerLink(token, left) {
  const [linked, me] = await Promise.all([profileOf(token), profile()]);
  left.throwIfAborted();
  if (linked.id === me?.id) return replaceWith("#start");

  const offer = sentences(
    linked.name
      ? _("This link is for {name}.", { name: linked.name })
      : _("This link is for a player with no name."),
    recordOf(linked),
    _("Use it only if you made it yourself."),
  );
  const displaced =
    me && sentences(playsAs(me), recordOf(me), _("You can change back under Another device."));
  showPage(
    _("Another device"),
    { back: backLink() },
    sheet(
      element("h2", {}, _("Play here too?")),
      element("p", {}, offer),
      displaced && element("p", { class: "warning" }, displaced),
      element(
        "div",
        { class: "stack" },
        button(_("Use this player"), () => switchTo(linked), "primary"),
        button(_("Not now"), () => replaceWith("#start")),
      ),
    ),
  );
}

/** @param {Profile} player */
function switchTo(player) {
  playAs(player);
  replaceWith("#start");
}

/** @param {Profile} player */
function switchButton(player) {
  const { name } = player;
  const label = name ? _("Play as {name}", { name }) : _("Play as a player with no name");
  const made = button(label, () => switchTo(player), "two-lines");
  if (player.record.played) made.append(" ", element("small", {}, recordOf(player)));
  return made;
}

/** @param {Profile} player */
function recordOf({ record: { played, won } }) {
  // Translators: A player's record of matches, which tells one player from another.
  return played > 0 && _("Played {played}, won {won}.", { played, won });
}
