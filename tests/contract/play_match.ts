// Plays a match through the client that OpenAPI Generator makes, and prints what its events told.
import {
  Configuration,
  EventFromJSON,
  HistoryApi,
  type KnownEvent,
  MatchesApi,
  SeatsApi,
} from "./client";

declare const process: { argv: string[] };

async function main(basePath: string) {
  const created = await new MatchesApi(new Configuration({ basePath })).createMatch({
    matchRequest: { settings: { hands: 1, target: null }, setup: { seed: 1 } },
  });
  const configuration = new Configuration({ basePath, accessToken: created.seatTokens.south });
  const seats = new SeatsApi(configuration);
  const south = { matchId: created.id, seat: "south" } as const;

  let view = await seats.getSeatView(south);
  while (view.phase !== "finished") {
    const playRequest = { card: view.legalCards[0], expectedVersion: view.version };
    view = await (view.phase === "playing"
      ? seats.playCard({ ...south, playRequest })
      : seats.advance(south));
  }

  const page = await new HistoryApi(configuration).listEvents({ matchId: created.id });
  const addedLater = EventFromJSON({ version: 999, type: "card_dropped", height: 3 });
  const told = { cards: [] as string[], tricks: 0, winner: null as string | null, unknown: 0 };
  for (const event of [...page.items, addedLater] as KnownEvent[]) {
    switch (event.type) {
      case "card_played":
        told.cards.push(event.card);
        // @ts-expect-error: a card has no result
        event.result;
        break;
      case "hand_scored":
        told.tricks = event.result.tricks.northSouth + event.result.tricks.eastWest;
        break;
      case "match_finished":
        told.winner = event.winner;
        break;
      default:
        told.unknown += Number(event.version === 999);
    }
  }
  console.log(JSON.stringify({ ...told, outcome: view.outcome?.winner }));
}

main(process.argv[2]);
