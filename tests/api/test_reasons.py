"""Every sentence can be translated. The client rebuilds each one that it is sent."""

import ast
import random
from pathlib import Path

import pytest

import whist_api
from tests.support.client import SEATS, ok
from tests.support.database import dump_of
from tests.support.deals import one_suit_each
from tests.support.sentences import all_messages, rebuild
from whist_api.rules.catalogue import CATALOGUE

CARDS = ["AS", "7H", "2D", "QC", "1S", 7, None]
ROUTES = ["plays", "undo", "advance", "return", "join"]


def test_the_catalogue_gives_each_sentence_once_with_its_params(api):
    items = ok(api.get("/v1/reasons"))["items"]
    assert len(items) == len(all_messages())
    assert {
        "code": "card_not_held",
        "variant": None,
        "template": "You do not hold the {card}.",
        "params": ["card"],
    } in items
    for code in {item["code"] for item in items}:
        variants = [item["variant"] for item in items if item["code"] == code]
        assert variants == [None] or None not in variants


def test_every_reason_in_the_source_has_a_sentence_and_the_params_for_it(api):
    """Some are given so seldom that no other test meets them."""
    sources = (file.read_text() for file in Path(whist_api.__file__).parent.rglob("*.py"))
    calls = [at for text in sources for at in ast.walk(ast.parse(text)) if isinstance(at, ast.Call)]
    checked = 0
    for call in calls:
        if ast.unparse(call.func) in ("Reason", "invalid") and call.args:
            given = {keyword.arg: keyword.value for keyword in call.keywords}
            key = call.args[0], given.pop("variant", ast.Constant(None))
            if None not in given and all(isinstance(part, ast.Constant) for part in key):
                message = CATALOGUE[key[0].value, key[1].value]
                assert {*message.params} - {*message.extra} <= given.keys() <= {*message.params}
                checked += 1
    assert checked > 50


def try_anything(game, rng):
    seat = rng.choice([*game.tokens])
    token = rng.choice([game.tokens[seat]] * 6 + [game.host, game.spectator, "wrong"])
    if rng.random() < 0.3:
        route = rng.choice([f"/seats/{seat}/hint", f"/seats/{seat}/hint", "/hands/9", "/nowhere"])
        return game.get(route, token)
    route = rng.choice(ROUTES)
    body = {"card": rng.choice(CARDS)} if route == "plays" else {}
    body |= {"expected_version": rng.choice([None] * 8 + [0, -1])}
    return game.post(f"/seats/{seat}/{route}", token, json=body)


@pytest.mark.parametrize("seed", range(3))
def test_every_message_of_a_random_match_is_rebuilt_from_its_params(api, seed):
    rng, codes = random.Random(seed), set()
    seats = {seat: {"controller": "client"} for seat in SEATS[: seed + 1]}
    settings = {"hands": 1, "advance": "manual", "hints": True, "undo": True}
    game = api.create(settings=settings, seats=seats, setup={"seed": seed})
    while game.table()["phase"] != "finished":
        game.step()
        for _ in range(5):
            answer = try_anything(game, rng).json()
            reason = answer.get("reason", answer)
            if "code" in reason:
                said = reason.get("message") or reason["detail"]
                assert rebuild(reason["code"], reason["params"]) == said
                codes.add(reason["code"])
    assert codes > {"awaiting_advance", "forbidden", "invalid_request", "not_found"}


def test_each_error_of_a_422_has_a_code_and_params(api):
    problem = api.post("/v1/matches", json={"settings": {"turn_seconds": 1}}).json()
    assert problem["errors"] == [
        {
            "field": "settings.turn_seconds",
            "code": "out_of_range",
            "message": "Must be from 5 to 604800.",
            "params": {"min": 5, "max": 604800},
        }
    ]


def test_no_sentence_is_stored(api):
    setup = {"deals": [one_suit_each(trump="spades")]}
    game = api.create(settings={"preset": "traditional_honours"}, setup=setup)
    sentence = game.finish()["last_result"]["honours"]["reason"]["message"]
    assert ok(game.get("/hands/1"))["honours"]["reason"]["message"] == sentence
    assert sentence in str(game.events())

    stored = dump_of(api)
    assert "game_ended_on_tricks" in stored
    assert sentence not in stored
