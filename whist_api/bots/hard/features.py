"""Encode a card as the network's inputs. Each feature packs a few small facts into a number.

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
    """An outlook holds what is common to all of a seat's cards, so that it is computed once."""

    pos: Position
    held: Cards
    book: Cards
    maxim: Maxim
    others: Others
    features: Features


def look(pos: Position, held: Cards, advice: Advice) -> Outlook:
    others, out = may_hold(pos, held), unseen(pos, held)
    trumps, trumps_out = held & pos.trumps, out & pos.trumps
    masters, shortest, longest = _shape(pos, held)
    left, partner, right = others
    ruffed = 2 * _flag(held & (ruffs(pos, left) | ruffs(pos, right))) + _flag(
        held & ruffs(pos, partner)
    )
    features = (
        9 * _up_to(6, trumps) + _up_to(8, trumps_out) if pos.trumps else VALUES - 1,
        8 * _holders(others, pos.trumps) + _top_cards(3, trumps, trumps_out),
        4 * (count(held) - 1) + pos.place,
        _trick(pos, out, others),
        15 * ruffed + 3 * _opener(pos, pos.trumps) + _up_to(2, shortest),
        14 * _up_to(3, masters) + 2 * _up_to(6, longest) + _flag(longest & masters),
        5 * _up_to(7, out & pos.led) + _opener(pos, pos.led),
    )
    return Outlook(pos, held, advice[0], advice[1], others, features)


def kind_of(pos: Position, card: Cards) -> int:
    role = 0 if pos.place == LEADER else 1 if card & pos.led else 2
    return 2 * role + _flag(card & pos.trumps)


def features_of(outlook: Outlook, card: Cards) -> Features:
    pos, others, suit = outlook.pos, outlook.others, suit_of(card)
    holding, rivals = outlook.held & suit, unseen(pos, outlook.held) & suit
    higher, lower = above(rivals, card), rivals & card - 1
    equals = above(holding, lower) & lowest(higher) - 1
    passed = beating(pos, lower) if pos.place != LEADER else 0
    ruffers = ruffs(pos, others[0]), ruffs(pos, others[1]), ruffs(pos, others[2])
    of_card = (
        _top_cards(6, holding, rivals),
        10 * (_up_to(6, holding) - 1) + _up_to(9, rivals),
        5 * _holders(others, suit) + _opener(pos, suit),
        4 * _holders(ruffers, suit) + count(pos.gathered & suit) // 4,
        8 * _up_to(7, higher) + 2 * _up_to(3, above(holding, card)) + _flag(beating(pos, card)),
        9 * _up_to(5, lower) + 3 * _up_to(2, holding & card - 1) + _up_to(3, equals) - 1,
        outlook.maxim.value if card == outlook.book else 0,
        4 * _turn_up(pos, outlook.held, higher) + _up_to(3, passed),
    )
    return outlook.features + of_card


def _shape(pos: Position, held: Cards) -> tuple[Cards, Cards, Cards]:
    """Return the masters in plain suits, and the shortest and longest plain holdings."""
    masters, shortest, longest = 0, held, 0
    for suit in SUITS:
        if suit != pos.trumps:
            holding = held & suit
            masters |= above(holding, unseen(pos, held) & suit)
            shortest = holding if count(holding) < count(shortest) else shortest
            longest = holding if count(holding) > count(longest) else longest
    return masters, shortest, longest


def _trick(pos: Position, out: Cards, others: Others) -> int:
    if pos.place == LEADER:
        return 0
    so_far = 2 * partner_is_winning(pos) + _flag(pos.best & pos.led)
    followers = _holders(others, pos.led) >> 1  # the right has played
    return 16 * so_far + 4 * followers + _up_to(3, beating(pos, out & pos.led))


def _turn_up(pos: Position, held: Cards, higher: Cards) -> int:
    card = pos.turn_up & unseen(pos, held)
    if not card:
        return 0
    return 4 * (pos.dealer - pos.seat & 3) + 2 * _flag(card & HONOURS) + _flag(card & higher)


def _opener(pos: Position, suit: Cards) -> int:
    """Return who first led a suit: 0 for nobody, 1 for the seat on turn, and so on clockwise."""
    opener = 0
    for other in range(4):
        opener += (other + 1) * _flag(suit & suits_of(pos.opened, pos.seat + other))
    return opener


def _top_cards(places: int, holding: Cards, rivals: Cards) -> int:
    """Return a bit for each of the best cards left in a suit, set if it is in `holding`."""
    pattern, left = 0, holding | rivals
    for _ in range(places):
        pattern = 2 * pattern + _flag(highest(left) & holding)
        left ^= highest(left)
    return pattern


def _holders(others: Others, suit: Cards) -> int:
    return 4 * _flag(others[0] & suit) + 2 * _flag(others[1] & suit) + _flag(others[2] & suit)


def _up_to(limit: int, cards: Cards) -> int:
    return count(cards) if count(cards) < limit else limit


def _flag(cards: Cards) -> int:
    return 1 if cards else 0
