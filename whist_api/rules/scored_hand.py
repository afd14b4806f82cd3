"""A hand that is over, so that all of it is public."""

from dataclasses import dataclass

from whist_api.rules.dealing import Deal
from whist_api.rules.hand import Hand
from whist_api.rules.scoring import Result


@dataclass(frozen=True, slots=True)
class ScoredHand:
    result: Result
    deal: Deal
    hand: Hand
