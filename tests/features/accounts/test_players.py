import pytest

from tests.support.client import ok, refusal
from tests.support.database import dump_of
from whist_api.rules import flow
from whist_api.rules.cards import PACK
from whist_api.rules.dealing import Deal, rotated_trump
from whist_api.rules.seats import Seat

ONE_HAND = {"hands": 1, "advance": "auto"}
OPEN_WEST = {"west": {"controller": "open"}}


@pytest.fixture
def api(api_on_each_database):
    return api_on_each_database


@pytest.fixture
def ada(api):
    return api.new_player(name="Ada")["token"]


@pytest.fixture
def grace(api):
    return api.new_player(name="Grace")["token"]


def edit(api, token, **body):
    return api.send_as("PATCH", "/v1/players/me", token, json=body)


def ids(page):
    return [item["id"] for item in page["items"]]


def test_a_players_token_is_the_seat_and_host_of_what_it_creates(api, ada):
    game = api.create(
        ada, seats={"south": {"controller": "computer"}, "east": {"controller": "client"}}
    )
    view = ok(game.get("/seats/east", ada))
    assert view["seats"]["east"]["name"] == "Ada"
    ok(game.post("/seats/east/plays", ada, json={"card": view["legal_cards"][0]}))
    assert api.send_as("DELETE", game.path, ada).status_code == 204
    assert api.matches(ada)["items"] == []


def test_a_player_who_joins_has_the_seat_until_it_is_reopened(api, ada, grace):
    game = api.create(ada, seats=OPEN_WEST)
    assert refusal(game.join("west", ada)) == (409, "already_seated")
    ok(game.join("west", grace))
    assert ok(game.get("/seats/west", grace))["seats"]["west"]["name"] == "Grace"
    assert ok(game.get("/seats/south", ada))["actions"]["pause"]["allowed"] is True
    for response in (game.get("/seats/west", ada), game.post("/pause", grace)):
        assert refusal(response) == (403, "forbidden")

    ok(game.reassign("west", controller="open"))
    assert refusal(game.get("", grace)) == (401, "invalid_token")
    assert (ids(api.matches(grace)), ids(api.matches(ada))) == ([], [game.id])


def test_a_match_counts_once_in_all_and_by_difficulty(api, ada):
    game = api.create(ada, settings={**ONE_HAND, "difficulty": "easy"})
    won = game.finish()["outcome"]["winner"] == "north_south"
    ok(game.post("/restart"))
    api.send_as("DELETE", game.path, ada)
    counts = {"played": 1, "won": int(won), "lost": int(not won), "drawn": 0}
    nothing = dict.fromkeys(counts, 0)
    by_difficulty = {"easy": counts, "normal": nothing, "hard": nothing}
    assert api.me(ada)["record"] == {
        **counts,
        "by_difficulty": by_difficulty,
        "against_people": nothing,
    }


def test_opponents_get_opposite_results(api, ada, grace):
    game = api.create(ada, settings=ONE_HAND, seats=OPEN_WEST)
    ok(game.join("west", grace))
    winner = ada if game.finish()["outcome"]["winner"] == "north_south" else grace
    for token in (ada, grace):
        record = api.me(token)["record"]
        assert (record["won"], record["lost"]) == ((1, 0) if token == winner else (0, 1))


def test_a_draw_is_counted(api, ada, monkeypatch):
    def one_suit_each(dealer, rule, number, seed):
        hands = {seat: PACK[13 * at : 13 * at + 13] for at, seat in enumerate(Seat)}
        return Deal(hands, rotated_trump(rule, number), None)

    monkeypatch.setattr(flow, "shuffle_and_deal", one_suit_each)
    api.create(ada, settings={"preset": "rotation_4_hands", "advance": "auto"}).finish()
    assert api.me(ada)["record"]["drawn"] == 1


def test_prearranged_and_abandoned_matches_do_not_count(api, ada):
    api.create(ada, settings=ONE_HAND, setup={"seed": 1}).finish()
    ok(api.create(ada).post("/abandon"))
    assert api.me(ada)["record"]["played"] == 0


def test_the_latest_settings_are_the_last_used_or_as_edited(api, ada):
    game = api.create(ada, settings={"preset": "rubber", "difficulty": "easy"})
    used = game.table()["settings"]
    assert api.me(ada)["settings"] == used
    edited = ok(edit(api, ada, settings={"hands": 4}))
    assert edited["settings"] == {**used, "hands": 4, "target": None, "rubber": False}
    assert api.me(ada) == edited
    assert game.table()["settings"] == used

    clash = edit(api, ada, name="Lady", settings={"hands": 4, "target": 7})
    assert (refusal(clash), api.me(ada)) == ((422, "conflicting_settings"), edited)
    assert ok(edit(api, ada, name=None)) == api.me(ada) == {**edited, "name": None}


def test_settings_for_friends_are_a_second_set_that_only_an_edit_changes(api, ada):
    solo = api.me(ada)["settings"]
    assert api.me(ada)["friends_settings"] is None

    ok(edit(api, ada, friends_settings={"hands": 4}))
    edited = ok(edit(api, ada, friends_settings={"turn_seconds": 4321}))
    own = {"hands": 4, "target": None, "turn_seconds": 4321}
    assert edited["friends_settings"] == solo | own
    assert edited["settings"] == solo

    api.create(ada, settings={"preset": "rubber"}, seats=OPEN_WEST)
    ok(edit(api, ada, name="Lady", settings={"difficulty": "hard"}))
    clash = edit(api, ada, name="Nobody", friends_settings={"hands": 4, "target": 7})
    assert refusal(clash) == (422, "conflicting_settings")
    faulted = {error["field"] for error in clash.json()["errors"]}
    assert faulted == {"friends_settings.hands", "friends_settings.target"}
    me = api.me(ada)
    assert (me["name"], me["friends_settings"]) == ("Lady", edited["friends_settings"])

    assert '"turn_seconds":4321' in dump_of(api)
    api.send_as("DELETE", "/v1/players/me", ada)
    assert '"turn_seconds":4321' not in dump_of(api)


def test_the_list_can_leave_out_tables_that_the_caller_only_hosts(api, ada, clock):
    seated = api.create(ada)
    clock.skip(1)
    left = api.create(ada, control="shared", seats=OPEN_WEST)
    left.post("/seats/south/leave", ada).raise_for_status()

    assert ids(api.matches(ada)) == [left.id, seated.id]
    assert ids(api.matches(ada, seated="false")) == [left.id]
    page = api.matches(ada, seated="true", limit=1)
    assert (ids(page), page["next_cursor"]) == ([seated.id], None)


def test_the_list_has_the_callers_own_matches_latest_activity_first(api, ada, grace, clock):
    games = []
    for _ in range(5):
        games.append(api.create(ada, settings=ONE_HAND))
        clock.skip(1)
    api.create(grace)
    for change in (
        games[0].finish,
        lambda: games[2].post("/abandon"),
        lambda: games[1].post("/pause"),
    ):
        change()
        clock.skip(1)

    def listed(**filters):
        return [[game.id for game in games].index(at) for at in ids(api.matches(ada, **filters))]

    assert listed() == [1, 2, 0, 4, 3]
    assert [listed(status=at) for at in ("active", "finished", "abandoned")] == [
        [1, 4, 3],
        [0],
        [2],
    ]
    assert (listed(your_turn="true"), listed(your_turn="false")) == ([4, 3], [1, 2, 0])

    pages = [api.matches(ada, limit=2)]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(api.matches(ada, limit=2, cursor=cursor))
    assert [item for page in pages for item in page["items"]] == api.matches(ada)["items"]
    assert [len(page["items"]) for page in pages] == [2, 2, 1]
    latest = pages[1]["items"][1]
    assert (latest["seat"], latest["is_host"], latest["your_turn"]) == ("south", True, True)


def test_your_turn_follows_the_play(api, ada, grace):
    game = api.create(ada, seats=OPEN_WEST, setup={"first_dealer": "east"})
    ok(game.join("west", grace))
    for expected in ([[game.id], []], [[], [game.id]]):
        assert [ids(api.matches(token, your_turn="true")) for token in (ada, grace)] == expected
        game.step()


def test_deleting_a_player_removes_the_name_and_lets_the_others_play_on(api, ada, grace):
    solo, shared = api.create(ada), api.create(ada, settings=ONE_HAND, seats=OPEN_WEST)
    ok(shared.join("west", grace))
    ok(shared.post("/pause", ada))

    assert api.send_as("DELETE", "/v1/players/me", ada).status_code == 204
    for path in ("/v1/players/me", "/v1/matches", solo.path, shared.path):
        assert refusal(api.send_as("GET", path, ada)) == (401, "invalid_token")
    del shared.tokens["south"]
    shared.finish()
    assert api.me(grace)["record"]["played"] == 1
    stored = dump_of(api)
    assert ("Ada" in stored, "Grace" in stored) == (False, True)


def test_a_deleted_players_seat_is_still_played_for_after_a_restart(api, ada, grace):
    game = api.create(ada, settings=ONE_HAND, seats=OPEN_WEST)
    ok(game.join("west", grace))
    api.send_as("DELETE", "/v1/players/me", grace)
    table = ok(game.post("/restart"))
    assert (table["seats"]["west"]["away"], table["waiting_for"]) == (True, ["south"])


def test_a_guest_can_play_although_the_host_paused_and_was_deleted_first(api, ada):
    game = api.create(ada, seats=OPEN_WEST)
    ok(game.post("/pause", ada))
    api.send_as("DELETE", "/v1/players/me", ada)
    assert game.table()["paused"] is False
    ok(game.post("/pause"))
    ok(game.post("/resume"))
    assert ok(game.join("west"))["view"]["waiting_for"] == ["west"]


def test_an_edit_keeps_the_settings_that_still_fit(api, ada):
    before = api.me(ada)["settings"]
    assert ok(edit(api, ada, settings={"advance": "auto"}))["settings"] == {
        **before,
        "advance": "auto",
    }


def test_a_rematch_does_not_wait_for_a_player_who_was_deleted_after_the_finish(api):
    game = api.create(settings={"hands": 1}, seats={"west": {"controller": "open"}})
    guest = api.new_player()["token"]
    ok(game.join("west", guest))
    game.finish()
    api.send_as("DELETE", "/v1/players/me", guest)
    assert ok(game.post("/restart"))["seats"]["west"]["away"] is True
