"""Define a hand in play with every card's seat known, and play it on by the server's rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from whist_api.bots import book, history
from whist_api.bots.bits import BIT, CARD, PACK, SUIT_BITS, Cards, each
from whist_api.bots.position import LEADER, Position, after, playable
from whist_api.rules import refusals
from whist_api.rules.cards import Card, in_order, parse_card, trump_name
from whist_api.rules.dealing import Deal
from whist_api.rules.hand import Hand
from whist_api.rules.reasons import Reason
from whist_api.rules.seats import SEATS, Seat
from whist_api.sim.views import Stakes, view_of

_BIT_OF_CODE = {card.code: bit for card, bit in BIT.items()}  # in the order of a view
_SUIT_OF_BITS = {bits: suit for suit, bits in SUIT_BITS.items()}
_SEAT_NAMES = [seat.value for seat in SEATS]

BySeat = tuple[int, ...]  # in the order of SEATS


class IllegalPlay(ValueError):
    """This is raised for a card that the server would refuse, and carries the server's reason."""

    def __init__(self, code: str, message: str, params: Mapping[str, Any]) -> None:
        super().__init__(code, message, params)  # all three, so that it can be pickled
        self.code, self.message, self.params = code, message, params

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True, repr=False)
class State:
    """A state is a hand in play with every card's seat known. It never changes."""

    _pos: Position
    _hands: BySeat  # as dealt: the cards played are in `_pos`
    _thrown: history.Thrown  # what the book remembers, to notice a call for trumps
    _north_south_tricks: int
    _played: tuple[Cards, ...]
    _stakes: Stakes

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

    @property
    def hands(self) -> dict[str, list[str]]:
        """Return the cards that each seat still holds."""
        return {
            seat: _codes(cards & ~self._pos.played)
            for seat, cards in zip(_SEAT_NAMES, self._hands, strict=True)
        }

    @property
    def trump(self) -> str:
        """Return the trump suit, or `no_trump`."""
        return str(trump_name(_SUIT_OF_BITS.get(self._pos.trumps)))

    def view(self, seat: str) -> dict[str, Any]:
        """Return what a server would show this seat, which is nothing of the other hands."""
        if seat not in _SEAT_NAMES:
            raise ValueError(f"{seat!r} is not one of {', '.join(_SEAT_NAMES)}.")
        pos, hands = self._pos, dict(zip(SEATS, map(_cards, self._hands), strict=True))
        deal = Deal(hands, _SUIT_OF_BITS.get(pos.trumps), CARD.get(pos.turn_up))
        played = [CARD[card] for card in self._played]
        return view_of(Seat(seat), deal, SEATS[pos.dealer], played, self._stakes)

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
        hands = "; ".join(" ".join([seat, *cards]) for seat, cards in self.hands.items())
        return f"<State: {self.to_play or 'nobody'} to play; {hands}>"

    def _held(self) -> Cards:
        return self._hands[self._pos.seat] & ~self._pos.played

    def _after(self, card: Cards) -> "State":
        pos, thrown = history.watch_for_call(self._pos, card, self._thrown)
        pos = after(pos, card)
        tricks = self._north_south_tricks + (pos.place == LEADER and pos.seat % 2 == 0)
        return State(pos, self._hands, thrown, tricks, (*self._played, card), self._stakes)

    def _refusal(self, card: Cards) -> Reason:
        if self.done:
            return refusals.MATCH_OVER
        if not card & self._held():
            return Reason("card_not_held", card=CARD[card].code)
        led = _SUIT_OF_BITS[self._pos.led].value
        return Reason("must_follow_suit", suit=led, variant=led)


def state_of(hand: Hand, held: Iterable[Cards], stakes: Stakes) -> State:
    """Return the state in which `hand` has been played so far, and the seats hold these cards."""
    dealt = dict(zip(SEATS, held, strict=True))
    for trick in hand.tricks:
        for seat, card in trick.plays:
            dealt[seat] |= BIT[card]
    [opening] = history.positions(Hand.begin(hand.dealer, hand.trump, hand.turn_up))
    state = State(opening, tuple(dealt.values()), history.NOTHING_THROWN, 0, (), stakes)
    for card in hand.played:
        state = state._after(BIT[card])
    return state


@lru_cache(maxsize=64)  # every view of a hand needs the same four
def _cards(cards: Cards) -> tuple[Card, ...]:
    return in_order(CARD[bit] for bit in each(cards))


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
