// The Ratings screen: the player's rating, their skill beside their luck, and the leaderboards.

/** @import {Profile} from "../api/player.js" */
/** @import {Schemas} from "../api/types.js" */
import { becomePlayer, save } from "../api/player.js";
import { readLeaderboard, readStats } from "../api/ratings.js";
import { element, figures, fill } from "../dom.js";
import { CheckField } from "../fields.js";
import { pagedList } from "../home/paged-list.js";
import { _, formatNumber, pgettext } from "../i18n.js";
import { personButton } from "../people/names.js";
import { opensProfile } from "../people/profile.js";
import { backLink, sheet, showPage, submit } from "../screens.js";
import { ratingChart } from "./chart.js";
import { ratingFigure } from "./figure.js";

/** @param {AbortSignal} left */
export async function showRatings(left) {
  // Only a player can read the leaderboard.
  const me = await becomePlayer();
  const places = element("div", { class: "stack leaderboard" });
  const botPlaces = element("div", { class: "stack leaderboard" });
  const drawBoards = () =>
    Promise.all([drawPlaces(places, me, false), drawPlaces(botPlaces, me, true)]);
  const [stats] = await Promise.all([readStats(), drawBoards()]);
  left.throwIfAborted();
  showPage(
    _("Ratings"),
    { back: backLink(), wide: true },
    sheet(
      element("h2", {}, _("Your rating")),
      me.rating
        ? ratingFigure(me.rating)
        : element("p", {}, _("Play a rated match or a quick match to get a rating.")),
      stats.history.length > 0 && ratingChart(stats.history),
      ...(stats.hands > 0 ? skillAndLuck(stats) : []),
    ),
    sheet(element("h2", {}, _("Leaderboard")), places, listedField(me, drawBoards)),
    sheet(
      element("h2", {}, _("Bots’ leaderboard")),
      element("p", {}, _("Bots are programs that people have written. They are rated as you are.")),
      botPlaces,
    ),
    sheet(element("h2", {}, _("What the number means")), ...explanation()),
  );
}

/** @param {Schemas["Stats"]} stats */
function skillAndLuck({ hands, tricks, par, par_expected, trumps_dealt, trumps_expected }) {
  /** @param {number} total */
  const perHand = (total) =>
    formatNumber(total / hands, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  const table = figures(
    [pgettext("column of figures", "Yours"), pgettext("column of figures", "Expected")],
    [
      [_("Skill: tricks taken"), perHand(tricks), perHand(par)],
      [_("Luck: worth of the cards"), perHand(par), perHand(par_expected)],
      [_("Luck: trumps dealt"), perHand(trumps_dealt), perHand(trumps_expected)],
    ],
  );
  table.classList.add("skill-and-luck");
  return [element("h2", {}, _("Skill and luck, in an average hand")), table];
}

function explanation() {
  return [
    _(
      "Computers replay each deal to find how many tricks your side’s cards were worth. You are rated by the tricks that you take beyond that, so good cards do not help.",
    ),
    _(
      "The Normal computer is 1500, and 400 points are one trick a hand. Your partner and your opponents are allowed for. The ± shows how uncertain the number is.",
    ),
    _(
      "A hand counts once you have chosen a card in it. If you leave, or a card is played for you, it is rated as though you had played the rest at random.",
    ),
  ].map((text) => element("p", {}, text));
}

/**
 * @param {HTMLElement} places
 * @param {Profile} me
 * @param {boolean} bots
 */
async function drawPlaces(places, me, bots) {
  const own = element("p", { class: "own-place" });
  /** @param {{cursor?: string}} query */
  async function readPage(query) {
    const page = await readLeaderboard(query, bots);
    fill(own, page.you && _("You are number {rank}.", { rank: page.you.rank }));
    return page;
  }
  const name = bots ? "bots" : "leaderboard";
  const list = await pagedList(name, readPage, (place) => placeRow(place, me));
  fill(places, own, list ?? element("p", {}, _("Nobody is on it yet.")));
}

/**
 * @param {Schemas["RankedPlayer"]} place
 * @param {Profile} me
 */
function placeRow(place, me) {
  const isOwn = place.handle === me.handle;
  const person = Object.assign(personButton(place), { disabled: isOwn });
  return element(
    "li",
    { class: isOwn ? "own" : "" },
    isOwn ? person : opensProfile(person, place.handle),
    element("span", { class: "rank" }, formatNumber(place.rank)),
    element("strong", {}, String(place.rating.value)),
  );
}

/**
 * @param {Profile} me
 * @param {() => Promise<unknown>} redraw
 */
function listedField(me, redraw) {
  let saved = me.listed;
  const about = _("It lists those who have 30 rated hands, and have played in the last 60 days.");
  const field = new CheckField(_("Show me on the leaderboard"), about, async (listed) => {
    async function saveIt() {
      saved = (await save(me, { listed })).listed;
      field.show(saved);
      await redraw();
    }
    await submit(field.node, saveIt);
    field.show(saved);
  });
  field.show(saved);
  return field.node;
}
