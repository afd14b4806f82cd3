// What the table says. The reasons for refusals, hints and winning cards come from the server.

/** @import {Hint} from "../api/match.js" */
/** @import {CardEvent, MatchEvent, Reason, Seat, View} from "../api/types.js" */
import { isOver } from "../api/match.js";
import { cardName } from "../cards.js";
import { dotted, shortened } from "../format.js";
import { _, formatList, ngettext, pgettext } from "../i18n.js";
import { isSolo, SEATS, weAndThey } from "../seats.js";
import { nameOf, seatName, sentences, trumpName } from "../words.js";

const LONGEST_IN_LIST = 16;

/** @type {Record<string, string>} */
const SUIT_LED = {
  spades: _("Your turn. Spades were led."),
  hearts: _("Your turn. Hearts were led."),
  diamonds: _("Your turn. Diamonds were led."),
  clubs: _("Your turn. Clubs were led."),
};

/** For each thing that the player can go on to: its button, and the sentences that name that. */
const ADVANCES = {
  trick: {
    label: _("Next trick"),
    prompt: _("Press Next trick to go on."),
    reminder: _("The table is waiting for you to press Next trick."),
  },
  score: {
    label: _("Score the hand"),
    prompt: _("Press Score the hand to go on."),
    reminder: _("The table is waiting for you to press Score the hand."),
  },
  hand: {
    label: _("Next hand"),
    prompt: _("Press Next hand to go on."),
    reminder: _("The table is waiting for you to press Next hand."),
  },
};

/**
 * Long names are cut, so that three of them still make a short line.
 * @param {View} view
 * @param {Seat[]} seats
 */
export function namesOf(view, seats) {
  return formatList(seats.map((seat) => shortened(nameOf(view, seat), LONGEST_IN_LIST)));
}

/**
 * @param {View} view
 */
export function progressOf(view) {
  const { settings, hand_number, game_number, prearranged, rated } = view;
  if (view.lesson) return _("Lesson");
  const { hands, rubber, target } = settings;
  const hand = hands
    ? _("Hand {number} of {total}", { number: hand_number, total: hands })
    : _("Hand {number}", { number: hand_number });
  const parts = [
    rubber && _("Game {number}", { number: game_number }),
    hand,
    // Translators: The first side to reach {target} points wins.
    target && _("First to {target}", { target }),
    // Translators: The match's cards were chosen, and not shuffled.
    prearranged && _("Prearranged"),
    rated && pgettext("a match", "Rated"),
  ];
  return dotted(...parts).replace(/(?<!·) (?=\d)/g, "\u00a0"); // a number stays with its word
}

/** @param {View} view */
export function advanceOf({ phase, seats }) {
  if (phase === "hand_complete") return ADVANCES.hand;
  const isLastTrick = SEATS.every((seat) => seats[seat].card_count === 0);
  return isLastTrick ? ADVANCES.score : ADVANCES.trick;
}

/**
 * Who holds the table up at a stop, if it has other people.
 * @param {View} view
 */
export function holdUpOf(view) {
  const { waiting_for, seat } = view;
  if (isSolo(view) || waiting_for.length === 0) return "";
  if (waiting_for.includes(seat)) return waiting_for.length > 1 ? "" : advanceOf(view).reminder;
  return _("Waiting for {names}.", { names: namesOf(view, waiting_for) });
}

/** @param {View} view */
export function statusOf(view) {
  const { phase, trick, to_play, seat, dealer } = view;
  if (view.paused || (phase !== "playing" && phase !== "trick_complete")) return "";
  if (view.seats[seat].away) return _("You ran out of time, so a computer is playing your cards.");
  if (view.dealing && dealer) {
    return dealer === seat ? _("You deal.") : _("{name} deals.", { name: nameOf(view, dealer) });
  }
  if (trick?.complete && trick.winning) {
    const { seat: winner, reason } = trick.winning;
    return sentences(trickWonBy(view, winner), holdUpOf(view) || reason?.message);
  }
  if (!to_play) return "";
  if (to_play !== seat) return _("{name} to play…", { name: nameOf(view, to_play) });
  // Translators: The player is to play the first card of a trick.
  return trick?.led_suit ? SUIT_LED[trick.led_suit] : _("Your lead.");
}

/**
 * @param {View} view
 * @param {Seat} winner
 */
function trickWonBy(view, winner) {
  if (winner === view.seat) return _("You won the trick.");
  return _("{name} won the trick.", { name: nameOf(view, winner) });
}

/**
 * For the tab, where it is read from another one.
 * @param {View} view
 */
export function titleOf(view) {
  const { phase, waiting_for, to_play, seat } = view;
  if (isOver(view)) return view.next_match_id ? pgettext("title", "Rematch") : _("Match over");
  if (view.paused) return _("Paused");
  if (phase === "waiting") return _("Waiting for players");
  if (waiting_for.includes(seat)) return _("Your turn");
  if (isSolo(view)) return "";
  if (to_play === seat) return _("Your turn");
  if (to_play) return _("{name} to play", { name: nameOf(view, to_play) });
  return waiting_for.length ? _("Waiting for {names}", { names: namesOf(view, waiting_for) }) : "";
}

/**
 * A refusal. The server's sentence will do, unless the page has its own name for a seat or a move.
 * @param {Reason} reason
 * @param {View} view
 */
export function refusalOf({ code, message, params }, view) {
  switch (code) {
    case "awaiting_advance":
    case "already_advanced":
      return view.actions.advance.allowed ? advanceOf(view).prompt : holdUpOf(view) || message;
    case "not_your_turn":
      return _("It is {name}’s turn to play.", { name: nameOf(view, params.to_play) });
    case "undo_blocked":
      return _("{name} has played since your card.", { name: nameOf(view, params.seat) });
    case "stale_version":
      return _("The table changed just before that, so nothing was done.");
    default:
      return message;
  }
}

/** @param {Hint} hint */
export function hintOf({ card, reason, names_card, explanation }) {
  if (explanation) return sentences(reason.message, explanation.message);
  return sentences(!names_card && _("Try the {card}.", { card: cardName(card) }), reason.message);
}

/**
 * What a screen reader says of the cards.
 * @param {CardEvent} event
 * @param {View} view
 */
export function narrationOf(event, view) {
  switch (event.type) {
    case "hand_dealt": {
      const trump = _("Trump: {trump}.", { trump: trumpName(event.trump) });
      return sentences(dealtBy(view, event.dealer, event.turn_up), trump);
    }
    case "card_played": {
      const card = cardName(event.card);
      if (event.seat === view.seat) return _("You played the {card}.", { card });
      return _("{name} played the {card}.", { name: nameOf(view, event.seat), card });
    }
    case "trick_won": {
      const [we, they] = weAndThey(view.seat, event.tricks);
      // Translators: The number of tricks that each side has taken.
      const tricks = _("We have {we}, they have {they}.", { we, they });
      return sentences(trickWonBy(view, event.seat), tricks);
    }
    case "hand_scored": {
      const [we, they] = weAndThey(view.seat, event.result.score_after);
      return ngettext(
        "The hand is over. We have {count} point, they have {they}.",
        "The hand is over. We have {count} points, they have {they}.",
        we,
        { they },
      );
    }
    case "trick_gathered":
      return null;
  }
}

/**
 * @param {View} view
 * @param {Seat} dealer
 * @param {string | null} turnUp
 */
function dealtBy(view, dealer, turnUp) {
  const name = nameOf(view, dealer);
  if (!turnUp) return dealer === view.seat ? _("You dealt.") : _("{name} dealt.", { name });
  const card = cardName(turnUp);
  if (dealer === view.seat) return _("You dealt and turned up the {card}.", { card });
  return _("{name} dealt and turned up the {card}.", { name, card });
}

/**
 * What was done to the player, who may have been looking elsewhere.
 * @param {MatchEvent} event
 * @param {MatchEvent[]} later
 * @param {View} view
 */
export function ownNewsOf(event, later, view) {
  const { seat } = view;
  if (event.type === "hurried" && event.seat !== seat && view.waiting_for.includes(seat)) {
    const name = nameOf(view, event.seat);
    return _("{name} asks you to hurry, so the clock is running.", { name });
  }
  if (event.type !== "turn_timed_out" || event.seat !== seat || view.seats[seat].away) return null;
  const done = later.find(({ type }) => type !== "turn_timed_out" && type !== "seat_away");
  return done?.type === "card_played"
    ? _("Time ran out, so the {card} was played for you.", { card: cardName(done.card) })
    : _("Time ran out, so the table went on.");
}

/**
 * What else has happened, other than to the cards.
 * @param {MatchEvent} event
 * @param {View} before
 * @param {View} view
 */
export function newsOf(event, before, view) {
  if (event.type === "resumed") return isSolo(view) ? null : _("The match has resumed.");
  if (event.type === "deadline_renewed") {
    return _("The server was away, so the clock starts again.");
  }
  if (!("seat" in event) || !event.seat) return null;
  if (event.seat === view.seat) {
    return event.type === "hurried" ? _("You started the clock.") : null;
  }
  const name = nameOf(event.type === "seat_changed" ? before : view, event.seat);
  switch (event.type) {
    case "hurried":
      return _("{name} started the clock.", { name });
    case "play_undone":
      return _("{name} took back a card.", { name });
    case "seat_joined":
      return _("{name} joined the table.", { name });
    case "seat_changed":
      if (before.seats[event.seat].controller !== "client") return null;
      if (event.controller === "client") {
        // Translators: A player was renamed, or a substitute sat down.
        return _("{seat} is now {name}.", {
          seat: seatName(event.seat),
          name: nameOf(view, event.seat),
        });
      }
      return event.controller === "open"
        ? _("{name}’s seat is open.", { name })
        : _("A computer has taken {name}’s seat.", { name });
    case "turn_timed_out":
      return _("{name} ran out of time.", { name });
    case "seat_away":
      return _("{name} is away, so a computer plays those cards.", { name });
    case "seat_returned":
      return _("{name} is back.", { name });
    default:
      return null;
  }
}
