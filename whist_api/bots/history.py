"""From the cards played to the positions that the hand has passed through."""

from whist_api.bots.bits import BIT, HONOURS, SUIT_BITS, TENS, Cards, noted, suit_of
from whist_api.bots.position import LEADER, SECOND, Position, after, beating, was_led
from whist_api.rules.hand import Hand
from whist_api.rules.seats import SEATS

Thrown = tuple[Cards, ...]  # for each seat, the cards with which it made no attempt on a trick
NOTHING_THROWN: Thrown = (0, 0, 0, 0)


def positions(hand: Hand) -> list[Position]:
    """The position before each card that was played, and then the present one."""
    now = Position(
        trumps=SUIT_BITS[hand.trump] if hand.trump else 0,
        turn_up=BIT[hand.turn_up] if hand.turn_up else 0,
        dealer=SEATS.index(hand.dealer),
        seat=SEATS.index(hand.dealer.left),
    )
    passed = [now]
    thrown = NOTHING_THROWN
    for card in map(BIT.__getitem__, hand.played):
        now, thrown = watch_for_call(now, card, thrown)
        now = after(now, card)
        passed.append(now)
    return passed


def watch_for_call(now: Position, card: Cards, thrown: Thrown) -> tuple[Position, Thrown]:
    """Note a call for trumps: a needlessly high card of a plain suit, and then a lower one."""
    if now.place == LEADER or card & now.trumps or was_led(now, now.trumps):
        return now, thrown
    seat = now.seat
    if card < thrown[seat] & suit_of(card):
        return now._replace(calls=noted(now.calls, seat, now.trumps)), thrown
    is_small_second = now.place == SECOND and not (
        now.gathered & now.led or card & (HONOURS | TENS)
    )
    if is_small_second or not beating(now, card):
        thrown = (*thrown[:seat], thrown[seat] | card, *thrown[seat + 1 :])
    return now, thrown
