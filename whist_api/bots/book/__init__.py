"""Normal: partnership whist by the book.

Hard compiles these same functions, to play out deals and to read the other seats' cards. So they
keep to what numba understands: integers, tuples and plain functions.
"""

from whist_api.bots.bits import Cards, count
from whist_api.bots.book.following import follow_suit
from whist_api.bots.book.leading import lead
from whist_api.bots.book.maxims import Advice, Maxim
from whist_api.bots.book.ruffing import ruff_or_discard
from whist_api.bots.position import LEADER, Position, playable


def advise(now: Position, held: Cards) -> Advice:
    """The book's card for the seat on turn, and the maxim that chose it."""
    legal = playable(now, held)
    if count(legal) == 1:
        return legal, Maxim.ONLY_CARD
    if now.place == LEADER:
        return lead(now, held)
    if held & now.led:
        return follow_suit(now, held)
    return ruff_or_discard(now, held)
