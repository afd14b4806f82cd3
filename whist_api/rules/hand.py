"""Track the public part of a hand: the cards played, but none of those still held."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from whist_api.rules.cards import Card, Suit, Trump
from whist_api.rules.seats import CLOCKWISE_FROM, SEATS, Seat, Tally, Team
from whist_api.rules.trick import Trick

TRICKS_IN_HAND = 13


@dataclass(frozen=True, slots=True)
class Hand:
    dealer: Seat
    trump: Trump
    turn_up: Card | None
    gathered: tuple[Trick, ...]
    trick: Trick | None  # None once the last trick is gathered

    @classmethod
    def begin(cls, dealer: Seat, trump: Trump, turn_up: Card | None) -> "Hand":
        return cls(dealer, trump, turn_up, (), Trick(dealer.left, trump))

    @classmethod
    def replay(
        cls, dealer: Seat, trump: Trump, turn_up: Card | None, cards: Sequence[Card], gathered: int
    ) -> "Hand":
        """Rebuild a hand from `cards`, in play order, with its first `gathered` tricks put away."""
        tricks = _tricks_of(tuple(cards[: 4 * gathered]), dealer.left, trump)
        leader = tricks[-1].winner if tricks else dealer.left
        on_table = Trick(leader, trump, tuple(cards[4 * gathered :]))
        return cls(dealer, trump, turn_up, tricks, on_table if gathered < TRICKS_IN_HAND else None)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """Return the gathered tricks and the one on the table."""
        return (*self.gathered, self.trick) if self.trick else self.gathered

    @property
    def played(self) -> list[Card]:
        return [card for trick in self.tricks for card in trick.cards]

    @property
    def winners(self) -> list[Seat]:
        """Return the winner of each complete trick."""
        tricks = self.tricks
        winners = [trick.leader for trick in tricks[1:]]
        return [*winners, tricks[-1].winner] if tricks[-1].complete else winners

    @property
    def tricks_won(self) -> Tally:
        teams = [seat.team for seat in self.winners]
        return Tally(teams.count(Team.NORTH_SOUTH), teams.count(Team.EAST_WEST))

    @property
    def turn_up_on_show(self) -> Card | None:
        return self.turn_up if self.card_count(self.dealer) == TRICKS_IN_HAND else None

    @property
    def voids(self) -> dict[Seat, list[Suit]]:
        """Return the suits that each seat has failed to follow, in the order it showed them."""
        voids: dict[Seat, list[Suit]] = {seat: [] for seat in SEATS}
        for leader, _, cards in self.tricks:
            for card in cards[1:]:
                if card.suit is not (led := cards[0].suit):
                    shown = voids[leader.after(cards.index(card))]
                    if led not in shown:
                        shown.append(led)
        return voids

    def card_count(self, seat: Seat) -> int:
        trick = self.trick
        has_played = trick is not None and seat in CLOCKWISE_FROM[trick.leader][: len(trick.cards)]
        return TRICKS_IN_HAND - len(self.gathered) - has_played

    def unplayed(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        played = set(self.played)
        return tuple([card for card in cards if card not in played])

    def with_trick(self, trick: Trick) -> "Hand":
        return Hand(self.dealer, self.trump, self.turn_up, self.gathered, trick)

    def gather(self) -> "Hand":
        """Put the complete trick away. Its winner leads to the next."""
        gathered = self.tricks
        more = len(gathered) < TRICKS_IN_HAND
        trick = Trick(gathered[-1].winner, self.trump) if more else None
        return Hand(self.dealer, self.trump, self.turn_up, gathered, trick)


@lru_cache(maxsize=1024)
def _tricks_of(cards: tuple[Card, ...], leader: Seat, trump: Trump) -> tuple[Trick, ...]:
    """Split `cards` into tricks. It is cached because the next three cards need the same split."""
    tricks = []
    for start in range(0, len(cards), 4):
        tricks.append(Trick(leader, trump, cards[start : start + 4]))
        leader = tricks[-1].winner
    return tuple(tricks)
