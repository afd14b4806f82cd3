"""The search: every card in question is tried on the same guesses at the deal."""

from math import sqrt
from typing import NamedTuple

from whist_api.bots.bits import HONOURS, PACK, Cards, count, lowest, width
from whist_api.bots.book import apply_maxims
from whist_api.bots.hard.dice import Integers
from whist_api.bots.hard.expert import judge
from whist_api.bots.hard.features import look
from whist_api.bots.hard.guessing import Guess, begin, present, read_all, style_of, wander
from whist_api.bots.hard.network import TRICK
from whist_api.bots.hard.playout import BEGINNER, play_out
from whist_api.bots.hard.rows import position_at
from whist_api.bots.hard.solver import Solver, solve
from whist_api.bots.position import PARTNER

# The effort is an amount of work and not of time, so the card does not depend on the machine.
# Its unit is one position searched by the solver.
WORK_OF_A_CARD = 4  # played out
WORK_OF_A_READING = 6  # of one trick, in one step of a guess
STEPS_TO_SETTLE = 8  # for each hidden card, and then there is one between guesses
MOST_GUESSES = 128  # for each trick to come
GUESSES_A_ROUND = 16

EXACT_TRICKS = 7
OUT_OF_REACH = 2.0  # in standard errors
WORTH_OF_THE_NETWORK = 30  # as so many guesses

# The rows of a ledger, which has a column for each card. A card's STANDING is its total WORTH,
# with the network's opinion added and its HANDICAP taken off for each guess. From SQUARES on there
# is a row for each other card, with the squared gaps between the two.
TRICKS, WORTH, STANDING, HANDICAP, LATEST, SQUARES = range(6)
LEDGER_SHAPE = SQUARES + 64, 64


class Search(NamedTuple):
    guess: Guess
    solver: Solver
    styles: Integers  # by seat
    payoffs: Integers
    ledger: Integers


def weigh(search: Search, held: Cards, cards: Cards, work: int, narrows: bool) -> tuple[Cards, int]:
    """Fill the ledger. Returns the best card, and the number of guesses that it was tried on.

    If the search `narrows`, it drops each card that falls out of reach of the best.
    """
    guess, ledger = search.guess, search.ledger
    now, hidden = present(guess), begin(guess, held)
    outlook, rest = look(now, held, apply_maxims(now, held)), cards
    while rest:
        card = lowest(rest)
        ledger[STANDING, width(card)] = WORTH_OF_THE_NETWORK * judge(guess.weights, outlook, card)
        rest ^= card

    read_all(guess)
    work_of_a_step = 1 + guess.reads * WORK_OF_A_READING * count(now.played) // 4
    guesses, steps = 0, STEPS_TO_SETTLE * count(hidden)
    while search.solver.visits[0] < work and guesses < MOST_GUESSES * count(held):
        for _ in range(steps):
            wander(guess, hidden)
        work -= steps * work_of_a_step + WORK_OF_A_CARD * count(cards) * count(PACK ^ now.played)
        _try_each(search, cards)
        guesses, steps = guesses + 1, count(hidden)
        if narrows and guesses % GUESSES_A_ROUND == 0:
            cards = _still_in_reach(cards, ledger)
            if count(cards) == 1:
                break
    return _leader(cards, ledger), guesses


def _try_each(search: Search, cards: Cards) -> None:
    """Enter what each card is worth, if the present guess is right."""
    guess, ledger, styles = search.guess, search.ledger, search.styles
    now, dealt = present(guess), guess.dealt
    beginners = 0
    for seat in range(4):
        styles[seat] = style_of(guess, seat)
        beginners += styles[seat] == BEGINNER
    is_exact = count(dealt[now.seat] & ~now.played) <= EXACT_TRICKS and not beginners
    ours = dealt[now.seat] | dealt[now.seat ^ PARTNER]
    payoffs = search.payoffs[count(ours & now.trumps & HONOURS) if now.trumps else 2]
    won, rest = _tricks_won(guess), cards
    while rest:
        card = lowest(rest)
        played = play_out(guess.weights, dealt, styles, now, card)
        solved = solve(search.solver, now, card, played) if is_exact else played
        # The solver sees too much, and the play-out plans too little, so each has half a say.
        # Where nothing is read into the others' play, nothing is assumed of it either.
        one, other = won + solved, won + (played if guess.reads else solved)
        ledger[TRICKS, width(card)] += TRICK * (one + other) // 2
        _enter(ledger, card, (payoffs[one] + payoffs[other]) // 2, cards ^ rest)
        rest ^= card


def _enter(ledger: Integers, card: Cards, worth: int, earlier: Cards) -> None:
    """Add what a card is worth on a guess, and how far that is from each `earlier` card's."""
    column = width(card)
    ledger[WORTH, column] += worth
    ledger[STANDING, column] += worth - ledger[HANDICAP, column]
    ledger[LATEST, column] = worth
    while earlier:
        other = width(lowest(earlier))
        gap = worth - ledger[LATEST, other]
        ledger[SQUARES + other, column] += gap * gap
        ledger[SQUARES + column, other] += gap * gap
        earlier &= earlier - 1


def _tricks_won(guess: Guess) -> int:
    """By the team on turn. Each trick's winner is the seat that leads to the next."""
    won = 0
    for turn in range(4, len(guess.history), 4):
        won += position_at(guess.history, turn).seat & 1 == present(guess).seat & 1
    return won


def _leader(cards: Cards, ledger: Integers) -> Cards:
    best = lowest(cards)
    while cards:
        if ledger[STANDING, width(lowest(cards))] > ledger[STANDING, width(best)]:
            best = lowest(cards)
        cards &= cards - 1
    return best


def _still_in_reach(cards: Cards, ledger: Integers) -> Cards:
    """Drop the cards that have fallen too far behind, so that the work goes to the close ones."""
    best, kept = width(_leader(cards, ledger)), 0
    while cards:
        card = lowest(cards)
        # A few guesses may all miss a rare difference, so one is allowed for.
        error = sqrt(ledger[SQUARES + best, width(card)] + TRICK * TRICK)
        if ledger[STANDING, width(card)] + OUT_OF_REACH * error > ledger[STANDING, best]:
            kept |= card
        cards ^= card
    return kept
