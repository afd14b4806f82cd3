import pytest

from tests.support.client import FOUR_CLIENTS, ok, refusal
from tests.support.deals import BOOK_DEAL, one_suit_each

SOUTH_SWEEPS, WEST_SWEEPS = one_suit_each(trump="spades"), one_suit_each(trump="hearts")
SUITS = ["hearts", "diamonds", "spades", "clubs"]


def played_out(api, setup, **settings):
    game = api.create(settings={"advance": "auto", **settings}, setup=setup)
    return game, game.finish(), ok(game.get("/hands"))["items"]


@pytest.mark.parametrize(
    ("rule", "trumps"),
    [("rotation", SUITS * 2), ("rotation_no_trump", [*SUITS, "no_trump", *SUITS[:3]])],
)
def test_trump_rotates_with_no_card_shown(api, rule, trumps):
    game, _, results = played_out(api, {"first_dealer": "north"}, trump=rule, hands=8)
    assert [result["trump"] for result in results] == trumps
    assert [result["dealer"] for result in results] == ["north", "east", "south", "west"] * 2
    assert {event["turn_up"] for event in game.events() if event["type"] == "hand_dealt"} == {None}


def test_equal_totals_after_fixed_hands_are_a_draw(api):
    _, table, _ = played_out(api, {"deals": [SOUTH_SWEEPS, WEST_SWEEPS] * 2}, hands=4)
    assert table["score"] == {"north_south": 14, "east_west": 14}
    assert table["outcome"] == {"winner": None, "rubber_bonus": 0}


def test_a_rubber_is_two_games_each_from_nothing_with_its_bonus_apart(api):
    setup = {"deals": [SOUTH_SWEEPS, WEST_SWEEPS, SOUTH_SWEEPS], "score": {"east_west": 4}}
    _, table, results = played_out(api, {**setup, "first_dealer": "west"}, preset="rubber")
    assert [(at["number"], at["game_number"], at["dealer"]) for at in results] == [
        *((1, 1, "west"), (2, 2, "north"), (3, 3, "east"))
    ]
    assert [sum(result["score_before"].values()) for result in results] == [4, 0, 0]
    assert table["games"] == {"north_south": 2, "east_west": 1}
    assert table["score"] == {"north_south": 7, "east_west": 0}
    assert table["outcome"] == {"winner": "north_south", "rubber_bonus": 2}


def test_the_rotation_runs_on_through_a_rubber(api):
    deals = [one_suit_each()] * 3
    _, table, results = played_out(api, {"deals": deals}, rubber=True, trump="rotation")
    assert [result["trump"] for result in results] == SUITS[:3]
    assert table["game_number"] == 3


def test_honours_are_not_disclosed_until_the_hand_is_scored(api):
    game = api.create(settings={"honours": "capped"}, setup={"deals": [SOUTH_SWEEPS]})
    game.play_until(lambda table: (table["trick_number"], table["to_play"]) == (13, None))
    assert not any("result" in event for event in game.events())
    honours = game.step()["last_result"]["honours"]
    assert (honours["cards"], honours["points"]) == (["AS", "KS", "QS", "JS"], 0)
    assert honours["reason"]["code"] == "game_ended_on_tricks"


def test_a_seed_fixes_the_whole_match(api):
    first, second = (played_out(api, {"seed": 42}, difficulty="easy")[0] for _ in range(2))
    assert first.events() == second.events()
    assert first.table()["prearranged"] is True


def test_a_seed_gives_the_same_cards_whoever_sits_where(api):
    solo, shared = (api.create(seats=seats, setup={"seed": 9}) for seats in ({}, FOUR_CLIENTS))
    assert solo.table()["dealer"] == shared.table()["dealer"]
    for game in (solo, shared):
        game.play_until(lambda table: table["hand_number"] == 2 or table["outcome"])
    assert ok(solo.get("/hands/1"))["deal"] == ok(shared.get("/hands/1"))["deal"]


def test_hands_after_the_given_deals_are_shuffled(api):
    game, _, _ = played_out(api, {"deals": [BOOK_DEAL]}, hands=4)
    deals = [ok(game.get(f"/hands/{number}"))["deal"] for number in (1, 2)]
    assert deals[0]["hands"] == BOOK_DEAL["hands"] != deals[1]["hands"]
    assert deals[1]["turn_up"] in deals[1]["hands"]["west"]


def with_south(cards):
    return {**BOOK_DEAL, "hands": {**BOOK_DEAL["hands"], "south": cards}}


SOUTH = BOOK_DEAL["hands"]["south"]


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({"setup": {"deals": [with_south(SOUTH[1:])]}}, "Missing: JS. The south hand has 12 cards"),
        (
            {"setup": {"deals": [with_south(["AS", *SOUTH[1:]])]}},
            "AS is dealt 2 times. Missing: JS",
        ),
        ({"setup": {"deals": [with_south([*SOUTH, "KD"])]}}, "KD is dealt 2 times"),
        ({"setup": {"deals": [one_suit_each()]}}, "Give turn_up or trump"),
        ({"setup": {"deals": [{"turn_up": "2S"}]}}, "Give either hands or pbn"),
        ({"setup": {"deals": [BOOK_DEAL], "first_dealer": "west"}}, "2S is not a card of west"),
        ({"setup": {"deals": [BOOK_DEAL] * 2}}, "deals.1.turn_up: 2S is not a card of west"),
        ({"setup": {"deals": [{**BOOK_DEAL, "trump": "clubs"}]}}, "makes spades trump"),
        ({"setup": {"deals": [BOOK_DEAL]}, "settings": {"trump": "rotation"}}, "trump rotates"),
        ({"setup": {"deals": [SOUTH_SWEEPS]}, "settings": {"trump": "rotation"}}, "hand hearts"),
    ],
)
def test_a_wrong_deal_is_refused_with_its_fault(api, body, says):
    response = api.post("/v1/matches", json=body)
    assert refusal(response) == (422, "invalid_deal")
    assert says in response.json()["detail"]


def test_a_starting_score_that_has_already_won_is_refused(api):
    response = api.post("/v1/matches", json={"setup": {"score": {"east_west": 5}}})
    assert refusal(response) == (422, "conflicting_settings")
    assert response.json()["errors"][0]["field"] == "setup.score.east_west"
    assert api.create(settings={"target": 7}, setup={"score": {"east_west": 5}}).table()[
        "prearranged"
    ]
