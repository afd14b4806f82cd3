"""Start a hand from a shuffle, or from a line of the arena's log."""

import json
from collections.abc import Iterator, Mapping
from itertools import accumulate
from random import Random
from typing import Any

from whist_api.bots.bits import bits_of
from whist_api.rules.cards import PACK, parse_card
from whist_api.rules.dealing import Deal, deal_pack
from whist_api.rules.hand import Hand
from whist_api.rules.reasons import Invalid
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.setup import GivenDeal, checked_hands, named_trump
from whist_api.sim.state import State, state_of
from whist_api.sim.views import NEW_GAME


def deal(rng: Random, *, no_trump: bool = False) -> State:
    """Return the start of a freshly shuffled hand, with any seat as its dealer."""
    return opening(*shuffle(rng, no_trump))


def replay(record: Mapping[str, Any] | str) -> Iterator[State]:
    """Yield the state before each card of a line of the arena's log, and the one after the last."""
    try:
        fields = json.loads(record) if isinstance(record, str) else record
        dealt, plays = fields["deal"], [*fields["plays"]]
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"This is not a line of the arena's log: {error!r}.") from None
    return accumulate(plays, State.play, initial=opening(*read_deal(dealt)))


def shuffle(rng: Random, no_trump: bool) -> tuple[Deal, Seat]:
    """Return a random deal and its dealer."""
    dealer, pack = rng.choice(SEATS), rng.sample(PACK, len(PACK))
    hands, turn_up = deal_pack(pack, dealer), pack[-1]
    return Deal(hands, None, None) if no_trump else Deal(hands, turn_up.suit, turn_up), dealer


def read_deal(logged: Mapping[str, Any]) -> tuple[Deal, Seat]:
    """Return the deal and the dealer that a log's `deal` describes, or raise ValueError."""
    try:
        dealer, turn_up = Seat(logged["dealer"]), logged["turn_up"]
        hands = {seat: [*map(parse_card, logged["hands"][seat])] for seat in SEATS}
        given = GivenDeal(hands, parse_card(turn_up) if turn_up else None, logged["trump"])
        deal = Deal(checked_hands(hands, "deal"), named_trump(given, dealer, "deal"), given.turn_up)
    except Invalid as invalid:
        raise ValueError(" ".join(reason.message for _, reason in invalid.errors)) from None
    except (KeyError, TypeError) as error:
        raise ValueError(f"This is not a deal: {error!r}.") from None
    return deal, dealer


def opening(deal: Deal, dealer: Seat) -> State:
    held = [bits_of(deal.hands[seat]) for seat in SEATS]
    return state_of(Hand.begin(dealer, deal.trump, deal.turn_up), held, NEW_GAME)
