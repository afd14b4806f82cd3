"""Handles and names, wherever others see them."""

import pytest
from sqlalchemy import func, select, update

from tests.support.client import ok
from tests.support.platforms import new_key
from tests.support.tournaments import Club, Entrant
from whist_api.db.database import Unavailable
from whist_api.features.accounts.models import HandleNotFound, handle_of
from whist_api.features.accounts.queries import find_players
from whist_api.features.accounts.service import handles
from whist_api.features.accounts.tables import players
from whist_api.features.matches.tables import matches
from whist_api.features.tournaments.tables import tournaments
from whist_api.features.webhooks.tables import webhooks

DIRTY, CLEAN = "\u202eAda\nL\u200b", "Ada L"


def store(api, *statements):
    with api.context.database.transaction() as tx:
        for statement in statements:
            tx.execute(statement)


def named(shown):
    return shown["name"], shown["handle"]


def test_a_handle_never_changes():
    assert handle_of("9d8c7b6a5f4e3d2c1b0a9f8e") == "XH3NBN7JJR"


@pytest.mark.parametrize("stored_by", ["this release", "an older release"])
def test_a_clean_name_and_its_handle_are_shown_everywhere(api, stored_by):
    key = new_key(api, "https://club.example/in")
    ada = api.new_player(key, name=DIRTY)
    token, expected = ada["token"], (CLEAN, ada["handle"])
    game = api.create(token, seats={"north": {"name": "\u3164"}, "east": {"name": "Bo\tB"}})
    drive = Club(api, token, name=DIRTY, format="drive", boards=1)
    if stored_by == "an older release":
        state = func.replace(matches.c.state, CLEAN, r"\u202eAda\nL\u200b")
        store(
            api,
            update(players).values(name=DIRTY, handle=None),
            update(tournaments).values(name=DIRTY),
            update(matches).values(state=func.replace(state, "North", "\u3164")),
        )

    seats = game.view()["seats"]
    assert [*map(named, seats.values())] == [
        expected,
        ("West", None),
        ("North", None),
        ("Bo B", None),
    ]
    assert named(api.me(token)) == named(ok(drive.enter(token))) == expected
    assert named(api.matches(token)["items"][0]["seats"]["south"]) == expected
    assert ok(drive.post("/start"))["name"] == CLEAN
    assert expected in map(named, drive.tables()[0]["seats"].values())
    assert [*map(named, drive.standings().values())] == [expected]
    header, row = drive.get("/standings", key, {"Accept": "text/csv"}).text.splitlines()
    assert header.startswith("rank,entry_id,name,played,tricks,percent,withdrawn,player_id,handle,")
    assert row.split(",")[7:9] == [ada["id"], ada["handle"]]

    ok(game.post("/abandon"))
    queued = "".join(body for (body,) in api.context.database.read(select(webhooks.c.body)))
    assert f'"name":"{CLEAN}","handle":"{ada["handle"]}"' in queued


def test_a_boards_results_have_handles(api):
    club = Club(api, format="duplicate", boards=1)
    sam = api.new_player(name="Sam")
    Entrant(club, sam["token"], ok(club.enter(sam["token"]))["id"]).play_board()
    [result] = ok(club.get("/boards/1", sam["token"]))["items"]
    assert named(result) == ("Sam", sam["handle"])


def test_a_guests_or_an_edited_name_is_cleaned_too(api):
    game = api.create(seats={"west": {"controller": "open"}})
    assert ok(game.join("west", name=DIRTY))["view"]["seats"]["west"]["name"] == CLEAN
    token = api.new_player(name="Ada")["token"]
    edited = api.send_as("PATCH", "/v1/players/me", token, json={"name": "\u200b"})
    assert ok(edited)["name"] is None


def test_a_handle_is_found_in_any_case_and_only_within_its_platform(api):
    ours, keyless = api.new_player(new_key(api)), api.new_player()
    [player] = find_players(api.context.database, [ours["id"]])
    full_width = "".join(chr(ord(char) + 0xFEE0) for char in ours["handle"])
    for typed in (ours["handle"].lower(), " ".join(ours["handle"]), full_width):
        assert handles.require_by_handle(api.context, player.key_id, typed) == player
    assert handles.require_by_handle(api.context, None, keyless["handle"]).id == keyless["id"]
    unknown = [keyless["handle"], ours["id"], "2222222222", "\0" * 10, ""]
    for key_id, handle in [(None, ours["handle"]), *((player.key_id, text) for text in unknown)]:
        with pytest.raises(HandleNotFound):
            handles.require_by_handle(api.context, key_id, handle)


def test_an_older_releases_players_are_found_before_and_after_they_are_indexed(
    api_on_each_database, monkeypatch
):
    api, context = api_on_each_database, api_on_each_database.context
    made = {player["handle"]: player["id"] for player in (api.new_player() for _ in range(5))}
    store(api, update(players).values(handle=None))
    assert {at: handles.require_by_handle(context, None, at).id for at in made} == made

    # With too many to go through, it cannot say that nobody has the handle.
    monkeypatch.setattr(handles, "_MAX_UNINDEXED", 2)
    with pytest.raises(Unavailable):
        handles.find_by_handle(context, "2222222222")

    monkeypatch.setattr(handles, "_BATCH", 2)
    handles.index_handles(context)
    assert dict(context.database.read(select(players.c.handle, players.c.id))) == made
    assert handles.find_by_handle(context, "2222222222") == []


def test_a_new_player_never_gets_a_handle_that_is_taken(api, monkeypatch):
    unlucky, lucky = "a" * 24, "b" * 24
    api.new_player()
    store(api, update(players).values(handle=handle_of(unlucky)))
    monkeypatch.setattr(handles, "new_id", iter([unlucky, lucky]).__next__)
    assert api.new_player()["id"] == lucky
