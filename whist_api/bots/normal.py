"""Normal: the book's card, with the reason for it."""

from whist_api.bots import book, hints, history
from whist_api.bots.bits import CARD, bits_of
from whist_api.bots.book.maxims import Maxim
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.reasons import Reason


def choose(knowledge: Knowledge) -> Card:
    return _consult(knowledge)[0]


def hint(knowledge: Knowledge) -> tuple[Card, Reason]:
    """Normal's card, and the rule that chose it."""
    card, maxim = _consult(knowledge)
    return card, hints.explain(maxim, card, knowledge.trick)


def _consult(knowledge: Knowledge) -> tuple[Card, Maxim]:
    card, maxim = book.advise(history.positions(knowledge.hand)[-1], bits_of(knowledge.held))
    return CARD[card], maxim
