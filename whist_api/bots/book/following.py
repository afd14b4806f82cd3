"""Which card to play when following suit, second, third or fourth to the trick."""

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
    LEFT,
    SECOND,
    Position,
    beating,
    partner_is_winning,
    unseen,
    voids_of,
)


def follow_suit(now: Position, held: Cards) -> Advice:
    holding = held & now.led
    winners = beating(now, holding)
    # The cards of the suit that the next opponent might still put on.
    threats = 0 if now.place == FOURTH else unseen(now, held) & now.led & ~voids_of(now, LEFT)
    if partner_is_winning(now) and not (winners and _worth_overtaking(now, winners, threats)):
        return lowest(holding), Maxim.PARTNER_IS_WINNING
    if not winners:
        return lowest(holding), Maxim.CANNOT_WIN
    if now.place == SECOND:
        return _second_hand(now, holding, winners, threats)
    if not above(threats, now.best):
        return lowest(winners), Maxim.WIN_CHEAPLY
    return _third_hand(now, winners, threats)


def _worth_overtaking(now: Position, winners: Cards, threats: Cards) -> bool:
    """Whether third hand's card would shut out any that partner's does not."""
    if now.best & (KINGS | QUEENS) and not now.gathered & now.led:
        return False  # a king or queen is led from a sequence, and needs no help
    return above(threats, now.best) != above(threats, _third_hand(now, winners, threats)[0])


def _second_hand(now: Position, holding: Cards, winners: Cards, threats: Cards) -> Advice:
    masters = above(winners, threats)
    if masters and now.best & HONOURS:
        return lowest(masters), Maxim.COVER_HONOUR
    if masters and (now.gathered & now.led or not threats):
        return lowest(masters), Maxim.PLAY_MASTER
    high = winners & (HONOURS | TENS)
    touching = high & high >> 1
    if touching:
        equals = _top_equals(high & ~above(high, touching), threats)
        return lowest(equals), Maxim.SPLIT_HONOURS
    if now.best & HONOURS and count(holding) <= 3:
        return lowest(winners), Maxim.COVER_HONOUR
    return lowest(holding), Maxim.SECOND_HAND_LOW


def _third_hand(now: Position, winners: Cards, threats: Cards) -> Advice:
    if has(winners, ACES | QUEENS) and threats & KINGS and not now.gathered & now.led:
        return lowest(_top_equals(winners & ~ACES, threats)), Maxim.FINESSE
    return lowest(_top_equals(winners, threats)), Maxim.THIRD_HAND_HIGH


def _top_equals(cards: Cards, threats: Cards) -> Cards:
    """The highest of `cards`, and those that are as good because no threat lies between."""
    return above(cards, threats & highest(cards) - 1)
