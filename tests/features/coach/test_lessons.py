"""Playing a scored hand again, from one turn."""

import pytest

from tests.support.client import Game, ok, refusal
from tests.support.people import Person
from tests.support.platforms import new_key

ONCE = "an-unguessable-idempotency-key"


def played(api, token=None, **settings):
    settings = {"hands": 1, "advance": "auto", "hints": False, **settings}
    game = api.create(token, settings=settings, setup={"seed": 7})
    game.finish()
    return game


def ask(game, token=None, number=1, key=None, **body):
    body = {"seat": "south", "trick_number": 5, **body}
    return game.post(f"/hands/{number}/lessons", token, json=body, key=key)


def position_of(view):
    return [view[name] for name in ("hand", "trick", "memory", "tricks", "trump", "dealer")]


@pytest.mark.parametrize(("seat", "number"), [("south", 1), ("west", 5), ("east", 13)])
@pytest.mark.parametrize("trump", ["turn_up", "rotation"])
def test_a_lesson_starts_at_the_turn_and_starts_there_again(api, seat, number, trump):
    game = played(api, trump=trump)
    hand, team = ok(game.get("/hands/1")), game.table()["seats"][seat]["team"]
    lesson = Game(api, ok(ask(game, game.spectator, seat=seat, trick_number=number)))
    view = lesson.view(seat)
    assert view["lesson"] == {
        "match_id": game.id,
        "hand_number": 1,
        "seat": seat,
        "trick_number": number,
        "tricks": hand["tricks"][team],
    }
    assert (view["to_play"], view["trump"], view["settings"]["hints"]) == (
        seat,
        hand["trump"],
        True,
    )
    assert view["memory"]["tricks"] == hand["played_tricks"][: number - 1]
    assert game.table()["lesson"] is None

    for _ in range(2):
        lesson.finish()
        lesson = Game(api, {**lesson.created, "id": ok(lesson.post("/restart"))["id"]})
        again = lesson.view(seat)
        assert (position_of(again), again["lesson"]) == (position_of(view), view["lesson"])


def test_it_is_listed_for_its_player_and_never_counts_even_after_a_restart(api):
    ada = Person(api)
    game, settings = played(api, ada.token), api.me(ada.token)["settings"]
    first, repeat = (ok(ask(game, ada.token, key=ONCE)) for _ in range(2))
    assert first["seat_tokens"] == repeat["seat_tokens"]
    api.send_as("DELETE", game.path, ada.token).raise_for_status()
    Game(api, {**first, "id": ok(Game(api, first).post("/restart"))["id"]}).finish()
    assert [item["lesson"] for item in ada.items("matches")] == 2 * [first["table"]["lesson"]]
    me = api.me(ada.token)
    assert (me["record"]["played"], me["settings"]) == (0, settings)


def test_it_stays_on_its_platform_where_a_key_is_required(start_app):
    api = start_app(WHIST_REQUIRE_KEY="on")
    key = new_key(api)
    game = played(api, key)
    lesson = ok(ask(game, game.tokens["south"]))
    assert lesson["id"] in {item["id"] for item in api.matches(key)["items"]}


def test_only_a_scored_hand_a_real_trick_and_a_token_of_the_match_will_do(api):
    game, unfinished = played(api), api.create()
    assert refusal(ask(game, number=2)) == refusal(ask(unfinished)) == (404, "not_found")
    for body in ({"trick_number": 0}, {"trick_number": 14}, {"seat": "middle"}):
        assert refusal(ask(game, **body)) == (422, "invalid_request")
    assert refusal(ask(game, unfinished.host)) == (401, "invalid_token")
