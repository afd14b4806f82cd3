"""Guesses at the deal, each about as frequent as it is likely.

A guess starts as any deal that fits the voids and the turn-up. It then wanders by Metropolis
steps: hidden cards change hands, and a change tends to stay if it explains the play as well.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whist_api.bots.bits import PACK, Cards, count, suits_of
from whist_api.bots.hard.dice import Dice, Integers, draw, fraction, roll
from whist_api.bots.hard.network import Weights
from whist_api.bots.hard.playout import BEGINNER, BOOK, EXPERT, STYLES
from whist_api.bots.hard.reading import chances_of, prior_chances
from whist_api.bots.hard.rows import History, card_at, position_at
from whist_api.bots.position import Position
from whist_api.rules.hand import TRICKS_IN_HAND

KEPT, ON_TRIAL = range(2)
ALL_TRICKS = TRICKS_IN_HAND
CHANCES_SHAPE = 2, 4, TRICKS_IN_HAND + 1, STYLES


class Guess(NamedTuple):
    history: History
    weights: Weights
    dice: Dice
    dealt: Integers  # the 13 cards of each seat
    # KEPT or ON_TRIAL, by seat: the chance of its play to each trick, and to ALL_TRICKS, by style.
    chances: NDArray[np.float64]
    reads: bool  # if not, every deal that fits is as likely as any other


def present(guess: Guess) -> Position:
    return position_at(guess.history, len(guess.history) - 1)


def begin(guess: Guess, held: Cards) -> Cards:
    """Make a first guess. Returns the hidden cards: those whose seat is not known."""
    now, dealt = present(guess), guess.dealt
    dealt[now.seat] = held
    dealt[now.dealer] |= now.turn_up
    for turn in range(len(guess.history) - 1):
        dealt[position_at(guess.history, turn).seat] |= card_at(guess.history, turn)

    hidden = undealt = PACK & ~(held | now.played | now.turn_up)
    while undealt:
        card, seat = draw(guess.dice, undealt), roll(guess.dice, 4)
        if count(dealt[seat]) < TRICKS_IN_HAND and not card & suits_of(now.voids, seat):
            dealt[seat] ^= card
            if _can_be_dealt(dealt, now, undealt ^ card):
                undealt ^= card
            else:
                dealt[seat] ^= card
    return hidden


def _can_be_dealt(dealt: Integers, now: Position, cards: Cards) -> bool:
    """Hall's condition: every group of seats can take enough of `cards` to fill its hands."""
    for group in range(1, 16):
        room, may_take = 0, 0
        for seat in range(4):
            if group >> seat & 1:
                room += TRICKS_IN_HAND - count(dealt[seat])
                may_take |= cards & ~suits_of(now.voids, seat)
        if count(may_take) < room:
            return False
    return True


def wander(guess: Guess, hidden: Cards) -> None:
    """Try one change: two of the other seats swap a card, or all three pass one round."""
    now, dice, dealt = present(guess), guess.dice, guess.dealt
    start, step = roll(dice, 3), 1 + roll(dice, 2)
    one = now.seat + 1 + start & 3
    two = now.seat + 1 + (start + step) % 3 & 3
    three = now.seat ^ one ^ two
    to_two = draw(dice, dealt[one] & hidden)
    from_two = draw(dice, dealt[two] & hidden)
    # Swaps alone cannot change the lengths of suits when each seat has a different void.
    from_three = draw(dice, dealt[three] & hidden) if roll(dice, 4) == 0 else 0
    to_one, to_three = (from_three, from_two) if from_three else (from_two, 0)
    revokes = (
        to_one & suits_of(now.voids, one)
        | to_two & suits_of(now.voids, two)
        | to_three & suits_of(now.voids, three)
    )
    if revokes or not to_two or not from_two:
        return

    changes = (one, to_one | to_two), (two, to_two | from_two), (three, to_three | from_three)
    odds = 1.0
    for seat, moved in changes:
        if moved and guess.reads:
            odds *= _try(guess, seat, moved) / _likelihood(guess, seat)
    if fraction(dice) < odds:
        for seat, moved in changes:
            if moved:
                dealt[seat] ^= moved
                _keep(guess, seat)


def read_all(guess: Guess) -> None:
    """Work out the chances of the first guess."""
    for seat in range(4):
        _try(guess, seat, 0)
        _keep(guess, seat)


def style_of(guess: Guess, seat: int) -> int:
    """The style in which a seat is to play this guess out: the likelier, the more often."""
    if seat == present(guess).seat or not guess.reads:
        return EXPERT
    chances = guess.chances[KEPT, seat, ALL_TRICKS]
    point = fraction(guess.dice) * _likelihood(guess, seat)
    if point < chances[EXPERT]:
        return EXPERT
    return BOOK if point < chances[EXPERT] + chances[BOOK] else BEGINNER


def _try(guess: Guess, seat: int, moved: Cards) -> float:
    """The likelihood of a seat's plays, were the cards `moved` to enter or leave its hand."""
    history, dealt = guess.history, guess.dealt[seat] ^ moved
    kept, trial = guess.chances[KEPT, seat], guess.chances[ON_TRIAL, seat]
    expert, book, beginner = prior_chances(present(guess), seat, dealt)
    for trick in range((len(history) + 3) // 4):
        turn = 4 * trick + (seat - position_at(history, 4 * trick).seat & 3)
        if turn + 1 >= len(history):
            break
        then, card = position_at(history, turn), card_at(history, turn)
        if moved and card & then.led and not moved & then.led:
            # Following suit depends little on the other suits.
            chances = kept[trick, EXPERT], kept[trick, BOOK], kept[trick, BEGINNER]
        else:
            chances = chances_of(guess.weights, then, dealt & ~then.played, card)
        trial[trick, EXPERT], trial[trick, BOOK], trial[trick, BEGINNER] = chances
        expert, book, beginner = expert * chances[0], book * chances[1], beginner * chances[2]
    total = trial[ALL_TRICKS]
    total[EXPERT], total[BOOK], total[BEGINNER] = expert, book, beginner
    return expert + book + beginner


def _keep(guess: Guess, seat: int) -> None:
    for trick in range(ALL_TRICKS + 1):
        for style in range(STYLES):
            guess.chances[KEPT, seat, trick, style] = guess.chances[ON_TRIAL, seat, trick, style]


def _likelihood(guess: Guess, seat: int) -> float:
    chances = guess.chances[KEPT, seat, ALL_TRICKS]
    likelihood: float = chances[EXPERT] + chances[BOOK] + chances[BEGINNER]
    return likelihood
