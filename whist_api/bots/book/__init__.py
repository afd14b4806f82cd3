"""Normal plays partnership whist by the book.

Hard compiles `apply_maxims`, to play out deals and to read the other seats' cards. So all that it
calls keeps to what numba understands: integers, tuples and plain functions.
"""

from whist_api.bots.bits import Cards, count
from whist_api.bots.book.endings import better_card, other_card_takes_more
from whist_api.bots.book.following import follow_suit
from whist_api.bots.book.leading import lead
from whist_api.bots.book.maxims import Advice, Maxim
from whist_api.bots.book.ruffing import ruff_or_discard
from whist_api.bots.position import FOURTH, LEADER, Position, playable


def advise(pos: Position, held: Cards) -> Advice:
    """Return the book's card for the seat on turn, and the maxim that chose it."""
    card, maxim = apply_maxims(pos, held)
    cards_held = count(held)
    if cards_held == 2 and other_card_takes_more(pos, held, card):
        return held ^ card, Maxim.COUNT_LAST_TRICKS
    # No further, since each card more makes a layout about eight times the work.
    if pos.place == FOURTH and cards_held in (3, 4) and (better := better_card(pos, held, card)):
        return better, Maxim.COUNT_LAST_TO_PLAY
    return card, maxim


def apply_maxims(pos: Position, held: Cards) -> Advice:
    """Choose a card by rule of thumb alone, without counting out the last tricks."""
    legal = playable(pos, held)
    if count(legal) == 1:
        return legal, Maxim.ONLY_CARD
    if pos.place == LEADER:
        return lead(pos, held)
    if held & pos.led:
        return follow_suit(pos, held)
    return ruff_or_discard(pos, held)
