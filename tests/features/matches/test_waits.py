"""Waits in one process. Those across real servers are in tests/live."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.deals import book_table, play_cards
from tests.support.server import eventually
from whist_api.features.matches.queries import matches


@pytest.fixture
def south_waits(api, monkeypatch):
    """A table on which south, who plays fourth, is waiting for its turn."""
    game, reads, load = book_table(api), [], matches.find_with_events

    def counted(*arguments):
        found = load(*arguments)
        reads.append(found)
        return found

    monkeypatch.setattr(matches, "find_with_events", counted)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(game.view, "south", wait=30)
        eventually(lambda: reads)
        yield game, answer, reads


def test_a_waiter_is_handed_the_plays_of_its_own_process_without_a_read(south_waits):
    game, answer, reads = south_waits
    play_cards(game, "2D 4D QD")
    assert [event["card"] for event in answer.result()["events"]] == ["2D", "4D", "QD"]
    assert len(reads) == 1


def test_a_stop_answers_a_wait_with_the_plays_that_did_not_wake_it(api, south_waits):
    game, answer, _ = south_waits
    play_cards(game, "2D")
    api.context.waiters.close()
    assert answer.result()["to_play"] == "north"
