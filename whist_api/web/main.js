// Shows the screen that the address names. Start reading here.

/** @import {Address} from "./address.js" */
import { addressOf, readAddress } from "./address.js";
import { Problem } from "./api/http.js";
import { stopWaiting, stopWaitingAsPageCloses } from "./api/lobby.js";
import { forgetKeys } from "./api/once.js";
import { onPlayerChange } from "./api/player.js";
import { playerToken, quickSeat } from "./device.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { button, element } from "./dom.js";
import { showHome } from "./home/home.js";
import { announcePlayer, markKnown, watchForMatches } from "./home/news.js";
import { _ } from "./i18n.js";
import { load, OtherRelease } from "./modules.js";
import { beginVisit, replaceWith } from "./screens.js";

/** Every screen but the first is loaded when it is needed. */
const LATE = {
  table: () => load("table/table.js", () => import("./table/table.js")),
  rounds: () => load("tournaments/rounds.js", () => import("./tournaments/rounds.js")),
  review: () => load("review/review.js", () => import("./review/review.js")),
  people: () => load("people/people.js", () => import("./people/people.js")),
  ratings: () => load("ratings/ratings.js", () => import("./ratings/ratings.js")),
  invitation: () => load("home/invitation.js", () => import("./home/invitation.js")),
  devices: () => load("home/devices.js", () => import("./home/devices.js")),
  account: () => load("home/account.js", () => import("./home/account.js")),
  list: () => load("tournaments/list.js", () => import("./tournaments/list.js")),
  host: () => load("tournaments/host.js", () => import("./tournaments/host.js")),
  entry: () => load("tournaments/entry.js", () => import("./tournaments/entry.js")),
  tournament: () => load("tournaments/tournament.js", () => import("./tournaments/tournament.js")),
  board: () => load("tournaments/board.js", () => import("./tournaments/board.js")),
  watch: () => load("tournaments/watch.js", () => import("./tournaments/watch.js")),
  entrants: () => load("tournaments/entrants.js", () => import("./tournaments/entrants.js")),
  series: () => load("series/series.js", () => import("./series/series.js")),
  joining: () => load("series/joining.js", () => import("./series/joining.js")),
  members: () => load("series/members.js", () => import("./series/members.js")),
};

/**
 * What to say when the server refuses a screen. For any other, its own words will do.
 * @type {Partial<Record<Address["screen"], string>>}
 */
const REFUSALS = {
  table: _(
    "You have no seat at this table. Either it was given up before the deal, or the link was cut short. If it was sent to you, ask for it again.",
  ),
  invitation: _("This invite has been used, replaced or cut short. Ask your friend for a new one."),
  review: _("Only those who sat at this table can review its hands."),
  tournament: _(
    "You are not in this tournament, or the link was cut short. If it was sent to you, ask for it again.",
  ),
  entry: _("This link was cut short, or has been replaced. Ask for it again."),
  series: _("You are not a member of this series. To join it, open the link that its host shares."),
  joining: _("This link was cut short, or has been replaced. Ask for it again."),
  player: _("It may have been cut short. Make a new one on your other device."),
};

/** @type {Record<string, string>} */
const GONE = {
  match: _("This match no longer exists, or the link was cut short."),
  tournament: _("This tournament no longer exists, or the link was cut short."),
  series: _("This series no longer exists, or the link was cut short."),
};

/**
 * What became of a seat that the player had.
 * @type {Record<string, string>}
 */
const DEPARTURES = {
  left: _("You left this table."),
  forfeited: _("You left this table while others were playing, which counted as a loss."),
  replaced: _("The host gave your seat to someone else."),
};

async function navigate() {
  const left = beginVisit();
  const address = readAddress();
  closeDialogs();
  forgetKeys();
  try {
    const [show, instead] = await Promise.all([
      screenFor(address),
      stopWaiting(address.screen === "table" ? address.match : undefined),
    ]);
    left.throwIfAborted();
    if (instead) return replaceWith(addressOf(instead.id, instead.seat));
    if (address.screen === "table") markKnown(address.match);
    listenForRounds(address, left);
    await show(left);
    if (address.screen !== "table") watchForMatches(left);
    fetchTheTableAhead();
  } catch (error) {
    if (left.aborted) return;
    if (error instanceof OtherRelease) offerAReload(error, left);
    else if (!(error instanceof Problem)) throw error;
    else if (error.code === "suspended") replaceWith("#suspended");
    else if (error.temporary) offerAnotherTry(error, left);
    else if (error.params.departure in DEPARTURES) {
      showDeadEnd(DEPARTURES[error.params.departure], left, _("Your seat has gone"));
    } else showDeadEnd(explain(error, address), left);
  }
}

/**
 * Load a screen, and give the function that shows it.
 * @param {Address} address
 * @returns {Promise<(left: AbortSignal) => unknown>} `left` aborts once the player has gone elsewhere.
 */
async function screenFor(address) {
  switch (address.screen) {
    case "start":
      return showHome;
    case "table": {
      const [{ showTable }, { callToNextRound }] = await Promise.all([LATE.table(), LATE.rounds()]);
      return (left) =>
        showTable({ ...address, onOver: () => callToNextRound(address, left) }, left);
    }
    case "review":
      return (await LATE.review()).showReview.bind(null, address);
    case "people":
      return (await LATE.people()).showPeople;
    case "ratings":
      return (await LATE.ratings()).showRatings;
    case "invitation":
      return (await LATE.invitation()).showInvitation.bind(null, address);
    case "devices":
      return (await LATE.devices()).showDevices;
    case "player":
      return (await LATE.devices()).showPlayerLink.bind(null, address.token);
    case "suspended":
      return (await LATE.account()).showSuspension;
    case "tournaments":
      return (await LATE.list()).showTournaments;
    case "host":
      return (await LATE.host()).showHostForm;
    case "entry":
      return (await LATE.entry()).showEntry.bind(null, address);
    case "tournament":
      return (await LATE.tournament()).showTournament.bind(null, address);
    case "board":
      return (await LATE.board()).showBoard.bind(null, address);
    case "watch":
      return (await LATE.watch()).showWatchedTable.bind(null, address);
    case "entrants":
      return (await LATE.entrants()).showEntrants.bind(null, address.tournament);
    case "series":
      return (await LATE.series()).showSeries.bind(null, address.series);
    case "joining":
      return (await LATE.joining()).showJoining.bind(null, address);
    case "members":
      return (await LATE.members()).showMembers.bind(null, address.series);
    case "incomplete":
      return (left) =>
        showDeadEnd(
          _("Part of it is missing: it was cut short. If it was sent to you, ask for it again."),
          left,
        );
  }
}

/**
 * A round can begin whatever the player is looking at.
 * @param {Address} address
 * @param {AbortSignal} left
 */
function listenForRounds(address, left) {
  if (!playerToken.get()) return;
  const callsItself = address.screen === "table" || address.screen === "tournament";
  LATE.rounds().then(
    ({ watchTournaments }) => watchTournaments(callsItself ? address.tournament : null, left),
    () => {},
  );
}

/** A match then opens at once, whatever has become of the network or the server's release. */
function fetchTheTableAhead() {
  // A failure is no news yet. It is met again, and explained, when the table is needed.
  Promise.allSettled([LATE.table(), LATE.rounds()]);
}

/**
 * @param {Problem} problem
 * @param {Address} address
 */
function explain({ status, message, params }, address) {
  if (status === 404) return GONE[params.variant] ?? message;
  const screen = "spectator" in address && address.spectator ? "entry" : address.screen;
  return ([401, 403].includes(status) && REFUSALS[screen]) || message;
}

/** @type {(reason: string, left: AbortSignal, title?: string) => void} */
function showDeadEnd(reason, left, title = _("This link does not work")) {
  const goBack = () => replaceWith("#start");
  stopAt(title, reason, _("Back to the start"), goBack, left);
}

/** @type {(problem: Problem, left: AbortSignal) => void} */
function offerAnotherTry({ message }, left) {
  stopAt(_("That did not work"), message, _("Try again"), navigate, left);
}

/** @type {(error: OtherRelease, left: AbortSignal) => void} */
function offerAReload({ cause }, left) {
  console.error(cause);
  const text = _("This screen could not be loaded. The page may have been updated meanwhile.");
  stopAt(_("That did not work"), text, _("Reload the page"), () => location.reload(), left);
}

/**
 * There is no screen behind this dialog, so closing it in any way is the way on.
 * @type {(title: string, text: string, label: string, goOn: () => void, left: AbortSignal) => void}
 */
function stopAt(title, text, label, goOn, left) {
  closeDialogs();
  const dialog = openDialog(title, [element("p", {}, text)], [button(label, () => {}, "primary")]);
  dialog.addEventListener("close", goOn, { signal: left });
}

window.addEventListener("beforeunload", (event) => {
  if (playerToken.isUnsaved()) event.preventDefault();
});
onPlayerChange(announcePlayer);
window.addEventListener("pagehide", stopWaitingAsPageCloses);
window.addEventListener("pageshow", ({ persisted }) => persisted && quickSeat.get() && navigate());
window.addEventListener("hashchange", navigate);
navigate();
