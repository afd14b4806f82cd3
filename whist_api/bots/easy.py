"""Easy plays like a beginner, who grabs each trick as it comes and remembers nothing.

Hard compiles `grab` too, so that it can recognise such a player at the table.
"""

from whist_api.bots.bits import EACH_SUIT, ONE_SUIT, Cards, highest, lowest
from whist_api.bots.position import FOURTH, LEADER, Position, beating, partner_is_winning, playable


def grab(pos: Position, held: Cards) -> Cards:
    legal = playable(pos, held)
    if pos.place == LEADER:
        top = legal & EACH_SUIT * highest(_ranks(legal))
        return lowest(top & ~pos.trumps or top)
    winners = beating(pos, legal)
    if not winners or partner_is_winning(pos):
        spare = legal & ~pos.trumps or legal
        return lowest(spare & EACH_SUIT * lowest(_ranks(spare)))
    return highest(winners) if winners & pos.led and pos.place != FOURTH else lowest(winners)


def _ranks(cards: Cards) -> Cards:
    """Return the ranks among `cards`, all moved into the first suit."""
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & ONE_SUIT
