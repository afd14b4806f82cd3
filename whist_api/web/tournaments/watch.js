// A drive's table as its host watches it: the cards that are played, and none that are held.

/** @import {Table} from "../api/lobby.js" */
/** @import {Schemas} from "../api/types.js" */
/** @import {Child} from "../dom.js" */
import { tournamentAddress } from "../address.js";
import { readTable, readTableAfter } from "../api/lobby.js";
import { TournamentApi } from "../api/tournaments.js";
import { cardPicture } from "../cards.js";
import { element } from "../dom.js";
import { listed } from "../format.js";
import { _, pgettext } from "../i18n.js";
import { connectionNotice, Part, repeat } from "../live.js";
import { backLink, facts, sheet, showPage } from "../screens.js";
import { SEATS } from "../seats.js";
import { trumpName } from "../words.js";
import { handName, personName } from "./describe.js";
import { sideLine } from "./tables.js";

/**
 * @param {{tournament: string, match: string}} address
 * @param {AbortSignal} left
 */
export async function showWatchedTable({ tournament: id, match }, left) {
  const api = new TournamentApi(id, left);
  let [tournament, hand, table] = await Promise.all([
    api.read(),
    api.hand(match),
    readTable(match),
  ]);
  left.throwIfAborted();
  const connection = connectionNotice();
  const [now, before] = [new Part(element("div", { class: "stack" })), new Part(sheet())];
  function draw() {
    const { previous_trick: previous } = table;
    now.draw(presentOf(table));
    before.draw(
      previous ? [element("h2", {}, _("Previous trick")), trickPicture(table, previous)] : [],
    );
  }
  draw();
  showPage(
    handName(tournament, hand),
    { back: backLink(_("Back"), tournamentAddress(id)), wide: true },
    sheet(element("div", { class: "stack" }, connection, now.node)),
    before.node,
  );
  /** @param {number} wait */
  async function follow(wait) {
    table = await readTableAfter(table, wait, left);
    draw();
    return !table.ended_at;
  }
  if (!table.ended_at) await repeat(follow, left, connection);
}

/** @type {(table: Table) => Child[]} */
function presentOf(table) {
  const { trick, tricks, trump, to_play, ended_at, outcome } = table;
  /** @type {(seats: Schemas["Seat"][], count: number) => HTMLElement} */
  const side = (seats, count) =>
    element("li", {}, sideLine(listed(seats.map((seat) => nameAt(table, seat))), count));
  const ending = outcome ? pgettext("a table", "Finished") : pgettext("a match", "Broken off");
  const status = to_play && _("{name} to play…", { name: nameAt(table, to_play) });
  return [
    element("p", { class: "next-step" }, ended_at ? ending : status),
    !ended_at && trickPicture(table, trick),
    facts([[_("Trump"), trump && trumpName(trump)]]),
    element(
      "ul",
      { class: "drive-tables" },
      side(["south", "north"], tricks.north_south),
      side(["west", "east"], tricks.east_west),
    ),
  ];
}

/**
 * @param {Table} table
 * @param {Schemas["Trick"] | null} trick
 */
function trickPicture(table, trick) {
  const places = SEATS.map((seat) => {
    const card = trick?.plays.find((play) => play.seat === seat)?.card;
    const name = element("bdi", {}, nameAt(table, seat));
    const isMarked = trick?.winning?.seat === seat;
    return element(
      "div",
      { class: `${seat} ${isMarked ? "winning" : ""}` },
      name,
      card && cardPicture(card),
    );
  });
  return element("div", { class: "watched" }, ...places);
}

/** @type {(table: Table, seat: Schemas["Seat"]) => string} */
function nameAt({ seats }, seat) {
  return seats[seat].controller === "client" ? personName(seats[seat]) : _("Computer");
}
