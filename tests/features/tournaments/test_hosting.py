"""Creating, entering, listing and deleting, and who may."""

import pytest

from tests.support.client import ok, refusal
from tests.support.database import tables_in_use
from tests.support.deals import BOOK_DEAL
from tests.support.platforms import new_key
from tests.support.tournaments import OF_TOURNAMENTS, Club
from whist_api.features.tournaments.service import closing, creating, entering
from whist_api.features.tournaments.service.jobs import clear_up_tournaments

DRIVE, DUPLICATE = {"format": "drive", "boards": 2}, {"format": "duplicate", "boards": 2}
FORBIDDEN, INVALID_TOKEN = (403, "forbidden"), (401, "invalid_token")
KEY = "a-key-that-is-sent-twice"
HANDS = BOOK_DEAL["hands"]


@pytest.mark.parametrize(
    ("body", "field", "code"),
    [
        ({"boards": 2}, "format", "missing_field"),
        ({"format": "drive"}, "boards", "boards_or_deals"),
        ({**DRIVE, "boards": 65}, "boards", "out_of_range"),
        ({**DUPLICATE, "deals": [BOOK_DEAL]}, "boards", "boards_or_deals"),
        ({"format": "drive", "deals": [BOOK_DEAL]}, "deals", "not_in_a_drive"),
        ({**DRIVE, "settings": {"trump": "turn_up"}}, "settings.trump", "not_in_a_drive"),
        ({**DRIVE, "settings": {"turn_seconds": None}}, "settings.turn_seconds", "not_in_a_drive"),
        ({**DRIVE, "settings": {"undo": True}}, "settings.undo", "unknown_field"),
        ({**DRIVE, "closes_at": "2001-01-01T00:00:00Z"}, "closes_at", "wrong_closing_time"),
        ({**DRIVE, "closes_at": "9999-12-31T23:59:59-23:00"}, "closes_at", "wrong_closing_time"),
        ({**DRIVE, "closes_at": "2030-01-01"}, "closes_at", "wrong_type"),
        ({**DRIVE, "closes_at": 5}, "closes_at", "wrong_type"),
        (
            {"format": "duplicate", "deals": [{"hands": {**HANDS, "west": HANDS["east"]}}]},
            "deals.0",
            "card_repeated",
        ),
        (
            {"format": "duplicate", "deals": [{**BOOK_DEAL, "plays": []}]},
            "deals.0.plays",
            "unknown_field",
        ),
    ],
)
def test_a_wrong_tournament_is_refused_with_the_field_at_fault(api, body, field, code):
    response = api.send_as("POST", "/v1/tournaments", api.new_player()["token"], json=body)
    error = response.json()["errors"][0]
    assert (response.status_code, error["field"], error["code"]) == (422, field, code)


def test_entering_and_starting_each_get_a_clear_answer(api_on_each_database):
    api = api_on_each_database
    club = Club(api, **DRIVE)
    ada, late = api.new_player()["token"], api.new_player()["token"]
    assert refusal(club.post("/start")) == (409, "no_entrants")
    assert refusal(club.post("/entries", ada)) == INVALID_TOKEN
    assert refusal(club.post("/entries", ada, json={"invite": "wrong"})) == INVALID_TOKEN

    first, again = club.enter(ada), club.enter(ada)
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    assert ok(club.post("/next", ada))["status"] == "wait"
    assert club.post("/entries").status_code == 201  # the host needs no invite
    assert club.tables() == []

    started = ok(club.post("/start"))
    assert (started["status"], started["round"], started["entrants"]) == ("running", 1, 2)
    assert refusal(club.post("/start")) == (409, "already_started")
    assert refusal(club.enter(late)) == (409, "entries_closed")
    assert club.enter(ada).status_code == 200
    ok(club.post("/close"))
    assert refusal(club.enter(late)) == refusal(club.post("/start")) == (409, "tournament_closed")


def test_a_repeat_with_the_same_key_gets_the_first_answer(api):
    host, ada = api.new_player()["token"], api.new_player()["token"]
    created = [api.send_as("POST", "/v1/tournaments", host, KEY, json=DRIVE) for _ in range(2)]
    club = Club(api, **DRIVE)
    entered = [club.enter(ada, key=KEY) for _ in range(2)]
    started = [club.post("/start", key=KEY) for _ in range(2)]
    for first, repeat in (created, entered, started):
        assert (repeat.status_code, ok(repeat)) == (first.status_code, ok(first))
        assert repeat.headers["Idempotent-Replayed"] == "true"
    assert refusal(club.post("/close", key=KEY)) == (409, "idempotency_key_reused")


def test_each_token_opens_only_what_it_should(api):
    club = Club(api, **DRIVE)
    ada, bob = club.entrants(2)
    for stranger in (api.new_player()["token"], new_key(api), Club(api, **DRIVE).invite):
        assert refusal(club.get("", stranger)) == INVALID_TOKEN
    assert ok(club.get("", club.invite)) == ok(club.get("", ada.token)) | {"your_entry": None}
    assert refusal(club.get("/standings", club.invite)) == FORBIDDEN
    for route in ("/start", "/close"):
        assert refusal(club.post(route, ada.token)) == FORBIDDEN
    assert refusal(club.delete("", ada.token)) == FORBIDDEN
    assert refusal(club.delete(f"/entries/{bob.id}", ada.token)) == FORBIDDEN
    assert refusal(club.post("/next")) == FORBIDDEN
    assert refusal(club.delete("/entries/%00")) == (404, "not_found")
    assert club.delete(f"/entries/{bob.id}").status_code == 204
    assert refusal(club.get("/boards/1")) == refusal(club.get("/pbn")) == (409, "wrong_format")
    assert refusal(Club(api, **DUPLICATE).get("/tables")) == (409, "wrong_format")


def test_a_host_key_enters_only_its_own_players(api):
    key, other_key = new_key(api), new_key(api)
    club, ours, theirs = Club(api, key, **DUPLICATE), api.new_player(key), api.new_player(other_key)
    assert club.post("/entries", json={"player_id": ours["id"]}).status_code == 201
    assert ok(club.post("/next", ours["token"]))["status"] == "play"
    for body in ({"player_id": theirs["id"]}, {}):
        assert refusal(club.post("/entries", json=body)) == (422, "invalid_request")
    body = {"player_id": theirs["id"], "invite": club.invite}
    for token in (other_key, ours["token"]):
        assert refusal(club.post("/entries", token, json=body)) == FORBIDDEN


def test_entrants_and_tournaments_are_limited(api, monkeypatch):
    monkeypatch.setitem(entering.MAX_ENTRANTS, "drive", 1)
    monkeypatch.setattr(creating, "MAX_FOR_A_PLAYER", 1)
    club = Club(api, **DRIVE)
    ada = club.entrant()
    assert refusal(club.post("/entries")) == (409, "tournament_full")
    ada.withdraw()
    ok(club.post("/entries"))

    another = api.send_as("POST", "/v1/tournaments", club.host, json=DRIVE)
    assert refusal(another) == (409, "too_many_tournaments")
    ok(club.post("/close"))
    Club(api, club.host, **DRIVE)


def test_a_list_has_those_hosted_and_entered(api_on_each_database, clock):
    api, key = api_on_each_database, new_key(api_on_each_database)
    ada, clubs = api.new_player()["token"], []
    for host in (ada, key, ada, None):
        clubs.append(Club(api, host, **DRIVE))
        clock.skip(1)
    for club in clubs[:2]:
        ok(club.enter(ada))

    def listed(token, **params):
        page = ok(api.send_as("GET", "/v1/tournaments", token, params={"limit": 2, **params}))
        more = listed(token, cursor=page["next_cursor"]) if page["next_cursor"] else []
        return [item["id"] for item in page["items"]] + more

    assert listed(ada) == [club.id for club in reversed(clubs[:3])]
    assert listed(key) == [clubs[1].id]


def test_a_tournament_says_whether_the_caller_hosts_it(api):
    club = Club(api, **DRIVE)
    guest = club.entrant().token

    for token, hosts in [(club.host, True), (guest, False)]:
        [listed] = ok(api.send_as("GET", "/v1/tournaments", token))["items"]
        assert listed["is_host"] is ok(club.get(token=token))["is_host"] is hosts
    assert not ok(club.get(token=club.invite))["is_host"]


def test_a_listed_match_names_its_tournament(api):
    club = Club(api, **DUPLICATE)
    ada = club.entrant()
    hand, other = ada.next()["match_id"], api.create(ada.token)

    listed = ok(api.send_as("GET", "/v1/matches", ada.token))["items"]
    assert {at["id"]: at["tournament_id"] for at in listed} == {hand: club.id, other.id: None}


def test_closing_and_deleting_clear_up_in_batches(api_on_each_database, monkeypatch):
    monkeypatch.setattr(closing, "_BATCH", 2)
    api = api_on_each_database
    club = Club(api, **DUPLICATE)
    entrants = club.entrants(5)
    games = [entrant.game() for entrant in entrants]
    ok(club.post("/close"))
    [late, *_] = [game for game in games if game.table()["phase"] == "playing"]
    late.finish()
    club.advance()
    assert [game.table()["phase"] for game in games].count("abandoned") == 4
    assert {row["played"] for row in club.standings().values()} == {0}

    assert club.delete().status_code == 204
    assert refusal(club.get()) == (404, "not_found")
    assert ok(api.send_as("GET", "/v1/tournaments", club.host))["items"] == []
    for _ in range(2):
        clear_up_tournaments(api.context)
    assert tables_in_use(api).isdisjoint(["matches", *OF_TOURNAMENTS])


def test_a_deletion_that_the_clear_up_job_overtakes_still_succeeds(api, monkeypatch):
    club, delete_version = Club(api, format="duplicate", boards=1), closing.delete_version
    club.entrant().play_board()

    def overtaken(*match):
        monkeypatch.setattr(closing, "delete_version", delete_version)
        clear_up_tournaments(api.context)
        delete_version(*match)

    monkeypatch.setattr(closing, "delete_version", overtaken)
    assert club.delete().status_code == 204
    assert refusal(club.get()) == (404, "not_found")
