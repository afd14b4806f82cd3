import pytest

from tests.support.client import BOOK_HANDS, FOUR_CLIENTS, deal_of, ok
from tests.support.deals import play_cards


def test_all_the_books_hands_are_here():
    assert len(BOOK_HANDS) == 17


@pytest.mark.parametrize("book", BOOK_HANDS, ids=lambda book: book["source"])
def test_a_hand_from_cavendish_comes_out_as_printed(api, book):
    setup = {"deals": [deal_of(book)], "score": book["score_before"]}
    game = api.create(settings={"preset": "traditional_honours"}, seats=FOUR_CLIENTS, setup=setup)
    assert game.created["table"]["dealer"] == book["dealer"]

    play_cards(game, book["plays"])

    hand = ok(game.get("/hands/1"))
    winners = [trick["winner"] for trick in hand["played_tricks"]]
    assert winners[: len(book["trick_winners"])] == book["trick_winners"]
    assert hand["tricks"] == book["tricks"]
    assert hand["score_before"] == book["score_before"]
    assert hand["deal"]["hands"] == deal_of(book)["hands"]
    assert [card for trick in hand["played_tricks"] for card in trick["cards"]] == book[
        "plays"
    ].split()
    if book["honours"]:
        assert {name: hand["honours"][name] for name in ("team", "points")} == book["honours"]
