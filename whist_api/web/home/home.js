// The start screen: continue a match, begin one, or look back.

/** @import {Place} from "../api/lobby.js" */
/** @import {Profile} from "../api/player.js" */
/** @import {Settings} from "../api/types.js" */
import { addressOf } from "../address.js";
import {
  createFriendsMatch,
  createSoloMatch,
  findQuickMatch,
  listMatches,
  listPresets,
} from "../api/lobby.js";
import { profile } from "../api/player.js";
import { cardPicture } from "../cards.js";
import { byId, element, fill } from "../dom.js";
import { dotted } from "../format.js";
import { _ } from "../i18n.js";
import { ignoreProblem, present, submit } from "../screens.js";
import { difficultyName } from "../words.js";
import { continueLink, historyItem, recordFigures } from "./history.js";
import { nameField, readyToPlay } from "./name.js";
import { pagedList } from "./paged-list.js";
import { rulesOf } from "./rules.js";
import { fitted } from "./rules-form.js";
import { editSettings, settingsForFriends } from "./settings.js";

const LATEST_MATCHES = "5";

// Every card that index.html names: the fan, and the examples in How to play.
for (const holder of document.querySelectorAll("[data-cards]")) {
  const cards = holder.getAttribute("data-cards")?.split(" ") ?? [];
  fill(holder, ...cards.map((card) => cardPicture(card)));
}
for (const closer of document.querySelectorAll("dialog .close")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}
byId("show-how-to-play").onclick = () => byId("how-to-play", HTMLDialogElement).showModal();
// Enter moves on from the name, which saves it and puts a phone's keyboard away.
byId("name-form").onsubmit = (event) => {
  event.preventDefault();
  const first = byId("choices").querySelector(".primary");
  if (first instanceof HTMLElement) first.focus();
};

/** @param {AbortSignal} left */
export async function showHome(left) {
  await drawHome(left);
  left.throwIfAborted();
  present("home");
  // Meanwhile another tab may have played, or changed the settings.
  const catchUp = () => !document.hidden && drawHome(left).catch(ignoreProblem);
  document.addEventListener("visibilitychange", catchUp, { signal: left });
}

/** @param {AbortSignal} left */
async function drawHome(left) {
  const [presets, me] = await Promise.all([listPresets(), profile()]);
  const [unfinished, latest] = await Promise.all([
    me && listMatches({ status: "active", limit: LATEST_MATCHES }),
    me && listMatches({ limit: LATEST_MATCHES }),
  ]);
  if (left.aborted) return;

  /** @param {Settings} solo */
  function drawSettings(solo) {
    fill(byId("rules"), dotted(rulesOf(solo), difficultyName(solo.difficulty)));
    fill(
      byId("friends-rules"),
      dotted(_("A link for each seat"), rulesOf(settingsForFriends(presets))),
    );
    byId("edit-settings").onclick = () => editSettings(solo, presets, drawSettings);
  }
  drawSettings(me?.settings ?? presets[0].settings);

  leadsToTable("new-match", ({ settings }) => createSoloMatch(fitted(settings)));
  leadsToTable("invite-friends", () => createFriendsMatch(settingsForFriends(presets)));
  leadsToTable("quick-match", findQuickMatch);

  const current = unfinished?.items[0];
  if (!byId("name-form").contains(document.activeElement)) fill(byId("name-form"), nameField(me));
  fill(byId("continue"), current && continueLink(current));
  byId("new-match").classList.toggle("primary", !current);
  fill(
    byId("history"),
    ...(latest?.items.length
      ? [
          element("h2", {}, _("Your matches")),
          pagedList(latest, (cursor) => listMatches({ cursor }), historyItem),
        ]
      : []),
    ...(me?.record.played ? [element("h2", {}, _("Your record")), recordFigures(me.record)] : []),
  );
}

/**
 * @param {string} buttonId
 * @param {(me: Profile) => Promise<Place>} findPlace
 */
function leadsToTable(buttonId, findPlace) {
  byId(buttonId).onclick = () =>
    submit(byId(buttonId), async () => {
      const { id, seat } = await findPlace(await readyToPlay());
      return addressOf(id, seat);
    });
}
