"""A receiver that has gone, is overloaded, or is changing its secret."""

import pytest
from click.testing import CliRunner
from standardwebhooks import Webhook, WebhookVerificationError

from tests.support.platforms import queue
from whist_api.cli import main
from whist_api.features.webhooks.service.delivery import pause_for


@pytest.fixture
def api(api_on_each_database):
    return api_on_each_database


@pytest.fixture
def club(new_club, clock):
    clock.stop()
    return new_club()


def send(club, count=1):
    queue(club.api.context.database, club.id, count)
    return club.send_once()


def keys(api, *arguments):
    settings = {"WHIST_DATABASE_URL": api.context.config.database_url}
    return CliRunner().invoke(main, ["keys", *arguments], env=settings)


def test_a_410_stops_everything_until_the_operator_turns_it_on_and_loses_nothing(api, club, clock):
    club.receiver.respond = lambda: 410
    assert len(send(club)) == 1
    club.receiver.respond = lambda: 204
    api.create(club.key)
    clock.skip(24 * 3600)
    assert club.send_once() == []
    assert "disabled by a 410" in keys(api, "list").stdout
    assert club.keys("list")[0]["webhook_disabled_at"]

    assert club.keys("webhook", club.id, "--on")["webhook_url"] == club.receiver.url
    sent = club.send_once()
    assert len([Webhook(club.secret).verify(one.body, one.headers) for one in sent]) == 2
    assert "disabled" not in keys(api, "list").stdout


def test_a_410_from_a_receiver_that_has_been_replaced_disables_nothing(club):
    def move_and_refuse():
        club.keys("webhook", club.id, f"{club.receiver.url}/new")
        return 410

    club.receiver.respond = move_and_refuse
    send(club)
    club.receiver.respond = lambda: 204
    assert [one.path for one in send(club)] == ["/whist/new"]


@pytest.mark.parametrize("status", [429, 502, 504])
def test_an_overloaded_receiver_gets_pauses_and_then_one_at_a_time(club, clock, status):
    club.receiver.respond = lambda: status
    assert len(send(club, 40)) == 16
    for pause in (1, 2, 4):
        clock.skip(pause - 0.25)
        assert club.send_once() == []
        clock.skip(0.25)
        assert len(club.send_once()) == 1

    club.receiver.respond = lambda: 204
    clock.skip(8)
    assert [len(club.send_once()) for _ in range(2)] == [1, 16]


def test_retry_after_holds_back_the_others_only_with_such_a_status(club, clock):
    def answer(status):
        head = f"HTTP/1.1 {status} Busy\r\nRetry-After: 120\r\nContent-Length: 0\r\n\r\n"
        club.receiver.respond = lambda: [head.encode()]

    answer(503)
    assert [len(send(club, 2)) for _ in range(2)] == [2, 2]
    answer(429)
    assert len(send(club)) == 1
    clock.skip(119)
    assert send(club) == []
    clock.skip(1)
    assert len(club.send_once()) == 1


def test_a_pause_is_bounded():
    assert [pause_for(5000, 0), pause_for(0, 24 * 3600)] == [60_000, 3_600_000]


def test_a_rotation_signs_with_both_secrets_for_a_while(club, clock):
    def rotate(*options):
        return club.keys("webhook", club.id, club.receiver.url, *options)["webhook_secret"]

    def accepts(secret, sent):
        try:
            return bool(Webhook(secret).verify(sent.body, sent.headers))
        except WebhookVerificationError:
            return False

    def accepted_by(*secrets):
        [sent] = send(club)
        return [accepts(secret, sent) for secret in secrets]

    second = rotate()
    assert accepted_by(club.secret, second) == [True, True]
    third = rotate("--grace", "0")
    assert accepted_by(club.secret, second, third) == [False, False, True]
    fourth = rotate("--grace", "600")
    assert accepted_by(third, fourth) == [True, True]
    clock.skip(700)
    assert accepted_by(third, fourth) == [False, True]


def test_an_option_alone_changes_nothing_else(api, club):
    def listed():
        key = club.keys("list")[0]
        return key["events"], key["turn_notice_after"]

    club.keys("webhook", club.id, "--events", "match.paused")
    club.keys("webhook", club.id, "--turn-notice-after", "90")
    club.keys("webhook", club.id, "--on")
    assert listed() == (["match.paused"], 90)
    for wrong in (["--turn-notice-after", "-1"], ["--on", "--off"], [club.receiver.url, "--off"]):
        assert keys(api, "webhook", club.id, *wrong).exit_code == 2
    assert "No live key" in keys(api, "webhook", "nothing", "--on").stderr

    club.keys("webhook", club.id, "--off")
    assert "has no webhook URL" in keys(api, "webhook", club.id, "--on").stderr
