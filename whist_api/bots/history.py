"""From the cards played to the positions that the hand has passed through."""

from whist_api.bots.bits import BIT, HONOURS, SUIT_BITS, TENS, Cards, count, noted
from whist_api.bots.position import Position, after, beating
from whist_api.rules.hand import Hand
from whist_api.rules.seats import SEATS


def positions(hand: Hand) -> list[Position]:
    """The position before each card that was played, and then the present one."""
    now = Position(SUIT_BITS[hand.trump] if hand.trump else 0, SEATS.index(hand.dealer.left))
    passed = [now]
    thrown = [0] * len(SEATS)
    for card in map(BIT.__getitem__, hand.played):
        if card & now.led & ~now.trumps and not now.played & now.trumps:
            now = _watch_for_call(now, card, thrown)
        now = after(now, card)
        passed.append(now)
    return passed


def _watch_for_call(now: Position, card: Cards, thrown: list[Cards]) -> Position:
    """Note a call for trumps: a needlessly high card to a plain suit, and then a lower one.

    `thrown` collects each seat's small cards that made no attempt on a suit's first trick.
    """
    if card < thrown[now.seat] & now.led:
        return now._replace(calls=noted(now.calls, now.seat, now.trumps))
    first_round = count(now.gathered & now.led) < len(SEATS)
    if first_round and not card & (HONOURS | TENS) and not beating(now, card):
        thrown[now.seat] |= card
    return now
