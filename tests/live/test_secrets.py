"""What must stay out of answers and logs."""

import re
from uuid import uuid4

from tests.live.replica import answer_on
from tests.live.stream import Stream
from tests.support.client import Api, Game, ok

SEED = 918273645
CARD = re.compile(r"\b[2-9TJQKA][SHDC]\b")


def test_a_seed_is_in_no_answer_token_or_log_line(replica):
    answers = []
    with Api(replica.url) as api:
        api.event_hooks["response"].append(answers.append)
        game = api.create(settings={"hands": 1}, setup={"seed": SEED})
        game.get("/seats/south/hint", game.tokens["south"])
        game.finish()
        for route in ("", "/events", "/hands", "/hands/1", "/hands/1/pbn", "/stream"):
            assert game.get(route).is_success
        ok(game.post("/restart"))
        contradictory = {"settings": {"hands": 1, "target": 7}, "setup": {"seed": SEED}}
        assert api.post("/v1/matches", json=contradictory).status_code == 422
    for answer in answers:
        assert str(SEED) not in f"{answer.headers} {answer.text}"
    replica.log_lines_of(answers[-1])
    assert game.id in replica.log
    assert str(SEED) not in replica.log


def test_logs_are_json_with_request_ids_and_no_token_invite_or_card(here):
    answers, key = [], str(uuid4())
    with Api(here.url) as api:
        api.event_hooks["response"].append(answers.append)
        player = api.new_player()["token"]
        body = {"seats": {"north": {"controller": "open"}}}
        game = Game(api, ok(api.send_as("POST", "/v1/matches", player, key, json=body)))
        game.join("north", invite="whist_invite_wrong")
        ok(game.join("north"))
        game.step()
        game.play("south", game.view("north")["hand"][0]["card"])
        ok(game.reassign("west", controller="open"))
        # A careless client puts its token everywhere.
        game.get(access_token=game.host)
        api.get(f"/v1/matches/{game.host}")
        api.get(f"/{game.host}", headers={"X-Request-Id": game.host})
        with Stream(game.through(here.api)) as stream:
            stream.read(up_to=1)
    for garbled in (
        f"GET /?t={game.host} HTTP/9\r\n\r\n",
        f"GET / HTTP/1.1\r\n{game.host}\r\n\r\n",
    ):
        with here.connect(garbled.encode()) as connection:
            answers.append(answer_on(connection))

    for answer in answers:
        assert here.log_lines_of(answer)[-1]["status"] == answer.status_code
    assert all({"event", "level", "time"} <= line.keys() for line in here.log_lines)
    for secret in (player, key, game.host, game.spectator, *game.tokens.values()):
        assert secret not in here.log
    assert "whist_invite_" not in here.log
    assert not CARD.findall(here.log)
