// Compiled, never run. Each @ts-expect-error is itself an error if the types let its line through.
import type { components, operations, paths } from "./whist";

type Schemas = components["schemas"];
type Json<Message> = Message extends { content: { "application/json": infer Body } } ? Body : never;

// Every field of a request is optional, and so is the body.
export const noBody: Pick<operations["create_match"], "requestBody"> = {};
export const requests: Schemas["MatchRequest"][] = [
  {},
  { settings: {} },
  { settings: { hands: 4, target: null }, seats: { north: { controller: "open" } } },
  { setup: { seed: 1 }, metadata: { lesson: [1, 2] } },
];
export const play: Schemas["PlayRequest"] = { card: "10h" };

// @ts-expect-error: a play needs its card
export const noCard: Schemas["PlayRequest"] = {};
// @ts-expect-error: there is no such target
export const six: Schemas["SettingsRequest"] = { target: 6 };
// @ts-expect-error: there is no such seat
export const middle: operations["play_card"]["parameters"]["path"]["seat"] = "middle";

type Played = paths["/v1/matches/{match_id}/seats/{seat}/plays"]["post"]["responses"];

export function winningCard(view: Json<Played[200]>): string | undefined {
  // @ts-expect-error: the trick may be null
  view.trick.leader;
  return view.trick?.winning?.card;
}

// Nullable objects take null, and are never undefined.
export const beforeTheDeal: Pick<Schemas["Table"], "trick" | "outcome" | "dealer"> = {
  trick: null,
  outcome: null,
  dealer: null,
};

export function winner({ outcome }: Schemas["Table"]): "north_south" | "east_west" | null {
  return outcome === null ? null : outcome.winner;
}

export function rematch(table: Schemas["Table"]): Schemas["MatchRequest"] {
  return { settings: table.settings };
}

export function asTable(view: Schemas["SeatView"]): Schemas["Table"] {
  return view;
}

// Phases never grow, so a switch can be exhaustive.
export function isOver(phase: Schemas["Phase"]): boolean {
  switch (phase) {
    case "waiting":
    case "playing":
    case "trick_complete":
    case "hand_complete":
      return false;
    case "finished":
    case "abandoned":
      return true;
  }
}

// Event types and error codes may grow.
export const newEvent: Schemas["Event"] = { version: 9, type: "card_dropped" };
export const newCode: Played[409]["content"]["application/problem+json"]["code"] = "new_code";
