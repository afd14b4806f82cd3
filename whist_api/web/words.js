// Words that every screen uses.

/** @import {Seat, Settings, View} from "./api/types.js" */
import { cardLabel } from "./cards.js";
import { _, ngettext, pgettext } from "./i18n.js";
import { SEATS, teamOf } from "./seats.js";

// Translators: The player's own name at the table. It never stands in a sentence.
const YOU = _("You");

// Translators: These head the narrow columns of a score: the player's side, and then the other.
export const SIDES = [pgettext("score column", "We"), pgettext("score column", "They")];

const SEAT_NAMES = {
  south: pgettext("seat", "South"),
  west: pgettext("seat", "West"),
  north: pgettext("seat", "North"),
  east: pgettext("seat", "East"),
};

/** @type {Record<string, string>} */
const TRUMP_NAMES = {
  spades: _("Spades"),
  hearts: _("Hearts"),
  diamonds: _("Diamonds"),
  clubs: _("Clubs"),
  no_trump: _("No trump"),
};

/** @type {Record<string, string>} */
const DIFFICULTY_NAMES = {
  easy: pgettext("difficulty", "Easy"),
  normal: pgettext("difficulty", "Normal"),
  hard: pgettext("difficulty", "Hard"),
};

/**
 * Whole sentences, one after another.
 * @param {...(string | false | null | undefined)} parts Empty ones are left out.
 */
export function sentences(...parts) {
  const [opening = "", ...rest] = parts.flatMap((part) => part || []);
  return rest.reduce(
    // Translators: Two whole sentences. Leave the space out if your language has none there.
    (first, second) => pgettext("two sentences", "{first} {second}", { first, second }),
    opening,
  );
}

/** @param {Seat} seat */
export function seatName(seat) {
  return SEAT_NAMES[seat];
}

/** @param {string} difficulty */
export function difficultyName(difficulty) {
  return DIFFICULTY_NAMES[difficulty];
}

/** @param {string} trump */
export function trumpName(trump) {
  return TRUMP_NAMES[trump];
}

/**
 * A name as it strikes a reader, to whom case, width and accents make little difference.
 * @param {string} name
 */
export function likeness(name) {
  return name
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\s]/g, "")
    .toLowerCase();
}

/** @param {string} name */
export function passesForComputer(name) {
  return ["computer", likeness(_("Computer"))].includes(likeness(name));
}

/** @typedef {{seat: Seat, seats: Record<Seat, {name: string, controller: string, bot: boolean}>}} Seating */

/**
 * What a seat is called in a sentence or a list.
 * @param {Seating} view
 * @param {Seat} seat
 */
export function nameOf(view, seat) {
  return markedIfBot(bareNameOf(view, seat), view.seats[seat].bot && seat !== view.seat);
}

/**
 * @param {string} name
 * @param {boolean} isBot
 */
export function markedIfBot(name, isBot) {
  // Translators: A bot is a program that someone has written to play, unlike our own computers.
  return isBot ? _("{name} (bot)", { name }) : name;
}

/**
 * A name that can be told from the player's own "You", from a computer's, and from every other at
 * the table. A sentence about the player needs a message of its own, and not this in a placeholder.
 * @param {Seating} view
 * @param {Seat} seat
 */
export function bareNameOf(view, seat) {
  if (seat === view.seat) return YOU;
  const name = givenName(view.seats[seat], seat);
  const others = SEATS.filter((other) => other !== seat && other !== view.seat);
  const isTwin = others.some(
    (other) => likeness(givenName(view.seats[other], other)) === likeness(name),
  );
  // Translators: One of two players with the same name, as in "Sam (North)".
  return isTwin && name !== seatName(seat)
    ? _("{name} ({seat})", { name, seat: seatName(seat) })
    : name;
}

/**
 * @param {{name: string, controller: string}} occupant
 * @param {Seat} seat
 */
function givenName({ name, controller }, seat) {
  // The server names a seat that has no name after its code, in every language.
  if ([seat, likeness(YOU)].includes(likeness(name))) return seatName(seat);
  return controller === "client" && passesForComputer(name) ? quoted(name) : name;
}

/** @param {string} name */
export function quoted(name) {
  // Translators: The quotation marks show that this is someone's name, and not "You" or "Computer".
  return _("“{name}”", { name });
}

/**
 * What a screen reader says of a card that lies in a trick.
 * @param {string} name
 * @param {string} card
 */
export function playLabel(name, card, isWinner = false) {
  const params = { name, card: cardLabel(card) };
  return isWinner ? _("{name}: {card}, the winner", params) : _("{name}: {card}", params);
}

/** @param {Settings} settings */
export function goalOf({ hands, target, rubber }) {
  if (hands || !target) return ngettext("{count} hand", "{count} hands", hands ?? 0);
  // Translators: {target} is the number of points that wins a game.
  if (rubber) return _("Best of three games to {target}", { target });
  // Translators: {target} is the number of points that wins the game.
  return _("Game to {target}", { target });
}

/** @param {View} view */
export function verdictOf({ outcome, seat }) {
  if (!outcome?.winner) return _("It’s a draw");
  return outcome.winner === teamOf(seat) ? _("You win!") : _("You lose");
}

/** @param {number} ms */
export function timeLeft(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  // Translators: The hours left on a small clock.
  if (seconds >= 3600) return _("{hours} h", { hours: Math.round(seconds / 3600) });
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
