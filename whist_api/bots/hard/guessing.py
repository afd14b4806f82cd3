"""Guesses at the deal, each about as frequent as it is likely.

A guess starts as any deal that fits the voids and the turn-up. It then wanders by Metropolis
steps: hidden cards change hands, and a change tends to stay if it explains the play as well.
"""

from typing import NamedTuple

from whist_api.bots.bits import PACK, Cards, count, suits_of
from whist_api.bots.hard.dice import Dice, Integers, draw, happens, roll
from whist_api.bots.hard.reading import History, card_at, likelihoods, position_at, review
from whist_api.bots.position import Position
from whist_api.rules.hand import TRICKS_IN_HAND

DEALT, BOOK_STRAYS, BEGINNER_STRAYS = range(3)


class Guess(NamedTuple):
    history: History
    dice: Dice
    seats: Integers  # a row for each seat: the 13 cards that it was DEALT, and its strays
    before: Integers  # the same, from before a change that is on trial


def present(guess: Guess) -> Position:
    return position_at(guess.history, len(guess.history) - 1)


def dealt_to(guess: Guess, seat: int) -> Cards:
    cards: Cards = guess.seats[seat, DEALT]
    return cards


def begin(guess: Guess, held: Cards) -> Cards:
    """Make a first guess. Returns the hidden cards: those whose seat is not known."""
    now = present(guess)
    guess.seats[now.seat, DEALT] = held
    guess.seats[now.dealer, DEALT] |= now.turn_up
    for turn in range(len(guess.history) - 1):
        guess.seats[position_at(guess.history, turn).seat, DEALT] |= card_at(guess.history, turn)

    hidden = undealt = PACK & ~(held | now.played | now.turn_up)
    while undealt:
        card, seat = draw(guess.dice, undealt), roll(guess.dice, 4)
        if count(dealt_to(guess, seat)) < TRICKS_IN_HAND and not card & suits_of(now.voids, seat):
            guess.seats[seat, DEALT] ^= card
            if _can_be_dealt(guess, undealt ^ card):
                undealt ^= card
            else:
                guess.seats[seat, DEALT] ^= card
    for seat in range(4):
        _review(guess, seat, PACK)
    return hidden


def _can_be_dealt(guess: Guess, cards: Cards) -> bool:
    """Hall's condition: every group of seats can take enough of `cards` to fill its hands."""
    for group in range(1, 16):
        room, may_take = 0, 0
        for seat in range(4):
            if group >> seat & 1:
                room += TRICKS_IN_HAND - count(dealt_to(guess, seat))
                may_take |= cards & ~suits_of(present(guess).voids, seat)
        if count(may_take) < room:
            return False
    return True


def wander(guess: Guess, hidden: Cards) -> None:
    """Try one change: two of the other seats swap a card, or all three pass one round."""
    now, dice = present(guess), guess.dice
    start, step = roll(dice, 3), 1 + roll(dice, 2)
    one = now.seat + 1 + start & 3
    two = now.seat + 1 + (start + step) % 3 & 3
    three = now.seat ^ one ^ two
    to_two = draw(dice, dealt_to(guess, one) & hidden)
    from_two = draw(dice, dealt_to(guess, two) & hidden)
    # Swaps alone cannot change the lengths of suits when each seat has a different void.
    from_three = draw(dice, dealt_to(guess, three) & hidden) if roll(dice, 4) == 0 else 0
    to_one, to_three = (from_three, from_two) if from_three else (from_two, 0)
    revokes = (
        to_one & suits_of(now.voids, one)
        | to_two & suits_of(now.voids, two)
        | to_three & suits_of(now.voids, three)
    )
    if revokes or not to_two or not from_two:
        return

    _copy(guess.seats, guess.before)
    odds = _exchange(guess, one, to_one | to_two) * _exchange(guess, two, to_two | from_two)
    if from_three:
        odds *= _exchange(guess, three, to_three | from_three)
    if not happens(dice, odds):
        _copy(guess.before, guess.seats)


def beginners(guess: Guess) -> int:
    """A bit for each other seat that is to play this guess out like a beginner."""
    seats = 0
    for seat in range(4):
        book, beginner = _likelihoods(guess, seat)
        if seat != present(guess).seat and happens(guess.dice, beginner / (book + beginner)):
            seats |= 1 << seat
    return seats


def _exchange(guess: Guess, seat: int, moved: Cards) -> float:
    """Move cards in and out of a hand. Returns how many times likelier that makes the guess."""
    book_before, beginner_before = _likelihoods(guess, seat)
    guess.seats[seat, DEALT] ^= moved
    _review(guess, seat, moved)
    book, beginner = _likelihoods(guess, seat)
    return (book + beginner) / (book_before + beginner_before)


def _review(guess: Guess, seat: int, moved: Cards) -> None:
    row = guess.seats[seat]
    row[BOOK_STRAYS], row[BEGINNER_STRAYS] = review(
        guess.history, seat, row[DEALT], moved, row[BOOK_STRAYS], row[BEGINNER_STRAYS]
    )


def _likelihoods(guess: Guess, seat: int) -> tuple[float, float]:
    row = guess.seats[seat]
    return likelihoods(present(guess), seat, row[DEALT], row[BOOK_STRAYS], row[BEGINNER_STRAYS])


def _copy(source: Integers, target: Integers) -> None:
    for seat in range(4):
        for column in range(3):
            target[seat, column] = source[seat, column]
