"""Shuffle and deal. This is the only source of randomness in the rules."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from whist_api.rules.cards import PACK, Card, Suit, Trump, in_order
from whist_api.rules.seats import CLOCKWISE_FROM, Seat
from whist_api.rules.settings import TrumpRule

T = TypeVar("T")
Holdings = Mapping[Seat, tuple[Card, ...]]

_SUIT_ROTATION = (Suit.HEARTS, Suit.DIAMONDS, Suit.SPADES, Suit.CLUBS)
_ROTATIONS: dict[TrumpRule, tuple[Trump, ...]] = {
    TrumpRule.ROTATION: _SUIT_ROTATION,
    TrumpRule.ROTATION_NO_TRUMP: (*_SUIT_ROTATION, None),
}


@dataclass(frozen=True, slots=True)
class Deal:
    hands: Holdings
    trump: Trump
    turn_up: Card | None


def rotated_trump(rule: TrumpRule, hand_number: int) -> Trump:
    rotation = _ROTATIONS[rule]
    return rotation[(hand_number - 1) % len(rotation)]


def shuffled(items: Sequence[T], seed: int | None, salt: str) -> list[T]:
    """Return `items` in a random order, or in the order that `seed` and `salt` determine."""
    if seed is None:
        return secrets.SystemRandom().sample(items, len(items))
    # Sorting by a hash gives the same order on every Python version; `random` does not promise it.
    return sorted(items, key=lambda item: hashlib.sha256(f"{seed} {salt} {item}".encode()).digest())


def deal_pack(pack: Sequence[Card], dealer: Seat) -> Holdings:
    """Deal one card at a time from the dealer's left, so that the last is the dealer's."""
    return {seat: in_order(pack[i::4]) for i, seat in enumerate(CLOCKWISE_FROM[dealer.left])}


def shuffle_and_deal(dealer: Seat, rule: TrumpRule, hand_number: int, seed: int | None) -> Deal:
    pack = shuffled(PACK, seed, f"hand {hand_number}")
    hands = deal_pack(pack, dealer)
    if rule is TrumpRule.TURN_UP:
        return Deal(hands, pack[-1].suit, pack[-1])
    return Deal(hands, rotated_trump(rule, hand_number), None)
