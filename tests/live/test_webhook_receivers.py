"""No receiver can hold up a worker."""

from contextlib import closing

import psycopg
import pytest
from sqlalchemy import make_url

from tests.db.fixtures import connect
from tests.live.platforms import until_all_delivered
from tests.live.receiver import CHUNKED, endless
from tests.live.replica import PATIENCE, in_background, running_replicas
from tests.live.webhook_troubles import trouble_settings
from tests.support.platforms import queue
from tests.support.server import eventually


@pytest.fixture(scope="module")
def sender(tmp_path_factory, postgres):
    """A server that has to look up its database's name too."""
    folder, direct = tmp_path_factory.mktemp("sender"), postgres.new_database()
    by_name = make_url(direct).set(host="database.test").render_as_string(hide_password=False)
    settings = trouble_settings(folder, slow_name_seconds=600)
    with running_replicas(folder, by_name, 1, **settings) as [replica]:
        replica.database_url = direct
        yield replica


def send(replica, platform, count=1):
    with closing(connect(replica.database_url)) as database:
        queue(database, platform.id, count)


def first_fault(replica, platform):
    def logged():
        return [line["fault"] for line in replica.log_lines if line.get("key_id") == platform.id]

    return eventually(logged)[0]


@pytest.mark.parametrize(
    ("start", "then", "fault"),
    [
        (CHUNKED, b"1\r\nx\r\n", None),
        (b"HTTP/1.1 200 OK\r\n\r\n", b"x", None),
        (CHUNKED + b"0\r\n", b"Trailer: x\r\n", None),
        (b"", b"HTTP/1.1 100 Continue\r\n\r\n", "ProtocolError"),
    ],
    ids=["chunks", "plain", "trailers", "interim answers"],
)
def test_an_endless_answer_is_cut_short(sender, new_platform, start, then, fault):
    platform, pieces = new_platform(sender), []

    def respond():
        # Far more than the sockets' buffers take, so it all goes only if the sender reads on.
        for piece in endless(start, then):
            pieces.append(len(piece))
            yield piece
            if len(pieces) * len(piece) > 20_000_000:
                return

    platform.receiver.respond = respond
    send(sender, platform)
    if fault:
        assert first_fault(sender, platform) == fault
    else:
        until_all_delivered(sender)
    assert 0 < sum(pieces) < 19_000_000


def test_a_short_answer_keeps_its_connection(sender, new_platform):
    platform = new_platform(sender)
    platform.receiver.respond = lambda: [CHUNKED + b"2\r\nok\r\n0\r\n\r\n"]
    for _ in range(2):
        send(sender, platform)
        until_all_delivered(sender)
    assert (len(platform.receiver.deliveries), platform.receiver.connections) == (2, 1)


def test_the_trusted_certificates_are_read_only_at_start(sender, new_platform):
    (sender.folder / "trusted.pem").write_text("")
    platform = new_platform(sender, sender.folder / "receiver.pem")
    send(sender, platform, 20)
    until_all_delivered(sender)
    assert platform.receiver.connections == 20


def test_a_trusted_certificate_for_another_name_is_refused(sender, new_platform):
    platform = new_platform(sender, sender.folder / "receiver.pem", host="another.test")
    send(sender, platform)
    assert first_fault(sender, platform) == "SSLError"
    assert platform.receiver.deliveries == []


def test_each_address_is_tried_and_an_unknown_name_is_a_failure(sender, new_platform):
    twice, missing = (new_platform(sender, host=f"a.{at}.test") for at in ("twice", "missing"))
    send(sender, twice)
    send(sender, missing)
    twice.messages(1)
    assert twice.receiver.deliveries[0].headers["Host"].startswith("a.twice.test:")
    assert first_fault(sender, missing) == "NameResolutionError"


def test_slow_names_hold_up_neither_hard_nor_the_database_nor_another_receiver(
    sender, new_platform
):
    # More than gevent's own pool has threads.
    slow = [new_platform(sender, host=f"club{number}.slow.test") for number in range(11)]
    sound, lookups = new_platform(sender, host="club.test"), sender.folder / "lookups"
    for platform in slow:
        send(sender, platform, 3)
    eventually(lambda: lookups.exists() and len({*lookups.read_text().split()}) == len(slow))
    with psycopg.connect(sender.database_url) as admin:
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )

    def play_against_hard():
        eventually(lambda: sender.api.get("/readyz").is_success)
        sender.api.create(sound.key, settings={"difficulty": "hard"}).step()
        return sound.messages(1)

    assert in_background(play_against_hard).result(PATIENCE)
    assert sender.metric("whist_think_seconds_count", difficulty="hard")
    assert len(lookups.read_text().split()) == len(slow)

    (sender.folder / "resolve").touch()
    for platform in slow:
        platform.messages(3)
