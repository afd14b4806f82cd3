"""`?wait=`. The waiter is on one server and the play on the other, unless a test says otherwise."""

from functools import partial

import pytest

from tests.live.replica import LONGEST_WAIT, PATIENCE, at_once, in_background
from tests.support.client import SEATS, ok, refusal
from tests.support.server import eventually

WAIT = {"wait": LONGEST_WAIT}


def types(view):
    return [event["type"] for event in view["events"]]


def test_a_play_on_one_replica_wakes_a_waiter_on_another(here, there):
    game = here.create()
    answer = there.hold(game.through(there.api).view, "west", **WAIT)
    played = game.step()
    view = answer()
    assert view["to_play"] == "west"
    assert view["events"] == played["events"]


def test_a_seat_is_answered_only_when_it_has_to_act(here, there):
    game = here.create()
    answer = there.hold(game.through(there.api).view, "east", **WAIT)
    for _ in range(3):
        game.step()
    view = answer()
    assert view["to_play"] == "east"
    assert types(view) == ["card_played"] * 3


def test_a_seat_on_turn_does_not_wait(replica):
    game = replica.create()
    view = in_background(partial(game.view, "south", **WAIT)).result(PATIENCE)
    assert view["to_play"] == "south"


def test_a_play_is_stored_before_its_wait_begins(here, there):
    game = here.create()
    start = game.view("south")
    card = start["legal_cards"][0]
    answer = there.hold(game.through(there.api).play, "south", card, params=WAIT)

    table = game.table(after=start["version"], **WAIT)
    assert table["trick"]["plays"] == [{"seat": "south", "card": card}]
    game.play_until(lambda table: table["to_play"] == "south")
    assert ok(answer())["events"] == game.events(after=start["version"])


def test_an_advance_waits_for_the_others_and_for_the_seats_turn(here, there):
    game = here.create(advance="manual")
    table = game.play_until(lambda table: table["phase"] == "trick_complete")
    winner = table["trick"]["winning"]["seat"]
    answer = there.hold(game.through(there.api).move, winner, "advance", params=WAIT)
    for seat in {*SEATS} - {winner}:
        ok(game.move(seat, "advance"))
    view = ok(answer())
    assert (view["to_play"], view["trick_number"]) == (winner, 2)


def test_four_bots_make_one_request_a_card_and_miss_no_event(pair):
    game = pair[0].create()
    dealt = game.table()["version"]

    def bot(seat, replica):
        mine = game.through(replica.api)
        views = [mine.view(seat, after=dealt)]
        while views[-1]["phase"] != "finished":
            params = {"after": views[-1]["version"], **WAIT}
            if cards := views[-1]["legal_cards"]:
                views.append(ok(mine.play(seat, cards[0], params=params)))
            else:
                assert len(views[-1]["hand"]) == 13, "a play was answered out of turn"
                views.append(mine.view(seat, **params))
        return [event for view in views for event in view["events"]]

    seen = at_once(partial(bot, seat, pair[place % 2]) for place, seat in enumerate(SEATS))
    assert seen == [game.events(after=dealt)] * 4


def test_a_timeout_is_a_200_with_the_current_view(replica):
    game = replica.create()
    card = game.view("south")["legal_cards"][0]
    played = ok(game.play("south", card, params={"wait": 1}))
    assert (played["to_play"], types(played)) == ("west", ["card_played"])
    assert game.view("east", wait=1) == game.view("east")


def test_a_timeout_shows_what_happened_without_waking_the_seat(replica):
    def play_during_a_wait():
        game = replica.create()
        waiting = in_background(partial(game.view, "east", wait=2))
        eventually(lambda: replica.waiters or waiting.done())
        played = game.step()
        in_time = replica.waiters == 1  # on a busy machine the wait may be over already
        view = waiting.result(PATIENCE)
        return in_time and (played, view)

    played, view = eventually(play_during_a_wait, seconds=60)
    assert view["events"] == played["events"]


@pytest.mark.parametrize("token", ["host", "spectator"])
def test_the_table_is_answered_once_it_passes_after(here, there, token):
    game = here.create()
    after = game.table()["version"]
    answer = there.hold(
        game.through(there.api).table, token=getattr(game, token), after=after, **WAIT
    )
    played = game.step()
    assert answer()["events"] == played["events"]


def test_the_table_does_not_wait_without_after(replica):
    game = replica.create()
    assert in_background(partial(game.table, **WAIT)).result(PATIENCE) == game.table()


def test_an_undo_wakes_a_client_that_waits_with_after(here, there):
    game = here.create(undo=True)
    after = game.step()["version"]
    answer = there.hold(game.through(there.api).view, "east", after=after, **WAIT)
    ok(game.move("south", "undo"))
    assert types(answer()) == ["play_undone"]


def test_a_finished_match_waits_only_with_after_and_a_restart_ends_that_wait(here, there):
    game = here.create(seats={})
    after = game.finish()["version"]
    far = game.through(there.api)
    assert in_background(partial(far.view, **WAIT)).result(PATIENCE)["phase"] == "finished"

    answer = there.hold(far.view, after=after, **WAIT)
    successor = ok(game.post("/restart"))
    view = answer()
    assert (types(view), view["next_match_id"]) == (["restarted"], successor["id"])


def test_abandoning_answers_every_seat(here, there):
    game = here.create()
    answers = [there.hold(game.through(there.api).view, seat, **WAIT) for seat in SEATS[1:]]
    ok(game.post("/abandon"))
    assert [answer()["phase"] for answer in answers] == ["abandoned"] * 3


def test_the_last_guests_arrival_wakes_the_leader(here, there):
    game = here.create(seats={"north": {"controller": "open"}})
    answer = there.hold(game.through(there.api).view, "south", **WAIT)
    ok(game.join("north"))
    assert len(answer()["legal_cards"]) == 13


def test_resuming_wakes_the_seat_on_turn(here, there):
    game = here.create()
    ok(game.post("/pause"))
    answer = there.hold(game.through(there.api).view, "south", **WAIT)
    ok(game.post("/resume"))
    assert types(answer()) == ["resumed"]


def test_a_refused_play_does_not_wait_and_gives_its_place_back(replica):
    game = replica.create()
    card = game.view("east")["hand"][0]["card"]
    refused = in_background(partial(game.play, "east", card, params=WAIT)).result(PATIENCE)
    assert refusal(refused) == (409, "not_your_turn")
    assert replica.waiters == 0


def test_a_repeated_play_waits_as_the_first_did(here, there):
    game = here.create()
    card, key = game.view("south")["legal_cards"][0], f"a repeat in {game.id}"
    ok(game.play("south", card, key=key))
    answer = there.hold(game.through(there.api).play, "south", card, key=key, params=WAIT)
    game.play_until(lambda table: table["to_play"] == "south")
    repeat = answer()
    assert repeat.headers["Idempotent-Replayed"] == "true"
    assert ok(repeat)["to_play"] == "south"
