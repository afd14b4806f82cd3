"""Choose between a ruff and a discard when void in the suit led."""

from whist_api.bots.bits import SUITS, Cards, above, count, lowest
from whist_api.bots.book.following import needs_no_help
from whist_api.bots.book.maxims import Advice, Maxim
from whist_api.bots.position import (
    FOURTH,
    LEFT,
    PARTNER,
    SECOND,
    Position,
    beating,
    may_hold,
    partner_is_winning,
    unseen,
)


def ruff_or_discard(pos: Position, held: Cards) -> Advice:
    ruffs = beating(pos, held)
    if not ruffs:
        return _spare_card(pos, held), Maxim.DISCARD
    if partner_is_winning(pos) and (
        pos.place == FOURTH or needs_no_help(pos) or not _may_follow_higher(pos, held, LEFT)
    ):
        return _spare_card(pos, held), Maxim.PARTNER_IS_WINNING
    if pos.best & pos.trumps:
        return lowest(ruffs), Maxim.OVERRUFF
    # Four trumps are worth more unbroken than spent on a trick that partner may win.
    has_four_to_keep = pos.place == SECOND and count(ruffs) == 4 and held != ruffs
    if has_four_to_keep and _may_follow_higher(pos, held, PARTNER):
        return _spare_card(pos, held), Maxim.KEEP_TRUMPS
    return lowest(ruffs), Maxim.RUFF


def _may_follow_higher(pos: Position, held: Cards, other: int) -> bool:
    return beating(pos, pos.led) & may_hold(pos, held)[other - LEFT] != 0


def _spare_card(pos: Position, held: Cards) -> Cards:
    """Return the lowest card of the suit that will miss it least."""
    plain, out = held & ~pos.trumps, unseen(pos, held)
    is_outtrumped = plain == held and out & pos.trumps != 0
    spare, min_cost = lowest(held), 1000
    for suit in SUITS:
        if plain & suit:
            cost = _cost_of_discard(plain & suit, out & suit, is_outtrumped)
            if cost < min_cost:
                spare, min_cost = lowest(plain & suit), cost
    return spare


def _cost_of_discard(holding: Cards, rivals: Cards, is_outtrumped: bool) -> int:
    """Score a discard. Short suits cost least, so long ones stay whole and ruffs come sooner."""
    card, higher = lowest(holding), count(above(rivals, holding))
    if not rivals and is_outtrumped:
        return 20  # nobody can lead this suit to the seat, and its own lead would be ruffed
    if card > rivals:
        return 100 - count(holding)  # a master
    over_it = count(above(rivals, card))
    if count(holding) == 2 and not higher and over_it <= 2:
        return 60 - over_it  # the queen or jack beside the ace, or their like on a later round
    if 0 < higher == count(holding) - 1 and higher <= 2:
        return 50 - higher  # the last guard of a king or queen
    return count(holding)
