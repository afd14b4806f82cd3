"""Requests that arrive together, on two servers. Each race is run often enough to be lost."""

from functools import partial
from uuid import uuid4

from tests.live.replica import at_once
from tests.support.client import SEATS, Game, ok, refusal

ROUNDS = 8
ONE_GUEST = {"north": {"controller": "open"}}


def on_each(pair, game):
    return [game.through(replica.api) for replica in pair]


def first_tries(responses):
    return sum("Idempotent-Replayed" not in response.headers for response in responses)


def test_of_two_cards_sent_at_once_one_is_stored_and_the_other_refused(pair):
    for _ in range(ROUNDS):
        game = pair[0].create()
        view = game.view("south")
        cards = view["legal_cards"][:2]
        responses = at_once(
            partial(side.play, "south", card, expected_version=view["version"])
            for side, card in zip(on_each(pair, game), cards, strict=True)
        )
        outcomes = dict(zip(map(refusal, responses), cards, strict=True))
        assert outcomes.keys() == {(200, None), (409, "stale_version")}
        assert game.table()["trick"]["plays"] == [{"seat": "south", "card": outcomes[200, None]}]


def test_of_two_guests_with_one_invite_one_is_seated(pair):
    for _ in range(ROUNDS):
        game = pair[0].create(seats=ONE_GUEST)
        responses = at_once(
            partial(side.join, "north", name=name)
            for side, name in zip(on_each(pair, game), ("Ada", "Bo"), strict=True)
        )
        seated, late = sorted(responses, key=lambda response: response.status_code)
        assert refusal(late) == (409, "seat_taken")
        view = ok(game.get("/seats/north", ok(seated)["token"]))
        assert view["seats"] == ok(seated)["view"]["seats"]


def test_guests_who_take_different_seats_at_once_are_all_seated(pair):
    guests = SEATS[1:]
    for _ in range(ROUNDS):
        game = pair[0].create(seats={seat: {"controller": "open"} for seat in guests})
        sides = dict(zip(guests, on_each(pair * 2, game), strict=False))
        at_once(partial(side.join, seat) for seat, side in sides.items())
        assert [len(side.view(seat)["hand"]) for seat, side in sides.items()] == [13] * 3
        assert game.event_types().count("hand_dealt") == 1


def test_four_advances_at_once_all_count(pair):
    game = pair[0].create(advance="manual")
    for trick_number in range(1, ROUNDS):
        version = game.play_until(lambda table: table["phase"] == "trick_complete")["version"]
        responses = at_once(
            partial(side.move, seat, "advance", expected_version=version)
            for side, seat in zip(on_each(pair * 2, game), SEATS, strict=True)
        )
        assert [response.status_code for response in responses] == [200] * 4
        assert game.event_types(after=version) == ["seat_advanced"] * 4 + ["trick_gathered"]
        assert game.table()["trick_number"] == trick_number + 1


def test_repeats_of_a_create_at_once_make_one_match(pair):
    player = pair[0].api.new_player()["token"]
    for made in range(1, ROUNDS):
        request = ("POST", "/v1/matches", player, str(uuid4()))
        responses = at_once(partial(replica.api.send_as, *request) for replica in pair * 2)
        assert [response.status_code for response in responses] == [201] * 4
        assert first_tries(responses) == 1
        assert len({Game(pair[0].api, ok(response)).view()["id"] for response in responses}) == 1
        assert len(pair[0].api.matches(player)["items"]) == made


def test_repeats_of_a_join_at_once_all_give_a_working_token(pair):
    for _ in range(ROUNDS):
        game, key = pair[0].create(seats=ONE_GUEST), str(uuid4())
        sides = on_each(pair * 2, game)
        responses = at_once(partial(side.join, "north", key=key) for side in sides)
        assert [response.status_code for response in responses] == [200] * 4
        assert first_tries(responses) == 1
        assert [side.view("north")["seat"] for side in sides] == ["north"] * 4
        assert game.event_types().count("seat_joined") == 1


def test_repeats_of_a_play_at_once_play_one_card(pair):
    game = pair[0].create()
    for played in range(1, ROUNDS):
        seat, key = game.table()["to_play"], str(uuid4())
        card = game.view(seat)["legal_cards"][0]
        responses = at_once(
            partial(side.play, seat, card, key=key) for side in on_each(pair * 2, game)
        )
        assert [response.status_code for response in responses] == [200] * 4
        assert first_tries(responses) == 1
        assert game.event_types().count("card_played") == played


def test_restarts_at_once_give_one_successor(pair):
    for _ in range(ROUNDS):
        game = pair[0].create()
        responses = at_once(partial(side.post, "/restart") for side in on_each(pair, game))
        assert {ok(response)["id"] for response in responses} == {game.table()["next_match_id"]}


def test_a_play_that_races_a_delete_is_never_a_server_error(pair):
    for _ in range(ROUNDS):
        game = pair[0].create()
        play = partial(game.play, "south", game.view("south")["legal_cards"][0])
        delete = partial(pair[1].api.send_as, "DELETE", game.path, game.host)
        played, deleted = at_once([play, delete])
        assert played.status_code in (200, 404)
        assert (deleted.status_code, game.get().status_code) == (204, 404)
