from itertools import islice

import pytest

from tests.live.replica import assert_problem
from tests.live.stream import HEARTBEAT, Stream


def test_the_last_event_arrives_before_the_stream_closes(here, there):
    game = here.create(seats={})
    far = game.through(there.api)
    tokens = (game.spectator, game.host, game.tokens["south"])
    streams = [Stream(far, token) for token in tokens]
    game.finish()
    record = game.events()
    assert record[-1]["type"] == "match_finished"
    assert [stream.read() for stream in streams] == [record] * 3


def test_events_arrive_as_they_happen(here, there):
    game = here.create()
    with Stream(game.through(there.api), after=game.table()["version"]) as stream:
        for _ in range(5):
            played = game.step()
            assert stream.read(up_to=played["version"]) == played["events"]


def test_a_client_that_comes_back_gets_every_missed_event_once_and_in_order(here, there):
    game = here.create(seats={})
    with Stream(game) as stream:
        seen = stream.read(up_to=game.step()["version"])
    last_seen = seen[-1]["version"]
    game.play_until(lambda table: table["trick_number"] == 5)

    far = game.through(there.api)
    assert seen + far.view(after=last_seen)["events"] == game.events()
    with Stream(far, last_event_id=last_seen) as stream:
        assert seen + stream.read(up_to=game.step()["version"]) == game.events()


@pytest.mark.parametrize(
    ("start", "first"),
    [({}, 1), ({"after": 1}, 2), ({"last_event_id": 2}, 3), ({"after": 1, "last_event_id": 2}, 3)],
)
def test_a_stream_starts_after_last_event_id_or_else_after(replica, start, first):
    game = replica.create()
    game.post("/abandon")
    assert Stream(game, **start).read() == game.events(after=first - 1)


def test_a_stream_resumed_at_the_end_closes_with_no_event(replica):
    game = replica.create()
    last = game.post("/abandon").json()["version"]
    assert Stream(game, last_event_id=last).read() == []


def test_a_record_longer_than_a_page_is_streamed_whole(replica):
    game = replica.create(seats={}, hands=8, advance="auto", difficulty="easy")
    game.finish()
    assert game.table(after=0)["has_more_events"]
    assert Stream(game).read() == game.events()


def test_a_restart_is_the_last_event_so_that_guests_can_follow(here, there):
    game = here.create()
    stream = Stream(game.through(there.api))
    successor = game.post("/restart").json()
    assert stream.read()[-1]["next_match_id"] == successor["id"]


def test_a_quiet_stream_has_heartbeats_and_is_not_buffered(replica):
    game = replica.create()
    with Stream(game, after=game.table()["version"]) as stream:
        assert list(islice(stream.messages(), 2)) == [HEARTBEAT] * 2
        assert stream.response.headers["Content-Type"] == "text/event-stream"
        assert stream.response.headers["Cache-Control"] == "no-store"
        assert stream.response.headers["X-Accel-Buffering"] == "no"


def test_a_refused_stream_is_a_problem_and_takes_no_place(replica):
    game, other = replica.create(), replica.create()
    assert_problem(Stream(game, other.spectator).response, 401, "invalid_token")
    assert_problem(Stream(game, last_event_id="soon").response, 422, "invalid_request")
    assert replica.waiters == 0


def test_a_head_request_gives_its_place_back(replica):
    game = replica.create()
    assert replica.api.send_as("HEAD", f"{game.path}/stream", game.host).status_code == 200
    replica.until_waiters(0)
