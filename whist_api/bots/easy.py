"""Easy: a beginner, who grabs each trick as it comes and remembers nothing.

Hard compiles `grab` too, so that it can recognise such a player at the table.
"""

from whist_api.bots.bits import EACH_SUIT, ONE_SUIT, Cards, highest, lowest
from whist_api.bots.position import FOURTH, LEADER, Position, beating, partner_is_winning, playable


def grab(now: Position, held: Cards) -> Cards:
    legal = playable(now, held)
    if now.place == LEADER:
        top = legal & EACH_SUIT * highest(_ranks(legal))
        return lowest(top & ~now.trumps or top)
    winners = beating(now, legal)
    if not winners or partner_is_winning(now):
        spare = legal & ~now.trumps or legal
        return lowest(spare & EACH_SUIT * lowest(_ranks(spare)))
    return highest(winners) if winners & now.led and now.place != FOURTH else lowest(winners)


def _ranks(cards: Cards) -> Cards:
    """The ranks among `cards`, all moved into the first suit."""
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & ONE_SUIT
