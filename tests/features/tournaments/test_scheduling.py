"""Starting by the clock, editing, late entry, links, and watching."""

import pytest

from tests.features.tournaments.test_drive import entries_at, partnerships, run_out_the_clocks
from tests.support.client import ok, refusal
from tests.support.deals import BOOK_DEAL
from tests.support.platforms import new_key
from tests.support.tournaments import Club, game_of, in_seconds

HOUR, DAY = 3600, 24 * 3600
FORBIDDEN, INVALID_TOKEN = (403, "forbidden"), (401, "invalid_token")


def fault(response):
    [error] = response.json()["errors"]
    return response.status_code, error["field"], error["code"]


def test_a_drive_starts_by_itself_or_closes_if_nobody_came(api_on_each_database, clock):
    clock.stop()
    body = {"format": "drive", "boards": 2, "starts_at": in_seconds(clock, HOUR)}
    club, empty = Club(api_on_each_database, **body), Club(api_on_each_database, **body)
    assert club.created["closes_at"] == in_seconds(clock, HOUR + 7 * DAY)
    ada = club.entrant()
    clock.skip(HOUR - 1)
    assert (club.advance()["status"], ada.next()["status"]) == ("open", "wait")
    clock.skip(1)
    assert (club.advance()["round"], ada.next()["status"]) == (1, "play")
    assert empty.advance()["status"] == "closed"


@pytest.mark.parametrize("how", ["clock", "start", "edit"])
def test_a_duplicate_takes_entries_but_deals_nothing_before_its_start(api, clock, how):
    club = Club(api, format="duplicate", boards=1, starts_at=in_seconds(clock, HOUR))
    ada = club.entrant()
    assert (club.advance()["status"], ada.next()["status"]) == ("open", "wait")
    {
        "clock": lambda: clock.skip(HOUR),
        "start": lambda: ok(club.post("/start")),
        "edit": lambda: ok(club.edit(starts_at=None)),
    }[how]()
    assert (club.advance()["status"], ada.next()["status"]) == ("running", "play")
    clock.skip(8 * DAY)
    assert club.advance()["status"] == "closed"


@pytest.mark.parametrize(
    ("times", "field", "code"),
    [
        ({"starts_at": -1}, "starts_at", "wrong_starting_time"),
        ({"starts_at": 367 * DAY}, "starts_at", "wrong_starting_time"),
        ({"starts_at": 2 * HOUR, "closes_at": HOUR}, "starts_at", "starts_after_close"),
        ({"closes_at": -1}, "closes_at", "wrong_closing_time"),
    ],
)
def test_a_wrong_time_is_refused_by_name(api, clock, times, field, code):
    club = Club(api, format="drive", boards=1)
    body = {name: in_seconds(clock, seconds) for name, seconds in times.items()}
    new = {"format": "drive", "boards": 1, **body}
    created = api.send_as("POST", "/v1/tournaments", club.host, json=new)
    assert fault(created) == fault(club.edit(**body)) == (422, field, code)


def test_the_host_edits_the_name_and_times_until_the_close(api_on_each_database, clock):
    club = Club(api_on_each_database, format="drive", boards=2, starts_at=in_seconds(clock, HOUR))
    ada = club.entrant()
    assert refusal(club.edit(ada.token, name="Mine")) == FORBIDDEN
    assert fault(club.edit(closes_at=in_seconds(clock, 60)))[1] == "closes_at"
    assert fault(club.edit(starts_at=in_seconds(clock, 9 * DAY)))[1] == "starts_at"
    edited = ok(club.edit(name="Friday", starts_at=in_seconds(clock, 2 * HOUR)))
    clock.skip(HOUR)
    assert (club.advance()["status"], edited["name"]) == ("open", "Friday")
    clock.skip(HOUR)
    assert club.advance()["status"] == "running"

    assert refusal(club.edit(starts_at=in_seconds(clock, HOUR))) == (409, "start_is_past")
    ada.game().finish()
    ok(club.edit(starts_at=edited["starts_at"], closes_at=in_seconds(clock, 10)))
    assert club.advance()["round"] == 2
    clock.skip(10)
    assert club.advance()["status"] == "closed"
    assert refusal(club.edit(name="Late")) == (409, "tournament_closed")


def test_deleting_the_host_closes_only_a_drive_that_nobody_could_start(api, clock):
    host = api.new_player()["token"]
    stuck = Club(api, host, format="drive", boards=1)
    timed = Club(api, host, format="drive", boards=1, starts_at=in_seconds(clock, HOUR))
    duplicate = Club(api, host, format="duplicate", boards=1)
    api.send_as("DELETE", "/v1/players/me", host)
    statuses = [ok(club.get(token=club.invite))["status"] for club in (stuck, timed, duplicate)]
    assert statuses == ["closed", "open", "running"]


def test_a_balanced_drive_gives_everyone_every_partner(api, clock):
    club = Club(api, format="drive", boards=5, movement="balanced")
    club.entrants(6)
    ok(club.post("/start"))
    for _ in range(5):
        run_out_the_clocks(club, clock)
        club.advance()
    rounds = [partnerships(club.tables(round=number)) for number in range(1, 6)]
    assert len(set().union(*rounds)) == 15
    assert refusal(club.get("/tables", round=6)) == (404, "not_found")


@pytest.mark.parametrize("movement", ["progressive", "balanced"])
def test_a_latecomer_plays_from_the_next_round(api_on_each_database, movement):
    club = Club(api_on_each_database, format="drive", boards=3, movement=movement, late_entry=True)
    ada, bob = club.entrants(2)
    ok(club.post("/start"))
    late = club.entrant()
    bob.withdraw()
    ok(club.enter(bob.token))
    assert [one.next()["status"] for one in (late, bob)] == ["wait", "wait"]
    ada.game().finish()

    club.advance()
    [table] = club.tables()
    assert (len(entries_at(table)), late.next()["board"]) == (3, 2)
    game_of([ada, bob, late]).finish()
    club.advance()
    assert refusal(club.enter(club.host)) == (409, "entries_closed")
    ok(club.post("/close"))
    assert [club.standings()[one.id]["played"] for one in (ada, bob, late)] == [2, 1, 1]


@pytest.mark.parametrize("option", [{"late_entry": True}, {"movement": "balanced"}])
def test_a_duplicate_refuses_a_drives_options(api, option):
    body = {"format": "duplicate", "boards": 1, **option}
    response = api.send_as("POST", "/v1/tournaments", api.new_player()["token"], json=body)
    assert fault(response) == (422, *option, "only_in_a_drive")


def test_only_the_host_sees_its_labels_and_finds_the_tournament_by_them(api):
    key, labels = new_key(api), {"external_id": "week-7", "metadata": {"room": 2}}
    club, _ = (Club(api, key, format="drive", boards=1, **more) for more in (labels, {}))
    ada = club.entrant()

    def found(token):
        query = {"external_id": "week-7"}
        return ok(api.send_as("GET", "/v1/tournaments", token, params=query))["items"]

    assert [{name: at[name] for name in labels} for at in found(key)] == [labels]
    assert found(ada.token) == []
    assert [ok(club.get(token=ada.token))[name] for name in labels] == [None, None]


def test_the_notice_board_sees_no_more_than_an_entrant_who_has_played_nothing(api):
    club = Club(api, format="duplicate", boards=1)
    ada, idle = club.entrants(2)
    game, board = ada.game(), club.created["spectator_token"]
    game.finish()
    assert club.standings(board)[ada.id] == club.standings(idle.token)[ada.id]
    assert club.standings(board)[ada.id]["tricks"] is None
    for route in ("/boards/1", "/pbn", "/entries", f"/hands/{game.id}"):
        assert refusal(club.get(route, board)) == FORBIDDEN
    assert refusal(game.get(token=board)) == INVALID_TOKEN
    assert refusal(club.post("/entries", club.host, json={"invite": board})) == INVALID_TOKEN
    ok(club.post("/close"))
    assert ok(club.get("/boards/1", board))["items"]


def test_new_links_end_the_old_ones(api):
    club = Club(api, format="drive", boards=1)
    ada, key = club.entrant(), "a-key-that-is-sent-twice"
    assert refusal(club.post("/invite", ada.token)) == FORBIDDEN
    links = ok(club.post("/invite", key=key))
    assert ok(club.post("/invite", key=key)) == links
    for name, token in links.items():
        assert refusal(club.get(token=club.created[name])) == INVALID_TOKEN
        ok(club.get(token=token))
    assert refusal(club.enter(api.new_player()["token"])) == INVALID_TOKEN
    assert ok(club.get("/tables", links["spectator_token"]))["round"] == 0
    assert ada.next()["status"] == "wait"


def test_a_drives_host_watches_a_table_and_sees_no_hand(api):
    club = Club(api, format="drive", boards=1)
    ada = club.entrant()
    ok(club.post("/start"))
    game, seat = ada.game(), ada.next()["seat"]
    assert ok(game.get(token=club.host))["seats"] == game.table()["seats"]
    assert ok(game.get("/events", club.host))["items"] == game.events()
    assert refusal(game.get(f"/seats/{seat}", club.host)) == FORBIDDEN
    assert refusal(game.post("/abandon", club.host)) == FORBIDDEN
    assert refusal(game.get(token=Club(api, format="drive", boards=1).host)) == INVALID_TOKEN
    assert ok(club.get(f"/hands/{game.id}", ada.token)) == {"board": 1, "label": "1", "table": 1}


def test_a_board_keeps_its_label(api):
    game = '[Board "14"]\n[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. -"]'
    deals = [{**BOOK_DEAL, "board": "13"}, {"pbn": game}, BOOK_DEAL, {**BOOK_DEAL, "board": "#"}]
    club, labels = Club(api, format="duplicate", deals=deals), ["13", "14", "3", "#"]
    hand = club.entrant().next()
    assert ok(club.get(f"/hands/{hand['match_id']}")) == {"board": 1, "label": "13", "table": None}
    assert ok(club.post("/close"))["labels"] == labels
    assert ok(club.get("/boards/2"))["label"] == "14"
    exported = ok(api.post("/v1/deals/from-pbn", content=club.get("/pbn").content))["items"]
    assert [at["board"] for at in exported] == labels
