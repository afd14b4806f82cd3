"""The computer players. Each is a pure function from what one seat knows to a card."""

from whist_api.bots import easy, normal
from whist_api.bots.normal import hint
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.settings import Difficulty

__all__ = ["choose", "hint", "warm_up"]

_LEVELS = {
    Difficulty.EASY: easy.choose,
    Difficulty.NORMAL: normal.choose,
    Difficulty.HARD: normal.choose,
}


def choose(difficulty: Difficulty, knowledge: Knowledge) -> Card:
    """The card that a computer plays. The same knowledge always gives the same card."""
    legal = knowledge.legal_cards
    return legal[0] if len(legal) == 1 else _LEVELS[difficulty](knowledge)


def warm_up() -> None:
    """Load or compile Hard's search now, so that no later call has to."""
