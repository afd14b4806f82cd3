"""A scored hand is over, so its deal is as public as its play and its result."""

from dataclasses import dataclass

from whist_api.rules.dealing import Deal
from whist_api.rules.hand import Hand
from whist_api.rules.scoring import Result


@dataclass(frozen=True, slots=True)
class ScoredHand:
    result: Result
    deal: Deal
    hand: Hand
