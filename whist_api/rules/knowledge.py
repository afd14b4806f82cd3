"""Collect what one seat knows. Computers and hints are given this and nothing else."""

from dataclasses import dataclass

from whist_api.rules.cards import Card
from whist_api.rules.hand import Hand
from whist_api.rules.seats import Seat, Tally
from whist_api.rules.settings import Settings
from whist_api.rules.trick import Trick


@dataclass(frozen=True, slots=True)
class Knowledge:
    seat: Seat
    held: tuple[Card, ...]
    hand: Hand
    settings: Settings
    score: Tally
    hand_number: int

    @property
    def trick(self) -> Trick:
        assert self.hand.trick, "no card is chosen once the hand is over"
        return self.hand.trick

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        return self.trick.playable(self.held)
