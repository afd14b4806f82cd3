"""Sample guesses at the deal, each about as often as it is likely.

A guess starts as any deal that fits the voids and the turn-up. It then changes by Metropolis
steps: hidden cards change hands, and a change tends to stay if it explains the play as well.
The random generator is written out here, so that every machine and library version plays alike.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whist_api.bots.bits import PACK, Cards, count, lowest, suits_of
from whist_api.bots.hard.network import Weights
from whist_api.bots.hard.playout import BEGINNER, BOOK, EXPERT, STYLES
from whist_api.bots.hard.reading import chances_of, prior_chances
from whist_api.bots.hard.rows import History, Integers, card_at, position_at
from whist_api.bots.position import Position
from whist_api.rules.hand import TRICKS_IN_HAND

ACCEPTED, PROPOSED = range(2)
ALL_TRICKS = TRICKS_IN_HAND
CHANCES_SHAPE = 2, 4, TRICKS_IN_HAND + 1, STYLES

Rng = Integers  # one number: the state of drand48's generator


class Guess(NamedTuple):
    history: History
    weights: Weights
    rng: Rng
    dealt: Integers  # the 13 cards of each seat
    # Likelihoods of plays, by ACCEPTED or PROPOSED, seat, trick (or ALL_TRICKS) and style.
    chances: NDArray[np.float64]
    reads: bool  # if not, every deal that fits is as likely as any other


def current(guess: Guess) -> Position:
    return position_at(guess.history, len(guess.history) - 1)


def begin(guess: Guess, held: Cards) -> Cards:
    """Make a first guess, and return the hidden cards: those whose seat is not known."""
    pos, dealt = current(guess), guess.dealt
    dealt[pos.seat] = held
    dealt[pos.dealer] |= pos.turn_up
    for turn in range(len(guess.history) - 1):
        dealt[position_at(guess.history, turn).seat] |= card_at(guess.history, turn)

    hidden = undealt = PACK & ~(held | pos.played | pos.turn_up)
    while undealt:
        card, seat = draw(guess.rng, undealt), roll(guess.rng, 4)
        if count(dealt[seat]) < TRICKS_IN_HAND and not card & suits_of(pos.voids, seat):
            dealt[seat] ^= card
            if _can_be_dealt(dealt, pos, undealt ^ card):
                undealt ^= card
            else:
                dealt[seat] ^= card
    return hidden


def _can_be_dealt(dealt: Integers, pos: Position, cards: Cards) -> bool:
    """Check Hall's condition: every group of seats can fill its hands from `cards`."""
    for group in range(1, 16):
        room, may_take = 0, 0
        for seat in range(4):
            if group >> seat & 1:
                room += TRICKS_IN_HAND - count(dealt[seat])
                may_take |= cards & ~suits_of(pos.voids, seat)
        if count(may_take) < room:
            return False
    return True


def wander(guess: Guess, hidden: Cards) -> None:
    """Take one Metropolis step: two other seats swap a card, or all three pass one round."""
    pos, rng, dealt = current(guess), guess.rng, guess.dealt
    start, step = roll(rng, 3), 1 + roll(rng, 2)
    one = pos.seat + 1 + start & 3
    two = pos.seat + 1 + (start + step) % 3 & 3
    three = pos.seat ^ one ^ two
    to_two = draw(rng, dealt[one] & hidden)
    from_two = draw(rng, dealt[two] & hidden)
    # Swaps alone cannot change the lengths of suits when each seat has a different void.
    from_three = draw(rng, dealt[three] & hidden) if roll(rng, 4) == 0 else 0
    to_one, to_three = (from_three, from_two) if from_three else (from_two, 0)
    revokes = (
        to_one & suits_of(pos.voids, one)
        | to_two & suits_of(pos.voids, two)
        | to_three & suits_of(pos.voids, three)
    )
    if revokes or not to_two or not from_two:
        return

    changes = (one, to_one | to_two), (two, to_two | from_two), (three, to_three | from_three)
    odds = 1.0
    for seat, moved in changes:
        if moved and guess.reads:
            odds *= _propose(guess, seat, moved) / _likelihood(guess, seat)
    if _random_float(rng) < odds:
        for seat, moved in changes:
            if moved:
                dealt[seat] ^= moved
                _accept(guess, seat)


def read_all(guess: Guess) -> None:
    """Compute the likelihood of every seat's plays under the first guess."""
    for seat in range(4):
        _propose(guess, seat, 0)
        _accept(guess, seat)


def style_of(guess: Guess, seat: int) -> int:
    """Draw the style in which a seat plays this guess out, in proportion to its likelihood."""
    if seat == current(guess).seat or not guess.reads:
        return EXPERT
    chances = guess.chances[ACCEPTED, seat, ALL_TRICKS]
    point = _random_float(guess.rng) * _likelihood(guess, seat)
    if point < chances[EXPERT]:
        return EXPERT
    return BOOK if point < chances[EXPERT] + chances[BOOK] else BEGINNER


def _propose(guess: Guess, seat: int, moved: Cards) -> float:
    """Return the likelihood of a seat's plays if the cards `moved` entered or left its hand."""
    history, dealt = guess.history, guess.dealt[seat] ^ moved
    accepted, proposed = guess.chances[ACCEPTED, seat], guess.chances[PROPOSED, seat]
    expert, book, beginner = prior_chances(current(guess), seat, dealt)
    for trick in range((len(history) + 3) // 4):
        turn = 4 * trick + (seat - position_at(history, 4 * trick).seat & 3)
        if turn + 1 >= len(history):
            break
        pos, card = position_at(history, turn), card_at(history, turn)
        if moved and card & pos.led and not moved & pos.led:
            # Following suit depends little on the other suits.
            chances = accepted[trick, EXPERT], accepted[trick, BOOK], accepted[trick, BEGINNER]
        else:
            chances = chances_of(guess.weights, pos, dealt & ~pos.played, card)
        proposed[trick, EXPERT], proposed[trick, BOOK], proposed[trick, BEGINNER] = chances
        expert, book, beginner = expert * chances[0], book * chances[1], beginner * chances[2]
    total = proposed[ALL_TRICKS]
    total[EXPERT], total[BOOK], total[BEGINNER] = expert, book, beginner
    return expert + book + beginner


def _accept(guess: Guess, seat: int) -> None:
    chances = guess.chances
    for trick in range(ALL_TRICKS + 1):
        for style in range(STYLES):
            chances[ACCEPTED, seat, trick, style] = chances[PROPOSED, seat, trick, style]


def _likelihood(guess: Guess, seat: int) -> float:
    chances = guess.chances[ACCEPTED, seat, ALL_TRICKS]
    likelihood: float = chances[EXPERT] + chances[BOOK] + chances[BEGINNER]
    return likelihood


def roll(rng: Rng, sides: int) -> int:
    """Return a random integer in `range(sides)`."""
    rng[0] = (rng[0] * 0x5DEECE66D + 11) & (1 << 48) - 1
    return int((rng[0] >> 18) * sides >> 30)


def draw(rng: Rng, cards: Cards) -> Cards:
    """Return one of `cards` at random, or 0 if there are none."""
    for _ in range(roll(rng, count(cards))):
        cards &= cards - 1
    return lowest(cards)


def _random_float(rng: Rng) -> float:
    """Return a random number from 0 up to, but not including, 1."""
    return roll(rng, 1 << 30) / (1 << 30)
