import re

import pytest

from tests.support.client import FOUR_CLIENTS, SEATS, Game, ok, refusal
from tests.support.contract import SPEC
from tests.support.database import dump_of
from tests.support.deals import BOOK_DEAL, play_cards
from tests.support.platforms import new_key

MATCH_ROUTES = [
    (method.upper(), path.removeprefix("/v1/matches/{match_id}").format(seat="south", number=1))
    for path, item in SPEC["paths"].items()
    for method in item
    if path.startswith("/v1/matches/{match_id}")
    and method != "parameters"
    and not path.endswith("/join")
]
SEAT_ROUTES = [
    (method, path) for method, path in MATCH_ROUTES if "south" in path and method != "PUT"
]


def everything_heard(api, hands):
    """Every answer to south, the host and a spectator, through a trick and some mistakes."""
    settings = {"hints": True, "undo": True, "advance": "manual", "honours": "traditional"}
    setup = {"deals": [{**BOOK_DEAL, "hands": hands}]}
    key = new_key(api)
    game = api.create(key, settings=settings, seats=FOUR_CLIENTS, setup=setup, control="shared")
    heard = [repr(game.created["table"])]

    def ask_everything():
        for token in (game.tokens["south"], game.host, game.spectator, key):
            for method, route in MATCH_ROUTES:
                if method == "GET" and route != "/stream":
                    heard.append(game.get(route, token).text)
            heard.append(game.get("/seats/west", token).text)
            heard.append(game.get("/hands/1/review", token, seat="west").text)
        heard.extend(game.play("south", card).text for card in ("AS", "KS", "QS", "TH"))

    for card in ("2D", "4D", "QD", "AD"):
        ask_everything()
        play_cards(game, card)
    heard.extend(game.move("south", action).text for action in ("undo", "hurry"))
    heard.append(game.post("/abandon", key).text)
    ask_everything()
    heard.append(game.move("south", "leave").text)
    heard.append(game.get("/stream").text)
    return [re.sub(rf"{game.id}|\d{{4}}-[\d-]+T[\d:.]+Z", "", text) for text in heard]


def test_cards_that_south_cannot_see_change_no_answer(api):
    swaps = {"AS": "KS", "KS": "QS", "QS": "AS", "AH": "2H", "2H": "AH", "KD": "JC", "JC": "KD"}
    hands = BOOK_DEAL["hands"]
    others = {seat: [swaps.get(card, card) for card in hands[seat]] for seat in SEATS}
    assert [others[seat] == hands[seat] for seat in SEATS] == [True, False, False, False]
    assert everything_heard(api, others) == everything_heard(api, hands)


@pytest.mark.parametrize(("method", "route"), MATCH_ROUTES)
def test_no_key_player_or_token_reaches_anothers_match(api, method, route):
    keys = [new_key(api), new_key(api)]
    owner, sibling, rival = (api.new_player(key)["token"] for key in (keys[0], *keys))
    game, other = api.create(owner), api.create(keys[1], seats={"west": {"controller": "open"}})
    before = game.view()
    strangers = [
        *(None, "nonsense", "whist_player_x", "whist_key_x", keys[1], sibling, rival),
        *(api.new_player()["token"], other.host, other.spectator, other.tokens["south"]),
        other.invites["west"],
    ]
    for token in strangers:
        response = api.send_as(method, game.path + route, token)
        assert refusal(response) == (401, "invalid_token")
        error = ', error="invalid_token"' if token else ""
        assert response.headers["WWW-Authenticate"] == f'Bearer realm="whist-api"{error}'
    assert game.view() == before


@pytest.mark.parametrize(("method", "route"), SEAT_ROUTES)
def test_only_its_own_token_opens_a_seat(api, method, route):
    key = new_key(api)
    game = api.create(key, seats=FOUR_CLIENTS)
    for token in (game.host, game.spectator, game.tokens["north"], key):
        assert refusal(api.send_as(method, game.path + route, token)) == (403, "forbidden")


# A lesson is a new match, which anyone who can read the review may start.
CHANGING_ROUTES = [r for r in MATCH_ROUTES if r[0] != "GET" and not r[1].endswith("/lessons")]


@pytest.mark.parametrize(("method", "route"), CHANGING_ROUTES)
def test_a_spectator_changes_nothing(api, method, route):
    game = api.create()
    assert refusal(api.send_as(method, game.path + route, game.spectator)) == (403, "forbidden")


def test_even_the_only_client_seat_cannot_delete_or_reassign(api):
    game = api.create()
    for method, route in [("DELETE", ""), ("PUT", "/seats/west")]:
        response = api.send_as(method, game.path + route, game.tokens["south"])
        assert refusal(response) == (403, "forbidden")


def test_a_dump_of_the_database_holds_no_token_invite_or_idempotency_key(api_on_each_database):
    api, once = api_on_each_database, "an-unguessable-idempotency-key"
    key = new_key(api)
    player = ok(api.send_as("POST", "/v1/players", key, once))["token"]
    seats = {"west": {"controller": "open"}}
    game = Game(api, ok(api.send_as("POST", "/v1/matches", player, once, json={"seats": seats})))
    ok(game.join("west", key=once))

    dump = dump_of(api)
    assert game.id in dump
    secrets = [key, player, game.host, game.spectator, *game.tokens.values(), game.invites["west"]]
    assert [secret for secret in [*secrets, once] if secret[-16:] in dump] == []
