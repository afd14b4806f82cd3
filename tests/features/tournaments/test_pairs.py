import csv
import io

import pytest

from tests.features.tournaments.recount import duplicate_percents
from tests.support.client import ok, refusal
from tests.support.clocks import fire_deadlines
from tests.support.tournaments import Club, Entrant, game_of


@pytest.fixture
def club(api_on_each_database):
    return Club(api_on_each_database, format="pairs", boards=2)


def play_board(pair):
    pair[0].next()
    pair[1].next()
    return game_of(pair).finish()["last_result"]["tricks"]["north_south"]


def join(club, token, invite):
    return club.post("/entries", token, json={"invite": invite})


def test_a_board_is_dealt_once_both_ask_and_is_scored_as_in_a_duplicate(club):
    (ada, bob), other = club.pair("Ada", "Bob"), club.pair("Cy", "=Di")
    assert [bob.next()["status"] for _ in range(2)] == ["wait", "wait"]
    assert ok(club.get(token=ada.token))["your_entry"]["partner"]["ready_until"]
    assert [one.next()["seat"] for one in (ada, bob)] == ["south", "north"]
    seats = game_of([ada, bob]).table()["seats"]
    assert [seat["controller"] for seat in seats.values()] == ["client", "computer"] * 2

    cards = [[play_board([ada, bob]), play_board([ada, bob])], [play_board(other)]]
    assert [one.next()["status"] for one in (ada, bob)] == ["done", "done"]
    standings = ok(club.get("/standings", bob.token))
    assert [(row["names"], row["percent"]) for row in standings["items"]] == [
        *zip([["Ada", "Bob"], ["Cy", "=Di"]], duplicate_percents(cards), strict=True)
    ]
    assert standings["you"] == standings["items"][0]
    assert [len(row["plays"]) for row in ok(club.get("/boards/1", bob.token))["items"]] == [52, 52]
    assert refusal(club.get("/boards/2", other[1].token)) == (403, "forbidden")
    text = club.get("/standings", headers={"Accept": "text/csv"}).text
    assert [row["partner_name"] for row in csv.DictReader(io.StringIO(text))] == ["Bob", "'=Di"]


def test_a_partners_invite_seats_one_partner(club):
    ada, bob, cy = (club.api.new_player(name=name)["token"] for name in ("Ada", "Bob", "Cy"))
    replaced, entered = ok(club.enter(ada)), ok(club.enter(ada))
    invite = entered["partner_invite"]
    assert refusal(join(club, bob, replaced["partner_invite"])) == (401, "invalid_token")
    assert ok(club.get(token=invite))["format"] == "pairs"
    assert refusal(club.get("/standings", invite)) == (403, "forbidden")
    assert join(club, ada, invite).status_code == 200

    first, again = join(club, bob, invite), join(club, bob, invite)
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    assert [first.json()[name] for name in ("id", "names", "partner_invite")] == [
        entered["id"],
        ["Ada", "Bob"],
        None,
    ]
    assert refusal(join(club, cy, invite)) == (409, "pair_complete")
    assert refusal(join(club, bob, ok(club.enter(cy))["partner_invite"])) == (409, "already_paired")
    assert ok(club.get())["entrants"] == 3


def test_two_who_entered_alone_can_pair_up_until_they_have_seen_a_board(club):
    ada, bob, cy = club.entrants(3)
    cy.next(alone=True)
    invite = ok(club.enter(ada.token))["partner_invite"]
    assert refusal(join(club, cy.token, invite)) == (409, "already_paired")
    assert ok(join(club, bob.token, invite))["id"] == ada.id
    assert club.standings().keys() == {ada.id, cy.id}


@pytest.mark.parametrize("leaver", [0, 1])
def test_one_whose_partner_withdraws_before_playing_can_take_another(club, leaver):
    pair = club.pair("Ada", "Bob")
    pair[leaver].withdraw()
    stayer, cy = pair[1 - leaver], club.api.new_player(name="Cy")["token"]
    entered = ok(join(club, cy, ok(club.enter(stayer.token))["partner_invite"]))
    play_board([stayer, Entrant(club, cy, entered["id"])])
    assert [row["names"] for row in club.standings().values()] == [[["Bob", "Ada"][leaver], "Cy"]]


@pytest.mark.parametrize("leaver", [0, 1])
@pytest.mark.parametrize("is_deleted", [True, False])
def test_one_whose_partner_goes_in_mid_board_plays_on_with_a_computer(club, leaver, is_deleted):
    pair = club.pair()
    pair[0].next()
    pair[1].next()
    if is_deleted:
        assert club.api.send_as("DELETE", "/v1/players/me", pair[leaver].token).status_code == 204
    else:
        pair[leaver].withdraw()
    stayer = pair[1 - leaver]
    tricks = stayer.play_board() + stayer.play_board()
    you = ok(club.get("/standings", stayer.token))["you"]
    assert (you["played"], you["tricks"], you["withdrawn"]) == (2, tricks, False)


def test_a_partner_who_is_not_there_holds_nobody_up(club, clock):
    ada, bob = club.pair()
    bob.next()
    clock.skip(600)
    assert ada.next()["status"] == "wait"  # Bob asked too long ago to be there still
    ada.next(alone=True)
    assert bob.next()["status"] == "wait"
    ada.play_board()

    # He is dealt in this time, and goes quiet.
    bob.next()
    game = ada.game()
    while (table := game.table())["phase"] != "finished":
        if table["waiting_for"] == ["south"]:
            game.step(table)
        else:
            clock.skip(61)
            fire_deadlines(club.api.context)
    assert (ada.next()["status"], club.standings()[ada.id]["absent"]) == ("done", False)


def test_the_host_removes_a_pair_and_lets_it_back_in(club):
    pair = club.pair()
    club.delete(f"/entries/{pair[0].id}")
    assert [refusal(club.enter(one.token))[0] for one in pair] == [403, 403]
    assert club.post(f"/entries/{pair[0].id}/readmit").status_code == 204
    play_board(pair)
    assert ok(club.get())["entrants"] == 2


@pytest.mark.parametrize("leaver", [0, 1])
def test_readmitting_a_pair_leaves_out_the_one_who_chose_to_go(api_on_each_database, leaver):
    club = Club(api_on_each_database, format="pairs", boards=2)
    pair = club.pair()
    pair[leaver].withdraw()
    club.delete(f"/entries/{pair[0].id}")
    assert [row["removed"] for row in ok(club.get("/entries", removed=True))["items"]] == [True]

    club.post(f"/entries/{pair[0].id}/readmit")

    withdrawn = [ok(club.get("", one.token))["your_entry"]["withdrawn"] for one in pair]
    assert withdrawn == [leaver == 0, leaver == 1]


@pytest.mark.parametrize("leaver", [0, 1])
def test_one_who_left_before_the_first_board_can_take_another_partner(api, leaver):
    club = Club(api, format="pairs", boards=1)
    pair = club.pair()
    pair[leaver].withdraw()
    tricks = pair[1 - leaver].play_board()
    invite = ok(club.enter(api.new_player()["token"]))["partner_invite"]

    ok(club.post("/entries", pair[leaver].token, json={"invite": invite}))

    ok(club.post("/close"))
    rows = [(len(row["names"]), row["tricks"]) for row in club.standings().values()]
    assert rows == [(1, tricks), (2, 0)]


def test_a_passive_request_makes_nobody_ready(api):
    club = Club(api, format="pairs", boards=1)
    south, north = club.pair()
    for one, passive in [(south, True), (north, False), (south, True)]:
        assert one.next(passive=passive)["status"] == "wait"
    assert south.next()["status"] == "play"
