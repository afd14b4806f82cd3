"""Choosing a card: the book's and its rivals are all played out on the same guesses."""

from math import sqrt

from whist_api.bots.bits import HONOURS, PACK, Cards, above, count, lowest, suit_of, suits_of, width
from whist_api.bots.book import advise
from whist_api.bots.book.maxims import Maxim
from whist_api.bots.easy import grab
from whist_api.bots.hard.dice import Integers
from whist_api.bots.hard.guessing import Guess, begin, beginners, dealt_to, present, wander
from whist_api.bots.hard.reading import position_at
from whist_api.bots.position import (
    LEADER,
    PARTNER,
    Position,
    after,
    beating,
    opponents_trumps,
    playable,
    unseen,
)

# The effort is an amount of work and not of time, so the card does not depend on the machine.
WORK = 60_000  # in cards played out
MOST_GUESSES = 640
GUESSES_A_ROUND = 32
STEPS_TO_SETTLE = 150
STEPS_A_GUESS = 12
WORK_OF_A_STEP = 4

# In standard errors.
CLEAR_GAIN = 0.9  # enough to leave the book for
SURE_GAIN = 3.0  # enough to mislead partner for
OUT_OF_REACH = 1.7  # the gap at which a rival is dropped
EARLY_TRICKS = 5

GAINS, SQUARES = range(2)  # the rows of a ledger, which has a column for each card


def best_card(guess: Guess, held: Cards, payoffs: Integers, ledger: Integers) -> Cards:
    now = present(guess)
    book, maxim = advise(now, held)
    rivals = _rivals(now, held, book)
    if not rivals:
        return book
    hidden = begin(guess, held)
    for _ in range(STEPS_TO_SETTLE):
        wander(guess, hidden)

    work = guesses = 0
    while rivals and work < WORK and guesses < MOST_GUESSES:
        for _ in range(STEPS_A_GUESS):
            wander(guess, hidden)
        _compare(guess, book, rivals, payoffs, ledger)
        work += (1 + count(rivals)) * count(PACK ^ now.played) + STEPS_A_GUESS * WORK_OF_A_STEP
        guesses += 1
        if guesses % GUESSES_A_ROUND == 0 and guesses > GUESSES_A_ROUND:
            rivals = _still_in_reach(rivals, ledger)
    # Partner reads the book's card best, so it stands unless another is clearly better.
    return _leader(rivals, ledger, SURE_GAIN if _is_a_message(now, maxim) else CLEAR_GAIN) or book


def _is_a_message(now: Position, maxim: Maxim) -> bool:
    """Whether partner will build on this card: a seat's first lead, or its answer to a call."""
    is_early = count(now.played) < 4 * EARLY_TRICKS
    is_first_lead = now.place == LEADER and not suits_of(now.opened, now.seat)
    return (is_first_lead and is_early) or maxim == Maxim.ANSWER_TRUMP_CALL


def _rivals(now: Position, held: Cards, book: Cards) -> Cards:
    """The other cards worth trying: the lowest of each run of equals."""
    legal, live = playable(now, held), unseen(now, held) | now.best
    if now.place == LEADER and live & now.trumps and not opponents_trumps(now, held):
        legal = legal & ~now.trumps or legal  # a trump would draw only partner's
    rivals, cards = 0, legal
    while cards:
        card = lowest(cards)
        suit = suit_of(card)
        equals = cards & suit & lowest(above(live & suit, card)) - 1
        # Throwing any but the lowest card of a suit would look like a call for trumps.
        is_honest = now.place == LEADER or card == lowest(legal & suit) or beating(now, card) != 0
        if is_honest and not equals & book:
            rivals |= card
        cards ^= equals
    return rivals


def _compare(guess: Guess, book: Cards, rivals: Cards, payoffs: Integers, ledger: Integers) -> None:
    """Enter what each rival gains over the book's card, if this guess is right."""
    now, novices = present(guess), beginners(guess)
    ours = dealt_to(guess, now.seat) | dealt_to(guess, now.seat ^ PARTNER)
    worth = payoffs[count(ours & now.trumps & HONOURS) if now.trumps else 2]
    won = _tricks_won(guess)
    par = worth[won + _play_out(guess, book, novices)]
    while rivals:
        card = lowest(rivals)
        gain = worth[won + _play_out(guess, card, novices)] - par
        ledger[GAINS, width(card)] += gain
        ledger[SQUARES, width(card)] += gain * gain
        rivals ^= card


def _tricks_won(guess: Guess) -> int:
    """By the team on turn. Each trick's winner is the seat that leads to the next."""
    won = 0
    for turn in range(4, len(guess.history), 4):
        won += position_at(guess.history, turn).seat & 1 == present(guess).seat & 1
    return won


def _play_out(guess: Guess, card: Cards, novices: int) -> int:
    """The tricks that the team on turn goes on to win. Each seat sees only its own cards."""
    now = present(guess)
    team, won = now.seat & 1, 0
    while True:
        now = after(now, card)
        won += now.place == LEADER and now.seat & 1 == team
        if now.played == PACK:
            return won
        held = dealt_to(guess, now.seat) & ~now.played
        card = grab(now, held) if novices >> now.seat & 1 else advise(now, held)[0]


def _gain(card: Cards, ledger: Integers, errors: float) -> float:
    """A rival's total gain, moved by so many standard errors."""
    gain: float = ledger[GAINS, width(card)] + errors * sqrt(ledger[SQUARES, width(card)])
    return gain


def _leader(rivals: Cards, ledger: Integers, doubt: float) -> Cards:
    """The rival that gains most when `doubt` standard errors are taken off, if any still gains."""
    best, most = 0, 0.0
    while rivals:
        card = lowest(rivals)
        if _gain(card, ledger, -doubt) > most:
            best, most = card, _gain(card, ledger, -doubt)
        rivals ^= card
    return best


def _still_in_reach(rivals: Cards, ledger: Integers) -> Cards:
    """Drop the rivals that have fallen too far behind, so that the work goes to the close ones."""
    to_beat, kept = _gain(_leader(rivals, ledger, 0.0), ledger, 0.0), 0
    while rivals:
        card = lowest(rivals)
        if _gain(card, ledger, OUT_OF_REACH) > to_beat:
            kept |= card
        rivals ^= card
    return kept
