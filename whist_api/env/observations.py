"""Encode what one seat knows as an array. Nothing here is ever given another seat's cards."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whist_api.kit.remote import knowledge_in
from whist_api.rules.cards import PACK, Suit
from whist_api.rules.hand import TRICKS_IN_HAND, Hand
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.seats import CLOCKWISE_FROM, SEATS, Seat
from whist_api.rules.trick import Trick

Observation = dict[str, NDArray[np.int8]]

CARDS = tuple(card.code for card in PACK)  # an action is an index into this
_SIZES = {
    "hand": len(PACK),
    "trick": len(SEATS) * len(PACK),
    "winning": len(PACK),
    "gathered": len(SEATS) * len(PACK),
    "leads": len(PACK),
    "turn_up": len(PACK),
    "trump": len(Suit),
    "voids": len(SEATS) * len(Suit),
    "dealer": len(SEATS),
    "leader": len(SEATS),
    "our_tricks": TRICKS_IN_HAND + 1,
    "their_tricks": TRICKS_IN_HAND + 1,
}
SIZE = sum(_SIZES.values())
_START = dict(zip(_SIZES, accumulate(_SIZES.values(), initial=0), strict=False))
PARTS = {name: slice(start, start + _SIZES[name]) for name, start in _START.items()}

_CARD = {card: index for index, card in enumerate(PACK)}
_SUIT = {suit: index for index, suit in enumerate(Suit)}


def observe(view: Mapping[str, Any]) -> Observation:
    """Return the environment's observation for a seat view, so that a policy can play as a bot."""
    try:
        if view["phase"] != "playing" or view["paused"]:
            raise ValueError("Only the view of a hand in play has an observation.")
        knowledge = knowledge_in(dict(view))
    except (KeyError, TypeError) as error:
        raise ValueError(f"This is not a seat view: {error!r}.") from None
    return Observer(knowledge.seat, knowledge.hand).encode(knowledge)


class Observer:
    """An observer encodes one seat's knowledge through one hand, and each gathered trick once."""

    def __init__(self, seat: Seat, hand: Hand) -> None:
        self._place_of = {other: place for place, other in enumerate(CLOCKWISE_FROM[seat])}
        self._tricks_seen = self._tricks_won = 0
        # Setting an item of a bytearray is several times quicker than setting one of an array.
        self._lasting = bytearray(SIZE)
        self._lasting[_START["dealer"] + self._place_of[hand.dealer]] = 1
        if hand.turn_up:
            self._lasting[_START["turn_up"] + _CARD[hand.turn_up]] = 1
        if hand.trump:
            self._lasting[_START["trump"] + _SUIT[hand.trump]] = 1

    def encode(self, knowledge: Knowledge) -> Observation:
        for gathered in knowledge.hand.gathered[self._tricks_seen :]:
            self._mark_plays(self._lasting, "gathered", gathered)
            self._tricks_won += gathered.winner.team is knowledge.seat.team
            self._tricks_seen += 1
        seen, mask = self._lasting.copy(), bytearray(len(PACK))
        for card in knowledge.held:
            seen[_START["hand"] + _CARD[card]] = 1
        seen[_START["our_tricks"] + self._tricks_won] = 1
        seen[_START["their_tricks"] + self._tricks_seen - self._tricks_won] = 1
        if trick := knowledge.hand.trick:
            seen[_START["leader"] + self._place_of[trick.leader]] = 1
            if trick.cards:
                self._mark_plays(seen, "trick", trick)
                seen[_START["winning"] + _CARD[trick.winning_card]] = 1
            for card in knowledge.legal_cards if trick.to_play is knowledge.seat else ():
                mask[_CARD[card]] = 1
        return {
            "observation": np.frombuffer(seen, np.int8),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def _mark_plays(self, seen: bytearray, part: str, trick: Trick) -> None:
        """Mark each card under the seat that played it, and the lead and any void that it shows."""
        lead = trick.cards[0]
        seen[_START["leads"] + _CARD[lead]] = 1
        for turn, card in enumerate(trick.cards, self._place_of[trick.leader]):
            place = turn % len(SEATS)
            seen[_START[part] + place * len(PACK) + _CARD[card]] = 1
            if card.suit is not lead.suit:
                seen[_START["voids"] + place * len(_SUIT) + _SUIT[lead.suit]] = 1
