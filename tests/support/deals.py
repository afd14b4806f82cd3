"""Deals whose outcome is plain to see."""

from tests.support.client import BOOK_HANDS, FOUR_CLIENTS, SEATS, deal_of, ok

RANKS = "AKQJT98765432"
# South deals and turns up 2S, so west leads. The book's first trick is 2D 4D QD AD.
BOOK_DEAL = deal_of(BOOK_HANDS[0])


def one_suit_each(**more):
    """South holds the spades, west the hearts, north the diamonds and east the clubs."""
    hands = {
        seat: [rank + suit for rank in RANKS] for seat, suit in zip(SEATS, "SHDC", strict=True)
    }
    return {"hands": hands, **more}


def book_table(api, seats=FOUR_CLIENTS, **settings):
    settings = {"advance": "manual", "undo": True, **settings}
    return api.create(settings=settings, seats=seats, setup={"deals": [BOOK_DEAL]})


def play_cards(game, cards):
    """Play each card for the seat on turn, and give the last view."""
    view = game.table()
    for card in cards.split():
        view = ok(game.play(view["to_play"], card))
    return view
