from tests.support.client import Game, ok, refusal

OPEN = {"controller": "open"}


def test_a_match_waits_with_no_cards_until_every_open_seat_is_filled(api):
    game = api.create(seats={"west": OPEN, "north": OPEN})
    assert ([*game.tokens], [*game.invites]) == (["south"], ["west", "north"])
    view = ok(game.join("west", name="Grace"))["view"]
    assert (view["phase"], view["hand"], view["waiting_for"]) == ("waiting", [], ["north"])
    assert (view["dealer"], view["trump"], view["trick"]) == (None, None, None)
    assert refusal(game.play("south", "AS")) == (409, "waiting_for_players")

    view = ok(game.join("north"))["view"]
    assert (view["phase"], len(view["hand"])) == ("playing", 13)
    west = view["seats"]["west"]
    assert (west["name"], west["controller"], west["reseated"]) == ("Grace", "client", False)


def test_an_invite_works_once_and_only_for_its_seat(api):
    game = api.create(seats={"west": OPEN, "north": OPEN})
    assert refusal(game.join("west", invite=game.invites["north"])) == (401, "invalid_token")
    assert refusal(game.get("/seats/west", game.invites["west"])) == (401, "invalid_token")
    ok(game.join("west"))
    assert refusal(game.join("west")) == (409, "seat_taken")


def test_a_computer_takes_over_a_seat_and_the_old_token_dies(api):
    game = api.create(seats={"west": {"controller": "client"}}, setup={"first_dealer": "south"})
    answer = ok(game.reassign("west", controller="computer", difficulty="easy"))
    assert (answer["invite"], answer["table"]["to_play"]) == (None, "south")
    assert answer["table"]["events"][0]["type"] == "seat_changed"
    assert answer["table"]["seats"]["west"]["difficulty"] == "easy"
    assert refusal(game.get("/seats/west", game.tokens["west"])) == (401, "invalid_token")
    assert refusal(game.reassign("south", controller="computer")) == (409, "last_client_seat")


def test_giving_the_last_open_seat_to_a_computer_starts_the_match(api):
    game = api.create(seats={"west": OPEN})
    assert ok(game.reassign("west", controller="computer"))["table"]["phase"] == "playing"
    assert refusal(game.join("west")) == (401, "invalid_token")


def test_reopening_a_seat_halts_the_match_until_the_new_invite_is_used(api):
    game = api.create(seats={"west": OPEN}, settings={"turn_seconds": 60})
    hand = ok(game.join("west"))["view"]["hand"]
    old_token, old_invite = game.tokens["west"], game.invites["west"]

    table = ok(game.reassign("west", controller="open"))["table"]
    assert (table["phase"], table["deadline"], game.view()["hand"]) == ("waiting", None, [])
    assert refusal(game.get("", old_token)) == (401, "invalid_token")
    assert refusal(game.join("west", invite=old_invite)) == (401, "invalid_token")

    view = ok(game.join("west"))["view"]
    assert (view["hand"], view["seats"]["west"]["reseated"]) == (hand, True)
    assert view["deadline"] is not None


def test_a_token_revoked_in_the_successor_cannot_reach_it_by_restarting_again(api):
    old = api.create()
    new = Game(api, {**old.created, "id": ok(old.post("/restart"))["id"]})
    ok(new.reassign("south", controller="open"))
    assert refusal(old.post("/restart", old.tokens["south"])) == (401, "invalid_token")


def test_an_unused_invite_carries_over_to_a_restart(api):
    old = api.create(seats={"west": OPEN})
    new = Game(api, {**old.created, "id": ok(old.post("/restart"))["id"]})
    late = old.join("west")
    assert (refusal(late), late.json()["params"]) == (
        (409, "match_over"),
        {"next_match_id": new.id},
    )
    assert ok(new.join("west"))["view"]["phase"] == "playing"


def test_a_computers_level_follows_whether_it_partners_a_client(api):
    game = api.create(settings={"difficulty": "easy"})
    for controller, level in [("open", "normal"), ("computer", "easy")]:
        table = ok(game.reassign("west", controller=controller))["table"]
        assert table["seats"]["east"]["difficulty"] == level
