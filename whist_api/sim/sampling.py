"""Guess at the hidden cards, evenly among all the layouts that fit a seat's view."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, product
from math import factorial, prod
from random import Random
from typing import Any, NamedTuple

from whist_api.bots.bits import BIT, CARD, PACK, SUIT_BITS, Cards, bits_of
from whist_api.rules.cards import Suit, parse_card, parse_trump
from whist_api.rules.hand import Hand
from whist_api.rules.seats import SEATS, Seat
from whist_api.sim.state import BySeat, State, state_of
from whist_api.sim.views import Stakes, stakes_in


def sample(view: Mapping[str, Any], rng: Random) -> State:
    """Return a state drawn uniformly from all the layouts that fit what the seat has seen."""
    seen = _read(view)
    [split] = rng.choices(seen.splits, cum_weights=seen.cumulative_layouts)
    hands = list(seen.state._hands)
    for pile, shares in zip(seen.piles, split, strict=True):
        cards = rng.sample(pile.cards, len(pile.cards))
        for seat, share in enumerate(shares):
            hands[seat] += sum(cards[:share])
            del cards[:share]
    return replace(seen.state, _hands=tuple(hands))


class _Pile(NamedTuple):
    """A pile groups hidden cards with the seats that may hold them."""

    cards: list[Cards]
    seats: list[int]


_Split = tuple[BySeat, ...]  # for each pile, how many of its cards each seat holds


class _Seen(NamedTuple):
    state: State  # with only the cards whose seat is known
    piles: list[_Pile]
    splits: Sequence[_Split]
    cumulative_layouts: list[int]


def _read(view: Mapping[str, Any]) -> _Seen:
    try:
        if view["phase"] == "waiting" or view["paused"]:
            raise ValueError("A seat sees no cards while its match is waiting or paused.")
        memory, on_table = view["memory"], view["trick"]["plays"] if view["trick"] else []
        played = [card for trick in memory["tricks"] for card in trick["cards"]]
        played += [play["card"] for play in on_table]
        held = tuple(card["card"] for card in view["hand"])
        deal = view["dealer"], view["trump"], memory["turn_up"]
        return _deduce(view["seat"], held, *deal, tuple(played), stakes_in(view))
    except (KeyError, TypeError) as error:
        raise ValueError(f"This is not a seat view: {error!r}.") from None


@lru_cache(maxsize=64)  # a search samples one view many times
def _deduce(
    own_seat: str,
    held: tuple[str, ...],
    dealer: str,
    trump: str,
    turn_up: str | None,
    played: tuple[str, ...],
    stakes: Stakes,
) -> _Seen:
    start = Hand.begin(Seat(dealer), parse_trump(trump), parse_card(turn_up) if turn_up else None)
    cards = [parse_card(code) for code in played]
    hand = Hand.replay(start.dealer, start.trump, start.turn_up, cards, len(cards) // 4)

    known = dict.fromkeys(SEATS, 0)
    known[Seat(own_seat)] = bits_of({parse_card(code) for code in held})
    if hand.turn_up and hand.turn_up not in cards:
        known[hand.dealer] |= BIT[hand.turn_up]

    hidden = PACK & ~bits_of({*cards}) & ~sum(known.values())
    room = {seat: hand.card_count(seat) - known[seat].bit_count() for seat in SEATS}
    piles = _piles(hidden, hand.voids)
    adds_up = room[Seat(own_seat)] == 0 and sum(room.values()) == hidden.bit_count()
    layouts = dict(_splits(piles, tuple(room.values()))) if adds_up else {}
    if not layouts:
        raise ValueError("No layout of the cards fits this view.")
    state = state_of(hand, known.values(), stakes)
    return _Seen(state, piles, [*layouts], [*accumulate(layouts.values())])


def _piles(hidden: Cards, voids: Mapping[Seat, Sequence[Suit]]) -> list[_Pile]:
    """Return a pile for each suit that some seat lacks, and then one for all the other suits."""
    piles, anywhere = [], _Pile([], [*range(len(SEATS))])
    for suit in Suit:
        cards = [bit for bit in CARD if bit & hidden & SUIT_BITS[suit]]
        seats = [number for number, seat in enumerate(SEATS) if suit not in voids[seat]]
        if seats == anywhere.seats:
            anywhere.cards.extend(cards)
        else:
            piles.append(_Pile(cards, seats))
    return [*piles, anywhere]


def _splits(piles: Sequence[_Pile], room: BySeat) -> Iterator[tuple[_Split, int]]:
    """Yield each way to share the piles among the seats, and how many layouts it covers."""
    pile, *later = piles
    if not later:
        yield (room,), _ways_to_deal(room)
        return
    limits = [min(free, len(pile.cards)) if i in pile.seats else 0 for i, free in enumerate(room)]
    for shares in product(*(range(limit + 1) for limit in limits)):
        if sum(shares) == len(pile.cards):
            left = tuple(free - share for free, share in zip(room, shares, strict=True))
            for split, layouts in _splits(later, left):
                yield (shares, *split), _ways_to_deal(shares) * layouts


def _ways_to_deal(shares: BySeat) -> int:
    return factorial(sum(shares)) // prod(map(factorial, shares))
