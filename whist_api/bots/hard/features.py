"""What the network is told of a card. Each feature packs a few small facts into a number.

A change here, or to the book, calls for training the network again.
"""

from typing import NamedTuple

from whist_api.bots.bits import (
    HONOURS,
    SUITS,
    Cards,
    above,
    count,
    highest,
    lowest,
    suit_of,
    suits_of,
)
from whist_api.bots.book.maxims import Advice, Maxim
from whist_api.bots.position import (
    LEADER,
    Position,
    beating,
    may_hold,
    partner_is_winning,
    ruffs,
    unseen,
)

KINDS = 6  # a trump or a plain card; to lead, to follow suit, or when void
FEATURES = 15
VALUES = 64  # every feature is below this

Features = tuple[int, ...]
Others = tuple[Cards, Cards, Cards]  # the left, the partner and the right


class Outlook(NamedTuple):
    """What a seat's cards have in common, worked out once for them all."""

    now: Position
    held: Cards
    book: Cards
    maxim: Maxim
    others: Others
    features: Features


def look(now: Position, held: Cards, advice: Advice) -> Outlook:
    others, out = may_hold(now, held), unseen(now, held)
    trumps, trumps_out = held & now.trumps, out & now.trumps
    masters, shortest, longest = _shape(now, held)
    left, partner, right = others
    ruffed = 2 * _flag(held & (ruffs(now, left) | ruffs(now, right))) + _flag(
        held & ruffs(now, partner)
    )
    features = (
        9 * _up_to(6, trumps) + _up_to(8, trumps_out) if now.trumps else VALUES - 1,
        8 * _holders(others, now.trumps) + _top_cards(3, trumps, trumps_out),
        4 * (count(held) - 1) + now.place,
        _trick(now, out, others),
        15 * ruffed + 3 * _opener(now, now.trumps) + _up_to(2, shortest),
        14 * _up_to(3, masters) + 2 * _up_to(6, longest) + _flag(longest & masters),
        5 * _up_to(7, out & now.led) + _opener(now, now.led),
    )
    return Outlook(now, held, advice[0], advice[1], others, features)


def kind_of(now: Position, card: Cards) -> int:
    role = 0 if now.place == LEADER else 1 if card & now.led else 2
    return 2 * role + _flag(card & now.trumps)


def features_of(outlook: Outlook, card: Cards) -> Features:
    now, others, suit = outlook.now, outlook.others, suit_of(card)
    holding, rivals = outlook.held & suit, unseen(now, outlook.held) & suit
    higher, lower = above(rivals, card), rivals & card - 1
    equals = above(holding, lower) & lowest(higher) - 1
    passed = beating(now, lower) if now.place != LEADER else 0
    ruffers = ruffs(now, others[0]), ruffs(now, others[1]), ruffs(now, others[2])
    of_card = (
        _top_cards(6, holding, rivals),
        10 * (_up_to(6, holding) - 1) + _up_to(9, rivals),
        5 * _holders(others, suit) + _opener(now, suit),
        4 * _holders(ruffers, suit) + count(now.gathered & suit) // 4,
        8 * _up_to(7, higher) + 2 * _up_to(3, above(holding, card)) + _flag(beating(now, card)),
        9 * _up_to(5, lower) + 3 * _up_to(2, holding & card - 1) + _up_to(3, equals) - 1,
        outlook.maxim.value if card == outlook.book else 0,
        4 * _turn_up(now, outlook.held, higher) + _up_to(3, passed),
    )
    return outlook.features + of_card


def _shape(now: Position, held: Cards) -> tuple[Cards, Cards, Cards]:
    """The masters in plain suits, and the shortest and longest plain holdings."""
    masters, shortest, longest = 0, held, 0
    for suit in SUITS:
        if suit != now.trumps:
            holding = held & suit
            masters |= above(holding, unseen(now, held) & suit)
            shortest = holding if count(holding) < count(shortest) else shortest
            longest = holding if count(holding) > count(longest) else longest
    return masters, shortest, longest


def _trick(now: Position, out: Cards, others: Others) -> int:
    if now.place == LEADER:
        return 0
    so_far = 2 * partner_is_winning(now) + _flag(now.best & now.led)
    followers = _holders(others, now.led) >> 1  # the right has played
    return 16 * so_far + 4 * followers + _up_to(3, beating(now, out & now.led))


def _turn_up(now: Position, held: Cards, higher: Cards) -> int:
    card = now.turn_up & unseen(now, held)
    if not card:
        return 0
    return 4 * (now.dealer - now.seat & 3) + 2 * _flag(card & HONOURS) + _flag(card & higher)


def _opener(now: Position, suit: Cards) -> int:
    """Who first led a suit: 0 for nobody, 1 for the seat on turn, and so on clockwise."""
    opener = 0
    for other in range(4):
        opener += (other + 1) * _flag(suit & suits_of(now.opened, now.seat + other))
    return opener


def _top_cards(places: int, holding: Cards, rivals: Cards) -> int:
    """A bit for each of the best cards left in a suit, set if it is in `holding`."""
    pattern, left = 0, holding | rivals
    for _ in range(places):
        pattern = 2 * pattern + _flag(highest(left) & holding)
        left ^= highest(left)
    return pattern


def _holders(others: Others, suit: Cards) -> int:
    return 4 * _flag(others[0] & suit) + 2 * _flag(others[1] & suit) + _flag(others[2] & suit)


def _up_to(most: int, cards: Cards) -> int:
    return count(cards) if count(cards) < most else most


def _flag(cards: Cards) -> int:
    return 1 if cards else 0
