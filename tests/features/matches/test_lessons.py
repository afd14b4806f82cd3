"""Deals that name their dealer, or start part of the way through."""

import pytest

from tests.support.client import FOUR_CLIENTS, ok, refusal
from tests.support.deals import BOOK_DEAL, one_suit_each


def lesson(api, plays, **body):
    deal = {**BOOK_DEAL, "plays": plays.split(), "board": "7a"}
    return api.post("/v1/matches", json={"setup": {"deals": [deal]}, **body})


def test_a_lesson_starts_after_its_plays_and_undo_stops_there(api):
    deals = [{**BOOK_DEAL, "plays": ["2D", "4D", "QD", "AD", "5C"]}]
    game = api.create(seats=FOUR_CLIENTS, settings={"undo": True}, setup={"deals": deals})
    view = game.view()
    assert view["memory"]["tricks"][0]["cards"] == ["2D", "4D", "QD", "AD"]
    assert (view["trick_number"], view["to_play"], len(view["hand"])) == (2, "west", 11)
    assert refusal(game.move("south", "undo")) == (409, "nothing_to_undo")
    game.step()
    assert ok(game.move("west", "undo"))["trick"]["plays"] == [{"seat": "south", "card": "5C"}]


@pytest.mark.parametrize(
    ("plays", "field", "says"),
    [
        ("AD", "0", "AD is not held by west"),
        ("2D AS", "1", "AS does not follow suit, and north can"),
        ("2D 4D QD AD AD", "4", "AD is not held by south"),
    ],
)
def test_an_illegal_play_is_named(api, plays, field, says):
    response = lesson(api, plays)
    assert refusal(response) == (422, "invalid_deal")
    assert f"setup.deals.0.plays.{field}: {says}" in response.json()["detail"]


def test_a_lesson_can_start_at_the_last_card(api):
    played = api.create(settings={"hands": 1}, setup={"deals": [BOOK_DEAL]})
    result = played.finish()["last_result"]
    cards = [event["card"] for event in played.events() if event["type"] == "card_played"]
    settings = {"hands": 1, "advance": "auto"}
    again = api.create(settings=settings, setup={"deals": [{**BOOK_DEAL, "plays": cards[:51]}]})
    table = again.finish()
    assert (table["last_result"], bool(table["ended_at"])) == (result, True)
    assert refusal(lesson(api, " ".join(cards))) == (422, "invalid_request")


def test_a_deal_keeps_its_dealer_and_the_deal_passes_on_from_there(api):
    deals = [one_suit_each(trump="hearts", dealer=at) for at in ("north", None, "north")]
    game = api.create(settings={"hands": 4, "advance": "auto"}, setup={"deals": deals})
    game.finish()
    dealers = [hand["dealer"] for hand in ok(game.get("/hands"))["items"]]
    assert dealers == ["north", "east", "north", "east"]

    clash = {"setup": {"deals": deals, "first_dealer": "west"}}
    assert refusal(api.post("/v1/matches", json=clash)) == (422, "invalid_deal")
