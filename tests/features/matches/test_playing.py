import pytest

from tests.support.client import FOUR_CLIENTS, SEATS, ok, refusal
from tests.support.deals import BOOK_DEAL, book_table, play_cards

FIRST_TRICK = "2D 4D QD AD"


def test_an_empty_request_seats_the_caller_south_and_on_turn(api):
    response = api.post("/v1/matches")
    created = response.json()
    assert response.status_code == 201
    assert response.headers["Location"] == f"/v1/matches/{created['id']}"
    assert [*created["seat_tokens"]] == created["table"]["waiting_for"] == ["south"]
    assert created["table"]["prearranged"] is False
    assert created["table"]["events"][-1]["version"] == created["table"]["version"]


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_a_whole_match_against_computers(api_on_each_database, difficulty):
    game = api_on_each_database.create(settings={"difficulty": difficulty}, setup={"seed": 3})
    table = game.finish()
    assert table["score"][table["outcome"]["winner"]] >= 5
    results = ok(game.get("/hands"))["items"]
    assert [result["number"] for result in results] == [*range(1, table["hand_number"] + 1)]
    assert results[-1] == table["last_result"]
    assert game.event_types()[-3:] == ["hand_scored", "game_won", "match_finished"]
    assert refusal(game.move("south", "advance")) == (409, "match_over")


def test_a_refused_card_is_explained_in_the_words_of_the_view(api):
    game = book_table(api)
    play_cards(game, "2D")
    for seat, card, code in [("north", "AS", "must_follow_suit"), ("east", "5D", "not_your_turn")]:
        before = game.view(seat)
        [reason] = [held["reason"] for held in before["hand"] if held["card"] == card]
        problem = game.play(seat, card).json()
        assert (problem["status"], problem["code"]) == (409, code)
        assert (problem["code"], problem["detail"], problem["params"]) == (*reason.values(),)
        assert game.view(seat) == before
    assert game.view("north")["hand"][0]["reason"]["message"] == (
        "Diamonds were led and you still hold a diamond."
    )
    assert refusal(game.play("north", "AD")) == (409, "card_not_held")


def test_legal_moves_are_the_views(api):
    game = book_table(api)
    play_cards(game, "2D")
    moves, view = ok(game.get("/seats/north/legal-moves", game.tokens["north"])), game.view("north")
    assert moves == {name: view[name] for name in ("version", "hand", "legal_cards", "actions")}
    assert moves["legal_cards"] == ["TD", "6D", "4D"]


def test_the_turn_up_shows_until_the_dealer_plays(api):
    game = book_table(api)
    assert play_cards(game, "2D 4D QD")["turn_up"] == "2S"
    view = play_cards(game, "AD")
    assert (view["turn_up"], view["memory"]["turn_up"]) == (None, "2S")
    assert ok(game.move("south", "undo"))["turn_up"] == "2S"


def test_a_complete_trick_stays_until_every_client_has_advanced(api):
    game = book_table(api)
    view = play_cards(game, FIRST_TRICK)
    assert (view["phase"], view["to_play"], view["waiting_for"]) == (
        "trick_complete",
        None,
        [*SEATS],
    )
    assert view["tricks"] == {"north_south": 1, "east_west": 0}
    assert view["trick"]["winning"]["seat"] == "south"
    assert refusal(game.play("south", "5C")) == (409, "awaiting_advance")

    for seat in SEATS[:3]:
        counted = ok(game.move(seat, "advance", expected_version=view["version"]))
    again = ok(game.move("north", "advance"))
    assert (again["version"], again["events"]) == (counted["version"], [])
    assert again["waiting_for"] == ["east"]

    view = ok(game.move("east", "advance", expected_version=view["version"]))
    assert (view["phase"], view["to_play"], view["trick"]["plays"]) == ("playing", "south", [])
    assert [play["card"] for play in view["previous_trick"]["plays"]] == FIRST_TRICK.split()
    assert refusal(game.move("east", "advance")) == (409, "nothing_to_advance")


def test_memory_holds_the_tricks_and_the_voids_shown(api):
    game = book_table(api, advance="auto")
    memory = play_cards(game, f"{FIRST_TRICK} KC 3C QC 4C TC 6C 2H")["memory"]
    assert memory["tricks"][0] == {
        "leader": "west",
        "cards": FIRST_TRICK.split(),
        "winner": "south",
    }
    assert len(memory["tricks"]) == 2
    assert memory["voids"] == {"south": [], "west": [], "north": ["clubs"], "east": []}


def test_the_last_card_is_not_played_for_a_client_and_scoring_waits_for_an_advance(api):
    game = api.create(settings={"target": 10})
    game.play_until(lambda table: table["trick_number"] == 13)
    assert len(game.view()["legal_cards"]) == 1
    view = game.step()
    assert (view["phase"], view["last_result"]) == ("trick_complete", None)
    assert refusal(game.get("/hands/1")) == (404, "not_found")

    scored = game.step()
    assert (scored["phase"], scored["trick"]) == ("hand_complete", None)
    assert scored["score"] == scored["last_result"]["trick_points"]
    dealt = game.step()
    assert (dealt["hand_number"], dealt["previous_trick"], len(dealt["hand"])) == (2, None, 13)
    assert SEATS.index(dealt["dealer"]) == (SEATS.index(scored["dealer"]) + 1) % 4


def test_undo_takes_back_the_computers_replies_and_the_same_card_gets_them_again(api):
    game = api.create(settings={"difficulty": "easy"}, setup={"first_dealer": "east"})
    before = game.view()
    played = ok(game.play("south", before["legal_cards"][0]))
    undone = ok(game.move("south", "undo"))

    [event] = undone["events"]
    assert (event["type"], event["plays"]) == ("play_undone", played["trick"]["plays"])
    assert undone == {**before, "version": played["version"] + 1, "events": [event]}
    assert refusal(game.move("south", "undo")) == (409, "nothing_to_undo")
    assert ok(game.play("south", before["legal_cards"][0]))["trick"] == played["trick"]


def test_undo_works_on_the_thirteenth_trick_until_it_is_advanced(api):
    game = api.create(settings={"target": 10})
    game.play_until(lambda table: (table["trick_number"], table["to_play"]) == (13, None))
    assert len(ok(game.move("south", "undo"))["hand"]) == 1
    game.play_until(lambda table: table["phase"] == "hand_complete")
    assert refusal(game.move("south", "undo")) == (409, "nothing_to_undo")


def test_undo_at_a_shared_table(api):
    game = book_table(api)
    play_cards(game, FIRST_TRICK)
    assert refusal(game.move("east", "undo")) == (409, "undo_blocked")
    ok(game.move("west", "advance"))
    ok(game.move("south", "undo"))
    assert play_cards(game, "3D")["waiting_for"] == [*SEATS]
    ok(game.move("south", "advance"))
    assert refusal(game.move("south", "undo")) == (409, "nothing_to_undo")
    assert refusal(book_table(api, undo=False).move("west", "undo")) == (409, "undo_disabled")


def test_a_version_is_stale_only_once_the_cards_or_the_phase_change(api):
    game = book_table(api)
    seen = game.table()["version"]
    ok(game.post("/pause"))
    assert refusal(game.play("west", "2D", expected_version=seen)) == (409, "paused")
    ok(game.post("/resume"))
    assert refusal(game.play("west", "2D", expected_version=seen + 99)) == (409, "stale_version")
    ok(game.play("west", "2D", expected_version=seen))
    ok(game.move("west", "undo"))
    assert refusal(game.play("west", "2D", expected_version=seen)) == (409, "stale_version")


def test_a_hint_is_a_legal_card_with_a_reason_and_changes_nothing(api):
    game = book_table(api, hints=True)
    before = play_cards(game, "2D 4D")["version"]
    hint = ok(game.get("/seats/east/hint", game.tokens["east"]))
    assert hint["card"] == "QD"
    assert hint["reason"]["message"].startswith("Third hand high")
    assert game.table()["version"] == before
    assert refusal(game.get("/seats/west/hint", game.tokens["west"])) == (409, "not_your_turn")
    off = book_table(api)
    assert refusal(off.get("/seats/west/hint", off.tokens["west"])) == (409, "hints_disabled")


def test_events_come_in_pages_with_no_gaps(api_on_each_database):
    game = api_on_each_database.create(settings={"hands": 8, "advance": "auto"})
    version = game.finish()["version"]
    events = game.events()
    assert [event["version"] for event in events] == [*range(1, version + 1)]
    for after in (0, 1, 2, 7, 8, 9, version - 3, version, version + 5):
        page = ok(game.get("/events", after=after, limit=3))
        assert page == {"items": events[after : after + 3], "has_more": after + 3 < version}
    view = game.view(after=10)
    assert (view["events"], view["has_more_events"]) == (events[10:510], True)
    assert game.view()["events"] == []


def test_a_move_can_bring_back_the_events_that_were_missed(api):
    game = api.create(seats=FOUR_CLIENTS, setup={"deals": [BOOK_DEAL]})
    play_cards(game, "2D")
    assert ok(game.play("north", "4D", params={"after": 0}))["events"] == game.events()
