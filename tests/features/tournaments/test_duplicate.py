import csv
import io
import json
import re

import pytest
from endplay.parsers import pbn

from tests.features.tournaments.recount import duplicate_percents
from tests.support.client import SEATS, ok, refusal
from tests.support.clocks import delete_expired, fire_deadlines
from tests.support.database import dump_of, tables_in_use
from tests.support.deals import BOOK_DEAL, one_suit_each
from tests.support.platforms import new_key
from tests.support.tournaments import OF_TOURNAMENTS, Club
from whist_api.features.tournaments.service.jobs import clear_up_tournaments

DAY = 24 * 3600
FORBIDDEN = (403, "forbidden")


def duplicate(api, host=None, **body):
    if "deals" not in body:
        body.setdefault("boards", 2)
    return Club(api, host, format="duplicate", **body)


def test_everyone_plays_the_same_boards_and_is_scored_against_the_rest(api_on_each_database):
    club = duplicate(api_on_each_database)
    ada, bob, cy = club.entrants(3)
    assert ada.next() == ada.next()
    assert (ada.next()["board"], ada.next()["seat"]) == (1, "south")
    assert ada.game().view()["hand"] == bob.game().view()["hand"]

    cards = [[ada.play_board(), ada.play_board()], [bob.play_board()], [0]]
    ok(cy.game().move("south", "leave"))
    assert ada.next()["status"] == "done"

    standings = ok(club.get("/standings", ada.token))
    percents = [round(float(percent), 2) for percent in duplicate_percents(cards)]
    assert [(at["entry_id"], at["tricks"], at["percent"]) for at in standings["items"]] == [
        *zip([ada.id, bob.id, cy.id], map(sum, cards), percents, strict=True)
    ]
    assert standings["you"] == standings["items"][0]

    first, same, left = ok(club.get("/boards/1", cy.token))["items"]
    assert first["plays"] == same["plays"]
    assert len(first["plays"]) == 52
    assert (left["entry_id"], left["tricks"]) == (cy.id, 0)
    assert first["matchpoints"] == (3 if first["tricks"] else 2)
    assert api_on_each_database.me(ada.token)["record"]["played"] == 0


def test_only_a_host_key_sees_a_board_before_finishing_it(api):
    key = new_key(api)
    host = api.new_player(key)["token"]
    club = duplicate(api, host)
    ada, bob = club.entrants(2)
    game, _ = ada.game(), bob.next()
    game.finish()

    for token in (host, bob.token):
        assert refusal(club.get("/boards/1", token)) == FORBIDDEN
        assert refusal(club.get("/pbn", token)) == FORBIDDEN
        assert club.standings(token)[ada.id]["tricks"] is None
        assert game.id not in str(api.matches(token))
    for token in (host, bob.token, club.invite):
        for route in ("", "/events", "/stream", "/hands/1", "/hands/1/pbn", "/seats/south"):
            assert refusal(game.get(route, token)) == (401, "invalid_token")
    assert refusal(club.get("/boards/1", club.invite)) == FORBIDDEN
    assert refusal(club.get("/boards/2", ada.token)) == FORBIDDEN
    assert club.standings(ada.token)[bob.id]["tricks"] is None
    assert club.standings(bob.token)[bob.id]["tricks"] == 0

    assert ok(club.get("/boards/1", ada.token))["deal"]["hands"]
    assert ok(club.get("/boards/2", key))["items"] == []
    assert club.standings(key)[ada.id]["player_id"] == api.me(ada.token)["id"]
    assert "player_id" not in club.standings(host)[ada.id]
    ok(club.post("/close"))
    assert ok(club.get("/boards/2", bob.token))["deal"]["hands"]
    assert club.standings(bob.token)[ada.id]["tricks"] is not None


def test_what_is_shown_before_a_board_does_not_depend_on_its_hidden_cards(api):
    def shown(hands):
        deal = {"hands": hands, "dealer": "east", "trump": "spades"}
        club = duplicate(api, deals=[deal, deal])
        ada = club.entrant("Ada")
        game = ada.game()
        answers = [game.view(), game.events(), api.matches(ada.token), ok(club.get())]
        answers += [club.standings(ada.token), ok(api.send_as("GET", "/v1/tournaments", ada.token))]
        handle = api.me(ada.token)["handle"]
        return re.sub(f'{handle}|[0-9a-f]{{24}}|"[-0-9]+T[0-9:.]+Z"', "", json.dumps(answers))

    hands = BOOK_DEAL["hands"]
    assert shown(hands) == shown({**hands, "west": hands["north"], "north": hands["west"]})


def test_nobody_manages_a_hand(api):
    key = new_key(api)
    ada = duplicate(api, key).entrant()
    game = ada.game()
    for token in (key, ada.token):
        for action in ("pause", "resume", "abandon", "restart"):
            assert refusal(game.post(f"/{action}", token)) == FORBIDDEN
        assert refusal(api.send_as("DELETE", game.path, token)) == FORBIDDEN
        reseat = api.send_as("PUT", f"{game.path}/seats/west", token, json={"controller": "open"})
        assert refusal(reseat) == FORBIDDEN
    assert refusal(game.move("south", "undo")) == (409, "undo_disabled")
    assert refusal(game.get("/seats/south/hint")) == (409, "hints_disabled")
    assert game.table()["control"] == "host_only"
    assert [at["id"] for at in api.matches(key, external_id=ada.club.id)["items"]] == [game.id]


def test_a_hand_unfinished_at_the_close_is_abandoned_and_does_not_count(
    api_on_each_database, clock
):
    club = duplicate(api_on_each_database)
    ada = club.entrant()
    game = ada.game()
    assert club.advance()["status"] == "running"
    clock.skip(7 * DAY)
    assert ada.next()["status"] == "done"
    assert club.advance()["status"] == "closed"
    assert game.table()["phase"] == "abandoned"
    assert club.standings()[ada.id]["played"] == 0
    assert ok(club.get("/boards/1"))["items"] == []


def test_withdrawing_counts_the_hand_in_play_and_coming_back_replays_nothing(api):
    club = duplicate(api)
    ada, bob = club.entrants(2)
    ada.next()
    assert [at.withdraw().status_code for at in (ada, ada, bob)] == [204, 204, 204]
    assert (ada.next()["status"], ok(club.get())["entrants"]) == ("done", 0)
    [(entry_id, standing)] = club.standings().items()
    assert (entry_id, standing["played"], standing["withdrawn"]) == (ada.id, 1, True)
    assert ok(club.enter(ada.token))["id"] == ada.id
    assert ada.next()["board"] == 2


def test_an_absent_entrants_hand_waits_for_their_return(api, clock):
    ada = duplicate(api, settings={"turn_seconds": 5}).entrant()
    game = ada.game()
    for _ in range(2):
        clock.skip(6)
        fire_deadlines(api.context)
    assert game.table()["paused"]
    assert not ok(game.move("south", "return"))["paused"]


def test_a_repeated_next_deals_no_second_board(api):
    club = duplicate(api)
    ada, key = club.entrant(), "a-key-that-is-sent-twice"
    first = ok(club.post("/next", ada.token, key=key))
    ok(ada.game().move("south", "leave"))
    assert ok(club.post("/next", ada.token, key=key)) == first
    assert len(api.matches(ada.token, status="active")["items"]) == 0


def test_results_outlive_matches_and_players_until_the_tournament_expires(start_app, clock):
    api = start_app(WHIST_RETENTION_DAYS="1")
    club = duplicate(api)
    ada, bob = club.entrant("Ada Lovelace"), club.entrant()
    finished, unfinished = ada.game(), bob.game()
    finished.finish()
    ada.next()
    assert api.send_as("DELETE", "/v1/players/me", ada.token).status_code == 204
    assert "Lovelace" not in dump_of(api)

    clock.skip(3 * DAY)
    delete_expired(api.context)
    assert refusal(finished.get()) == (404, "not_found")
    unfinished.finish()
    results = ok(club.get("/boards/1", bob.token))["items"]
    assert [(at["name"], len(at["plays"])) for at in results] == [(None, 52)] * 2

    ok(club.post("/close"))
    clock.skip(2 * DAY)
    delete_expired(api.context)
    clear_up_tournaments(api.context)
    assert refusal(club.get()) == (404, "not_found")
    assert tables_in_use(api).isdisjoint(OF_TOURNAMENTS)


def test_given_deals_keep_their_own_trump_and_dealer_or_take_the_rotations(api):
    hands = one_suit_each()["hands"]
    deals = [{"hands": hands}, {"hands": hands, "trump": "no_trump", "dealer": "west"}]
    deals += [{"hands": hands}, {"hands": hands, "turn_up": hands["south"][0]}]
    club = duplicate(api, new_key(api), deals=deals)
    assert (club.created["prearranged"], club.created["boards"]) == (True, 4)
    shown = [ok(club.get(f"/boards/{number}"))["deal"] for number in (1, 2, 3, 4)]
    assert [deal["dealer"] for deal in shown] == ["north", "west", "south", "south"]
    assert [deal["trump"] for deal in shown[:3]] == ["hearts", "no_trump", "spades"]
    assert shown[3]["turn_up"] == hands["south"][0]

    ada = club.entrant()
    for deal in shown:
        game = ada.game()
        assert [game.table()[name] for name in ("dealer", "trump")] == [
            deal["dealer"],
            deal["trump"],
        ]
        ok(game.move("south", "leave"))


@pytest.mark.parametrize("trump", ["turn_up", "rotation_no_trump"])
def test_the_export_is_read_back_by_us_and_by_endplay(api, trump):
    name = '#"]\n\n[Deal "N: 李'
    club = duplicate(api, name=name, boards=6, settings={"trump": trump})
    ok(club.post("/close"))
    export = club.get("/pbn")
    deals = [ok(club.get(f"/boards/{number}"))["deal"] for number in range(1, 7)]

    read = ok(api.post("/v1/deals/from-pbn", content=export.content))
    assert read["items"] == [{**deal, "board": str(at + 1)} for at, deal in enumerate(deals)]
    for board, deal in zip(pbn.loads(export.text), deals, strict=True):
        assert board.dealer.name == deal["dealer"]
        for seat in SEATS:
            held = [at.rank.abbr + at.suit.name[0].upper() for at in getattr(board.deal, seat)]
            assert held == deal["hands"][seat]
    assert duplicate(api, deals=read["items"]).created["boards"] == 6


def test_standings_are_paged_and_names_stay_text_in_csv(api):
    club = duplicate(api)
    names = ["=1+1", "@SUM(A1)", 'a,"b" c', "x;-2", "李"]
    entrants = [club.entrant(name) for name in names]

    first = ok(club.get("/standings", entrants[4].token, limit=3))
    rest = ok(club.get("/standings", cursor=first["next_cursor"]))
    assert sorted(at["name"] for at in first["items"] + rest["items"]) == sorted(names)
    assert (first["you"]["name"], rest["you"], rest["next_cursor"]) == ("李", None, None)

    text = club.get("/standings", headers={"Accept": "text/csv"}).text
    rows = {row["entry_id"]: row for row in csv.DictReader(io.StringIO(text, newline=""))}
    written = [rows[entrant.id]["name"] for entrant in entrants]
    assert written == ["'=1+1", "'@SUM(A1)", 'a,"b" c', "x;'-2", "李"]
