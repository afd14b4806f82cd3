"""Choose the computers' cards and give advice, as pure functions of what one seat knows."""

from whist_api.bots import book, easy, hard, history
from whist_api.bots.bits import CARD, bits_of
from whist_api.bots.hints import hint
from whist_api.bots.review import (
    Analysis,
    Option,
    ReviewedPlay,
    Verdict,
    analyse,
    coached_card,
    review_hint,
    review_play,
)
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.settings import Difficulty

__all__ = [
    "Analysis",
    "Option",
    "ReviewedPlay",
    "Verdict",
    "analyse",
    "choose",
    "coached_card",
    "hint",
    "review_hint",
    "review_play",
    "warm_up",
]


def choose(difficulty: Difficulty, knowledge: Knowledge) -> Card:
    """Return the card that a computer plays. The same knowledge always gives the same card."""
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
            return CARD[hard.best_card(positions, held, hard.payoffs(knowledge))]


def warm_up() -> None:
    """Load or compile the search that Hard and reviews share, so that no later call has to."""
    hard.warm_up()
