"""Count out the last tricks in plain Python, when there are few enough layouts to try them all.

Hard's solver is far quicker on a long ending, but Normal must not wait for numba.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from random import Random

from whist_api.bots.bits import CARD, Cards, count, each, suit_of
from whist_api.bots.position import (
    LEFT,
    PARTNER,
    Position,
    cards_left,
    distinct,
    may_hold,
    standing_for,
    unseen,
)

MAX_LAYOUTS = 90  # as many as there can be with three cards
TRIES_PER_GAIN = 4  # the layouts that a card is tried on at first, and for each time that it gains

Layout = tuple[Cards, Cards, Cards, Cards]  # the hands, clockwise from the seat on turn

_SUIT_OF = {card: suit_of(card) for card in CARD}


def other_card_takes_more(pos: Position, held: Cards, usual: Cards) -> bool:
    """Return True if the other of the last two cards takes more tricks over all layouts."""
    if distinct(pos, held) != held:
        return False
    other = held ^ usual
    baselines = {layout: tricks(pos, layout, usual) for layout in layouts(pos, held)}
    # As a rule it gains nowhere, which is quicker to learn than what it takes.
    gains = (
        tricks(pos, layout, other, baseline) > baseline
        for layout, baseline in baselines.items()
        if baseline < 2
    )
    return any(gains) and sum(tricks(pos, layout, other) for layout in baselines) > sum(
        baselines.values()
    )


def can_only_lose(pos: Position, held: Cards, card: Cards) -> bool:
    """Return True if `card`, one of the last two, sometimes takes fewer tricks and never more."""
    if distinct(pos, held) != held:
        return False
    gains = [
        tricks(pos, layout, card) - tricks(pos, layout, held ^ card)
        for layout in layouts(pos, held)
    ]
    return any(gains) and max(gains) <= 0


def better_card(pos: Position, held: Cards, usual: Cards) -> Cards:
    """Return a card for fourth hand that often beats `usual` and never does worse, or 0."""
    cards = distinct(pos, held)
    rivals = cards ^ standing_for(usual, cards)
    if not rivals or _layouts_at_most(pos, held) > MAX_LAYOUTS:
        return 0
    # Shuffled, so that the first few are a fair sample. Only `random` is the same on every Python.
    rng = Random(held)
    shuffled = sorted(layouts(pos, held), key=lambda _: rng.random())
    gains = dict.fromkeys(each(rivals), 0)
    for tried, layout in enumerate(shuffled, 1):
        baseline = tricks(pos, layout, usual)
        for card in [*gains]:
            gain = tricks(pos, layout, card, baseline - 1, baseline + 1) - baseline
            gains[card] += gain > 0
            if gain < 0 or tried >= TRIES_PER_GAIN * (1 + gains[card]):
                del gains[card]
        if not gains:
            return 0
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] else 0


def _layouts_at_most(pos: Position, held: Cards) -> int:
    """Return an upper bound on the layouts, by filling the two most constrained seats."""
    fewest, next_fewest, _ = sorted(map(count, may_hold(pos, held)))
    room = count(held) - 1
    return comb(fewest, room) * comb(min(next_fewest, 2 * room), room)


def layouts(pos: Position, held: Cards) -> Iterator[Layout]:
    """Yield every way that the hidden cards can lie."""
    (lefts, partners, rights), out = may_hold(pos, held), unseen(pos, held)
    partners_room = cards_left(pos, PARTNER)
    for left in map(sum, combinations(each(lefts), cards_left(pos, LEFT))):
        for partner in map(sum, combinations(each(partners & ~left), partners_room)):
            right = out & ~(left | partner)
            if not right & ~rights:
                yield held, left, partner, right


def tricks(pos: Position, layout: Layout, card: Cards, alpha: int = 0, beta: int = 13) -> int:
    """Return the tricks that the team on turn goes on to take with `card`, if all hands are open.

    It is an alpha-beta search, so a result at or beyond `alpha` or `beta` is only a bound. It
    follows the tricks by itself: with `position.after`, it would be the book's main cost.
    """
    trumps, ours = pos.trumps, layout[0] | layout[PARTNER]

    def play(
        seat: int, card: Cards, led: Cards, best: Cards, winner: int,
        kept: Cards, won: int, alpha: int, beta: int,
    ) -> int:  # fmt: skip
        if not best:
            led, best, winner = _SUIT_OF[card], card, seat
        elif card > best if card & (trumps if best & trumps else led) else card & trumps:
            best, winner = card, seat
        kept ^= card
        to_come = kept.bit_count()
        if to_come % 4:
            seat = (seat + 1) % 4
            untried = layout[seat] & kept & led or layout[seat] & kept
        else:
            won += winner % 2 == 0
            if to_come == 4:
                contenders = kept & trumps or kept & _SUIT_OF[kept & layout[winner]]
                return won + (contenders & ours > contenders & ~ours)
            alpha, beta = max(alpha, won), min(beta, won + to_come // 4)
            seat, best, untried = winner, 0, layout[winner] & kept
        while untried and alpha < beta:
            card = untried & -untried
            untried ^= card
            result = play(seat, card, led, best, winner, kept, won, alpha, beta)
            if seat % 2 == 0:
                alpha = result if result > alpha else alpha
            elif result < beta:
                beta = result
        return beta if seat % 2 else alpha

    winner = (pos.winner - pos.seat) % 4
    beta = min(beta, count(layout[0]))
    return play(0, card, pos.led, pos.best, winner, sum(layout), 0, alpha, beta)
