// The table between two views. A step only copies what an event says, so it needs no rules.

/** @import {CardEvent, MatchEvent, Trick, View} from "../api/types.js" */
import { cardLabel } from "../cards.js";
import { _ } from "../i18n.js";
import { SEATS } from "../seats.js";

/** @type {Trick} */
const EMPTY_TRICK = { plays: [], led_suit: null, winning: null, complete: false };
const NOT_YET = { code: "not_yet", message: _("One moment. It is not your turn yet."), params: {} };
const STEPS = ["hand_dealt", "card_played", "trick_won", "trick_gathered", "hand_scored"];

/**
 * @param {MatchEvent} event
 * @returns {event is CardEvent}
 */
export function isStep(event) {
  return STEPS.includes(event.type);
}

/**
 * The table just after an event, with nothing for the player to play, since more is to come.
 * @param {View} before
 * @param {CardEvent} event
 * @param {CardEvent[]} later The events from there to `known`.
 * @param {View} known Its people, clock and undo are the ones that count.
 * @returns {View}
 */
export function stepOn(before, event, later, known) {
  const refused = { allowed: false, reason: NOT_YET };
  const [next] = later;
  const seats = structuredClone(known.seats);
  for (const seat of SEATS) {
    const played = Number(event.type === "card_played" && event.seat === seat);
    const held = event.type === "hand_dealt" ? 13 : before.seats[seat].card_count;
    seats[seat].card_count = held - played;
  }
  return {
    ...before,
    phase: "playing",
    paused: false,
    dealing: event.type === "hand_dealt",
    to_play: next?.type === "card_played" ? next.seat : null,
    waiting_for: [],
    deadline: known.deadline,
    seats,
    hand: cardsHeld(later, known)
      .filter((card) => !(event.type === "card_played" && event.card === card))
      .map((card) => ({ card, label: cardLabel(card), playable: false, reason: NOT_YET })),
    actions: { ...known.actions, play: refused, advance: refused, hurry: refused },
    ...changes(before, event, known),
  };
}

/**
 * The player's cards before the `later` events: those played in them, and those still held.
 * @param {CardEvent[]} later
 * @param {View} known
 */
function cardsHeld(later, known) {
  const cards = [];
  for (const event of later) {
    if (event.type === "hand_dealt") return cards;
    if (event.type === "card_played" && event.seat === known.seat) cards.push(event.card);
  }
  return [...cards, ...known.hand.map(({ card }) => card)];
}

/**
 * @param {View} before
 * @param {CardEvent} event
 * @param {View} known
 * @returns {Partial<View>}
 */
function changes(before, event, known) {
  const trick = before.trick ?? EMPTY_TRICK;
  switch (event.type) {
    case "hand_dealt": {
      const { game_number, hand_number, dealer, trump, turn_up, score } = event;
      const tricks = { north_south: 0, east_west: 0 };
      const cleared = { trick: EMPTY_TRICK, previous_trick: null, memory: { tricks: [] }, tricks };
      return { game_number, hand_number, dealer, trump, turn_up, score, ...cleared };
    }
    case "card_played": {
      const { seat, card } = event;
      const turn_up = seat === before.dealer ? null : before.turn_up;
      return { trick: { ...trick, plays: [...trick.plays, { seat, card }] }, turn_up };
    }
    case "trick_won": {
      const won = { ...trick, winning: { seat: event.seat, card: event.card }, complete: true };
      return { phase: "trick_complete", to_play: null, trick: won, tricks: event.tricks };
    }
    case "trick_gathered":
      return { trick: EMPTY_TRICK, previous_trick: trick };
    case "hand_scored": {
      const { result } = event;
      const score = result.score_after;
      return { phase: "hand_complete", last_result: result, score, games: known.games };
    }
  }
}
