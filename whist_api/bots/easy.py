"""Easy: a beginner, who grabs each trick as it comes and remembers nothing."""

from collections.abc import Sequence

from whist_api.rules.cards import QUEEN, Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.trick import beats


def choose(knowledge: Knowledge) -> Card:
    trick, legal = knowledge.trick, knowledge.legal_cards
    plain = [card for card in legal if card.suit is not trick.trump] or legal
    if not trick.cards:
        return _lead(plain)
    winners = [card for card in legal if beats(card, trick.winning_card, trick.trump)]
    if not winners or trick.winner is knowledge.seat.partner:
        return min(plain, key=_rank)
    is_last, is_ruff = len(trick.cards) == 3, winners[0].suit is not trick.led_suit
    return min(winners, key=_rank) if is_last or is_ruff else max(winners, key=_rank)


def _lead(cards: Sequence[Card]) -> Card:
    """Aces, kings and queens while they last, then the top of the longest suit."""
    top = max(cards, key=_rank)
    if top.rank >= QUEEN:
        return top
    suits = [card.suit for card in cards]
    return max(cards, key=lambda card: (suits.count(card.suit), card.rank))


def _rank(card: Card) -> int:
    return card.rank
