import re
import threading
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from tests.db.fixtures import connect
from tests.live.platforms import backlog, until_all_delivered
from tests.live.receiver import make_certificate
from tests.live.replica import PATIENCE
from tests.support.client import ok
from tests.support.server import eventually
from whist_api.features.webhooks.tables import webhooks
from whist_api.runtime.clock import system_time

TURNS = 52


def is_last_card(table):
    return sum(seat["card_count"] for seat in table["seats"].values()) == 1


def test_with_no_connection_open_a_webhook_says_whose_turn_it_is(here, new_platform):
    platform = new_platform(here)
    player = here.api.new_player(platform.key, external_id="grace")
    seats = {"west": {"controller": "client", "player_id": player["id"]}}
    game = here.api.create(
        platform.key, seats=seats, external_id="club-7", setup={"first_dealer": "east"}
    )
    assert platform.messages(1)[0]["data"]["seat"] == "south"

    played = game.step()
    message = platform.messages(2)[1]
    assert message["type"] == "seat.must_act"
    assert message["data"] == {
        "match_id": game.id,
        "external_id": "club-7",
        "version": played["version"],
        "phase": "playing",
        "seat": "west",
        "player_id": player["id"],
        "deadline": None,
        "people": 2,
        "player_external_id": "grace",
    }


def test_two_replicas_send_each_turn_and_the_end_once_with_nothing_secret(here, new_platform):
    platform = new_platform(here)
    game = here.create(platform.key)
    game.play_until(is_last_card)
    until_all_delivered(here)  # or the last turns would be stale before they were sent
    table = game.finish()
    until_all_delivered(here)

    *turns, ended = sorted(
        platform.messages(TURNS + 1), key=lambda message: message["data"]["version"]
    )
    played = [event["seat"] for event in game.events() if event["type"] == "card_played"]
    assert [turn["data"]["seat"] for turn in turns] == played
    assert ended["type"] == "match.ended"
    assert (ended["data"]["score"], ended["data"]["outcome"]) == (table["score"], table["outcome"])
    for sent in platform.receiver.deliveries:
        assert not re.search(r"whist_[a-z]+_|whsec_", f"{sent.headers} {sent.body}")
        assert not re.search(r"\b[2-9TJQKA][SHDC]\b", sent.body.decode())
    assert platform.secret not in here.log


@pytest.mark.parametrize("status", [500, 302, 307])
def test_a_refused_webhook_comes_again_with_its_id_and_no_redirect_is_followed(
    here, new_platform, status
):
    platform = new_platform(here)
    platform.receiver.respond = iter([status, 200]).__next__
    here.create(platform.key)
    first, second = platform.messages(2)
    until_all_delivered(here)
    assert first == second
    refused, taken = platform.receiver.deliveries
    assert (taken.id, taken.path) == (refused.id, refused.path)


def test_a_hanging_receiver_delays_nobody_else_and_gets_everything_later(here, new_platform):
    stuck, sound = new_platform(here), new_platform(here)
    stuck.receiver.respond = stuck.receiver.hang
    here.create(stuck.key).play_until(is_last_card)
    stuck.messages(1)

    here.create(sound.key)
    assert sound.messages(1)[0]["type"] == "seat.must_act"
    eventually(lambda: here.metric("whist_webhook_backlog") == TURNS)

    stuck.receiver.released.set()
    until_all_delivered(here)
    assert len({sent.id for sent in stuck.receiver.deliveries}) == TURNS


def test_a_slow_receivers_backlog_is_not_ahead_of_another_keys_news(
    start_replicas, sqlite_url, new_platform
):
    [replica] = start_replicas(sqlite_url)
    slow, sound = new_platform(replica), new_platform(replica)
    one_at_a_time, queued = threading.Lock(), threading.Event()

    def respond_slowly():
        queued.wait(PATIENCE)
        with one_at_a_time:
            slow.receiver.released.wait(0.1)
        return 204

    slow.receiver.respond = respond_slowly
    for _ in range(250):
        replica.create(slow.key)
    queued.set()
    eventually(lambda: replica.metric("whist_webhook_attempts_total", outcome="delivered"))
    replica.create(sound.key)
    sound.messages(1)
    assert backlog(replica) > 100


def test_a_receiver_that_never_answers_is_given_up_on_and_tried_again(
    pair_on_sqlite, replica, new_platform
):
    platform = new_platform(replica)
    platform.receiver.respond = platform.receiver.hang
    replica.create(platform.key)
    first, second = platform.messages(2)
    assert first == second

    def errors():
        logged = [line for either in pair_on_sqlite for line in either.log_lines]
        return [line["fault"] for line in logged if line.get("key_id") == platform.id]

    assert "Timeout" in eventually(errors)


def test_webhooks_go_over_https_only_to_a_trusted_certificate(
    start_replicas, sqlite_url, new_platform, tmp_path
):
    trusted, unknown = (make_certificate(tmp_path / name) for name in ("trusted", "unknown"))
    unused_proxy = new_platform(SimpleNamespace(database_url=sqlite_url)).receiver
    [replica] = start_replicas(sqlite_url, SSL_CERT_FILE=trusted, HTTPS_PROXY=unused_proxy.url)
    genuine, impostor = new_platform(replica, trusted), new_platform(replica, unknown)
    game = replica.create(genuine.key)
    replica.create(impostor.key)

    assert genuine.messages(1)[0]["data"]["match_id"] == game.id
    [failure, *_] = eventually(lambda: [line for line in replica.log_lines if "fault" in line])
    assert (failure["key_id"], failure["fault"]) == (impostor.id, "SSLError")
    assert impostor.receiver.deliveries == []
    assert unused_proxy.connections == 0


def test_a_retry_waits_as_long_as_the_receiver_asks(here, new_platform):
    platform = new_platform(here)
    busy = b"HTTP/1.1 503 Busy\r\nRetry-After: 3600\r\nContent-Length: 0\r\n\r\n"
    platform.receiver.respond = lambda: [busy]
    began = system_time()
    for _ in range(5):
        here.create(platform.key)

    def tried():
        query = webhooks.select().where(webhooks.c.key_id == platform.id, webhooks.c.attempts == 1)
        return [row.due_at for row in database.read(query)]

    with closing(connect(here.database_url)) as database:
        eventually(lambda: len(tried()) == 5)
        assert all(began + 3_600_000 <= at <= system_time() + 4_320_000 for at in tried())


@pytest.mark.parametrize("value", ["soon", "-1", "Fri, 31 Dec 99999999999999999999 23:59:59 GMT"])
def test_a_retry_after_that_makes_no_sense_is_ignored(replica, new_platform, value):
    platform = new_platform(replica)
    busy = f"HTTP/1.1 503 Busy\r\nRetry-After: {value}\r\nContent-Length: 0\r\n\r\n".encode()
    platform.receiver.respond = iter([[busy], 204]).__next__
    replica.create(platform.key)
    assert len(platform.messages(2)) == 2


def test_turn_notices_are_dropped_once_their_match_is_over_or_gone(here, new_platform):
    platform = new_platform(here)
    platform.receiver.respond = partial(platform.receiver.hang, then=500)
    abandoned, deleted, live = (here.create(platform.key) for _ in range(3))
    platform.messages(3)
    ok(abandoned.post("/abandon"))
    assert here.api.send_as("DELETE", deleted.path, deleted.host).is_success
    platform.messages(4)

    platform.receiver.respond = lambda: 204
    platform.receiver.released.set()
    until_all_delivered(here)
    retried = {(at["type"], at["data"]["match_id"]) for at in platform.messages(6)[4:]}
    assert retried == {("match.ended", abandoned.id), ("seat.must_act", live.id)}
