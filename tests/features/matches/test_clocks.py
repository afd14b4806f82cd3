from datetime import datetime

import pytest

from tests.support.client import FOUR_CLIENTS, SEATS, ok, refusal
from tests.support.clocks import fire_deadlines
from tests.support.deals import book_table, play_cards

TURN = 600


@pytest.fixture
def api(api_on_each_database):
    return api_on_each_database


@pytest.fixture
def wait(api, clock):
    def let_pass(seconds=TURN):
        clock.skip(seconds)
        fire_deadlines(api.context)

    return let_pass


def minutes_left(table, clock):
    return round((datetime.fromisoformat(table["deadline"]).timestamp() - clock() / 1000) / 60)


def test_there_is_no_deadline_unless_asked_for(api, wait):
    game = api.create()
    before = game.table()
    wait(30 * 24 * 3600)
    assert (before["deadline"], game.table()) == (None, before)


def test_normal_plays_a_turn_that_runs_out(api, wait, clock):
    game = book_table(api, turn_seconds=TURN, hints=True)
    hint = ok(game.get("/seats/west/hint", game.tokens["west"]))["card"]
    wait(TURN - 60)
    assert game.table()["trick"]["plays"] == []
    wait(60)
    table = game.table()
    assert table["trick"]["plays"] == [{"seat": "west", "card": hint}]
    assert (table["seats"]["west"]["away"], minutes_left(table, clock)) == (False, 10)
    assert game.event_types()[-2:] == ["turn_timed_out", "card_played"]
    assert refusal(game.move("west", "undo")) == (409, "nothing_to_undo")


def test_a_seat_that_misses_two_in_a_row_is_played_for_until_it_returns(api, wait):
    game = book_table(api, turn_seconds=TURN)
    wait()
    game.play_until(lambda table: table["phase"] == "trick_complete")
    for seat in ("south", "north", "east"):
        ok(game.move(seat, "advance"))
    wait()
    assert [seat for seat in SEATS if game.table()["seats"][seat]["away"]] == ["west"]

    awaited = set()
    game.play_until(lambda table: awaited.update(table["waiting_for"]) or table["trick_number"] > 4)
    assert awaited == {"south", "north", "east"}
    assert ok(game.move("west", "return"))["seats"]["west"]["away"] is False
    assert ok(game.move("west", "return"))["events"] == []
    game.play_until(lambda table: table["to_play"] == "west")


def test_acting_in_between_starts_the_count_again(api, wait):
    game = api.create(settings={"turn_seconds": TURN})
    for _ in range(3):
        wait()
        ok(game.move("south", "advance"))
    assert "seat_away" not in game.event_types()


@pytest.mark.parametrize("advance", ["manual", "auto"])
@pytest.mark.parametrize("route", ["/seats/south/return", "/resume"])
def test_the_match_pauses_when_every_client_is_away(api, wait, clock, advance, route):
    game = api.create(settings={"turn_seconds": TURN, "advance": advance})
    wait()
    wait()
    paused = game.table()
    assert (paused["paused"], paused["deadline"]) == (True, None)
    wait()
    assert game.table() == paused

    table = ok(game.post(route, game.tokens["south"]))
    assert (table["paused"], table["waiting_for"]) == (False, ["south"])
    assert minutes_left(table, clock) == 10


def test_a_return_does_not_lift_the_hosts_pause(api, wait):
    game = book_table(api, turn_seconds=TURN, advance="auto")
    while not game.table()["seats"]["west"]["away"]:
        wait() if game.table()["to_play"] == "west" else game.step()
    ok(game.post("/pause"))
    assert ok(game.move("west", "return"))["paused"] is True


def test_a_pause_stops_the_clock_and_resuming_gives_a_full_turn(api, wait, clock):
    game = book_table(api, turn_seconds=TURN)
    wait(TURN - 60)
    assert ok(game.post("/pause"))["deadline"] is None
    wait()
    table = ok(game.post("/resume"))
    assert (table["trick"]["plays"], minutes_left(table, clock)) == ([], 10)


def test_no_clock_runs_while_the_end_of_a_hand_is_being_shown(api, clock):
    def seconds_left(table):
        return datetime.fromisoformat(table["deadline"]).timestamp() - clock() / 1000

    clock.stop()
    settings = {"hands": 4, "turn_seconds": 30}
    game = api.create(seats=FOUR_CLIENTS, settings=settings)
    assert seconds_left(game.table()) == 30
    assert seconds_left(game.play_until(lambda table: table["hand_number"] == 2)) == 50
    clock.skip(5)
    assert seconds_left(game.step()) == 45  # the leader did not stay to read the score
    clock.skip(20)
    assert seconds_left(game.step()) == 30


def test_neither_undo_nor_anothers_advance_extends_a_deadline(api, wait):
    game = book_table(api, turn_seconds=TURN)
    deadline = game.table()["deadline"]
    wait(60)
    assert ok(game.play("west", "2D"))["deadline"] > deadline
    assert ok(game.move("west", "undo"))["deadline"] == deadline

    deadline = play_cards(game, "2D 4D QD AD")["deadline"]
    wait(60)
    assert ok(game.move("west", "advance"))["deadline"] == deadline


def test_the_hosts_pause_holds_although_everyone_was_already_away(api, wait):
    game = api.create(settings={"turn_seconds": TURN})
    wait()
    wait()
    assert ok(game.post("/pause"))["events"][0]["cause"] == "requested"
    assert ok(game.move("south", "return"))["paused"] is True


def test_a_seat_that_advanced_while_away_starts_the_next_match_present(api, wait):
    game = book_table(api, turn_seconds=TURN)
    wait()
    game.play_until(lambda table: table["phase"] == "trick_complete")
    for seat in ("south", "north", "east"):
        ok(game.move(seat, "advance"))
    wait()
    game.play_until(lambda table: table["phase"] == "trick_complete")

    assert ok(game.move("west", "advance"))["seats"]["west"]["away"] is True
    assert ok(game.post("/restart"))["seats"]["west"]["away"] is False
