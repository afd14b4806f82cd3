"""Select the cards that are worth searching."""

from whist_api.bots.bits import SUITS, Cards, lowest
from whist_api.bots.book.following import needs_no_help
from whist_api.bots.position import (
    FOURTH,
    LEADER,
    Position,
    beating,
    distinct,
    may_hold,
    partner_is_winning,
    standing_for,
)


def natural(pos: Position, held: Cards) -> Cards:
    """Return the `distinct` cards that would neither puzzle nor mislead a partner."""
    cards = distinct(pos, held)
    if pos.place == LEADER:
        left, partner, right = may_hold(pos, held)
        draws_only_partners = partner & pos.trumps and not (left | right) & pos.trumps
        return cards & ~pos.trumps or cards if draws_only_partners else cards
    # Throwing any but the lowest card of a suit would look like a call for trumps.
    lows = 0
    for suit in SUITS:
        lows |= lowest(cards & suit)
    spare, winners = lows & ~pos.trumps or lows, beating(pos, cards)
    if pos.place == FOURTH:
        return spare if partner_is_winning(pos) else lowest(winners) or spare
    if partner_is_winning(pos) and needs_no_help(pos):
        winners &= pos.led  # it may be overtaken, but not ruffed
    return winners | spare


def including(book: Cards, cards: Cards, pos: Position, held: Cards) -> Cards:
    """Add the book's card to `cards`, in place of its equal."""
    return cards & ~standing_for(book, distinct(pos, held)) | book
