"""The last two tricks, which are few enough to count out on every way that the cards can lie."""

from collections.abc import Iterator
from itertools import combinations

from whist_api.bots.bits import Cards, count, each, highest, lowest, lowest_of_equals, suit_of
from whist_api.bots.position import (
    FOURTH,
    LEFT,
    PARTNER,
    Position,
    cards_left,
    may_hold,
    playable,
    unseen,
)

Layout = tuple[Cards, Cards, Cards, Cards]  # the hands, clockwise from the seat on turn


def last_two_tricks(now: Position, held: Cards) -> dict[Cards, list[int]]:
    """The tricks that each of a seat's last two cards takes on each layout, with best play after.

    It is empty at any other time, or if there is nothing to choose between.
    """
    if count(held) != 2:
        return {}
    if lowest_of_equals(playable(now, held), unseen(now, held) | now.best) != held:
        return {}
    layouts = list(_layouts(now, held))
    return {card: [_tricks(now, layout, card) for layout in layouts] for card in each(held)}


def _layouts(now: Position, held: Cards) -> Iterator[Layout]:
    (lefts, partners, rights), out = may_hold(now, held), unseen(now, held)
    for left in map(sum, combinations(each(lefts), cards_left(now, LEFT))):
        for partner in map(sum, combinations(each(partners & ~left), cards_left(now, PARTNER))):
            right = out & ~(left | partner)
            if not right & ~rights:
                yield held, left, partner, right


def _tricks(now: Position, layout: Layout, card: Cards) -> int:
    """This follows the trick by itself: with `position.after`, it would be the book's main cost."""
    trumps, led, last = now.trumps, now.led or suit_of(card), FOURTH - now.place
    ours = layout[0] | layout[PARTNER]

    def play(seat: int, card: Cards, best: Cards, winner: int, kept: Cards) -> int:
        if not best or (card > best if card & suit_of(best) else card & trumps):
            best, winner = card, seat
        kept ^= card
        if seat == last:
            master = highest(kept & trumps or kept & suit_of(kept & layout[winner]))
            return (winner % 2 == 0) + (master & ours != 0)
        replies = layout[seat + 1] & led or layout[seat + 1]  # one card, or two
        low = lowest(replies)
        tricks = play(seat + 1, low, best, winner, kept)
        if replies == low:
            return tricks
        other = play(seat + 1, replies ^ low, best, winner, kept)
        return max(tricks, other) if seat % 2 else min(tricks, other)

    return play(0, card, now.best, (now.winner - now.seat) % 4, sum(layout))
