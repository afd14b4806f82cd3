"""A scored hand is over, so its deal is as public as its play and its result."""

from collections.abc import Iterator
from dataclasses import dataclass

from whist_api.rules.cards import Card
from whist_api.rules.dealing import Deal
from whist_api.rules.hand import Hand
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.scoring import Result
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Settings


@dataclass(frozen=True, slots=True)
class ScoredHand:
    result: Result
    deal: Deal
    hand: Hand
    chosen_cards: tuple[Card, ...] = ()  # as the table had them; they are not stored


def turns_of(
    seat: Seat, scored: ScoredHand, settings: Settings
) -> Iterator[tuple[Knowledge, Card]]:
    """Yield what `seat` knew at each of its turns, and the card that it played."""
    result, deal, played = scored.result, scored.deal, scored.hand.played
    for count, card in enumerate(played):
        if card in deal.hands[seat]:
            hand = Hand.replay(result.dealer, deal.trump, deal.turn_up, played[:count], count // 4)
            held = hand.unplayed(deal.hands[seat])
            yield Knowledge(seat, held, hand, settings, result.score_before, result.number), card
