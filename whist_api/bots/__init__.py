"""The computer players. Each is a pure function from what one seat knows to a card."""

from whist_api.bots import book, easy, hard, hints, history
from whist_api.bots.bits import CARD, bits_of
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.reasons import Reason
from whist_api.rules.settings import Difficulty


def choose(difficulty: Difficulty, knowledge: Knowledge) -> Card:
    """The card that a computer plays. The same knowledge always gives the same card."""
    legal = knowledge.legal_cards
    if len(legal) == 1:
        return legal[0]
    positions, held = history.positions(knowledge.hand), bits_of(knowledge.held)
    match difficulty:
        case Difficulty.EASY:
            return CARD[easy.grab(positions[-1], held)]
        case Difficulty.NORMAL:
            return CARD[book.advise(positions[-1], held)[0]]
        case Difficulty.HARD:
            return CARD[hard.think(positions, held, hard.payoffs(knowledge))]


def hint(knowledge: Knowledge) -> tuple[Card, Reason]:
    """Normal's card, and the rule that chose it."""
    card, maxim = book.advise(history.positions(knowledge.hand)[-1], bits_of(knowledge.held))
    return CARD[card], hints.explain(maxim, CARD[card], knowledge.trick)


def warm_up() -> None:
    """Load or compile Hard's search now, so that no later call has to."""
    hard.warm_up()
