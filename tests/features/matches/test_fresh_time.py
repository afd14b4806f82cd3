"""A turn that runs out while the service cannot take it."""

from datetime import datetime
from functools import partial

import gevent
import pytest

from tests.support.client import FOUR_CLIENTS, ok
from whist_api.db.database import Unavailable
from whist_api.features.matches.service.deadlines import DeadlineWatcher
from whist_api.features.matches.tables import heartbeat


def fail(*_, **__):
    raise Unavailable


@pytest.fixture
def new_worker(api, clock):
    """Gives a function that lets time pass, while a worker keeps looking at the deadlines."""

    def look(watcher, seconds):
        for step in [*[3] * int(seconds // 3), seconds % 3]:
            clock.skip(step)
            watcher.fire_due(api.context)
            gevent.wait()

    return lambda: partial(look, DeadlineWatcher())


@pytest.fixture
def after(new_worker, still_clock):
    look = new_worker()
    look(0)
    return look


@pytest.fixture(autouse=True)
def still_clock(clock):
    clock.stop()


@pytest.fixture
def outage(api, after, clock, monkeypatch):
    def last(seconds, of="read_prepared"):
        with monkeypatch.context() as patched:
            patched.setattr(api.context.database, of, fail)
            with pytest.raises(Unavailable):
                after(1)
        clock.skip(seconds - 1)
        after(0)

    return last


def timed_game(api, seconds):
    return api.create(seats=FOUR_CLIENTS, settings={"turn_seconds": seconds})


def seconds_left(game, clock):
    return round(datetime.fromisoformat(game.table()["deadline"]).timestamp() - clock() / 1000)


def test_a_deadline_that_nobody_could_attend_starts_afresh_once(api, after, clock):
    game = timed_game(api, 60)
    seen = game.view(game.table()["to_play"])
    clock.skip(70)
    after(0)
    assert game.event_types(seen["version"]) == ["deadline_renewed"]
    assert game.events()[-1]["deadline"] == game.table()["deadline"]
    assert seconds_left(game, clock) == 60

    after(61)
    assert game.event_types(seen["version"])[1:] == ["turn_timed_out", "card_played"]


def test_the_play_that_was_retried_is_not_stale(api, outage):
    game = timed_game(api, 5)
    seen = game.view(game.table()["to_play"])
    outage(5.5)
    ok(game.play(seen["seat"], seen["legal_cards"][0], expected_version=seen["version"]))
    assert game.event_types(seen["version"]) == ["deadline_renewed", "card_played"]


@pytest.mark.parametrize("down", ["the database", "its writes", "every server"])
@pytest.mark.parametrize(
    ("left", "event"), [(2, "deadline_renewed"), (25, "deadline_renewed"), (40, "turn_timed_out")]
)
def test_after_an_outage_a_player_has_time_to_come_back_whichever_worker_looks(
    api, after, outage, new_worker, clock, down, left, event
):
    game = timed_game(api, 600)
    after(0)
    if down == "every server":
        clock.skip(600 - left)
    else:
        outage(600 - left, of="write" if down == "its writes" else "read_prepared")
    new_worker()(left)
    assert game.event_types(game.created["table"]["version"])[0] == event


def test_a_heartbeat_that_waits_out_an_outage_reports_it(api, after, clock, monkeypatch):
    """A commit waits like this for a standby that soon returns."""
    game, write, waits = timed_game(api, 10), api.context.database.write, iter([7])

    def slow_write(*writes, **options):
        clock.skip(next(waits, 0))
        write(*writes, **options)

    after(2)
    monkeypatch.setattr(api.context.database, "write", slow_write)
    after(2)
    assert game.event_types()[-1] == "deadline_renewed"


@pytest.mark.parametrize("seconds", [5, 60])
def test_neither_a_quiet_spell_nor_a_new_worker_is_an_outage(api, after, new_worker, seconds):
    api.create()
    after(10)
    assert api.context.database.read(heartbeat.select())[0].beat_at == 0

    game = timed_game(api, seconds)
    after(seconds - 2)
    new_worker()(2)
    assert game.event_types()[-2:] == ["turn_timed_out", "card_played"]


def test_a_hurried_turn_and_a_table_that_is_filling_get_fresh_time_too(api, after, clock):
    filling = api.create(seats={"north": {"controller": "open"}}, fill_after_seconds=20)
    hurried = api.create(seats=FOUR_CLIENTS, control="shared", setup={"first_dealer": "east"})
    ok(hurried.move("north", "hurry"))
    clock.skip(100)
    after(0)
    assert [seconds_left(game, clock) for game in (filling, hurried)] == [20, 30]
    assert filling.table()["phase"] == "waiting"


@pytest.fixture
def refused_play(api, monkeypatch):
    """A play that meets a database which can be read, but not written."""

    def play(game):
        seen = game.view(game.table()["to_play"])
        with monkeypatch.context() as patched:
            patched.setattr(api.context.database, "write", fail)
            assert game.play(seen["seat"], seen["legal_cards"][0]).status_code == 503

    return play


@pytest.mark.parametrize(("left", "then_left"), [(1, 60), (29, 60), (31, 31)])
def test_a_play_that_could_not_be_stored_renews_a_short_clock_at_once(
    api, after, refused_play, clock, left, then_left
):
    game, other = timed_game(api, 60), timed_game(api, 60)
    after(60 - left)
    refused_play(game)
    after(0)
    assert [seconds_left(each, clock) for each in (game, other)] == [then_left, left]

    after(then_left)
    assert game.event_types()[-2:] == ["turn_timed_out", "card_played"]


def test_a_play_that_was_stored_on_its_retry_gives_the_next_seat_no_more_time(
    api, after, refused_play, clock
):
    game = timed_game(api, 5)
    refused_play(game)
    clock.skip(1)
    game.step()
    after(1)
    assert "deadline_renewed" not in game.event_types()
