"""Define a rating, the hands that change it, and what they add up to."""

from collections.abc import Mapping
from typing import NamedTuple

from whist_api.rules.cards import Card
from whist_api.rules.dealing import Deal
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.rules.types import Millis

HANDS_TO_BE_RANKED = 30  # the leaderboard's index has this number too


class Rating(NamedTuple):
    value: float
    deviation: float = 0
    shared_deviation: float = 0  # the part of `deviation` that other people's ratings share
    hands: int = 0
    played_at: Millis = 0


class Totals(NamedTuple):
    """Holds what a player was dealt and their side took, in one rated hand or in many."""

    tricks: float = 0
    par: float = 0
    trumps_dealt: int = 0
    trumps_expected: float = 0

    def plus(self, other: "Totals") -> "Totals":
        return Totals._make(map(sum, zip(self, other, strict=True)))


class PendingHand(NamedTuple):
    """Holds a hand as it stood when it ended for some of its players, until they are rated."""

    match_id: str
    version: int
    number: int
    played_at: Millis
    deal: Deal
    dealer: Seat
    played: tuple[Card, ...]
    chosen: tuple[Card, ...]  # those of `played` that people chose
    levels: Mapping[Seat, Difficulty]  # of the computer that played each seat's other cards
    player_ids: Mapping[Seat, str]
    to_rate: tuple[Seat, ...]


class RatedHand(NamedTuple):
    """Says what one hand did to one player's rating."""

    player_id: str
    match_id: str
    number: int
    played_at: Millis
    forfeited: bool
    value_before: float
    value_after: float
    totals: Totals


class Stats(NamedTuple):
    hands: int
    totals: Totals
    history: list[Rating]  # as it stood at the end of each day with a rated hand


class Place(NamedTuple):
    rank: int
    player_id: str
    name: str | None
    rating: Rating
