"""Who is on a platform's leaderboard, and in what place."""

import pytest

from tests.support.client import ok, refusal
from tests.support.people import Person
from tests.support.platforms import new_key
from tests.support.ratings import give_rating, rated_match, rating_of
from whist_api.features.ratings.service import reading
from whist_api.runtime.clock import DAY


@pytest.fixture
def api(api_on_each_database):
    return api_on_each_database


def ranked(api, value, key=None, **rating):
    person = Person(api, f"Rated {value}", key)
    give_rating(api.context, person.id, value, **rating)
    return person


def board(person, **params):
    return ok(person.send("GET", "leaderboard", params=params))


def test_it_has_the_established_active_and_willing_of_one_platform(api):
    key, now = new_key(api), api.context.now()
    best, ada = ranked(api, 1600, key), ranked(api, 1400, key, played_at=now - 59 * DAY)
    provisional, gone, shy, suspended = (
        ranked(api, 1700, key, hands=29),
        ranked(api, 1701, key, played_at=now - 61 * DAY),
        ranked(api, 1702, key),
        ranked(api, 1703, key),
    )
    assert ok(shy.send("PATCH", "players/me", json={"listed": False}))["listed"] is False
    ok(api.send_as("PATCH", f"/v1/players/{suspended.id}", key, json={"suspended": True}))
    strangers = [ranked(api, 1800), ranked(api, 1801, new_key(api))]

    page = board(ada)
    assert [(one["rank"], one["handle"], one["name"]) for one in page["items"]] == [
        (1, best.handle, "Rated 1600"),
        (2, ada.handle, "Rated 1400"),
    ]
    assert (page["you"], page["you"]["rating"]) == (page["items"][1], rating_of(ada))
    assert [board(one)["you"] for one in (provisional, gone, shy)] == [None] * 3
    assert ok(api.send_as("GET", "/v1/leaderboard", key)) == page | {"you": None}
    assert board(ada, bots="true") == {"items": [], "next_cursor": None, "you": None}
    for stranger in strangers:
        assert [one["handle"] for one in board(stranger)["items"]] == [stranger.handle]

    rated_match(provisional, hands=1).finish()
    assert rating_of(provisional)["provisional"] is False
    assert (board(provisional)["you"]["rank"], board(ada)["you"]["rank"]) == (1, 3)


def test_its_pages_end_at_the_limit_and_everyone_still_has_a_rank(api, clock, monkeypatch):
    monkeypatch.setattr(reading, "PLACES_LISTED", 5)
    people = [ranked(api, 1600 - 10 * number) for number in range(8)]
    listed = people[0].items("leaderboard", limit=2)
    assert [one["rank"] for one in listed] == [1, 2, 3, 4, 5]
    assert [one["handle"] for one in listed] == [one.handle for one in people[:5]]
    assert [board(one)["you"]["rank"] for one in people] == [*range(1, 9)]
    ranked(api, 1700)
    clock.skip(61)
    assert [board(one)["you"]["rank"] for one in people] == [*range(2, 10)]


def test_each_route_takes_only_its_own_kind_of_token(api):
    key = new_key(api)
    ada = Person(api, key=key)
    game = rated_match(ada)
    of_the_match = (game.host, game.spectator, game.tokens["south"])
    for path, allowed in {
        "/v1/leaderboard": {ada.token, key},
        "/v1/players/me/stats": {ada.token},
        f"{game.path}/seats/south/rated-hands": {ada.token, game.tokens["south"]},
    }.items():
        for token in (None, ada.token, key, *of_the_match):
            status = api.send_as("GET", path, token).status_code
            assert status == 200 if token in allowed else status in (401, 403)
    for cursor in ("-1", "1000", "٣", "x", ""):
        response = ada.send("GET", "leaderboard", params={"cursor": cursor})
        assert refusal(response) == (422, "invalid_request")
