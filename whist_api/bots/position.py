"""A position packs the public state of a hand into the few integers that the computers use."""

from typing import NamedTuple

from whist_api.bots.bits import (
    PACK,
    Cards,
    SuitsBySeat,
    above,
    count,
    highest,
    lowest_of_equals,
    suit_of,
    suits_of,
    whole_suits,
    with_suit,
)

LEFT, PARTNER, RIGHT = 1, 2, 3  # places clockwise from the seat on turn
LEADER, SECOND, THIRD, FOURTH = range(4)


class Position(NamedTuple):
    trumps: Cards  # the whole suit, or 0 in a no-trump hand
    turn_up: Cards
    dealer: int  # seats are numbered clockwise, so a team is a parity
    seat: int  # on turn
    place: int = LEADER
    led: Cards = 0  # the whole suit
    best: Cards = 0  # the card that is winning the trick
    winner: int = 0  # the seat that played it
    played: Cards = 0  # with the cards on the table
    gathered: Cards = 0  # without them
    voids: SuitsBySeat = 0
    opened: SuitsBySeat = 0  # each suit under the seat that first led it
    calls: SuitsBySeat = 0  # the trump suit, under each seat that has called for it


def after(pos: Position, card: Cards) -> Position:
    """Return the position after the seat on turn plays `card`, with any full trick gathered."""
    trumps, turn_up, dealer, seat, place, led, best, winner = pos[:8]
    played, gathered, voids, opened, calls = pos[8:]
    played |= card
    if place == LEADER:
        led, best, winner = suit_of(card), card, seat
        if not was_led(pos, led):
            opened = with_suit(opened, seat, led)
    elif beating(pos, card):
        best, winner = card, seat
    if not card & led:
        voids = with_suit(voids, seat, led)
    if place == FOURTH:
        seat, place, led, best, gathered = winner, LEADER, 0, 0, played
    else:
        seat, place = seat + 1 & 3, place + 1
    return Position(
        trumps, turn_up, dealer, seat, place, led, best, winner,
        played, gathered, voids, opened, calls,
    )  # fmt: skip


def was_led(pos: Position, suit: Cards) -> bool:
    opened = pos.opened | pos.opened >> 2
    return suit & suits_of(opened | opened >> 1, 0) != 0


def playable(pos: Position, held: Cards) -> Cards:
    return held & pos.led or held


def distinct(pos: Position, held: Cards) -> Cards:
    """Return the legal cards, keeping one from each run of equals."""
    return lowest_of_equals(playable(pos, held), unseen(pos, held) | pos.best)


def standing_for(card: Cards, cards: Cards) -> Cards:
    """Return the one of `cards`, a result of `distinct`, that is the equal of `card`."""
    return highest(cards & (card | card - 1))


def beating(pos: Position, cards: Cards) -> Cards:
    """Return the `cards` that would beat the card that is winning the trick."""
    if pos.best & pos.trumps:
        return above(cards & pos.trumps, pos.best)
    return above(cards & pos.led, pos.best) | cards & pos.trumps


def unseen(pos: Position, held: Cards) -> Cards:
    """Return the cards that the other three seats still hold."""
    return PACK & ~(pos.played | held)


def partner_is_winning(pos: Position) -> bool:
    return pos.winner == pos.seat ^ PARTNER


def voids_of(pos: Position, other: int) -> Cards:
    """Return the suits that LEFT, PARTNER or RIGHT has shown out of."""
    return suits_of(pos.voids, pos.seat + other)


def cards_left(pos: Position, other: int) -> int:
    """Return the number of cards that another seat holds."""
    return count(PACK ^ pos.gathered) // 4 - (pos.place + other > FOURTH)


def may_hold(pos: Position, held: Cards) -> tuple[Cards, Cards, Cards]:
    """Return exactly the cards that LEFT, PARTNER and RIGHT may each hold."""
    out = unseen(pos, held)
    left, partner = _candidates(pos, out, LEFT), _candidates(pos, out, PARTNER)
    right = _candidates(pos, out, RIGHT)
    return (
        left[0] & ~_needed(partner, right),
        partner[0] & ~_needed(left, right),
        right[0] & ~_needed(left, partner),
    )


def _candidates(pos: Position, out: Cards, other: int) -> tuple[Cards, int]:
    """Return the cards that are not ruled out for a seat, and how many cards it holds."""
    seat = pos.seat + other & 3
    elsewhere = 0 if pos.dealer == seat else pos.turn_up
    return out & ~(suits_of(pos.voids, seat) | elsewhere), cards_left(pos, other)


def _needed(one: tuple[Cards, int], two: tuple[Cards, int]) -> Cards:
    """Return the cards that two seats must hold, given each one's candidates and hand size."""
    if count(one[0] | two[0]) == one[1] + two[1]:
        return one[0] | two[0]
    return (one[0] if count(one[0]) == one[1] else 0) | (two[0] if count(two[0]) == two[1] else 0)


def ruffs(pos: Position, possible: Cards) -> Cards:
    """Return the suits that a seat with these `possible` cards lacks, if it may hold a trump."""
    return PACK & ~whole_suits(possible) if possible & pos.trumps else 0
