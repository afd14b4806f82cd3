from functools import partial

from tests.live.replica import PATIENCE, in_background
from tests.support.client import SEATS, ok


def test_a_match_against_hard_goes_on_while_reviews_are_queued(replica):
    finished, live = replica.create(seats={}), replica.create(seats={}, difficulty="hard")
    finished.finish()
    asking = [partial(finished.get, "/hands/1/review", seat=seat) for seat in SEATS * 4]
    reviews = [in_background(ask) for ask in asking]

    live.play_until(lambda table: table["trick_number"] == 3)
    assert not any(review.done() for review in reviews)
    assert {len(ok(review.result(4 * PATIENCE))["plays"]) for review in reviews} == {13}
