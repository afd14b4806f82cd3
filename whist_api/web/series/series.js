// A series' own screen: its current event, its season and its earlier events.

/** @import {Series} from "../api/series.js" */
/** @import {Tournament} from "../api/tournaments.js" */
/** @import {Child} from "../dom.js" */
import { downloadSpreadsheet } from "../actions.js";
import { tournamentAddress } from "../address.js";
import { sleep } from "../api/http.js";
import { becomePlayer } from "../api/player.js";
import { SeriesApi } from "../api/series.js";
import { TournamentApi } from "../api/tournaments.js";
import { element, fill, linkButton } from "../dom.js";
import { appointment } from "../format.js";
import { pagedList, returnToRow } from "../home/paged-list.js";
import { _ } from "../i18n.js";
import { connectionNotice, Part, repeat } from "../live.js";
import { backLink, retitlePage, sheet, showPage, taskButton } from "../screens.js";
import { activeEntry, DAILY, takesEntries, titleOf } from "../tournaments/describe.js";
import { tournamentItem } from "../tournaments/list.js";
import { sentences } from "../words.js";
import { joiningLink, seriesActions } from "./actions.js";
import { calendarButton } from "./calendar.js";
import { seriesFacts, streakOf } from "./describe.js";
import { seasonPart } from "./season.js";

/** A series changes only when an event starts or closes. */
const REFRESH_MS = 30_000;
/** Once an event has closed, its points and the next event are a moment away. */
const COUNTING_MS = 2000;
const EVENTS_IN_A_PAGE = "5";

/**
 * @param {string} id
 * @param {AbortSignal} left
 */
export async function showSeries(id, left) {
  const api = new SeriesApi(id);
  const connection = connectionNotice();
  const step = new Part(element("div", { class: "stack", "aria-live": "polite" }));
  const [link, about] = [new Part(element("div", { class: "stack" })), new Part(element("div"))];
  const others = new Part(element("div", { class: "minor-actions" }));
  const [table, events] = [new Part(sheet()), sheet()];
  let [title, listedEvents, readsBegun] = ["", "", 0];
  let isCounting = false;
  /** @type {string | null} */
  let month = null;

  /** @param {string | null} wanted An earlier month of the daily deal. */
  async function refresh(wanted = month) {
    const mine = ++readsBegun;
    const [series, season, latest] = await Promise.all([
      api.read(),
      api.season(wanted),
      api.events({ limit: EVENTS_IN_A_PAGE }),
    ]);
    // The list is left alone unless it has changed, since the reader may have opened more of it.
    const summary = JSON.stringify(latest.items.map((event) => tournamentItem(event).textContent));
    const list = summary !== listedEvents && (await eventList(api));
    if (mine !== readsBegun || left.aborted) return;
    month = wanted === series.season ? null : wanted;
    if (title && title !== titleOf(series)) retitlePage(titleOf(series));
    [title, listedEvents] = [titleOf(series), summary];
    const saveTable = async () => downloadSpreadsheet(await api.seasonFile(month), title);
    const current = latest.items.find((event) => event.id === series.current_tournament_id);
    isCounting = current?.status === "closed";
    step.draw(nextStep(series, current, left));
    link.draw(joiningLink(series));
    table.draw(seasonPart(series, season, month ?? series.season, refresh));
    if (list) fill(events, element("h2", {}, _("Events")), list);
    about.draw([seriesFacts(series)]);
    others.draw([
      taskButton(_("Standings as CSV"), saveTable, "small"),
      ...seriesActions(series, api, () => refresh()),
    ]);
  }

  if (id === DAILY) await becomePlayer();
  await refresh();
  left.throwIfAborted();
  showPage(
    title,
    { back: id === DAILY ? backLink() : backLink(_("Back"), "#tournaments"), wide: true },
    sheet(element("div", { class: "stack roomy" }, connection, step.node, link.node)),
    element("div", { class: "stack roomy" }, table.node, events),
    sheet(element("div", { class: "stack roomy" }, about.node, others.node)),
  );
  returnToRow();

  async function catchUp() {
    if (!connection.textContent) await sleep(isCounting ? COUNTING_MS : REFRESH_MS, left);
    if (!document.hidden && !left.aborted) await refresh();
    return true;
  }
  await repeat(catchUp, left, connection);
}

/** @param {SeriesApi} api */
function eventList(api) {
  const readPage = (query = {}) => api.events({ ...query, limit: EVENTS_IN_A_PAGE });
  return pagedList(`events.${api.id}`, readPage, tournamentItem);
}

/**
 * @param {Series} series
 * @param {Tournament | undefined} event The current one, unless its host has deleted it.
 * @param {AbortSignal} left
 * @returns {Child[]}
 */
function nextStep(series, event, left) {
  const [streak, open] = [streakOf(series), event?.status !== "closed" && event];
  return [
    element(
      "p",
      { class: "next-step" },
      sentences(timingOf(series, event), open && activeEntry(open) && _("You are in.")),
    ),
    streak && element("p", {}, streak),
    open && eventButton(series, open, left),
    calendarButton(series),
  ];
}

/**
 * @param {Series} series
 * @param {Tournament | undefined} event
 */
function timingOf({ id, upcoming: [next] }, event) {
  if (id === DAILY) return _("Today’s deal is open until {time}.", { time: appointment(next) });
  if (event?.status === "running") return _("An event is on now.");
  // Translators: {time} is a day and a time, such as "Fri 1 Oct, 19:30".
  return next
    ? _("The next event starts on {time}.", { time: appointment(next) })
    : _("The series has ended.");
}

/**
 * @param {Series} series
 * @param {Tournament} event
 * @param {AbortSignal} left
 */
function eventButton({ is_member }, event, left) {
  const address = tournamentAddress(event.id);
  if (!is_member || event.your_entry || !takesEntries(event)) {
    return linkButton(_("Go to the event"), address, "primary");
  }
  const enter = () => new TournamentApi(event.id, left).enter().then(() => address);
  // It leads to this event alone, so it must be drawn anew for the next.
  const made = taskButton(_("Enter this event"), enter, "primary");
  made.dataset.event = event.id;
  return made;
}
