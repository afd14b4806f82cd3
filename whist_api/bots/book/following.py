"""Choose a card when following suit, second, third or fourth to the trick."""

from whist_api.bots.bits import (
    ACES,
    HONOURS,
    KINGS,
    QUEENS,
    TENS,
    Cards,
    above,
    count,
    has,
    highest,
    lowest,
)
from whist_api.bots.book.maxims import Advice, Maxim
from whist_api.bots.position import (
    FOURTH,
    SECOND,
    Position,
    beating,
    may_hold,
    partner_is_winning,
)


def follow_suit(pos: Position, held: Cards) -> Advice:
    holding = held & pos.led
    winners = beating(pos, holding)
    if not winners:
        maxim = Maxim.PARTNER_IS_WINNING if partner_is_winning(pos) else Maxim.CANNOT_WIN
        return lowest(holding), maxim
    if pos.place == FOURTH:
        if partner_is_winning(pos):
            return lowest(holding), Maxim.PARTNER_IS_WINNING
        return lowest(winners), Maxim.WIN_CHEAPLY
    left, partner, right = may_hold(pos, held)
    # The cards of the suit that the next opponent might still put on.
    threats = left & pos.led
    third = _third_hand(pos, winners, threats, partner | right)
    if partner_is_winning(pos) and not _worth_overtaking(pos, third[0], threats):
        return lowest(holding), Maxim.PARTNER_IS_WINNING
    if pos.place == SECOND:
        return _second_hand(pos, holding, winners, threats)
    if not above(threats, pos.best):
        return lowest(winners), Maxim.WIN_CHEAPLY
    return third


def _worth_overtaking(pos: Position, card: Cards, threats: Cards) -> bool:
    """Return True if third hand's card would shut out any threat that partner's does not."""
    return not needs_no_help(pos) and above(threats, pos.best) != above(threats, card)


def needs_no_help(pos: Position) -> bool:
    """Return True if partner led from a sequence: a king, or a queen that opens its suit."""
    return pos.best & (KINGS if pos.gathered & pos.led else KINGS | QUEENS) != 0


def _second_hand(pos: Position, holding: Cards, winners: Cards, threats: Cards) -> Advice:
    masters = above(winners, threats)
    if masters and pos.best & HONOURS:
        return lowest(masters), Maxim.COVER_HONOUR
    if masters and (pos.gathered & pos.led or not threats):
        return lowest(masters), Maxim.PLAY_MASTER
    high = winners & (HONOURS | TENS)
    touching = high & high >> 1
    if touching:
        equals = _top_equals(high & ~above(high, touching), threats)
        return lowest(equals), Maxim.SPLIT_HONOURS
    if pos.best & HONOURS and count(holding) <= 3:
        return lowest(winners), Maxim.COVER_HONOUR
    return lowest(holding), Maxim.SECOND_HAND_LOW


def _third_hand(pos: Position, winners: Cards, threats: Cards, elsewhere: Cards) -> Advice:
    king_in_doubt = threats & elsewhere & KINGS
    if has(winners, ACES | QUEENS) and king_in_doubt and not pos.gathered & pos.led:
        return lowest(_top_equals(winners & ~ACES, threats)), Maxim.FINESSE
    return lowest(_top_equals(winners, threats)), Maxim.THIRD_HAND_HIGH


def _top_equals(cards: Cards, threats: Cards) -> Cards:
    """Return the highest of `cards`, and those that equal it because no threat lies between."""
    return above(cards, threats & highest(cards) - 1)
