"""A turn that runs out while the service cannot take it."""

from datetime import datetime

import gevent
import pytest

from tests.support.client import FOUR_CLIENTS, ok
from whist_api.db.database import Unavailable
from whist_api.features.matches.queries import matches
from whist_api.features.matches.service.deadlines import DeadlineWatcher


@pytest.fixture
def after(api, clock):
    """Lets time pass, and has a worker look at the deadlines."""
    watcher = DeadlineWatcher()

    def look(seconds):
        clock.skip(seconds)
        watcher.fire_due(api.context)
        gevent.wait()

    return look


@pytest.fixture(autouse=True)
def still_clock(clock):
    clock.stop()


@pytest.fixture
def outage(after, monkeypatch):
    def fail(*_):
        raise Unavailable

    def last(seconds):
        with monkeypatch.context() as patched:
            patched.setattr(matches, "list_overdue", fail)
            with pytest.raises(Unavailable):
                after(seconds)
        after(0)

    return last


def timed_game(api, seconds):
    return api.create(seats=FOUR_CLIENTS, settings={"turn_seconds": seconds})


def seconds_left(game, clock):
    return round(datetime.fromisoformat(game.table()["deadline"]).timestamp() - clock() / 1000)


def test_a_deadline_that_nobody_could_attend_starts_afresh_once(api, after, clock):
    game = timed_game(api, 60)
    seen = game.view(game.table()["to_play"])
    after(70)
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


@pytest.mark.parametrize(("left", "event"), [(10, "deadline_renewed"), (40, "turn_timed_out")])
def test_after_an_outage_a_player_has_time_to_come_back(api, after, outage, left, event):
    game = timed_game(api, 600)
    outage(600 - left)
    after(left)
    assert event in game.event_types()


def test_a_hurried_turn_and_a_table_that_is_filling_get_fresh_time_too(api, after, clock):
    filling = api.create(seats={"north": {"controller": "open"}}, fill_after_seconds=20)
    hurried = api.create(seats=FOUR_CLIENTS, control="shared", setup={"first_dealer": "east"})
    ok(hurried.move("north", "hurry"))
    after(100)
    assert [seconds_left(game, clock) for game in (filling, hurried)] == [20, 30]
    assert filling.table()["phase"] == "waiting"


@pytest.fixture
def refused_play(api, monkeypatch):
    """A play that meets a database which can be read, but not written."""

    def fail(*_, **__):
        raise Unavailable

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
