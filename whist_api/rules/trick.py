"""Track who has played what to a trick, and who is winning it."""

from collections.abc import Sequence
from typing import NamedTuple

from whist_api.rules.cards import Card, Suit, Trump
from whist_api.rules.seats import CLOCKWISE_FROM, Seat


class Trick(NamedTuple):
    leader: Seat
    trump: Trump
    cards: tuple[Card, ...] = ()

    @property
    def led_suit(self) -> Suit | None:
        return self.cards[0].suit if self.cards else None

    @property
    def complete(self) -> bool:
        return len(self.cards) == 4

    @property
    def to_play(self) -> Seat | None:
        return None if self.complete else self.leader.after(len(self.cards))

    @property
    def plays(self) -> list[tuple[Seat, Card]]:
        return list(zip(CLOCKWISE_FROM[self.leader], self.cards, strict=False))

    @property
    def winning_card(self) -> Card:
        """Return the best card so far. The trick must not be empty."""
        best = self.cards[0]
        for card in self.cards[1:]:
            if beats(card, best, self.trump):
                best = card
        return best

    @property
    def winner(self) -> Seat:
        return CLOCKWISE_FROM[self.leader][self.cards.index(self.winning_card)]

    def playable(self, held: Sequence[Card]) -> tuple[Card, ...]:
        """Return the cards of `held` that follow suit, or all of them if none does."""
        led = self.led_suit
        return tuple([card for card in held if card.suit is led] or held)

    def with_card(self, card: Card) -> "Trick":
        return Trick(self.leader, self.trump, (*self.cards, card))

    def before(self, seat: Seat) -> "Trick":
        """Return this trick as it stood before `seat` played."""
        return Trick(self.leader, self.trump, self.cards[: CLOCKWISE_FROM[self.leader].index(seat)])


def beats(card: Card, best: Card, trump: Trump) -> bool:
    """Return True if `card` beats `best`, the card that is winning the trick."""
    return card.rank > best.rank if card.suit is best.suit else card.suit is trump
