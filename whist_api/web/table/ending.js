// The panel of a match that is over. It stays until the player chooses where to go.

/** @import {Panel} from "./parts.js" */
/** @import {Table} from "./table.js" */
/** @import {Result, View} from "../api/types.js" */
import { tournamentAddress } from "../address.js";
import { element, linkButton } from "../dom.js";
import { _, ngettext, pgettext } from "../i18n.js";
import { nameButton } from "../people/profile.js";
import { ratingLine } from "../ratings/hand.js";
import { hasRightTo, isSolo, SEATS, teamOf, weAndThey } from "../seats.js";
import { whatFollows, whyBrokenOff } from "../tournaments/occasion.js";
import { nameOf, sentences, verdictOf } from "../words.js";
import { joinRematch, leaveButton } from "./leaving.js";
import { actionButton, headline, meetingAt, moodOf, note, reviewLink } from "./parts.js";
import { summaryOf } from "./summary.js";
import { namesOf } from "./talk.js";

/** @type {(view: View, table: Table) => Panel} */
export function ending(view, table) {
  const { outcome, last_result } = view;
  const buttons = waysOn(view, table);
  if (table.tournament && !outcome) {
    const content = [element("p", {}, whyBrokenOff(table.occasion)), company(view)];
    return { title: _("Hand broken off"), content, buttons };
  }
  if (!outcome || !last_result) {
    const text = element("p", {}, _("It ended with no result."));
    return {
      title: _("Match abandoned"),
      content: [text, ratingLine(view, view.hand_number), company(view), ...rematchNotes(view)],
      buttons,
    };
  }
  buttons.splice(-1, 0, reviewLink(table, last_result.number));
  if (table.tournament) return { ...tournamentHand(view, last_result, table), buttons };

  const { winner, rubber_bonus } = outcome;
  const weWon = winner === teamOf(view.seat);
  const [we, they] = weAndThey(view.seat, view.score);
  // Translators: Each side's points, or its tricks.
  const score = _("We {we}, they {they}", { we, they });
  const bonus = weWon
    ? _("We take the rubber, and its bonus of {points}.", { points: rubber_bonus })
    : _("They take the rubber, and its bonus of {points}.", { points: rubber_bonus });
  return {
    title: verdictOf(view),
    mood: winner ? moodOf(Number(weWon), Number(!weWon)) : undefined,
    isFinal: true,
    content: [
      view.settings.rubber ? gamesLine(view) : headline(score),
      rubber_bonus > 0 && element("p", {}, bonus),
      company(view),
      ...rematchNotes(view),
      summaryOf(view, last_result),
    ],
    buttons,
  };
}

/**
 * The other players, each of whose names opens their profile.
 * @param {View} view
 */
function company(view) {
  const names = SEATS.filter((seat) => seat !== view.seat && view.seats[seat].handle).map((seat) =>
    nameButton(nameOf(view, seat), view.seats[seat].handle, meetingAt(view)),
  );
  return names.length > 0 && element("div", { class: "company" }, ...names);
}

/** @param {View} view */
export function gamesLine({ seat, games }) {
  const [we, they] = weAndThey(seat, games);
  return headline(_("Games: we {we}, they {they}", { we, they }));
}

/**
 * A tournament counts tricks, and says who won on its own page.
 * @param {View} view
 * @param {Result} result
 * @param {Table} table
 */
function tournamentHand(view, { tricks }, { occasion }) {
  const [we, they] = weAndThey(view.seat, tricks);
  const title = ngettext("We took {count} trick", "We took {count} tricks", we);
  // Translators: {tricks} is the number of tricks that the other side took.
  const text = sentences(_("They took {tricks}.", { tricks: they }), whatFollows(occasion));
  return { title, content: [element("p", {}, text), company(view)] };
}

/**
 * The main button comes last.
 * @param {View} view
 * @param {Table} table
 * @returns {HTMLElement[]}
 */
function waysOn(view, table) {
  const { next_match_id } = view;
  if (table.tournament) {
    return [
      linkButton(_("Back to the tournament"), tournamentAddress(table.tournament), "primary"),
    ];
  }
  if (!mayHaveRematch(view)) return [linkButton(_("Back to the start"), "#start", "primary")];
  const leave = isSolo(view) ? linkButton(_("Leave"), "#start") : leaveButton(table);
  if (next_match_id) {
    const join = () => table.requests.send("rematch", () => joinRematch(table, next_match_id));
    return [leave, actionButton("rematch", _("Go to the rematch"), join, "primary")];
  }
  if (!hasRightTo(view, "restart")) return [leave];
  return [
    leave,
    actionButton("restart", pgettext("button", "Rematch"), () => table.restart(), "primary"),
  ];
}

/** @param {View} view */
function mayHaveRematch(view) {
  if (view.next_match_id) return !view.seats[view.seat].declined_rematch;
  return hasRightTo(view, "restart") || view.control !== "host_only";
}

/** @param {View} view */
function rematchNotes(view) {
  if (!mayHaveRematch(view) || isSolo(view)) return [];
  if (view.next_match_id) return [element("p", { class: "call" }, _("A rematch has begun."))];
  const others = SEATS.filter((seat) => seat !== view.seat);
  const gone = others.filter((seat) => view.seats[seat].declined_rematch);
  const away = others.filter((seat) => view.seats[seat].away && !gone.includes(seat));
  const standIns = ngettext(
    "{names} has left, so a computer would play in a rematch.",
    "{names} have left, so computers would play in a rematch.",
    gone.length,
    { names: namesOf(view, gone) },
  );
  const notAwaited = ngettext(
    "{names} is away, so a rematch would not wait for them.",
    "{names} are away, so a rematch would not wait for them.",
    away.length,
    { names: namesOf(view, away) },
  );
  return [
    gone.length > 0 && note(standIns),
    away.length > 0 && note(notAwaited),
    !hasRightTo(view, "restart") && note(_("Stay here, and you can join the host’s rematch.")),
  ];
}
