"""Play one duplicate deal, in which two players hold the same cards, once from each side."""

import random
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import orjson

from whist_api.kit.exec_bot import Program
from whist_api.kit.players import Player
from whist_api.kit.referee import Referee
from whist_api.kit.user_bot import UserBot
from whist_api.rules import flow, moves, view
from whist_api.rules.cards import NO_TRUMP, Card, codes
from whist_api.rules.dealing import shuffle_and_deal
from whist_api.rules.hand import TRICKS_IN_HAND
from whist_api.rules.match import Match
from whist_api.rules.occupants import Controller, GivenSeat
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.settings import TrumpRule
from whist_api.rules.setup import GivenDeal, Setup
from whist_api.rules.types import Json

_CLIENTS = dict.fromkeys(SEATS, GivenSeat(Controller.CLIENT))
_MATCH_ID = "00000000-0000-0000-0000-000000000000"


@dataclass(slots=True)
class Entrant:
    """An entrant is a named player, with the time it has taken over each card of a deal."""

    name: str
    player: Player
    think_times: list[float] = field(default_factory=list)


class Played(NamedTuple):
    edge: float  # the tricks a hand that the team of `a` took over 6.5
    a_times: list[float]
    b_times: list[float]
    hands: list[Json]  # as the log has them


def play_deal(
    a: Entrant,
    b: Entrant,
    partner: Entrant | None,
    seed: int,
    number: int,
    no_trump: bool,
    referee: Referee,
) -> Played:
    """Play the deal twice, each time as the first hand of a standard game."""
    start, hands = _new_match(seed, number, no_trump), []
    for south, west in ((a, b), (b, a)):
        seated = dict(zip(SEATS, (south, west, partner or south, partner or west), strict=True))
        random.seed(f"{seed} {number}")  # a bot that uses `random` repeats its run too
        scored = _play_hand(start, seated, referee)
        hands.append({"seed": seed, "number": number, **_log_record(scored, seated)})
    tricks = hands[0]["tricks"]["north_south"] + hands[1]["tricks"]["east_west"]
    return Played((tricks - TRICKS_IN_HAND) / 2, a.think_times, b.think_times, hands)


def _new_match(seed: int, number: int, no_trump: bool) -> Match:
    dealer = SEATS[number % len(SEATS)]
    deal = shuffle_and_deal(dealer, TrumpRule.TURN_UP, number, seed)
    given = (
        GivenDeal(deal.hands, trump=NO_TRUMP) if no_trump else GivenDeal(deal.hands, deal.turn_up)
    )
    return flow.new_match(_MATCH_ID, 0, {}, _CLIENTS, Setup(dealer, deals=[given]))


def _play_hand(match: Match, seated: Mapping[Seat, Entrant], referee: Referee) -> ScoredHand:
    seen = dict.fromkeys(SEATS, 0)  # the version at each seat's last turn
    while not match.scored:
        seat = match.table.to_play
        assert seat
        card, seconds = _ask(seated[seat].player, match, seat, seen[seat], referee)
        seated[seat].think_times.append(seconds)
        seen[seat] = match.table.version
        match = moves.play(match, seat, card)
    return match.scored[0]


def _ask(
    player: Player, match: Match, seat: Seat, seen: int, referee: Referee
) -> tuple[Card, float]:
    """Return a player's card, and the seconds that it took to choose."""
    if isinstance(player, UserBot | Program):
        seat_view = view.seat_view(match.table, seat, match.held(seat), events=match.events[seen:])
        return referee.ask(player, seat, orjson.dumps(seat_view, option=orjson.OPT_NON_STR_KEYS))
    knowledge = match.knowledge(seat)
    started = time.process_time()
    return player(knowledge), time.process_time() - started


def _log_record(scored: ScoredHand, seated: Mapping[Seat, Entrant]) -> Json:
    record = view.scored_hand(scored)
    return {
        "deal": {"dealer": record["dealer"], **record["deal"]},
        "seats": {seat: entrant.name for seat, entrant in seated.items()},
        "plays": codes(scored.hand.played),
        "winners": scored.hand.winners,
        "tricks": record["tricks"],
    }
