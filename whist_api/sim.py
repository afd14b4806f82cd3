"""Look ahead from a seat view: guess at the hidden cards, and play the hand on.

    state = sample(view, random.Random())
    while not state.done:
        state = state.play(state.book_card())
    print(state.tricks)

This is the one public module of the package, and `__all__` is all of it that is public.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, product
from math import factorial, prod
from random import Random
from typing import Any, NamedTuple

from whist_api.bots import book, history
from whist_api.bots.bits import BIT, CARD, PACK, SUIT_BITS, Cards, bits_of
from whist_api.bots.position import LEADER, Position, after, playable
from whist_api.rules import refusals
from whist_api.rules.cards import Suit, parse_card, parse_trump
from whist_api.rules.hand import Hand
from whist_api.rules.reasons import Reason
from whist_api.rules.seats import SEATS, Seat

__all__ = ["IllegalPlay", "State", "sample"]

_BIT_OF_CODE = {card.code: bit for card, bit in BIT.items()}  # in the order of a view
_SEAT_NAMES = [seat.value for seat in SEATS]

_BySeat = tuple[int, ...]  # in the order of SEATS


class IllegalPlay(ValueError):
    """This is raised for a card that the server would refuse, and carries the server's reason."""

    def __init__(self, code: str, message: str, params: Mapping[str, Any]) -> None:
        super().__init__(code, message, params)  # all three, so that it can be pickled
        self.code, self.message, self.params = code, message, params

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True, repr=False)
class State:
    """A state is a hand in play with every card's seat known. `sample` and `play` return one."""

    _pos: Position
    _hands: _BySeat  # as sampled: the cards played since are in `_pos`
    _thrown: history.Thrown  # what the book remembers, to notice a call for trumps
    _north_south_tricks: int

    @property
    def done(self) -> bool:
        """Return True if all 52 cards have been played."""
        return self._pos.played == PACK

    @property
    def to_play(self) -> str | None:
        """Return the seat on turn, or None when the hand is done."""
        return None if self.done else _SEAT_NAMES[self._pos.seat]

    @property
    def legal_cards(self) -> list[str]:
        """Return the cards that the seat on turn may play."""
        return _codes(playable(self._pos, self._held()))

    @property
    def tricks(self) -> dict[str, int]:
        """Return the number of tricks that each team has won since the deal."""
        north_south, both = self._north_south_tricks, self._pos.gathered.bit_count() // 4
        return {"north_south": north_south, "east_west": both - north_south}

    def play(self, card: str) -> "State":
        """Return the state after the seat on turn plays `card`, with any full trick gathered."""
        bit = (isinstance(card, str) and _BIT_OF_CODE.get(card)) or _parse(card)
        if not bit & playable(self._pos, self._held()):
            raise _illegal(self._refusal(bit))
        return self._after(bit)

    def book_card(self) -> str:
        """Return Normal's card for the seat on turn, chosen without seeing the other hands."""
        if self.done:
            raise _illegal(refusals.MATCH_OVER)
        return CARD[book.advise(self._pos, self._held())[0]].code

    def __repr__(self) -> str:
        hands = "; ".join(
            " ".join([seat, *_codes(cards & ~self._pos.played)])
            for seat, cards in zip(SEATS, self._hands, strict=True)
        )
        return f"<State: {self.to_play or 'nobody'} to play; {hands}>"

    def _held(self) -> Cards:
        return self._hands[self._pos.seat] & ~self._pos.played

    def _after(self, card: Cards) -> "State":
        pos, thrown = history.watch_for_call(self._pos, card, self._thrown)
        pos = after(pos, card)
        north_south_won = pos.place == LEADER and pos.seat % 2 == 0
        return State(pos, self._hands, thrown, self._north_south_tricks + north_south_won)

    def _refusal(self, card: Cards) -> Reason:
        if self.done:
            return refusals.MATCH_OVER
        if not card & self._held():
            return Reason("card_not_held", card=CARD[card].code)
        [led] = [suit.value for suit in Suit if SUIT_BITS[suit] == self._pos.led]
        return Reason("must_follow_suit", suit=led, variant=led)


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


def _codes(cards: Cards) -> list[str]:
    return [code for code, bit in _BIT_OF_CODE.items() if bit & cards]


def _parse(card: object) -> Cards:
    if not isinstance(card, str):
        raise _illegal(Reason("wrong_type", variant="card"))
    try:
        return BIT[parse_card(card)]
    except ValueError:
        raise _illegal(Reason("not_a_card", text=card[:12])) from None


def _illegal(reason: Reason) -> IllegalPlay:
    return IllegalPlay(reason.code, reason.message, dict(reason.params))


class _Pile(NamedTuple):
    """A pile groups hidden cards with the seats that may hold them."""

    cards: list[Cards]
    seats: list[int]


_Split = tuple[_BySeat, ...]  # for each pile, how many of its cards each seat holds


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
        return _deduce(
            view["seat"], held, view["dealer"], view["trump"], memory["turn_up"], tuple(played)
        )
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
) -> _Seen:
    start = Hand.begin(Seat(dealer), parse_trump(trump), parse_card(turn_up) if turn_up else None)
    cards = [parse_card(code) for code in played]
    hand = Hand.replay(start.dealer, start.trump, start.turn_up, cards, len(cards) // 4)

    known = dict.fromkeys(SEATS, 0)
    known[Seat(own_seat)] = bits_of({parse_card(code) for code in held})
    if hand.turn_up and hand.turn_up not in cards:
        known[hand.dealer] |= BIT[hand.turn_up]
    state = State(history.positions(start)[0], tuple(known.values()), history.NOTHING_THROWN, 0)
    for card in cards:
        state = state._after(BIT[card])

    hidden = PACK & ~state._pos.played & ~sum(known.values())
    room = {seat: hand.card_count(seat) - known[seat].bit_count() for seat in SEATS}
    piles = _piles(hidden, hand.voids)
    adds_up = room[Seat(own_seat)] == 0 and sum(room.values()) == hidden.bit_count()
    layouts = dict(_splits(piles, tuple(room.values()))) if adds_up else {}
    if not layouts:
        raise ValueError("No layout of the cards fits this view.")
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


def _splits(piles: Sequence[_Pile], room: _BySeat) -> Iterator[tuple[_Split, int]]:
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


def _ways_to_deal(shares: _BySeat) -> int:
    return factorial(sum(shares)) // prod(map(factorial, shares))
