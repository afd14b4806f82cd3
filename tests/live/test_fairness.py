"""Whatever one client asks for, the other tables are served meanwhile.

It runs on SQLite, where nothing gives way unless we make it.
"""

from functools import partial

import pytest

from tests.live import troubles
from tests.live.replica import Replica
from tests.support.server import eventually


@pytest.fixture(scope="module")
def replica(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fairness")
    with Replica(folder, f"sqlite:///{folder}/whist.db", WHIST_LOG_LEVEL="warning") as running:
        yield running


@pytest.mark.parametrize(
    "trouble",
    [troubles.endless_body, troubles.endless_chunks, troubles.faulty_creates],
)
def test_a_table_plays_on_beside_a_client_that_is_refused_again_and_again(replica, trouble):
    game = replica.create()
    with trouble(replica) as rounds:
        game.play_until(lambda table: table["trick_number"] == 3)
        eventually(rounds)
    assert replica.log == ""


def test_a_table_plays_on_beside_requests_that_never_pause(replica):
    game, served = replica.create(), partial(replica.metric, "whist_requests_total", status="200")
    before = served()
    with troubles.pipelined_requests(replica) as closed:
        eventually(lambda: served() > before + 1000)
        game.play_until(lambda table: table["trick_number"] == 3)
        assert not closed()


@pytest.mark.parametrize("trouble", troubles.LONG_REQUESTS, ids=lambda long: long.func.__name__)
def test_a_long_request_and_those_made_in_its_course_all_succeed(replica, trouble):
    """How many are served meanwhile is a matter of timing: see the `turns` benchmark."""
    assert troubles.served_during(trouble, replica) > 0
