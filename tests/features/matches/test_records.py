"""What counts in a record, what a history shows, and what a player's name and deletion touch."""

import pytest

from tests.support.client import ok, refusal
from tests.support.clocks import fire_deadlines
from tests.support.database import dump_of

ONE_HAND = {"hands": 1, "advance": "auto"}
OPEN = {"controller": "open"}


@pytest.fixture
def api(api_on_each_database):
    return api_on_each_database


@pytest.fixture
def ada(api):
    return api.new_player(name="Ada")["token"]


@pytest.fixture
def grace(api):
    return api.new_player(name="Grace")["token"]


def played(api, token):
    """How many matches are under each heading that has any."""
    record = api.me(token)["record"]
    headings = {**record["by_difficulty"], "people": record["against_people"]}
    assert record["played"] == sum(counts["played"] for counts in headings.values())
    return {name: counts["played"] for name, counts in headings.items() if counts["played"]}


def together(api, host, guest, seat="west", **settings):
    game = api.create(host, settings=ONE_HAND | settings, seats={seat: OPEN})
    ok(game.join(seat, guest))
    return game


def at_the_last_trick(table):
    return table["trick_number"] == 13


def test_a_win_goes_under_the_weakest_level_that_an_opponent_ever_had(api, ada):
    game = api.create(ada, settings={**ONE_HAND, "difficulty": "easy"})
    game.play_until(at_the_last_trick)
    for seat in ("west", "east"):
        ok(game.reassign(seat, controller="computer", difficulty="hard"))
    game.finish()
    assert played(api, ada) == {"easy": 1}


def test_partners_play_against_computers_and_opponents_against_people(api, ada, grace):
    together(api, ada, grace, "north", difficulty="easy").finish()
    together(api, ada, grace, "west", difficulty="easy").finish()
    assert played(api, ada) == played(api, grace) == {"easy": 1, "people": 1}


def test_one_who_never_chose_a_card_gets_no_result(api, ada, grace, clock):
    game = together(api, ada, grace, turn_seconds=5)
    while (table := game.table())["phase"] != "finished":
        if table["to_play"] == "south":
            game.step(table)
        else:
            clock.skip(6)
            fire_deadlines(api.context)
    assert (played(api, ada), played(api, grace)) == ({"people": 1}, {})


def test_the_result_is_the_first_players_and_not_a_substitutes(api, ada, grace):
    game = api.create(ada, settings=ONE_HAND)
    game.play_until(at_the_last_trick)
    ok(game.reassign("south", controller="open"))
    ok(game.join("south", grace))
    game.finish()
    assert (played(api, ada), played(api, grace)) == ({"normal": 1}, {})


def test_walking_out_on_people_is_one_loss_even_for_one_who_comes_back(api, ada, grace):
    game = together(api, ada, grace)
    game.play_until(lambda table: table["trick_number"] == 2)
    for _ in range(2):
        ok(game.post("/seats/west/leave", grace))
        assert api.matches(grace)["items"] == []
        ok(game.reassign("west", controller="open"))
        ok(game.join("west", grace))
    game.finish()
    assert (api.me(grace)["record"]["lost"], played(api, grace)) == (1, {"people": 1})
    assert played(api, ada) == {"people": 1}


def test_leaving_computers_or_a_table_not_yet_dealt_costs_nothing(api, ada, grace):
    ok(api.create(ada).move("south", "leave"))
    waiting = api.create(grace, seats={"west": OPEN, "north": OPEN})
    ok(waiting.join("west", ada))
    ok(waiting.move("west", "leave"))
    assert played(api, ada) == {}


def test_a_history_is_drawn_from_one_list_whose_results_keep_their_dates(api, ada, grace, clock):
    game = together(api, ada, grace)
    table = game.finish()
    [item] = api.matches(ada)["items"]
    same = ("settings", "games", "hand_number", "outcome", "prearranged", "ended_at", "control")
    assert {name: item[name] for name in same} == {name: table[name] for name in same}
    handle = api.me(grace)["handle"]
    assert item["seats"]["west"] == {
        "name": "Grace",
        "handle": handle,
        "bot": False,
        "controller": "client",
    }

    clock.skip(60)
    rematch = ok(game.post("/restart"))
    api.send_as("DELETE", "/v1/players/me", grace)
    newer, older = api.matches(ada)["items"]
    assert (newer["id"], newer["previous_match_id"]) == (rematch["id"], game.id)
    assert (older["updated_at"], older["ended_at"]) == (item["updated_at"], item["ended_at"])
    assert api.matches(ada, since=rematch["created_at"])["items"] == [newer]


@pytest.mark.parametrize("since", ["yesterday", "2027-01-01T09:30:00", "2027-13-01T00:00:00Z", ""])
def test_a_time_with_no_zone_or_no_sense_is_refused(api, ada, since):
    response = api.send_as("GET", "/v1/matches", ada, params={"since": since})
    assert refusal(response) == (422, "invalid_request")


def test_a_shared_table_can_leave_the_saved_settings_alone(api, ada):
    saved = api.create(ada, settings={"difficulty": "easy"}).table()["settings"]
    api.create(ada, seats={"west": OPEN}, remember_settings=False)
    assert api.me(ada)["settings"] == saved


@pytest.mark.parametrize("body", [{}, {"settings": {}}])
def test_a_match_with_no_settings_leaves_the_saved_ones_alone(api, ada, body):
    saved = api.create(ada, settings={"difficulty": "hard", "rubber": True}).table()["settings"]
    assert api.create(ada, **body).table()["settings"]["difficulty"] == "normal"
    assert api.me(ada)["settings"] == saved


def test_a_deleted_players_seat_token_and_metadata_die_too(api, ada, grace):
    hosted = api.create(ada, metadata={"note": "my diary"})
    left = together(api, grace, ada)
    ok(left.move("west", "leave"))
    ada_id = api.me(ada)["id"]
    api.send_as("DELETE", "/v1/players/me", ada)
    assert refusal(hosted.get("/seats/south", hosted.tokens["south"])) == (401, "invalid_token")
    assert [
        secret for secret in ("my diary", f'"{ada_id}"', f"'{ada_id}'") if secret in dump_of(api)
    ] == []


def test_a_rematch_has_each_players_present_name_unless_the_seat_had_its_own(api, ada, grace):
    game = api.create(ada, seats={"west": OPEN})
    ok(game.join("west", grace, name="The Admiral"))
    for token in (ada, grace):
        ok(api.send_as("PATCH", "/v1/players/me", token, json={"name": "Renamed"}))
    seats = ok(game.post("/restart"))["seats"]
    assert (seats["south"]["name"], seats["west"]["name"]) == ("Renamed", "The Admiral")


@pytest.mark.parametrize("blank", ["   ", "\t\n", "\u00a0\u200b"])
def test_a_name_that_nobody_could_see_gives_way_to_the_default(api, ada, blank):
    game = api.create(seats={"south": {"name": blank}, "west": OPEN, "north": OPEN})
    ok(game.join("west", name=blank))
    seats = ok(game.join("north", ada, name=blank))["view"]["seats"]
    assert [seat["name"] for seat in seats.values()] == ["South", "West", "Ada", "East"]
