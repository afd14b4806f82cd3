import re
import threading
from contextlib import ExitStack
from typing import NamedTuple

import pytest
from standardwebhooks import Webhook

from tests.live.receiver import Receiver, make_certificate
from tests.live.replica import PATIENCE
from tests.support.platforms import keys_command
from tests.support.server import eventually

IN_A_HAND = 53  # a webhook for each card, and one for the end


class Platform(NamedTuple):
    id: str
    key: str
    secret: str
    receiver: Receiver

    def messages(self, count):
        """Once `count` have come, all that have, with their signatures checked."""
        eventually(lambda: len(self.receiver.deliveries) >= count)
        verify = Webhook(self.secret).verify
        return [verify(sent.body, sent.headers) for sent in self.receiver.deliveries]


@pytest.fixture
def new_platform():
    """Makes a key whose webhooks go to a new receiver."""

    with ExitStack() as stack:

        def create(replica, certificate=None):
            receiver = stack.enter_context(Receiver(certificate))
            made = keys_command(replica, "create", "--webhook-url", receiver.url, "--json")
            stack.callback(keys_command, replica, "webhook", made["id"], "--off")
            return Platform(made["id"], made["key"], made["webhook_secret"], receiver)

        yield create


def until_all_delivered(replica):
    eventually(lambda: replica.metric("whist_webhook_backlog") == 0)


def test_with_no_connection_open_a_webhook_says_whose_turn_it_is(here, new_platform):
    platform = new_platform(here)
    player = here.api.new_player(platform.key)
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
    }


def test_two_replicas_send_each_turn_and_the_end_once_with_nothing_secret(here, new_platform):
    platform = new_platform(here)
    game = here.create(platform.key)
    table = game.finish()
    until_all_delivered(here)

    *turns, ended = sorted(
        platform.messages(IN_A_HAND), key=lambda message: message["data"]["version"]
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
    assert here.create(stuck.key).finish()["outcome"]
    stuck.messages(1)

    here.create(sound.key)
    assert sound.messages(1)[0]["type"] == "seat.must_act"
    eventually(lambda: here.metric("whist_webhook_backlog") == IN_A_HAND)

    stuck.receiver.released.set()
    until_all_delivered(here)
    assert len({sent.id for sent in stuck.receiver.deliveries}) == IN_A_HAND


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
    assert replica.metric("whist_webhook_backlog") > 100


def test_a_receiver_that_never_answers_is_given_up_on_and_tried_again(
    pair_on_sqlite, replica, new_platform
):
    platform = new_platform(replica)
    platform.receiver.respond = platform.receiver.hang
    replica.create(platform.key)
    first, second = platform.messages(2)
    assert first == second
    logged = [line for either in pair_on_sqlite for line in either.log_lines]
    assert "Timeout" in [line["fault"] for line in logged if line.get("key_id") == platform.id]


def test_webhooks_go_over_https_only_to_a_trusted_certificate(
    start_replicas, sqlite_url, new_platform, tmp_path
):
    trusted, unknown = (make_certificate(tmp_path / name) for name in ("trusted", "unknown"))
    [replica] = start_replicas(sqlite_url, SSL_CERT_FILE=trusted)
    genuine, impostor = new_platform(replica, trusted), new_platform(replica, unknown)
    game = replica.create(genuine.key)
    replica.create(impostor.key)

    assert genuine.messages(1)[0]["data"]["match_id"] == game.id
    [failure, *_] = eventually(lambda: [line for line in replica.log_lines if "fault" in line])
    assert (failure["key_id"], failure["fault"]) == (impostor.id, "SSLError")
    assert impostor.receiver.deliveries == []
