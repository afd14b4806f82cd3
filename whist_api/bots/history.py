"""Rebuild the positions that a hand has passed through from the cards played."""

from whist_api.bots.bits import BIT, HONOURS, SUIT_BITS, TENS, Cards, suit_of, with_suit
from whist_api.bots.position import LEADER, SECOND, Position, after, beating, was_led
from whist_api.rules.hand import Hand
from whist_api.rules.seats import SEATS

Thrown = tuple[Cards, ...]  # for each seat, the cards with which it made no attempt on a trick
NOTHING_THROWN: Thrown = (0, 0, 0, 0)


def positions(hand: Hand) -> list[Position]:
    """Return the position before each card that was played, followed by the current one."""
    pos = Position(
        trumps=SUIT_BITS[hand.trump] if hand.trump else 0,
        turn_up=BIT[hand.turn_up] if hand.turn_up else 0,
        dealer=SEATS.index(hand.dealer),
        seat=SEATS.index(hand.dealer.left),
    )
    result = [pos]
    thrown = NOTHING_THROWN
    for card in map(BIT.__getitem__, hand.played):
        pos, thrown = watch_for_call(pos, card, thrown)
        pos = after(pos, card)
        result.append(pos)
    return result


def watch_for_call(pos: Position, card: Cards, thrown: Thrown) -> tuple[Position, Thrown]:
    """Record a call for trumps: a needlessly high card of a plain suit, and then a lower one."""
    if pos.place == LEADER or card & pos.trumps or was_led(pos, pos.trumps):
        return pos, thrown
    seat = pos.seat
    if card < thrown[seat] & suit_of(card):
        return pos._replace(calls=with_suit(pos.calls, seat, pos.trumps)), thrown
    is_small_second = pos.place == SECOND and not (
        pos.gathered & pos.led or card & (HONOURS | TENS)
    )
    if is_small_second or not beating(pos, card):
        thrown = (*thrown[:seat], thrown[seat] | card, *thrown[seat + 1 :])
    return pos, thrown
