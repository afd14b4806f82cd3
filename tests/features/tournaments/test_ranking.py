"""Standings are ranked once for all readers, and are never staler than the docs say."""

import random

import pytest

from tests.features.tournaments.recount import duplicate_percents
from tests.support.client import ok
from tests.support.platforms import new_key
from tests.support.server import eventually
from tests.support.tournaments import Club
from whist_api.features.tournaments.service import crowds, ranking


@pytest.fixture
def rankings_made(monkeypatch):
    made, list_sides = [], ranking.entries.list_nameless_sides

    def noted(*arguments):
        made.append(arguments)
        return list_sides(*arguments)

    monkeypatch.setattr(ranking.entries, "list_nameless_sides", noted)
    return made


def test_a_change_is_ranked_once_and_shown_at_once(api, clock, rankings_made):
    clock.stop()
    club = Club(api, format="duplicate", boards=2)
    ada, bob = club.entrants(2)
    for played in (1, 2):
        before = ok(club.get())["revision"]
        ada.play_board()
        assert ok(club.get(after=before, wait=30))["revision"] > before
        for token in (ada.token, bob.token, club.host):
            assert club.standings(token)[ada.id]["played"] == played
        ok(club.get("/boards/1", ada.token))
        assert len(rankings_made) == played


def test_a_name_is_never_stale(api, clock):
    clock.stop()
    club = Club(api, format="duplicate", boards=1)
    ada = club.entrant("Ada")
    ada.play_board()
    ok(club.post("/close"))
    assert club.standings()[ada.id]["name"] == "Ada"
    api.send_as("DELETE", "/v1/players/me", ada.token)
    assert [club.standings()[ada.id][field] for field in ("name", "handle")] == [None, None]


def test_a_large_tournament_lags_but_for_the_readers_own_row_and_the_close(api, clock, monkeypatch):
    monkeypatch.setattr(ranking, "MOST_WITHOUT_LAG", 0)
    clock.stop()
    rng, club = random.Random(1), Club(api, format="duplicate", boards=2)
    *others, ada = club.entrants(4)

    def play(entrant):
        game = entrant.game()
        while (view := game.view())["phase"] != "finished":
            ok(game.play("south", rng.choice(view["legal_cards"])))
        return view["last_result"]["tricks"]["north_south"]

    cards = [[play(entrant)] for entrant in (ada, *others)]
    club.standings()
    cards[0].append(play(ada))
    standings = ok(club.get("/standings", ada.token))
    assert {row["played"] for row in standings["items"]} == {1}
    you = standings["you"]
    assert (you["rank"], you["played"], you["tricks"]) == (1, 2, sum(cards[0]))
    assert you["percent"] == pytest.approx(float(duplicate_percents(cards)[0]), abs=0.01)

    clock.skip(1)
    assert club.standings(ada.token)[ada.id] == you
    play(others[0])
    ok(club.post("/close"))
    assert club.standings()[others[0].id]["played"] == 2


def test_a_page_that_a_crowd_shares_shows_each_reader_only_their_own_tricks(api, monkeypatch):
    monkeypatch.setattr(crowds, "MOST_WITHOUT_SHARING", 0)
    key = new_key(api)
    club = Club(api, api.new_player(key)["token"], format="duplicate", boards=2)
    ada, bob, cy = club.entrants(3)
    tricks = {one.id: one.play_board() for one in (ada, bob, cy)}
    tricks[cy.id] += cy.play_board()

    for reader, seen in [(key, tricks), (cy.token, tricks), (ada.token, [ada.id]), (club.host, [])]:
        rows = club.standings(reader)
        assert {at: row["tricks"] for at, row in rows.items()} == {
            at: tricks[at] if at in seen else None for at in tricks
        }
        assert {"player_id" in row for row in rows.values()} == {reader == key}


def test_a_shared_page_follows_each_hand_at_once_and_a_deletion_soon(api, monkeypatch):
    monkeypatch.setattr(crowds, "MOST_WITHOUT_SHARING", 0)
    club = Club(api, format="drive", boards=1)
    ada = club.entrant("Ada")
    ok(club.post("/start"))
    assert (club.tables()[0]["over"], club.standings()[ada.id]["played"]) == (False, 0)
    ada.play_board()
    club.advance()
    assert (club.tables()[0]["over"], club.standings()[ada.id]["played"]) == (True, 1)

    api.send_as("DELETE", "/v1/players/me", ada.token)

    eventually(lambda: "Ada" not in club.get("/standings").text + club.get("/tables").text)
