"""Find a deal's par: the tricks that ordinary play takes with those cards.

It is the mean of a few replays by Normal's rules of thumb, in which every seat now and then plays
at random. Without those slips, each replay would follow the same line, and par would hang on it.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from random import Random

from whist_api.bots import book, history
from whist_api.bots.bits import PACK, SUIT_BITS, Cards, bits_of, each
from whist_api.bots.position import LEADER, Position, after, playable
from whist_api.rules.dealing import Deal
from whist_api.rules.hand import TRICKS_IN_HAND, Hand
from whist_api.rules.seats import CLOCKWISE_FROM, SEATS, Seat, Team

REPLAYS = 8
CHANCE_OF_A_SLIP = 0.1

Par = dict[Team, float]


def par_of(deal: Deal, dealer: Seat) -> Par:
    """Return each team's par. It takes a few milliseconds, and a deal always gives the same."""
    hands = tuple(bits_of(deal.hands[seat]) for seat in CLOCKWISE_FROM[dealer])
    dealers = _dealers_par(hands, SUIT_BITS[deal.trump] if deal.trump else 0)
    return {team: dealers if team is dealer.team else TRICKS_IN_HAND - dealers for team in Team}


@lru_cache(maxsize=1024)  # up to four players ask for it, and so does their rating
def _dealers_par(hands: tuple[Cards, ...], trumps: Cards) -> float:
    rng = Random(f"{hands} {trumps}")

    @cache  # the replays run together until their first slips
    def by_the_book(pos: Position) -> Position:
        return after(pos, book.apply_maxims(pos, hands[pos.seat] & ~pos.played)[0])

    def play(pos: Position) -> Position:
        if rng.random() < CHANCE_OF_A_SLIP:
            return after(pos, _random_card(pos, hands, rng))
        return by_the_book(pos)

    start = Position(trumps, turn_up=0, dealer=0, seat=1)
    return sum(_tricks_to_come(start, 0, play) for _ in range(REPLAYS)) / REPLAYS


def tricks_at_random(deal: Deal, hand: Hand, seat: Seat) -> float:
    """Return the tricks that a side would end with if `seat` played the rest at random."""
    hands, number = [bits_of(deal.hands[one]) for one in SEATS], SEATS.index(seat)
    rng = Random(f"{hands} {number}")

    def play(pos: Position) -> Position:
        if pos.seat == number:
            return after(pos, _random_card(pos, hands, rng))
        return after(pos, book.apply_maxims(pos, hands[pos.seat] & ~pos.played)[0])

    start = history.positions(hand)[-1]
    to_come = sum(_tricks_to_come(start, number, play) for _ in range(REPLAYS)) / REPLAYS
    return hand.tricks_won[seat.team] + to_come


def _tricks_to_come(pos: Position, seat: int, play: Callable[[Position], Position]) -> int:
    """Play a hand to its end, and count the tricks that go to the seat or its partner."""
    won = 0
    while pos.played != PACK:
        pos = play(pos)
        won += pos.place == LEADER and pos.seat % 2 == seat % 2
    return won


def _random_card(pos: Position, hands: Sequence[Cards], rng: Random) -> Cards:
    cards = [*each(playable(pos, hands[pos.seat] & ~pos.played))]
    return cards[int(rng.random() * len(cards))]  # only `random` is the same on every Python
