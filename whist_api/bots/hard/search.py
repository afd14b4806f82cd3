"""Search for the best card, by trying every candidate on the same guesses at the deal."""

from math import sqrt
from typing import NamedTuple

from whist_api.bots.bits import HONOURS, PACK, Cards, count, lowest, width
from whist_api.bots.book import apply_maxims
from whist_api.bots.hard.features import look
from whist_api.bots.hard.guessing import Guess, begin, current, read_all, style_of, wander
from whist_api.bots.hard.network import TRICK
from whist_api.bots.hard.playout import BEGINNER, Outcome, card_value, play_out
from whist_api.bots.hard.rows import Integers, position_at
from whist_api.bots.hard.solver import Solver, solve
from whist_api.bots.position import PARTNER

# The effort is an amount of work and not of time, so the card does not depend on the machine.
# Its unit is one position searched by the solver.
WORK_PER_CARD = 4  # played out
WORK_PER_READING = 6  # of one trick, in one step of a guess
BURN_IN_STEPS = 8  # for each hidden card, and then there is one between guesses
MAX_GUESSES = 128  # for each trick to come
GUESSES_PER_ROUND = 16

EXACT_TRICKS = 7
PRUNE_MARGIN = 2.0  # in standard errors
NETWORK_WEIGHT = 30  # as so many guesses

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
    # The evidence, for as many guesses as there is room for: each guess, and each card's Outcome.
    deals: Integers
    outcomes: Integers


def weigh(search: Search, held: Cards, cards: Cards, work: int, prune: bool) -> tuple[Cards, int]:
    """Fill the ledger, and return the best card and the number of guesses that it was tried on.

    If `prune` is set, drop each card that falls too far behind the best.
    """
    guess, ledger = search.guess, search.ledger
    pos, hidden = current(guess), begin(guess, held)
    outlook, rest = look(pos, held, apply_maxims(pos, held)), cards
    while rest:
        card = lowest(rest)
        ledger[STANDING, width(card)] = NETWORK_WEIGHT * card_value(guess.weights, outlook, card)
        rest ^= card

    read_all(guess)
    work_per_step = 1 + guess.reads * WORK_PER_READING * count(pos.played) // 4
    guesses, steps = 0, BURN_IN_STEPS * count(hidden)
    while search.solver.visits[0] < work and guesses < MAX_GUESSES * count(held):
        for _ in range(steps):
            wander(guess, hidden)
        work -= steps * work_per_step + WORK_PER_CARD * count(cards) * count(PACK ^ pos.played)
        _try_each(search, cards, guesses)
        guesses, steps = guesses + 1, count(hidden)
        if prune and guesses % GUESSES_PER_ROUND == 0:
            cards = _prune(cards, ledger)
            if count(cards) == 1:
                break
    return _best(cards, ledger), guesses


def _try_each(search: Search, cards: Cards, number: int) -> None:
    """Record each card's value, assuming that the current guess is right."""
    guess, ledger, styles = search.guess, search.ledger, search.styles
    pos, dealt = current(guess), guess.dealt
    beginners = 0
    for seat in range(4):
        styles[seat] = style_of(guess, seat)
        beginners += styles[seat] == BEGINNER
    is_exact = count(dealt[pos.seat] & ~pos.played) <= EXACT_TRICKS and not beginners
    ours = dealt[pos.seat] | dealt[pos.seat ^ PARTNER]
    payoffs = search.payoffs[count(ours & pos.trumps & HONOURS) if pos.trumps else 2]
    won, rest = _tricks_won(guess), cards
    while rest:
        card = lowest(rest)
        outcome = play_out(guess.weights, dealt, styles, pos, card)
        if number < len(search.deals):
            _keep(search, number, count(cards ^ rest), outcome)
        played = count(outcome[1] & ours)
        solved = solve(search.solver, pos, card, played) if is_exact else played
        # The solver sees too much, and the play-out plans too little, so each has half a say.
        # Where nothing is read into the others' play, nothing is assumed of it either.
        one, other = won + solved, won + (played if guess.reads else solved)
        ledger[TRICKS, width(card)] += TRICK * (one + other) // 2
        _record(ledger, card, (payoffs[one] + payoffs[other]) // 2, cards ^ rest)
        rest ^= card


def _keep(search: Search, number: int, place: int, outcome: Outcome) -> None:
    for seat in range(4):
        search.deals[number, seat] = search.guess.dealt[seat]
    for field in range(len(outcome)):
        search.outcomes[number, place, field] = outcome[field]


def _record(ledger: Integers, card: Cards, worth: int, earlier: Cards) -> None:
    """Add a card's value on one guess, and its squared difference from each `earlier` card's."""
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
    """Count the tricks won by the team on turn. A trick's winner leads to the next."""
    won = 0
    for turn in range(4, len(guess.history), 4):
        won += position_at(guess.history, turn).seat & 1 == current(guess).seat & 1
    return won


def _best(cards: Cards, ledger: Integers) -> Cards:
    best = lowest(cards)
    while cards:
        if ledger[STANDING, width(lowest(cards))] > ledger[STANDING, width(best)]:
            best = lowest(cards)
        cards &= cards - 1
    return best


def _prune(cards: Cards, ledger: Integers) -> Cards:
    """Drop the cards that have fallen too far behind, so that the work goes to the close ones."""
    best, kept = width(_best(cards, ledger)), 0
    while cards:
        card = lowest(cards)
        # A few guesses may all miss a rare difference, so one is allowed for.
        error = sqrt(ledger[SQUARES + best, width(card)] + TRICK * TRICK)
        if ledger[STANDING, width(card)] + PRUNE_MARGIN * error > ledger[STANDING, best]:
            kept |= card
        cards ^= card
    return kept
