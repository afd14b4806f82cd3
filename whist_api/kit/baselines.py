"""Two simple players to measure against."""

import random

from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.trick import beats


def any_card(knowledge: Knowledge) -> Card:
    """Any legal card, though always the same one in the same position."""
    position = f"{knowledge.held} {knowledge.hand.played}"
    return random.Random(position).choice(knowledge.legal_cards)


def greedy(knowledge: Knowledge) -> Card:
    """Lead the highest rank. Beat an opponent as cheaply as possible, or else play cheaply."""
    trick, legal = knowledge.trick, knowledge.legal_cards
    if not trick.cards:
        return max(legal, key=lambda card: card.rank)
    if trick.winner is not knowledge.seat.partner:
        winners = tuple(card for card in legal if beats(card, trick.winning_card, trick.trump))
        legal = winners or legal
    return min(legal, key=lambda card: (card.suit is trick.trump, card.rank))
