"""The reason that a hint gives for the book's card."""

from whist_api.bots.book.maxims import Maxim
from whist_api.rules.cards import Card
from whist_api.rules.reasons import Reason
from whist_api.rules.trick import Trick


def explain(maxim: Maxim, card: Card, trick: Trick) -> Reason:
    params = {"card": card.code, "suit": card.suit}
    if trick.cards:
        params |= {"led_card": trick.cards[0].code, "winning_card": trick.winning_card.code}
    return Reason(maxim.name.lower(), **params)
