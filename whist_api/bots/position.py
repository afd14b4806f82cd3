"""What the whole table has seen of a hand, in the few integers that the computers reason with."""

from typing import NamedTuple

from whist_api.bots.bits import PACK, Cards, SuitsBySeat, above, noted, suit_of, suits_of

LEFT, PARTNER, RIGHT = 1, 2, 3  # places clockwise from the seat on turn
LEADER, SECOND, THIRD, FOURTH = range(4)


class Position(NamedTuple):
    trumps: Cards  # the whole suit, or 0 in a no-trump hand
    seat: int  # on turn; seats are numbered clockwise, so a team is a parity
    place: int = LEADER
    led: Cards = 0  # the whole suit
    best: Cards = 0  # the card that is winning the trick
    winner: int = 0  # the seat that played it
    played: Cards = 0  # with the cards on the table
    gathered: Cards = 0  # without them
    voids: SuitsBySeat = 0
    opened: SuitsBySeat = 0  # each suit under the seat that first led it
    calls: SuitsBySeat = 0  # the trump suit, under each seat that has called for it


def after(now: Position, card: Cards) -> Position:
    """The position once the seat on turn has played `card`, and any full trick is gathered."""
    trumps, seat, place, led, best, winner, played, gathered, voids, opened, calls = now
    if place == LEADER:
        led, best, winner = suit_of(card), card, seat
        if not led & (suits_of(opened | opened >> 1 | opened >> 2 | opened >> 3, 0)):
            opened = noted(opened, seat, led)
    elif beating(now, card):
        best, winner = card, seat
    if not card & led:
        voids = noted(voids, seat, led)
    played |= card
    if place == FOURTH:
        return Position(trumps, winner, LEADER, 0, 0, 0, played, played, voids, opened, calls)
    seat = (seat + 1) & 3
    return Position(
        trumps, seat, place + 1, led, best, winner, played, gathered, voids, opened, calls
    )


def playable(now: Position, held: Cards) -> Cards:
    return held & now.led or held


def beating(now: Position, cards: Cards) -> Cards:
    """Those of `cards` that would take the trick from the card that is winning it."""
    if now.best & now.trumps:
        return above(cards & now.trumps, now.best)
    return above(cards & now.led, now.best) | cards & now.trumps


def unseen(now: Position, held: Cards) -> Cards:
    """The cards that the other three seats still hold."""
    return PACK & ~(now.played | held)


def partner_is_winning(now: Position) -> bool:
    return now.winner == now.seat ^ PARTNER


def voids_of(now: Position, other: int) -> Cards:
    """The suits that the seat on the LEFT, on the RIGHT or the PARTNER has shown out of."""
    return suits_of(now.voids, now.seat + other)


def ruffs_of(now: Position, held: Cards, other: int) -> Cards:
    """The plain suits that another seat has shown out of while it may still hold a trump."""
    voids = voids_of(now, other)
    return voids if unseen(now, held) & now.trumps & ~voids else 0
