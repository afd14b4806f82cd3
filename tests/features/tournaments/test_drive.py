import json
import random
from collections import Counter

import pytest

from tests.features.tournaments.recount import ranks
from tests.support.client import SEATS, ok, refusal
from tests.support.clocks import fire_deadlines
from tests.support.platforms import new_key
from tests.support.tournaments import Club, game_of
from whist_api.db.writes import WriteConflict
from whist_api.features.tournaments.service.access import load_tournament
from whist_api.features.tournaments.service.rounds import start_round
from whist_api.features.webhooks.queries import outbox

TEAMS = dict(zip(SEATS, 2 * ["north_south", "east_west"], strict=True))
PARTNERS = dict(zip(SEATS, SEATS[2:] + SEATS[:2], strict=True))


def started_drive(api, count, host=None, boards=2):
    club = Club(api, host, format="drive", boards=boards)
    entrants = club.entrants(count)
    ok(club.post("/start"))
    return club, entrants


def run_out_the_clocks(club, clock):
    while not all(table["over"] for table in club.tables()):
        clock.skip(31)
        fire_deadlines(club.api.context)


def entries_at(table):
    return {seat: at["entry_id"] for seat, at in table["seats"].items() if at["entry_id"]}


def partnerships(tables):
    seatings = [*map(entries_at, tables)]
    pairs = [{at[seat], at.get(PARTNERS[seat])} for at in seatings for seat in at]
    return {frozenset(pair) for pair in pairs if None not in pair}


# One table and many, with each number of computers. test_movement.py seats every size.
SIZES = [1, 6, *(pytest.param(count, marks=pytest.mark.slow) for count in (2, 3, 4, 9, 16, 47))]


@pytest.mark.parametrize("count", SIZES)
def test_a_drive_with_absentees_and_withdrawals_adds_up(api, clock, count):
    key, rng = new_key(api), random.Random(count)
    club, entrants = started_drive(api, count, key, boards=3)
    playing = {entrant.id: entrant for entrant in entrants}
    totals, played, attendances, before = Counter(), Counter(), Counter(), set()

    for number, trump in enumerate(["hearts", "diamonds", "spades"], start=1):
        tables = club.tables()
        assert {table["number"] for table in tables} <= {*range(1, (count + 3) // 4 + 1)}
        assert all(map(entries_at, tables))
        assert sorted(at for table in tables for at in entries_at(table).values()) == sorted(
            playing
        )
        assert not before & partnerships(tables)
        before = partnerships(tables)

        for entry_id in [*playing][1:]:
            if rng.random() < 0.15:
                assert playing.pop(entry_id).withdraw().status_code == 204
        # A table at which everyone is away has been played out already.
        in_play = [table for table in club.tables() if not table["over"]]
        if (
            attended := [playing[at] for at in entries_at(rng.choice(in_play)).values()]
            if in_play
            else []
        ):
            assert attended[0].next()["board"] == number
            for entrant in attended:
                hand = entrant.next()
                path = f"/v1/matches/{hand['match_id']}/seats/{hand['seat']}/return"
                ok(api.send_as("POST", path, entrant.token))
            game_of(attended).finish()
            attendances.update(entrant.id for entrant in attended)
        run_out_the_clocks(club, clock)

        for table in filter(entries_at, club.tables()):
            result = ok(api.send_as("GET", f"/v1/matches/{table['match_id']}/hands/1", key))
            assert (result["trump"], result["tricks"]) == (trump, table["tricks"])
            for seat, entry_id in entries_at(table).items():
                totals[entry_id] += result["tricks"][TEAMS[seat]]
                played[entry_id] += 1
        assert club.advance()["status"] == ("running" if number < 3 else "closed")

    standings = club.standings()
    assert {at: (row["tricks"], row["played"]) for at, row in standings.items()} == {
        at: (totals[at], played[at]) for at in played
    }
    merits = [
        (at in playing, at in playing and 2 * attendances[at] >= played[at], totals[at])
        for at in standings
    ]
    assert [row["rank"] for row in standings.values()] == ranks(merits)
    assert {row["percent"] for row in standings.values()} == {None}
    assert {entrant.next()["status"] for entrant in entrants} == {"done"}


def test_a_round_begins_once_when_every_table_has_ended(api_on_each_database, clock):
    api = api_on_each_database
    club, entrants = started_drive(api, 5)
    [alone] = [at for at in entrants if at.id in entries_at(club.tables()[1]).values()]
    alone.game().finish()
    assert (alone.next(wait=0.01)["status"], club.advance()["round"]) == ("wait", 1)

    run_out_the_clocks(club, clock)
    as_a_rival_read_it = load_tournament(api.context, club.id)
    assert club.advance()["round"] == club.advance()["round"] == 2
    with pytest.raises(WriteConflict):
        start_round(api.context, as_a_rival_read_it)
    assert (len(club.tables()), len(api.matches(alone.token)["items"])) == (2, 2)


def test_a_table_with_no_people_is_broken_off_and_not_dealt_again(api_on_each_database, clock):
    api, key = api_on_each_database, new_key(api_on_each_database)
    club, [ada, *others] = started_drive(api, 5, key, boards=3)
    for entrant in others:
        entrant.withdraw()
    assert sorted((at["over"], at["tricks"]) for at in club.tables()) == [
        (False, None),
        (True, None),
    ]
    for _ in range(3):
        run_out_the_clocks(club, clock)
        club.advance()
        assert len(club.tables()) == 1
    assert len(api.matches(key)["items"]) == 4
    assert [(at, row["played"]) for at, row in club.standings().items()] == [(ada.id, 3)]


def test_one_who_leaves_a_hand_scores_their_sides_tricks_and_plays_the_next(api):
    club, [ada] = started_drive(api, 1)
    table = ok(ada.game().move("south", "leave"))
    assert (table["phase"], ada.next()["status"]) == ("finished", "wait")
    club.advance()
    assert ada.next()["board"] == 2
    assert club.standings()[ada.id]["tricks"] == table["last_result"]["tricks"]["north_south"]


def test_leaving_a_table_of_people_is_not_in_the_record(api):
    _, [ada, bob] = started_drive(api, 2)
    ok(game_of([ada, bob]).move(ada.next()["seat"], "leave"))
    assert ada.next()["status"] == "wait"
    bob.game().finish()
    assert [api.me(at.token)["record"]["played"] for at in (ada, bob)] == [0, 0]


def test_a_deleted_players_place_goes_to_a_computer_and_an_empty_drive_closes(api):
    club, [ada, bob] = started_drive(api, 2)
    game, seat = bob.game(), ada.next()["seat"]
    api.send_as("DELETE", "/v1/players/me", ada.token)
    assert game.table()["seats"][seat]["controller"] == "computer"
    assert [*entries_at(club.tables()[0]).values()] == [bob.id]
    bob.withdraw()
    assert club.advance()["status"] == "closed"


def test_closing_in_mid_round_abandons_its_hands(api):
    club, [ada] = started_drive(api, 1)
    game = ada.game()
    assert ok(club.post("/close")) == ok(club.post("/close"))
    assert game.table()["phase"] == "abandoned"
    assert [(at["over"], at["tricks"]) for at in club.tables()] == [(True, None)]
    assert (club.advance()["round"], club.standings()[ada.id]["played"]) == (1, 0)
    assert refusal(ada.withdraw()) == (409, "tournament_closed")


@pytest.mark.parametrize("asks", [True, False])
def test_a_key_that_asks_hears_of_each_round_and_of_the_close(api, clock, asks):
    events = {"events": ["tournament.round_started", "tournament.closed"]} if asks else {}
    club, _ = started_drive(api, 1, new_key(api, "http://127.0.0.1:9/never-called", **events))
    for _ in range(2):
        run_out_the_clocks(club, clock)
        club.advance()
    ok(club.post("/close"))
    bodies = [json.loads(at.body) for at in outbox.list_due(api.context.database, clock(), {}, 99)]
    heard = [(at["type"], at["data"].get("round")) for at in bodies if "tournament" in at["type"]]
    rounds = [("tournament.round_started", 1), ("tournament.round_started", 2)]
    assert heard == ([*rounds, ("tournament.closed", None)] if asks else [])
