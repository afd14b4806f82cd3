// A scored hand, explained.

/** @import {Result, View} from "../api/types.js" */
import { cardPicture } from "../cards.js";
import { element, figures } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { parLine, ratingLine } from "../ratings/hand.js";
import { teamOf, weAndThey } from "../seats.js";
import { SIDES, sentences } from "../words.js";

/**
 * The points that each side made in a hand, by tricks and honours together.
 * @param {Result} result
 */
export function gainsOf({ score_before, score_after }) {
  return {
    north_south: score_after.north_south - score_before.north_south,
    east_west: score_after.east_west - score_before.east_west,
  };
}

/** @param {number} points */
export function gain(points) {
  return points ? `+${points}` : "–";
}

/**
 * @param {View} view
 * @param {Result} result
 */
export function summaryOf(view, result) {
  const { seat, settings } = view;
  const { honours } = result;
  const withHonours = settings.honours !== "none";
  const honourPoints = { north_south: 0, east_west: 0 };
  if (honours) honourPoints[honours.team] = honours.points;

  /** @type {[string, ...(string | number)[]][]} */
  const rows = [
    [_("Tricks taken"), ...weAndThey(seat, result.tricks)],
    [_("Score before"), ...weAndThey(seat, result.score_before)],
    [_("Trick points"), ...weAndThey(seat, result.trick_points).map(gain)],
  ];
  if (withHonours) rows.push([_("Honours"), ...weAndThey(seat, honourPoints).map(gain)]);
  rows.push([_("Score"), ...weAndThey(seat, result.score_after)]);

  return element(
    "div",
    { class: "summary" },
    figures(SIDES, rows),
    element("p", {}, trickPointsExplained(view, result)),
    withHonours && honoursExplained(view, result),
    parLine(view, result),
    ratingLine(view, result.number),
  );
}

/**
 * @param {View} view
 * @param {Result} result
 */
function trickPointsExplained(view, { tricks, trick_points }) {
  const team = trick_points.north_south ? "north_south" : "east_west";
  const taken =
    team === teamOf(view.seat)
      ? ngettext("We took {count} trick.", "We took {count} tricks.", tricks[team])
      : ngettext("They took {count} trick.", "They took {count} tricks.", tricks[team]);
  const scored = ngettext(
    "Each trick over six scores one: {count} point.",
    "Each trick over six scores one: {count} points.",
    trick_points[team],
  );
  return sentences(taken, scored);
}

/**
 * @param {View} view
 * @param {Result} result
 */
function honoursExplained(view, { honours, trump }) {
  if (trump === "no_trump") return element("p", {}, _("A no-trump hand has no honours."));
  if (!honours) return element("p", {}, _("Neither side was dealt three of the four honours."));
  const { team, cards, points, reason } = honours;
  const dealt = honoursDealt(team === teamOf(view.seat), cards.length, points);
  return element(
    "div",
    { class: "honours" },
    element("div", {}, ...cards.map((card) => cardPicture(card))),
    element("p", {}, sentences(dealt, reason?.message)),
  );
}

/**
 * @param {boolean} areOurs
 * @param {number} honours Three or four.
 * @param {number} points
 */
function honoursDealt(areOurs, honours, points) {
  if (!points) {
    return areOurs
      ? _("We were dealt {honours} honours: no points.", { honours })
      : _("They were dealt {honours} honours: no points.", { honours });
  }
  return areOurs
    ? ngettext(
        "We were dealt {honours} honours: {count} point.",
        "We were dealt {honours} honours: {count} points.",
        points,
        { honours },
      )
    : ngettext(
        "They were dealt {honours} honours: {count} point.",
        "They were dealt {honours} honours: {count} points.",
        points,
        { honours },
      );
}
