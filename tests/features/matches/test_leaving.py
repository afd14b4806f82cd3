"""Who holds a seat, what leaving it costs, and what a player is told afterwards."""

import json

import pytest
from sqlalchemy import select, update

from tests.support.client import Game, ok, refusal
from tests.support.clocks import fire_deadlines
from tests.support.platforms import new_key
from tests.support.tournaments import Club
from whist_api.features.matches.tables import matches

OPEN = {"controller": "open"}
DAY = 24 * 3600
LOSS = ("loss", "loss")


@pytest.fixture
def players(api):
    return [api.new_player()["token"] for _ in range(3)]


def friends(api, players, control="shared", **settings):
    """The first player hosts, from south. Each seat's token is its player's."""
    guests = dict(zip(["west", "north"], players[1:], strict=False))
    seats = dict.fromkeys(guests, OPEN)
    game = api.create(players[0], control=control, seats=seats, settings={"hands": 1, **settings})
    for seat, token in guests.items():
        ok(game.join(seat, token))
    game.tokens = {"south": players[0], **guests}
    return game


def rematch(game, seat):
    match_id = ok(game.post("/restart", game.tokens[seat]))["id"]
    return Game(game.api, {**game.created, "id": match_id, "seat_tokens": game.tokens})


def quick_seat(api, token):
    found = ok(api.send_as("POST", "/v1/quick-match", token))
    tokens = {"host_token": token, "spectator_token": token, "seat_tokens": {found["seat"]: token}}
    return Game(api, {"id": found["match_id"], "invites": {}, **tokens}), found["seat"]


def cost(game, seat):
    answer = ok(game.get(f"/seats/{seat}/leaving-cost", game.tokens[seat]))
    return answer["cost"], answer["reason"]["params"]["variant"]


def losses(api, token):
    return api.me(token)["record"]["lost"]


def has_played(seat):
    return lambda table: table["seats"][seat]["card_count"] < 13


def let_go_away(game, seat, wait):
    while not (table := game.table())["seats"][seat]["away"]:
        wait(61) if table["to_play"] == seat else game.step(table)


def controllers(game):
    return sorted(seat["controller"] for seat in game.table()["seats"].values())


def test_leaving_other_people_is_a_loss_that_a_player_can_refuse(api, players):
    game = friends(api, players[:2])
    assert cost(game, "west") == LOSS
    assert refusal(game.move("west", "leave", only_if_free=True)) == (409, "leaving_costs")
    assert refusal(game.move("west", "leave", only_if_waiting=True)) == (409, "already_dealt")
    assert (losses(api, players[1]), controllers(game).count("client")) == (0, 2)

    assert not ok(game.get("/seats/west/leaving-cost", players[1]))["abandons"]
    ok(game.move("west", "leave", only_if_waiting=False))
    assert losses(api, players[1]) == 1
    assert cost(game, "south") == ("nothing", "alone")
    assert ok(game.get("/seats/south/leaving-cost", players[0]))["abandons"]


def test_a_rematch_is_free_to_leave_until_your_first_card_unless_you_asked_for_it(api, players):
    first = friends(api, players)
    first.finish()
    assert cost(first, "north") == ("nothing", "over")
    game, before = rematch(first, "west"), [losses(api, token) for token in players]
    assert [cost(game, seat) for seat in game.tokens] == [
        ("nothing", "rematch"),
        LOSS,
        ("nothing", "rematch"),
    ]
    ok(game.move("north", "leave", only_if_free=True))
    game.play_until(has_played("south"))
    ok(game.move("south", "leave"))
    assert [losses(api, token) for token in players] == [before[0] + 1, *before[1:]]


def test_leaving_is_free_only_while_everyone_else_is_away(api, players, wait):
    game = friends(api, players[:2], turn_seconds=60)
    let_go_away(game, "west", wait)
    assert (cost(game, "south"), cost(game, "west")) == (("nothing", "alone"), LOSS)
    ok(game.move("west", "return"))
    assert cost(game, "south") == LOSS

    let_go_away(game, "west", wait)
    ok(game.move("south", "leave"))
    ok(game.move("west", "return"))
    game.finish()
    assert api.me(players[0])["record"]["played"] == 0


@pytest.mark.parametrize("control", ["standard", "host_only"])
def test_a_pause_or_a_slow_player_frees_the_others_only_after_a_day(api, players, wait, control):
    game = friends(api, players, control)
    game.play_until(lambda table: table["to_play"] == "north")
    wait(DAY - 60)
    assert cost(game, "west") == LOSS
    wait(60)
    assert [cost(game, seat) for seat in game.tokens] == [LOSS, ("nothing", "stuck"), LOSS]

    ok(game.post("/pause"))
    assert cost(game, "west") == LOSS
    wait(DAY)
    assert cost(game, "north") == ("nothing", "stuck")


def test_time_frees_nobody_who_can_hurry_or_has_a_clock(api, players, wait):
    for game in (friends(api, players), friends(api, players, "standard", turn_seconds=3 * DAY)):
        game.play_until(lambda table: table["to_play"] == "north")
        wait(2 * DAY)
        assert cost(game, "west") == LOSS


@pytest.mark.parametrize(("has_key", "then"), [(False, ("nothing", "stuck")), (True, LOSS)])
def test_a_stopped_table_whose_host_has_gone_is_free_to_leave_at_once(api, has_key, then):
    key = new_key(api) if has_key else None
    game = friends(api, [api.new_player(key)["token"] for _ in range(3)], "standard")
    ok(game.move("south", "leave"))
    assert cost(game, "west") == LOSS
    ok(game.post("/pause"))
    assert cost(game, "west") == then


def test_a_match_that_does_not_count_says_what_else_is_at_stake(api, players):
    lesson = api.create(players[0], seats={"west": {"controller": "client"}}, setup={"seed": 1})
    assert cost(lesson, "south") == cost(lesson, "west") == ("nothing", "not_counted")

    for form, expected in [
        ("duplicate", ("tricks", "tricks")),
        ("drive", ("nothing", "played_on")),
    ]:
        club = Club(api, format=form, boards=1)
        ok(club.enter(players[0]))
        if form == "drive":
            ok(club.post("/start"))
        hand = ok(api.send_as("POST", f"/v1/tournaments/{club.id}/next", players[0]))
        seat = {"id": hand["match_id"], "seat_tokens": {hand["seat"]: players[0]}}
        assert cost(Game(api, lesson.created | seat), hand["seat"]) == expected


def test_nobody_waits_in_a_rematch_for_one_who_was_away(api, players, wait):
    first = friends(api, players[:2], turn_seconds=60)
    let_go_away(first, "west", wait)
    first.finish()
    second = rematch(first, "south")
    awaited = set()
    second.play_until(lambda table: awaited.update(table["waiting_for"]) or table["ended_at"])
    assert awaited == {"south"}
    assert not rematch(second, "west").table()["seats"]["west"]["away"]


def test_a_quick_tables_seat_opens_again_for_as_long_as_it_waits(api_on_each_database, clock):
    api = api_on_each_database
    patient, fickle, deleted = (api.new_player()["token"] for _ in range(3))
    game, _ = quick_seat(api, patient)
    deadline = game.table()["deadline"]
    for _ in range(3):
        same, seat = quick_seat(api, fickle)
        assert (same.id, cost(same, seat)) == (game.id, ("nothing", "not_dealt"))
        ok(same.move(seat, "leave", only_if_waiting=True))
    quick_seat(api, deleted)
    assert api.send_as("DELETE", "/v1/players/me", deleted).status_code == 204
    assert controllers(game) == ["client", "open", "open", "open"]
    assert game.table()["deadline"] == deadline

    same, seat = quick_seat(api, fickle)
    clock.skip(21)
    fire_deadlines(api.context)
    assert refusal(same.move(seat, "leave", only_if_waiting=True)) == (409, "already_dealt")
    ok(same.move(seat, "leave"))
    assert controllers(game) == ["client", "computer", "computer", "computer"]


def test_nobody_is_seated_with_a_deleted_player_who_was_waiting_alone(api, players):
    ghosts, _ = quick_seat(api, players[0])
    api.send_as("DELETE", "/v1/players/me", players[0])
    game, _ = quick_seat(api, players[1])
    assert (game.id != ghosts.id, controllers(game).count("open")) == (True, 3)


def test_a_history_and_a_refusal_say_how_a_seat_was_lost(api_on_each_database):
    api = api_on_each_database
    host, leaver, replaced = players = [api.new_player()["token"] for _ in range(3)]
    game = friends(api, players, "standard")
    game.play_until(lambda table: table["trick_number"] == 2)
    ok(game.move("west", "leave"))
    ok(game.reassign("north", controller="computer"))

    def row(token):
        [item] = api.matches(token, include_left="true", seated="true")["items"]
        assert item["left"] is (item["seat"] is None)
        return item["departure"], item["result"]

    assert api.matches(leaver)["items"] == api.matches(replaced)["items"] == []
    assert row(host) == (None, None)
    assert row(leaver) == ({"seat": "west", "cause": "forfeited"}, "lost")
    assert row(replaced) == ({"seat": "north", "cause": "replaced"}, None)
    for seat, cause in [("west", "forfeited"), ("north", "replaced")]:
        problem = game.get(f"/seats/{seat}", game.tokens[seat]).json()
        assert (problem["status"], problem["params"]["departure"]) == (401, cause)

    won = game.finish()["outcome"]["winner"] == "north_south"
    assert row(replaced)[1] == row(host)[1] == ("won" if won else "lost")
    assert api.me(replaced)["record"]["won"] == won


def test_a_host_who_left_is_told_so_and_one_who_sits_down_again_has_not_left(api, players):
    game = friends(api, players[:2])
    ok(game.move("south", "leave"))
    problem = game.get("/seats/south", players[0]).json()
    assert (problem["status"], problem["params"]["departure"]) == (403, "forfeited")
    assert api.matches(players[0], seated="true")["items"] == []

    ok(game.reassign("south", controller="open"))
    ok(game.join("south", players[0]))
    [item] = api.matches(players[0], include_left="true")["items"]
    assert (item["left"], item["result"], cost(game, "south")[0]) == (False, "lost", "nothing")


def test_a_departure_that_an_older_replica_dropped_is_still_listed(api, players):
    game = friends(api, players, "standard")
    ok(game.move("west", "leave"))
    ok(game.reassign("north", controller="computer"))
    with api.context.database.transaction() as tx:
        state = json.loads(tx.scalar(select(matches.c.state)))
        del state["credentials"]["departures"]
        tx.execute(update(matches).values(state=json.dumps(state)))
    listed = [api.matches(token, include_left="true")["items"][0] for token in players[1:]]
    assert [item["departure"] for item in listed] == [
        {"seat": None, "cause": "left"},
        {"seat": "north", "cause": "replaced"},
    ]
