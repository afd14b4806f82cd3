from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from uuid import uuid4

import pytest

from tests.support.client import SEATS, ok, refusal
from tests.support.clocks import fire_deadlines
from tests.support.platforms import new_key
from tests.support.server import eventually
from whist_api.features.matches.service import quick_match


@pytest.fixture
def api(api_on_each_database):
    return api_on_each_database


def ask(api, token, key=None, **body):
    return ok(api.send_as("POST", "/v1/quick-match", token, key, json=body))


def place(answer):
    return answer["match_id"], answer["seat"]


def new_players(api, count, key=None):
    return [api.new_player(key)["token"] for _ in range(count)]


def test_four_strangers_make_a_table_that_none_of_them_runs_and_a_fifth_opens_another(api):
    tokens = new_players(api, 5)
    *four, fifth = [ask(api, token) for token in tokens]
    assert {place(answer) for answer in four} == {(four[0]["match_id"], seat) for seat in SEATS}
    assert fifth["match_id"] != four[0]["match_id"]

    view = four[-1]["view"]
    assert (view["phase"], view["control"], len(view["hand"])) == ("playing", "host_only", 13)
    assert [view["settings"][name] for name in ("undo", "hints", "turn_seconds")] == [
        False,
        False,
        30,
    ]
    for token in tokens[:4]:
        assert api.send_as("POST", f"/v1/matches/{view['id']}/abandon", token).status_code == 403
    assert api.send_as("GET", f"/v1/matches/{view['id']}", headers={"Authorization": "x"}).is_error


def test_asking_again_gives_the_same_seat_until_the_player_has_played(api, clock):
    [token], key = new_players(api, 1), str(uuid4())
    first = ask(api, token, key)
    assert place(ask(api, token)) == place(first)

    clock.skip(21)
    fire_deadlines(api.context)
    view = ask(api, token)["view"]
    assert [at["controller"] for at in view["seats"].values()].count("computer") == 3
    path = f"/v1/matches/{view['id']}/seats/{view['seat']}/plays"
    ok(api.send_as("POST", path, token, json={"card": view["legal_cards"][0]}))

    assert ask(api, token)["match_id"] != first["match_id"]
    assert place(ask(api, token, key)) == place(first)


def test_only_players_of_one_key_who_want_one_preset_meet(api):
    keys = [None, new_key(api), new_key(api)]
    tables = {
        (key, preset): {ask(api, at, preset=preset)["match_id"] for at in new_players(api, 2, key)}
        for key in keys
        for preset in ("standard", "rubber")
    }
    assert len(set().union(*tables.values())) == len(tables)
    hosted = {item["id"] for item in api.matches(keys[1])["items"] if item["is_host"]}
    assert hosted == tables[keys[1], "standard"] | tables[keys[1], "rubber"]
    assert refusal(api.send_as("POST", "/v1/quick-match", keys[1])) == (403, "forbidden")


def test_nobody_is_seated_at_a_table_that_was_left_or_deleted(api):
    key = new_key(api)
    first, second, third = new_players(api, 3, key)
    match_id, seat = place(ask(api, first))
    ok(api.send_as("POST", f"/v1/matches/{match_id}/seats/{seat}/leave", first))
    deleted = ask(api, second)["match_id"]
    api.send_as("DELETE", f"/v1/matches/{deleted}", key)
    [waiting] = {ask(api, token)["match_id"] for token in (third, first, second)}
    assert len({match_id, deleted, waiting}) == 3


def test_players_who_are_kept_apart_wait_at_different_tables_which_both_fill(api):
    players = [api.new_player() for _ in range(9)]
    apart = (players[0]["id"], players[1]["id"])
    api.context.registry.kept_apart.append(lambda _, ids: [apart] if {*apart} <= {*ids} else [])
    tables = [ask(api, player["token"])["match_id"] for player in players]
    first, second, third = dict.fromkeys(tables)
    assert tables == [first, second, *[first] * 3, *[second] * 3, third]


@contextmanager
def one_batch(api, tokens):
    """Holds up a first player's seating until the others are all in line. Gives the futures."""
    may_go_on = Event()
    api.context.registry.kept_apart.append(lambda *_: may_go_on.wait(30) and [])
    lines = api.context.instance(quick_match._Lobby)._lines
    with ThreadPoolExecutor(len(tokens)) as pool:
        answers = []
        for in_line, token in enumerate(tokens):
            answers.append(pool.submit(api.send_as, "POST", "/v1/quick-match", token))
            eventually(
                lambda count=in_line: any(
                    line.lock.locked() and len(line.askers) == count for line in [*lines.values()]
                )
            )
        yield answers
        may_go_on.set()


def test_a_batch_fills_whole_tables_and_keeps_its_own_players_apart(api):
    players = [api.new_player() for _ in range(8)]
    apart = (players[1]["id"], players[2]["id"])
    api.context.registry.kept_apart.append(lambda _, ids: [apart] if {*apart} <= {*ids} else [])
    with one_batch(api, [player["token"] for player in [*players, players[5]]]) as answers:
        pass
    places = [place(ok(answer.result())) for answer in answers]
    assert [*Counter(match_id for match_id, _ in set(places)).values()] == [4, 4]
    assert places[1][0] != places[2][0]
    assert places[5] == places[8]


def test_a_player_who_is_deleted_while_in_line_costs_the_others_nothing(api):
    tokens = new_players(api, 5)
    with one_batch(api, tokens) as answers:
        api.send_as("DELETE", "/v1/players/me", tokens[2])
    assert refusal(answers.pop(2).result()) == (401, "invalid_token")
    assert len({ok(answer.result())["match_id"] for answer in answers}) == 1
