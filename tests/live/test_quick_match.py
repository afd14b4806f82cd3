"""Strangers who all ask at once, on two servers."""

from collections import Counter
from functools import partial

from tests.live.replica import at_once
from tests.support.client import ok
from tests.support.platforms import keys_command


def places(pair, tokens):
    asking = [
        partial(pair[number % 2].api.send_as, "POST", "/v1/quick-match", token)
        for number, token in enumerate(tokens)
    ]
    return [(answer["match_id"], answer["seat"]) for answer in map(ok, at_once(asking))]


def strangers(replica, count):
    """Of a new key, so that they meet nobody from another test."""
    key = keys_command(replica, "create", "--json")["key"]
    return [replica.api.new_player(key)["token"] for _ in range(count)]


def test_forty_who_ask_together_make_ten_full_tables(pair):
    taken = places(pair, strangers(pair[0], 40))
    assert len(set(taken)) == 40
    assert [*Counter(match_id for match_id, _ in taken).values()] == [4] * 10


def test_nobody_who_asks_three_times_at_once_gets_two_seats(pair):
    tokens = strangers(pair[0], 12)
    taken = places(pair, [token for token in tokens for _ in range(3)])
    assert taken[::3] == taken[1::3] == taken[2::3]
    assert [*Counter(match_id for match_id, _ in set(taken)).values()] == [4] * 3
    assert [len(pair[0].api.matches(token)["items"]) for token in tokens] == [1] * 12
