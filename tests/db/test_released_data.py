"""What a release stored opens, whole, in every later one."""

import json

from alembic.script import ScriptDirectory

from tests.db.fixtures import RELEASED, each_fixture, restore
from tests.support.client import Game, ok, refusal
from tests.support.tournaments import game_at
from whist_api.db import migrations
from whist_api.db.formats import FORMAT
from whist_api.features.webhooks.queries import outbox


def test_the_current_format_has_a_fixture():
    schema = ScriptDirectory(migrations.__path__[0]).get_current_head()
    assert (RELEASED / f"schema-{schema}-format-{FORMAT}.json").exists()


def as_known_then(now, then):
    """`now` without the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_known_then(now[name], then[name]) for name in then if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [*map(as_known_then, now, then)]
    return now


def play_to_the_next_score(game):
    table = game.table()
    for seat in table["waiting_for"] if table["phase"] == "waiting" else ():
        ok(game.join(seat))
    if table["paused"]:
        ok(game.post("/resume"))
    return game.play_until(lambda now: now["last_result"] != table["last_result"])


@each_fixture
def test_released_data_opens_and_plays_on(file, database_url, start_app):
    fixture = json.loads(file.read_text())
    restore(fixture, database_url)
    api = start_app(WHIST_DATABASE_URL=database_url)

    for path, token, answer in fixture["answers"]:
        assert as_known_then(ok(api.send_as("GET", path, token)), answer) == answer
    retry = fixture["retry"]
    assert (
        ok(api.send_as("POST", "/v1/matches", key=retry["key"]))["host_token"]
        == retry["host_token"]
    )
    assert refusal(api.send_as("GET", "/v1/matches", fixture["revoked_key"])) == (
        401,
        "invalid_token",
    )
    assert outbox.list_due(api.context.database, api.context.now(), {}, limit=10)

    games = [Game(api, created) for created in fixture["matches"]]
    assert len({game.table()["phase"] for game in games}) == 6
    assert len(ok(games[0].get("/hands/1/review", seat="south"))["plays"]) == 13
    for game in games:
        if game.table()["phase"] not in ("finished", "abandoned"):
            table = play_to_the_next_score(game)
            assert [event["version"] for event in game.events()] == [
                *range(1, table["version"] + 1)
            ]

    # Ada had a seat in two matches of one hand, and both count now that they have finished.
    [ada] = [at for _, at, answer in fixture["answers"] if answer.get("name") == "Ada"]
    assert api.me(ada)["record"]["played"] == 2

    for path, token in fixture.get("entrants", ()):
        hand = ok(api.send_as("POST", f"{path}/next", token))
        game_at(api, {token: hand}).finish()
        assert ok(api.send_as("GET", f"{path}/standings", token))["you"]["played"] == hand["board"]
