// A match's settings: what can be chosen, what each choice means, what fits, and a summary.

/** @import {Preset} from "../api/lobby.js" */
/** @import {Profile} from "../api/player.js" */
/** @import {Option} from "../fields.js" */
/** @import {Settings} from "../api/types.js" */
import { save } from "../api/player.js";
import { friendsSettings } from "../device.js";
import { dotted, duration } from "../format.js";
import { _, ngettext, pgettext } from "../i18n.js";
import { ignoreProblem } from "../screens.js";
import { difficultyName, goalOf } from "../words.js";

/** Among people, play does not stop after each trick, and nobody gets help. */
const AMONG_FRIENDS = /** @type {const} */ ({ advance: "auto", undo: false, hints: false });

/** @type {Option[]} */
export const TRUMPS = [
  [
    "turn_up",
    pgettext("how trump is chosen", "Turned up"),
    _("The dealer’s last card is shown, and its suit is trump."),
  ],
  [
    "rotation",
    pgettext("how trump is chosen", "Each suit in turn"),
    _("Hearts, diamonds, spades, then clubs."),
  ],
  [
    "rotation_no_trump",
    pgettext("how trump is chosen", "In turn, then none"),
    _("Hearts, diamonds, spades and clubs, then a hand with no trump."),
  ],
];

/** One list holds both targets and numbers of hands, since a match has one or the other. */
export const LENGTHS = /** @type {Option[]} */ ([
  ...[5, 7, 10].map((points) => [
    `target ${points}`,
    _("Game to {target}", { target: points }),
    _("Each trick over six scores a point. The first side to {target} wins.", { target: points }),
  ]),
  ...[1, 4, 8].map((hands) => [
    `hands ${hands}`,
    ngettext("{count} hand", "{count} hands", hands),
    ngettext(
      "Each trick over six scores a point. The side ahead after {count} hand wins.",
      "Each trick over six scores a point. The side ahead after {count} hands wins.",
      hands,
    ),
  ]),
]);

/** @type {Option[]} */
export const HONOURS = [
  [
    "none",
    pgettext("honours", "Not counted"),
    _("Being dealt the ace, king, queen and jack of trump scores nothing."),
  ],
  [
    "traditional",
    pgettext("honours", "Traditional"),
    _(
      "A side dealt three of the ace, king, queen and jack of trump scores 2, and all four " +
        "score 4, unless it began the hand on 4.",
    ),
  ],
  [
    "capped",
    pgettext("honours", "Capped"),
    _(
      "A side dealt three of the ace, king, queen and jack of trump scores 2, and all four " +
        "score 4, but the winning point must come from tricks.",
    ),
  ],
];

/** @type {Option[]} */
export const DIFFICULTIES = [
  ["easy", difficultyName("easy"), _("Computer opponents play like beginners.")],
  [
    "normal",
    difficultyName("normal"),
    _("Computer opponents play by the book, and remember the cards."),
  ],
  ["hard", difficultyName("hard"), _("Computer opponents think ahead, but never see your cards.")],
];

export const COMPUTERS = {
  easy: _("Easy computers"),
  normal: _("Normal computers"),
  hard: _("Hard computers"),
};

const UNUSUAL_HONOURS = {
  none: null,
  traditional: _("Traditional honours"),
  capped: _("Capped honours"),
};

const UNUSUAL_TRUMPS = {
  turn_up: null,
  // Translators: Each suit is trump in turn.
  rotation: _("Trump in turn"),
  // Translators: Each suit is trump in turn, and then comes a hand with no trump.
  rotation_no_trump: _("Trump in turn, then none"),
};

/** @param {number | null} present It is offered even if it is none of the usual times. */
export function turnTimes(present = null) {
  const timed = _("When time runs out, a computer plays that card.");
  return [...new Set([null, 30, 60, 300, 86400, present])].map((seconds) => {
    /** @type {Option} */
    const option = seconds
      ? [String(seconds), duration(seconds), timed]
      : ["", _("No limit"), _("Take as long as you like.")];
    return option;
  });
}

/**
 * The length, and whatever else is not as usual.
 * @param {Settings} settings
 */
export function rulesOf(settings) {
  const { honours, trump, turn_seconds } = settings;
  return dotted(
    goalOf(settings),
    UNUSUAL_HONOURS[honours],
    UNUSUAL_TRUMPS[trump],
    clockOf(turn_seconds),
  );
}

/** @param {number | null} seconds */
export function clockOf(seconds) {
  // Translators: The time allowed for each turn. {duration} is such as "30 seconds".
  return seconds ? _("{duration} a turn", { duration: duration(seconds) }) : null;
}

/**
 * The settings without those that cannot go with the others.
 * @param {Settings} settings
 * @returns {Settings}
 */
export function fitted(settings) {
  return {
    ...settings,
    honours: honoursFit(settings.honours, settings) ? settings.honours : "none",
    rubber: settings.rubber && !settings.hands,
    undo: settings.undo && settings.advance === "manual",
  };
}

/**
 * @param {string} honours
 * @param {Settings} settings
 */
export function honoursFit(honours, { target }) {
  return honours === "none" || (honours === "traditional" ? target === 5 : target !== null);
}

/**
 * @param {Settings} some
 * @param {Settings} others
 */
export function areAlike(some, others) {
  const names = /** @type {(keyof Settings)[]} */ (Object.keys(some));
  return names.every((name) => some[name] === others[name]);
}

/**
 * A player's settings, for matches with computers and for tables of friends.
 * @param {Profile | null} me
 * @param {Preset[]} presets
 */
export function settingsOf(me, [standard]) {
  const forFriends = { ...standard.settings, ...AMONG_FRIENDS, ...keptOnDevice() };
  return { solo: me?.settings ?? standard.settings, friends: me?.friends_settings ?? forFriends };
}

/**
 * Give the player any settings for friends that only this device has, unless they have their own.
 * @param {Profile | null} me
 * @param {Preset[]} presets
 */
export async function adoptDeviceSettings(me, presets) {
  if (!me || !friendsSettings.get()) return me;
  const friends_settings = fitted(settingsOf(me, presets).friends);
  try {
    const adopter = me.friends_settings ? me : await save(me, { friends_settings });
    friendsSettings.set("");
    return adopter;
  } catch (error) {
    ignoreProblem(error);
    return me;
  }
}

/** @returns {Partial<Settings>} */
function keptOnDevice() {
  try {
    return JSON.parse(friendsSettings.get() || "{}");
  } catch {
    return {};
  }
}
