// The start screen: continue a match, begin one, or look back.

/** @import {Place, Preset} from "../api/lobby.js" */
/** @import {Profile} from "../api/player.js" */
/** @import {Settings} from "../api/types.js" */
/** @import {Task} from "../screens.js" */
import { addressOf } from "../address.js";
import {
  createFriendsMatch,
  createRatedMatch,
  createSoloMatch,
  findQuickMatch,
  listPresets,
  unfinishedRatedMatch,
} from "../api/lobby.js";
import { profile } from "../api/player.js";
import { cardPicture } from "../cards.js";
import { playerToken } from "../device.js";
import { askFirst, openDialog } from "../dialogs.js";
import { button, byId, element, fill, linkButton } from "../dom.js";
import { dotted } from "../format.js";
import { _, pgettext } from "../i18n.js";
import { load, OtherRelease } from "../modules.js";
import { ignoreProblem, present, replaceWith, submit } from "../screens.js";
import { difficultyName } from "../words.js";
import { continueLink, historyList, matchToContinue, recordFigures } from "./history.js";
import { nameField, readyToPlay } from "./name.js";
import { returnToRow } from "./paged-list.js";
import { adoptDeviceSettings, areAlike, fitted, rulesOf, settingsOf } from "./rules.js";
import "../preferences.js"; // It colours the fan of cards.

const loadSettings = () => load("home/settings.js", () => import("./settings.js"));
const loadPeople = () => load("people/start.js", () => import("../people/start.js"));
const loadSeries = () => load("series/start.js", () => import("../series/start.js"));

const DAILY_DEAL = _("Four boards, the same for everyone");

/** It keeps its place in the history, and is filled later than the rest. */
const recent = element("div", { id: "recent" });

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
  fill(byId("invitations"));
  fill(byId("next-events"));
  fill(byId("daily-news"), DAILY_DEAL);
  await drawHome(left);
  left.throwIfAborted();
  present("home");
  returnToRow();
  // Meanwhile another tab or device may have played, or changed the settings.
  const catchUp = () => !document.hidden && drawHome(left).catch(ignoreProblem);
  document.addEventListener("visibilitychange", catchUp, { signal: left });
  window.addEventListener("online", catchUp, { signal: left });
  window.addEventListener("matchbegun", catchUp, { signal: left });
  // A failure is met again, and explained, when the dialog is asked for.
  Promise.allSettled([loadSettings()]);
  loadPeople().then(
    ({ watchPeople }) => watchPeople(recent, left),
    () => {},
  );
  if (!playerToken.get()) return;
  loadSeries().then(
    ({ watchSeries }) => watchSeries(left),
    () => {},
  );
}

/** @param {AbortSignal} left */
async function drawHome(left) {
  const [presets, found] = await Promise.all([listPresets(), profile()]);
  if (found?.suspended && !left.aborted) return replaceWith("#suspended");
  const me = await adoptDeviceSettings(found, presets);
  const [current, matches] = await Promise.all([me && matchToContinue(), me && historyList()]);
  if (left.aborted) return;

  drawChoices(me, presets);
  if (!byId("name-form").contains(document.activeElement)) fill(byId("name-form"), nameField(me));
  fill(byId("continue"), current && continueLink(current));
  byId("new-match").classList.toggle("primary", !current);
  fill(
    byId("history"),
    ...(matches ? [element("h2", {}, _("Your matches")), matches, recent] : []),
    ...(me?.record.played ? [element("h2", {}, _("Your record")), recordFigures(me.record)] : []),
  );
}

/**
 * Draw the buttons that begin a match, and the settings that they stand for.
 * @param {Profile | null} me
 * @param {Preset[]} presets
 */
function drawChoices(me, presets) {
  const shown = settingsOf(me, presets);
  /** @param {Profile | null} fresh */
  const redraw = (fresh) => drawChoices(fresh, presets);

  /**
   * A match is never dealt by settings that the player has not been shown.
   * @param {string} buttonId
   * @param {"solo" | "friends"} kind
   * @param {(settings: Settings) => Promise<Place | null>} create
   */
  function createsMatch(buttonId, kind, create) {
    leadsToTable(buttonId, async (fresh) => {
      const settings = settingsOf(fresh, presets)[kind];
      if (areAlike(settings, shown[kind])) return create(fitted(settings));
      redraw(fresh);
      // Translators: {rules} is a summary, such as "Game to 5 · Normal".
      const news = _("They were changed elsewhere, to: {rules}", { rules: summaryOf(settings) });
      const again = () => byId(buttonId).click();
      askFirst(_("Play by the new settings?"), news, pgettext("begin a match", "Play"), again);
      return null;
    });
  }

  fill(byId("rules"), summaryOf(shown.solo));
  fill(byId("friends-rules"), dotted(_("A link for each seat"), rulesOf(shown.friends)));
  createsMatch("new-match", "solo", createSoloMatch);
  createsMatch("rated-match", "solo", beginRatedMatch);
  createsMatch("invite-friends", "friends", createFriendsMatch);
  leadsToTable("quick-match", findQuickMatch);
  runsLate("daily-deal", async () => (await loadSeries()).enterTodaysDeal());
  runsLate("edit-settings", async () => {
    (await loadSettings()).editSettings(me, presets, redraw);
  });
}

/**
 * Give a button a task that must first load its modules.
 * @param {string} buttonId
 * @param {Task} task
 */
function runsLate(buttonId, task) {
  byId(buttonId).onclick = () =>
    submit(byId(buttonId), () =>
      task().catch((error) => {
        if (!(error instanceof OtherRelease)) throw error;
        location.reload();
      }),
    );
}

/** @param {Settings} settings */
async function beginRatedMatch(settings) {
  const unfinished = await unfinishedRatedMatch();
  if (!unfinished) return createRatedMatch(settings);
  const beginAnyway = () =>
    submit(byId("rated-match"), async () => {
      const { id, seat } = await createRatedMatch(settings);
      return addressOf(id, seat);
    });
  const warning = _(
    "A new one abandons it. If you have chosen a card in its hand, that hand is rated as though you had played the rest at random.",
  );
  openDialog(
    _("You have a rated match unfinished"),
    [element("p", {}, warning)],
    [
      button(_("Cancel"), () => {}),
      button(_("Begin a new one"), beginAnyway),
      linkButton(_("Continue"), addressOf(unfinished.id, unfinished.seat), "primary"),
    ],
  );
  return null;
}

/** @param {Settings} settings */
function summaryOf(settings) {
  return dotted(rulesOf(settings), difficultyName(settings.difficulty));
}

/**
 * @param {string} buttonId
 * @param {(me: Profile) => Promise<Place | null>} findPlace
 */
function leadsToTable(buttonId, findPlace) {
  byId(buttonId).onclick = () =>
    submit(byId(buttonId), async () => {
      const place = await findPlace(await readyToPlay());
      return place ? addressOf(place.id, place.seat) : undefined;
    });
}
