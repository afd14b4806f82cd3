"""Which matches are rated, and what they allow."""

import pytest

from tests.support.client import Game, ok, refusal
from tests.support.people import Person
from tests.support.platforms import new_key
from tests.support.ratings import quick_table, rated_match

ONCE = "an-unguessable-idempotency-key"


def unfinished(person):
    return {item["id"] for item in person.items("matches", status="active", rated="true")}


def test_a_rated_match_has_no_help_and_keeps_its_seats(api):
    ada = Person(api)
    game, plain = rated_match(ada, advance="manual", difficulty="easy"), api.create(ada.token)
    table = game.table()
    assert (table["rated"], plain.table()["rated"]) == (True, False)
    assert (table["settings"]["undo"], table["settings"]["hints"]) == (False, False)
    for query in ({}, {"analysis": "true"}):
        assert refusal(game.get("/seats/south/hint", ada.token, **query)) == (409, "hints_disabled")
    for change in ({"controller": "open"}, {"controller": "computer", "difficulty": "hard"}):
        assert refusal(game.reassign("west", **change)) == (403, "forbidden")
    listed = {item["id"]: item["rated"] for item in ada.items("matches")}
    assert listed == {game.id: True, plain.id: False}
    assert [item["id"] for item in ada.items("matches", rated="false")] == [plain.id]

    saved = api.me(ada.token)["settings"]
    assert (saved["difficulty"], saved["undo"], saved["hints"]) == ("easy", True, True)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"settings": {"undo": True}}, "settings.undo"),
        ({"settings": {"hints": True}}, "settings.hints"),
        ({"setup": {"seed": 1}}, "setup"),
        ({"setup": {"first_dealer": "south"}}, "setup"),
        ({"seats": {"west": {"controller": "client"}}}, "seats"),
        ({"seats": {"west": {"controller": "open"}}}, "seats"),
        ({"seats": {"south": {"controller": "open"}}}, "seats"),
    ],
)
def test_what_would_spoil_a_rating_is_refused_by_name(api, body, field):
    ada = Person(api)
    earlier = rated_match(ada)
    response = ada.send("POST", "matches", json={"rated": True, **body})
    assert refusal(response) == (422, "conflicting_settings")
    assert [error["field"] for error in response.json()["errors"]] == [field]
    assert unfinished(ada) == {earlier.id}


def test_only_a_player_can_ask_for_one(api):
    for token in (None, new_key(api)):
        response = api.send_as("POST", "/v1/matches", token, json={"rated": True})
        assert [error["field"] for error in response.json()["errors"]] == ["rated"]


def test_a_player_has_one_unfinished_rated_solo_match(api_on_each_database, clock):
    clock.stop()
    api = api_on_each_database
    ada, grace = Person(api), Person(api)
    quick, plain, graces = quick_table([ada]), api.create(ada.token), rated_match(grace)

    def create_once():
        return Game(api, ok(ada.send("POST", "matches", key=ONCE, json={"rated": True})))

    first = create_once()
    assert (create_once().id, unfinished(ada)) == (first.id, {first.id, quick.id})
    second = rated_match(ada)
    assert (create_once().id, unfinished(ada)) == (first.id, {second.id, quick.id})
    assert first.table()["phase"] == "abandoned"

    rematch = ok(first.post("/restart"))
    assert (rematch["rated"], unfinished(ada)) == (True, {rematch["id"], quick.id})
    assert [game.table()["phase"] for game in (plain, graces)] == ["playing", "playing"]


def test_the_warning_says_when_leaving_would_forfeit_a_hand(api):
    def cost(game, seat):
        answer = ok(game.get(f"/seats/{seat}/leaving-cost", game.tokens[seat]))
        return answer["cost"], answer["reason"]["params"]["variant"]

    game = rated_match(Person(api))
    assert cost(game, "south") == ("nothing", "alone")
    game.step()
    assert cost(game, "south") == ("rating", "rating")
    assert refusal(game.move("south", "leave", only_if_free=True)) == (409, "leaving_costs")
    game.play_until(lambda table: table["hand_number"] == 2)
    assert cost(game, "south") == ("nothing", "alone")

    table = quick_table([Person(api) for _ in range(4)])
    leader = table.step()["seat"]
    assert cost(table, leader) == ("loss", "loss_and_rating")
    assert cost(table, table.table()["to_play"]) == ("loss", "loss")
