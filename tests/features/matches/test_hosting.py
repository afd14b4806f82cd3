import pytest

from tests.support.client import FOUR_CLIENTS, Game, ok, refusal


def test_a_pause_hides_the_hand_and_stops_play_until_it_is_lifted(api):
    game = api.create()
    before = game.view()
    assert ok(game.post("/pause", game.tokens["south"]))["paused"] is True
    paused = game.view()
    assert (paused["hand"], paused["legal_cards"], paused["waiting_for"]) == ([], [], [])
    allowed = [name for name, action in paused["actions"].items() if action["allowed"]]
    assert allowed == ["resume", "leave", "abandon", "restart"]
    assert refusal(game.play("south", before["legal_cards"][0])) == (409, "paused")
    ok(game.post("/resume"))
    assert game.view() == {**before, "version": before["version"] + 2}


@pytest.mark.parametrize("actions", [["pause"], ["pause", "resume"], ["abandon"]])
def test_a_repeat_makes_no_event(api, actions):
    game = api.create()
    for action in actions:
        first = ok(game.post(f"/{action}"))
    assert len(first["events"]) == 1
    assert ok(game.post(f"/{actions[-1]}")) == {**first, "events": []}


def test_an_abandoned_match_is_over_and_shows_no_unscored_hand(api):
    game = api.create()
    ok(game.post("/pause"))
    table = ok(game.post("/abandon"))
    assert (table["phase"], table["outcome"], table["paused"]) == ("abandoned", None, False)
    for response in (game.play("south", "AS"), game.post("/pause"), game.post("/resume")):
        assert refusal(response) == (409, "match_over")
    assert refusal(game.get("/hands/1")) == (404, "not_found")


def test_a_finished_match_cannot_be_abandoned_but_can_be_restarted(api):
    game = api.create(settings={"hands": 1, "advance": "auto"})
    version = game.finish()["version"]
    assert refusal(game.post("/abandon")) == (409, "match_over")
    successor = ok(game.post("/restart"))["id"]
    assert game.table()["phase"] == "finished"
    assert game.events(version) == [
        {"version": version + 1, "type": "restarted", "next_match_id": successor}
    ]


def test_a_restart_keeps_all_but_the_setup_and_the_old_tokens_open_it(api_on_each_database):
    old = api_on_each_database.create(
        settings={"preset": "rubber", "difficulty": "easy"},
        seats={"south": {"name": "Ada"}},
        setup={"seed": 1, "score": {"north_south": 3}},
        external_id="table-7",
    )
    before = old.view()
    response = old.post("/restart", old.tokens["south"])
    new = Game(old.api, {**old.created, "id": response.json()["id"]})

    assert (response.status_code, response.headers["Location"]) == (201, new.path)
    view = new.view()
    assert (view["settings"], view["seats"]["south"]) == (
        before["settings"],
        before["seats"]["south"],
    )
    assert (view["prearranged"], view["score"]["north_south"]) == (False, 0)
    assert view["hand"] != before["hand"]
    assert new.table()["external_id"] == "table-7"
    assert (old.table()["phase"], old.table()["next_match_id"]) == ("abandoned", new.id)
    assert ok(old.post("/restart"))["id"] == new.id
    assert old.event_types().count("restarted") == 1


def test_at_a_shared_table_only_the_host_is_in_charge(api):
    game = api.create(seats=FOUR_CLIENTS)
    for action in ("pause", "resume", "abandon", "restart"):
        assert refusal(game.post(f"/{action}", game.tokens["south"])) == (403, "forbidden")
    assert game.view()["actions"]["pause"]["reason"]["code"] == "forbidden"


def test_a_deleted_match_is_not_found_whatever_the_token(api_on_each_database):
    game = api_on_each_database.create()
    assert game.api.send_as("DELETE", game.path, game.host).status_code == 204
    for response in (game.get(), game.get("/events"), game.api.get(game.path)):
        assert refusal(response) == (404, "not_found")
