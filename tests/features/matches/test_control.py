"""Who runs a table: `control`, leaving, hurrying, and filling open seats."""

from uuid import uuid4

import pytest

from tests.support.client import FOUR_CLIENTS, ok, refusal
from tests.support.deals import BOOK_DEAL, play_cards
from tests.support.platforms import new_key

FORBIDDEN = (403, "forbidden")
OPEN = {"controller": "open"}


def with_a_guest(api, token=None, control="shared", **settings):
    """South hosts, and west is a guest who has the lead."""
    body = {"seats": {"west": OPEN}, "setup": {"deals": [BOOK_DEAL]}, "control": control}
    game = api.create(token, settings={"hands": 1, **settings}, **body)
    ok(game.join("west", name="Grace"))
    return game


def delete(game, token=None):
    return game.api.send_as("DELETE", game.path, token or game.host)


def test_anyone_at_a_shared_table_may_pause_resume_and_ask_for_a_rematch(api):
    game = with_a_guest(api)
    guest = game.tokens["west"]
    ok(game.post("/pause"))
    assert ok(game.post("/resume", guest))["paused"] is False
    assert ok(game.post("/pause", guest))["paused"] is True
    ok(game.post("/resume", game.tokens["south"]))
    for route in ("/abandon", "/restart"):
        assert refusal(game.post(route, guest)) == FORBIDDEN
    assert refusal(game.post("/pause", game.spectator)) == FORBIDDEN

    game.finish()
    rematch = ok(game.post("/restart", guest))
    assert (rematch["control"], rematch["previous_match_id"]) == ("shared", game.id)


@pytest.mark.parametrize("as_player", [False, True])
def test_the_host_of_a_shared_table_cannot_end_it_or_take_a_guests_seat(api, as_player):
    player = api.new_player()["token"] if as_player else None
    game = with_a_guest(api, player)
    before = game.table()
    for token in {game.host, player or game.host}:
        attempts = [
            game.post("/abandon", token),
            game.post("/restart", token),
            delete(game, token),
            api.send_as("PUT", f"{game.path}/seats/west", token, json=OPEN),
        ]
        assert {refusal(response) for response in attempts} == {FORBIDDEN}
    assert game.table() == before

    ok(game.move("south", "leave"))
    assert refusal(game.post("/abandon")) == FORBIDDEN
    del game.tokens["south"]
    game.finish()
    assert delete(game).status_code == 204


def test_the_host_is_free_before_the_deal_once_alone_and_with_a_key(api):
    assert delete(api.create(control="shared", seats={"west": OPEN})).status_code == 204

    game = with_a_guest(api)
    ok(game.move("west", "leave"))
    ok(game.post("/abandon"))

    key = new_key(api)
    game = with_a_guest(api, key)
    assert refusal(game.post("/abandon")) == FORBIDDEN
    ok(game.post("/abandon", key))


def test_no_seat_runs_a_host_only_table_and_its_view_says_why(api):
    game = api.create(control="host_only")
    shown = game.view()["actions"]["pause"]["reason"]
    for route in ("/pause", "/resume", "/abandon", "/restart"):
        problem = game.post(route, game.tokens["south"]).json()
        assert (problem["code"], problem["detail"], problem["params"]) == (*shown.values(),)
    assert ok(game.post("/restart"))["control"] == "host_only"


def test_a_computer_takes_the_seat_of_one_who_leaves(api):
    game, key = with_a_guest(api, control="standard"), str(uuid4())
    left = ok(game.move("west", "leave", key=key))
    assert [event["type"] for event in left["events"]][:1] == ["seat_changed"]
    assert (left["seats"]["west"]["controller"], left["to_play"]) == ("computer", "south")
    assert refusal(game.get("/seats/west", game.tokens["west"])) == (401, "invalid_token")

    again = game.move("west", "leave", key=key)
    assert (ok(again), again.headers["Idempotent-Replayed"]) == (left, "true")
    assert refusal(game.move("west", "leave", key=str(uuid4()))) == (401, "invalid_token")

    ended = ok(game.move("south", "leave"))
    assert (ended["phase"], bool(ended["ended_at"])) == ("abandoned", True)
    assert refusal(game.post("/restart")) == (409, "last_client_seat")


def test_leaving_a_finished_match_only_declines_the_rematch(api):
    game = with_a_guest(api)
    finished = game.finish()
    left = ok(game.move("west", "leave"))
    assert (left["seats"]["west"]["name"], left["ended_at"]) == ("Grace", finished["ended_at"])
    assert game.view("west")["actions"]["leave"]["reason"]["code"] == "already_left"
    assert ok(game.move("west", "leave"))["version"] == left["version"]

    rematch = ok(game.post("/restart"))
    assert rematch["seats"]["west"]["controller"] == "computer"
    opened = api.send_as("GET", f"/v1/matches/{rematch['id']}", game.tokens["west"])
    assert refusal(opened) == (401, "invalid_token")
    assert game.move("south", "leave").json()["params"] == {"next_match_id": rematch["id"]}


def test_one_who_is_hurried_twice_is_away_and_can_then_be_replaced(api, wait):
    game = with_a_guest(api)
    assert refusal(game.move("west", "hurry")) == (409, "nobody_to_hurry")
    hurried = ok(game.move("south", "hurry"))
    assert hurried["events"][0]["deadline"] == hurried["deadline"]
    wait(20)
    assert ok(game.move("south", "hurry"))["deadline"] == hurried["deadline"]
    assert game.table()["to_play"] == "west"
    wait(11)
    assert (game.table()["to_play"], game.table()["deadline"]) == ("south", None)

    game.play_until(lambda table: table["to_play"] == "west")
    ok(game.move("south", "hurry"))
    wait(31)
    assert game.table()["seats"]["west"]["away"] is True
    ok(game.reassign("west", controller="computer"))


def test_a_pause_only_stops_a_hurry_and_says_whose_it_is(api, wait):
    game = with_a_guest(api)
    ok(game.move("south", "hurry"))
    for _ in range(2):
        wait(12)
        paused = ok(game.post("/pause", game.tokens["west"]))
        assert (paused["paused_by"], paused["deadline"]) == ("west", None)
        wait(600)
        resumed = ok(game.post("/resume", game.tokens["west"]))
        assert (resumed["paused_by"], resumed["to_play"]) == (None, "west")
    wait(7)
    assert "turn_timed_out" in game.event_types()
    assert ok(game.post("/pause"))["paused_by"] == "south"
    assert ok(game.post("/resume"))["deadline"] is None


def test_a_hurry_does_not_pass_to_the_next_seat_when_its_own_is_left_in_a_pause(api):
    game = api.create(control="shared", seats=FOUR_CLIENTS, setup={"deals": [BOOK_DEAL]})
    ok(game.move("south", "hurry"))
    ok(game.post("/pause"))
    ok(game.move("west", "leave"))
    resumed = ok(game.post("/resume"))
    assert (resumed["to_play"], resumed["deadline"]) == ("north", None)


def test_anyone_seated_at_a_shared_table_may_give_an_open_seat_to_a_computer(api):
    def put(game, token, seat, controller):
        body = {"controller": controller}
        return api.send_as("PUT", f"{game.path}/seats/{seat}", token, json=body)

    seats = dict.fromkeys(["west", "north"], OPEN) | {"east": {"controller": "client"}}
    *others, game = [
        api.create(control=control, seats=seats) for control in ("standard", "host_only", "shared")
    ]
    for other in others:
        assert refusal(put(other, other.tokens["east"], "west", "computer")) == FORBIDDEN

    guest = game.tokens["east"]
    ok(put(game, guest, "west", "computer"))
    for seat, controller in [("south", "computer"), ("west", "open"), ("north", "open")]:
        assert refusal(put(game, guest, seat, controller)) == FORBIDDEN
    assert refusal(put(game, game.spectator, "north", "computer")) == FORBIDDEN
    ok(game.move("south", "leave"))
    assert ok(put(game, guest, "north", "computer"))["table"]["to_play"] == "east"


def test_a_hurry_is_for_one_turn_and_spares_the_one_who_hurried(api, wait):
    game = api.create(
        control="shared",
        seats=FOUR_CLIENTS,
        settings={"advance": "manual", "undo": True},
        setup={"deals": [BOOK_DEAL]},
    )
    play_cards(game, "2D")
    ok(game.move("south", "hurry"))
    assert ok(game.move("west", "undo"))["deadline"] is None

    play_cards(game, "2D 4D QD AD")
    version = ok(game.move("south", "hurry"))["version"]
    ok(game.move("west", "advance"))
    wait(31)
    late = [at["seat"] for at in game.events(version) if at["type"] == "turn_timed_out"]
    assert (late, game.table()["trick_number"]) == (["north", "east"], 2)


@pytest.mark.parametrize(("control", "seconds"), [("standard", None), ("shared", 60)])
def test_hurrying_is_refused_for_the_reason_in_the_view(api, control, seconds):
    game = with_a_guest(api, control=control, turn_seconds=seconds)
    shown = game.view()["actions"]["hurry"]["reason"]
    problem = game.move("south", "hurry").json()
    assert (problem["code"], problem["detail"]) == ("hurry_disabled", shown["message"])


def test_a_seat_that_the_host_reopens_and_forgets_can_be_hurried(api, wait):
    game = with_a_guest(api, turn_seconds=600)
    ok(game.reassign("north", controller="open"))
    ok(game.move("west", "hurry"))
    wait(31)
    assert game.table()["seats"]["north"]["controller"] == "computer"
    wait(500)
    assert game.table()["to_play"] == "west"


def test_computers_fill_the_open_seats_that_long_after_the_first_person_sits(api, wait):
    game = api.create(seats=dict.fromkeys(FOUR_CLIENTS, OPEN), fill_after_seconds=60)
    wait(600)
    ok(game.join("south"))
    wait(40)
    ok(game.join("west"))
    wait(10)
    assert game.table()["phase"] == "waiting"
    wait(11)
    table = game.table()
    assert [at["controller"] for at in table["seats"].values()] == ["client"] * 2 + ["computer"] * 2
    assert (table["phase"], table["deadline"]) == ("playing", None)
    assert refusal(game.join("north")) == (409, "seat_taken")

    ok(game.reassign("north", controller="open"))
    wait(600)
    assert game.table()["phase"] == "waiting"


def test_an_unused_invite_shows_the_table_and_nothing_else(api):
    game = api.create(seats={"south": {"name": "Ada"}, "west": OPEN}, metadata={"a": 1})
    invite = game.invites["west"]
    assert ok(game.get("", invite)) == ok(game.get("", game.spectator))
    for route in ("/events", "/hands", "/seats/west"):
        assert refusal(game.get(route, invite)) == (401, "invalid_token")
    ok(game.join("west"))
    assert refusal(game.get("", invite)) == (401, "invalid_token")


def test_a_seat_is_not_reassigned_if_it_has_changed_since_the_host_looked(api):
    game = api.create(seats={"west": OPEN, "east": OPEN})
    seen = {"controller": "computer", "expected_version": game.table()["version"]}
    ok(game.join("west"))
    assert refusal(game.reassign("west", **seen)) == (409, "stale_version")
    ok(game.reassign("east", **seen))


def test_a_seat_is_reseated_only_where_a_hand_changed_hands(api):
    game = api.create(seats={"west": OPEN})
    for dealt in (False, True):
        ok(game.reassign("south", controller="open"))
        assert ok(game.join("south"))["view"]["seats"]["south"]["reseated"] is dealt
        game.join("west")
    assert ok(game.post("/restart"))["seats"]["south"]["reseated"] is False


def test_a_restart_says_so_if_the_successor_was_deleted(api):
    game = api.create()
    api.send_as("DELETE", f"/v1/matches/{ok(game.post('/restart'))['id']}", game.host)
    assert game.post("/restart").json()["params"] == {"variant": "successor"}
