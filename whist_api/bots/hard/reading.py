"""Reading the other seats: how well a guess at a seat's cards explains what it has played.

A seat may be following the book or playing like a beginner. Its *strays* are the plays that such
a player would not have made with those cards. None is taken as proof, since people stray too:
each only makes the guess less likely.
"""

from whist_api.bots.bits import Cards, count, suits_of
from whist_api.bots.book import advise
from whist_api.bots.easy import grab
from whist_api.bots.hard.dice import Integers
from whist_api.bots.position import Position

History = Integers  # a row for each Position, the present one last
Strays = int  # a bit for each trick: the low ones when following suit, the high ones when free

_FREE = 16
_FOLLOWING = (1 << _FREE) - 1
# How many times each of these halves the likelihood of a guess. Halving keeps the sums exact.
_STRAY_FOLLOWING = 5
_STRAY_WHEN_FREE = 3
_TRUMP_SHORT_OF_A_CALL = 2
_BEING_A_BEGINNER = 2
_TRUMPS_TO_CALL = 5


def position_at(history: History, turn: int) -> Position:
    row = history[turn]
    return Position(
        row[0], row[1], row[2], row[3], row[4], row[5], row[6],
        row[7], row[8], row[9], row[10], row[11], row[12],
    )  # fmt: skip


def card_at(history: History, turn: int) -> Cards:
    return position_at(history, turn + 1).played ^ position_at(history, turn).played


def review(
    history: History, seat: int, dealt: Cards, moved: Cards, book: Strays, beginner: Strays
) -> tuple[Strays, Strays]:
    """A seat's strays from each style, now that the cards `moved` have changed hands."""
    for trick in range((len(history) + 3) // 4):
        turn = 4 * trick + (seat - position_at(history, 4 * trick).seat & 3)
        if turn + 1 >= len(history):
            break
        then, card = position_at(history, turn), card_at(history, turn)
        if card & then.led and not moved & then.led:
            continue  # following suit depends on no other suit
        held, bit = dealt & ~then.played, 1 << (trick if card & then.led else trick + _FREE)
        book = book & ~bit if advise(then, held)[0] == card else book | bit
        beginner = beginner & ~bit if grab(then, held) == card else beginner | bit
    return book, beginner


def likelihoods(
    now: Position, seat: int, dealt: Cards, book: Strays, beginner: Strays
) -> tuple[float, float]:
    """How likely a seat's plays are if it follows the book, and if it is a beginner."""
    surprise = _surprise(book)
    if suits_of(now.calls, seat) and count(dealt & now.trumps) < _TRUMPS_TO_CALL:
        surprise += _TRUMP_SHORT_OF_A_CALL * (_TRUMPS_TO_CALL - count(dealt & now.trumps))
    return _halved(surprise), _halved(_surprise(beginner) + _BEING_A_BEGINNER)


def _surprise(strays: Strays) -> int:
    following, free = count(strays & _FOLLOWING), count(strays >> _FREE)
    return _STRAY_FOLLOWING * following + _STRAY_WHEN_FREE * free


def _halved(times: int) -> float:
    return 1 / (1 << (times if times < 62 else 62))
