import re

import pytest
from endplay.parsers import pbn
from endplay.types import Player

from tests.support.client import SEATS, ok, refusal
from tests.support.deals import BOOK_DEAL, one_suit_each

SOUTH, WEST = "J982.T3.A3.KT852", "QT53.A.KJ92.A763"
NORTH, EAST = "A64.J98742.T64.Q", "K7.KQ65.Q875.J94"


def scored(api, setup=(), seats=(), **settings):
    settings = {"hands": 1, "advance": "auto", **settings}
    game = api.create(settings=settings, setup=dict(setup), seats=dict(seats))
    game.finish()
    return game, ok(game.get("/hands/1"))


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        (f"S:{SOUTH} {WEST} {NORTH} {EAST}", BOOK_DEAL["hands"]),
        (f"N:{NORTH} {EAST} {SOUTH} {WEST}", BOOK_DEAL["hands"]),
        (f" e: {EAST}  {SOUTH} {WEST} {NORTH}\n".lower().replace("t", "10"), BOOK_DEAL["hands"]),
        ("W:.{0}.. ..{0}. -.-.-.{0} {0}...".format("23456789TJQKA"), one_suit_each()["hands"]),
    ],
)
def test_a_deal_is_read_from_pbn(api, text, hands):
    _, hand = scored(api, {"deals": [{"pbn": text, "turn_up": "2S"}]})
    assert hand["deal"]["hands"] == hands


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"{SOUTH} {WEST} {NORTH} {EAST}", "Must start with the seat"),
        (f"S:{SOUTH} {WEST} {NORTH}", "four hands with spaces between them, not 3"),
        (f"S:{SOUTH} A {NORTH} {EAST}", "The west hand must have four suits"),
        (f"S:{SOUTH} - {NORTH} -", "only part of a deal, with no cards for west, east"),
        (f"S:{SOUTH} {WEST} {NORTH}X {EAST}", "'X' is not a rank, in north's clubs"),
        (f"S:{SOUTH} {WEST} {NORTH} {EAST[:-1]}", "Missing: 4C. The east hand has 12 cards"),
        (f"S:{SOUTH} {WEST} {NORTH} {EAST[:-1]}Q", "QC is dealt 2 times"),
    ],
)
def test_a_wrong_pbn_deal_is_refused_with_the_card_or_hand_at_fault(api, text, says):
    response = api.post("/v1/matches", json={"setup": {"deals": [{"pbn": text, "trump": "clubs"}]}})
    assert refusal(response) == (422, "invalid_deal")
    assert says in response.json()["detail"]


def code(card):
    return card.rank.abbr + card.suit.name[0].upper()


@pytest.mark.parametrize("dealer", SEATS)
@pytest.mark.parametrize("trump", ["hearts", "clubs", "no_trump"])
def test_endplay_reads_back_the_deal_and_every_trick(api, dealer, trump):
    deal = {"hands": BOOK_DEAL["hands"], "trump": trump}
    game, hand = scored(api, {"deals": [deal], "first_dealer": dealer})
    [board] = pbn.loads(game.get("/hands/1/pbn").text)
    assert board.dealer is Player[dealer]
    assert {seat: [*map(code, board.deal[Player[seat]])] for seat in SEATS} == deal["hands"]
    assert [*map(code, board.play)] == [
        card for at in hand["played_tricks"] for card in at["cards"]
    ]
    assert 7 + board.contract.result == hand["tricks"][game.table()["seats"][dealer]["team"]]


@pytest.mark.parametrize(
    "name",
    ['Ada "the Count"', 'x"]\n\n[Deal "N:', "a\\", "; {not a comment", "a\r\n% b\u2028c", "李"],
)
def test_a_name_stays_text_in_the_export(api, name):
    game, hand = scored(api, {"seed": 1}, {"south": {"name": name}})
    [board] = pbn.loads(game.get("/hands/1/pbn").text)
    read = re.sub(r"\\(.)", r"\1", board.info["South"])
    assert read == " ".join(name.split()).replace('"]', '" ]')
    assert [*map(code, board.deal.south)] == hand["deal"]["hands"]["south"]
    assert len(board.play) == 52
