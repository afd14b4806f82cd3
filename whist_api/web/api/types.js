// The API's answers, under the names that this page uses. "contract" is openapi/openapi.json as
// TypeScript, which the linter generates. A browser never loads it, or this file.

/** @typedef {import("contract").components["schemas"]} Schemas */

/**
 * @typedef {Schemas["Seat"]} Seat
 * @typedef {Schemas["Team"]} Team
 * @typedef {Schemas["Tally"]} Tally
 * @typedef {Schemas["Reason"] & {params: Record<string, any>}} Reason
 * @typedef {Schemas["Play"]} Play
 * @typedef {Schemas["HeldCard"]} HeldCard
 * @typedef {Schemas["Action"]} Action
 * @typedef {Schemas["Settings"]} Settings
 * @typedef {Schemas["Occupant"]} Occupant
 * @typedef {Schemas["Result"]} Result
 * @typedef {Schemas["KnownEvent"]} MatchEvent
 */

/**
 * A trick, less what the page does not know while it builds one from events.
 * @typedef {Omit<Schemas["Trick"], "leader" | "led_suit" | "winning"> & {
 *   led_suit: string | null,
 *   winning: (Play & {reason?: Reason}) | null,
 * }} Trick
 */

/**
 * A seat's view of the match, from the server or built from events. `dealing` is the page's own,
 * while it shows the deal.
 * @typedef {Omit<Schemas["SeatView"], "trick" | "previous_trick" | "memory" | "events"> & {
 *   trick: Trick | null,
 *   previous_trick: Trick | null,
 *   memory: Pick<Schemas["Memory"], "tricks">,
 *   events: MatchEvent[],
 *   dealing?: boolean,
 * }} View
 */

/**
 * The events that move cards.
 * @typedef {Extract<
 *   MatchEvent,
 *   {type: "hand_dealt" | "card_played" | "trick_won" | "trick_gathered" | "hand_scored"}
 * >} CardEvent
 */

export {};
