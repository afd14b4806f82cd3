// Series on the start screen: today's deal, and the next event of each of the player's own.

/** @import {Series} from "../api/series.js" */
import { seriesAddress, tournamentAddress } from "../address.js";
import { listSeries, SeriesApi } from "../api/series.js";
import { listTournaments, TournamentApi } from "../api/tournaments.js";
import { byId, element, fill } from "../dom.js";
import { appointment, dotted } from "../format.js";
import { readyToPlay } from "../home/name.js";
import { _ } from "../i18n.js";
import { Part } from "../live.js";
import { ignoreProblem } from "../screens.js";
import { DAILY, titleOf } from "../tournaments/describe.js";
import { calendarButton } from "./calendar.js";
import { streakOf } from "./describe.js";

/** Enter the player, and give the address of today's tournament. */
export async function enterTodaysDeal() {
  await readyToPlay();
  const id = (await new SeriesApi(DAILY).read()).current_tournament_id ?? "";
  await new TournamentApi(id).enter();
  return tournamentAddress(id);
}

/**
 * Keep both up to date, for as long as the start screen is shown.
 * @param {AbortSignal} left
 */
export function watchSeries(left) {
  const events = new Part(byId("next-events"));
  function catchUp() {
    if (document.hidden) return;
    drawNextEvents(events, left).catch(ignoreProblem);
    drawDailyNews(left).catch(ignoreProblem);
  }
  document.addEventListener("visibilitychange", catchUp, { signal: left });
  window.addEventListener("online", catchUp, { signal: left });
  catchUp();
}

/**
 * @param {Part} place
 * @param {AbortSignal} left
 */
async function drawNextEvents(place, left) {
  const { items } = await listSeries({ limit: "100" });
  const rows = await Promise.all(items.map((series) => nextEvent(series, left)));
  if (!left.aborted) place.draw(rows);
}

/**
 * @param {Series} series
 * @param {AbortSignal} left
 */
async function nextEvent(series, left) {
  const { id, current_tournament_id: current, upcoming } = series;
  if (!current) return null;
  // Its host may have deleted it.
  const event = await new TournamentApi(current, left).read().catch(ignoreProblem);
  const about = dotted(
    event?.status === "running" && _("On now"),
    upcoming.length > 0 && _("Next: {time}", { time: appointment(upcoming[0]) }),
  );
  const lines = [element("bdi", {}, titleOf(series)), " ", element("small", {}, about)];
  const link = element("a", { class: "button", href: seriesAddress(id) }, ...lines);
  return element("div", { class: "next-event" }, link, calendarButton(series));
}

/**
 * Reading the daily deal deals it, so that is done only for one who has played it lately.
 * @param {AbortSignal} left
 */
async function drawDailyNews(left) {
  const { items } = await listTournaments({});
  if (!items.some(({ series_id }) => series_id === DAILY)) return;
  const daily = await new SeriesApi(DAILY).read();
  const played = items.find(({ id }) => id === daily.current_tournament_id)?.your_entry?.played;
  const news = dotted(
    played ? _("{number} of {total} played", { number: played, total: daily.boards }) : null,
    streakOf(daily),
  );
  if (news && !left.aborted) fill(byId("daily-news"), news);
}
