"""Who wins when a drive ends early, or people stay away, withdraw or are removed."""

from sqlalchemy import update

from tests.features.tournaments.test_drive import entries_at, run_out_the_clocks, started_drive
from tests.support.client import ok, refusal
from tests.support.clocks import fire_deadlines
from tests.support.platforms import new_key
from tests.support.tournaments import Club, game_of
from whist_api.features.tournaments.tables import tournaments


def at_table(table, entrants):
    return [one for one in entrants if one.id in entries_at(table).values()]


def figures(club):
    return {at: (row["rank"], row["played"], row["tricks"]) for at, row in club.standings().items()}


def test_a_drive_that_is_closed_early_counts_only_whole_rounds(api_on_each_database):
    club, entrants = started_drive(api_on_each_database, 8, boards=3)
    for table in club.tables():
        game_of(at_table(table, entrants)).finish()
    after_one_round = figures(club)
    club.advance()
    game_of(at_table(club.tables()[0], entrants)).finish()
    assert figures(club) != after_one_round

    closed = ok(club.post("/close"))
    assert (closed["round"], closed["counted_boards"]) == (2, 1)
    assert figures(club) == after_one_round
    assert [at["tricks"] is None for at in club.tables()] == [False, True]


def test_a_round_that_every_table_has_finished_counts_at_the_close(api):
    club, [ada] = started_drive(api, 1, boards=3)
    ada.game().finish()
    assert ok(club.post("/close"))["counted_boards"] == 1
    assert club.standings()[ada.id]["played"] == 1


def play_without(club, clock, present):
    """The present play their cards, and the clock plays for the rest. Gives the turns missed."""
    game, missed = game_of(present), 0
    while (table := game.table())["phase"] != "finished":
        if table["waiting_for"][0] in game.tokens:
            game.step(table)
        else:
            missed += 1
            clock.skip(31)
            fire_deadlines(club.api.context)
    club.advance()
    return missed


def test_one_who_never_comes_is_last_and_is_waited_for_only_once(api_on_each_database, clock):
    club, [absentee, *present] = started_drive(api_on_each_database, 4, boards=3)
    assert [play_without(club, clock, present) for _ in range(3)] == [2, 0, 0]
    rows = [*club.standings().values()]
    assert [row["absent"] for row in rows] == [False, False, False, True]
    assert (rows[-1]["entry_id"], rows[-1]["rank"], rows[-1]["played"]) == (absentee.id, 4, 3)


def test_one_who_returns_is_waited_for_again(api, clock):
    club, [late, ada] = started_drive(api, 2, boards=5)
    play_without(club, clock, [ada])
    late.next(passive=True)
    assert ok(club.get(token=late.token))["your_entry"]["away"]

    game = game_of([late, ada])
    assert not ok(club.get(token=late.token))["your_entry"]["away"]
    ok(game.move(late.next()["seat"], "return"))
    game.finish()
    club.advance()
    game = game_of([late, ada])
    assert not any(seat["away"] for seat in game.table()["seats"].values())
    game.finish()
    assert not club.standings()[late.id]["absent"]


def test_a_drive_with_everyone_away_still_gives_them_time_to_come(api, clock):
    club, _ = started_drive(api, 2, boards=3)
    run_out_the_clocks(club, clock)
    club.advance()
    assert (club.advance()["round"], club.tables()[0]["over"]) == (2, False)


def test_one_who_is_removed_stays_out_until_the_host_enters_them(api_on_each_database):
    club = Club(api_on_each_database, format="duplicate", boards=2)
    cheat, quitter, ada, unplayed = club.entrants(4)
    for entrant in (cheat, cheat, quitter, quitter, ada):
        entrant.play_board()
    quitter.withdraw()
    for entrant in (cheat, unplayed, cheat):
        assert club.delete(f"/entries/{entrant.id}").status_code == 204

    rows = club.standings()
    assert [rows[one.id]["rank"] for one in (ada, cheat, quitter)] == [1, 2, 2]
    assert [rows[one.id]["removed"] for one in (ada, cheat, quitter)] == [False, True, False]
    assert refusal(club.enter(cheat.token)) == (403, "forbidden")
    removed = ok(club.get("/entries", removed=True))["items"]
    assert {row["entry_id"] for row in removed} == {cheat.id, unplayed.id}

    assert refusal(club.post(f"/entries/{cheat.id}/readmit", ada.token))[0] == 403
    for entrant in (quitter, cheat):
        assert club.post(f"/entries/{entrant.id}/readmit").status_code == 204
    assert [ok(club.get("", at.token))["your_entry"]["withdrawn"] for at in (quitter, cheat)] == [
        True,
        False,
    ]
    assert club.enter(quitter.token).status_code == 201
    assert club.standings()[ada.id]["rank"] == 3


def test_a_key_enters_a_player_that_it_removed(api):
    key = new_key(api)
    club, body = Club(api, key, format="drive", boards=1), {"player_id": api.new_player(key)["id"]}
    club.delete(f"/entries/{ok(club.post('/entries', json=body))['id']}")
    assert club.post("/entries", json=body).status_code == 201


def test_standings_that_were_final_before_the_upgrade_do_not_change(api):
    club = Club(api, format="duplicate", boards=2)
    quitter, ada = club.entrants(2)
    for entrant in (quitter, quitter, ada):
        entrant.play_board()
    quitter.withdraw()
    ok(club.post("/close"))
    with api.context.database.transaction() as tx:
        tx.execute(update(tournaments).values(counted_boards=None))  # as release 1.0.0 closed it
    assert [*club.standings()] == [quitter.id, ada.id]


def test_one_who_withdrew_can_still_list_the_tournament(api):
    club = Club(api, format="duplicate", boards=1)
    ada = club.entrant()
    ada.withdraw()

    def listed(**params):
        return ok(api.send_as("GET", "/v1/tournaments", ada.token, params=params))["items"]

    assert listed() == []
    assert [at["your_entry"]["withdrawn"] for at in listed(include_withdrawn=True)] == [True]
