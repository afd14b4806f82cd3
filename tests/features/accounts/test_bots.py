"""Bot players: how they are marked, whom they meet, and where they are ranked."""

import pytest

from tests.support.client import ok, refusal
from tests.support.people import Person
from tests.support.platforms import new_key
from tests.support.ratings import give_rating, rated_match, rating_of
from whist_api.features.accounts.models import BOT_ID_PREFIX
from whist_api.features.accounts.service import handles
from whist_api.features.ratings.service import reading


@pytest.fixture
def api(api_on_each_database):
    return api_on_each_database


def marks_by_handle(document):
    """Yield the handle and the mark of everyone who is named anywhere in a response."""
    if isinstance(document, dict):
        if document.get("handle"):
            yield document["handle"], document["bot"]
        document = [*document.values()]
    if isinstance(document, list):
        for part in document:
            yield from marks_by_handle(part)


def test_a_bot_is_marked_wherever_it_is_named(api):
    key = new_key(api)
    ada, bot = Person(api, "Ada", key, bot=False), Person(api, "Deep Trump", key, bot=True)
    played, kept = ada.deal_with(bot), ada.invite(bot)
    bot.invite(ada)
    ada.report(bot).raise_for_status()
    ada.block(other_bot := Person(api, "Stalling", key, bot=True))
    expected = {(ada.handle, False), (bot.handle, True), (other_bot.handle, True)}

    for token, route in [
        (bot.token, "players/me"),
        (bot.token, "players/me/export"),
        (ada.token, "players/me/export"),
        (ada.token, f"profiles/{bot.handle}"),
        (ada.token, "players/me/recent"),
        (ada.token, "players/me/blocks"),
        (ada.token, "invitations"),
        (ada.token, "matches"),
        (ada.token, f"matches/{kept.id}"),
        (ada.token, f"matches/{played.id}/seats/south"),
        (played.spectator, f"matches/{played.id}"),
        (key, "players"),
        (key, "reports"),
    ]:
        marks = {*marks_by_handle(ok(api.send_as("GET", f"/v1/{route}", token)))}
        assert marks <= expected, route
        assert any(is_bot for _, is_bot in marks), route
    seats = ok(ada.send("GET", f"matches/{played.id}"))["seats"]
    assert [seat for seat in seats if seats[seat]["bot"]] == ["west"]


def test_nobody_can_change_whether_a_player_is_a_bot(api):
    key = new_key(api)
    bot = Person(api, "Deep Trump", key, bot=True)
    for token, who in [(bot.token, "me"), (key, bot.id)]:
        response = api.send_as("PATCH", f"/v1/players/{who}", token, json={"bot": False})
        assert refusal(response) == (422, "invalid_request")
    assert api.me(bot.token)["bot"] is True
    assert refusal(api.post("/v1/players", json={"bot": "yes"})) == (422, "invalid_request")


def test_chance_never_gives_a_person_the_id_of_a_bot(api, monkeypatch):
    ids = iter([BOT_ID_PREFIX.ljust(24, "0"), "1" * 24])
    monkeypatch.setattr(handles, "new_id", lambda: next(ids))
    assert Person(api, "Ada").id == "1" * 24


def test_quick_match_seats_bots_only_with_bots(api):
    tables = {True: set(), False: set()}
    for is_bot in [True, False] * 5:
        tables[is_bot].add(ok(Person(api, bot=is_bot).send("POST", "quick-match"))["match_id"])
    assert (len(tables[True]), len(tables[False])) == (2, 2)
    assert not tables[True] & tables[False]


def test_bots_and_people_are_ranked_apart(api, monkeypatch):
    monkeypatch.setattr(reading, "PLACES_LISTED", 2)  # so that the last of each is counted
    people = [Person(api) for _ in range(3)]
    bots = [Person(api, bot=True) for _ in range(4)]
    for number, player in enumerate(people + bots[:-1]):
        give_rating(api.context, player.id, 2000 - 10 * number)
    give_rating(api.context, bots[-1].id, 1500, hands=29)
    rated_match(bots[-1], hands=1).finish()
    assert rating_of(bots[-1])["hands"] == 30

    for board, others, query in [(people, bots, {}), (bots, people, {"bots": "true"})]:
        page = ok(board[-1].send("GET", "leaderboard", params=query))
        assert [*marks_by_handle(page["items"])] == [(one.handle, bool(query)) for one in board[:2]]
        assert page["you"]["rank"] == len(board)
        assert ok(others[0].send("GET", "leaderboard", params=query)) == page | {"you": None}
