"""One duplicate deal: two players play the same cards, once from each side."""

import random
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

import orjson

from whist_api.kit.players import Player
from whist_api.kit.user_bot import UserBot
from whist_api.rules import flow, moves, view
from whist_api.rules.cards import NO_TRUMP, Card
from whist_api.rules.dealing import shuffle_and_deal
from whist_api.rules.hand import TRICKS_IN_HAND
from whist_api.rules.match import Match
from whist_api.rules.occupants import Controller, GivenSeat
from whist_api.rules.seats import SEATS, Seat, Team
from whist_api.rules.settings import TrumpRule
from whist_api.rules.setup import GivenDeal, Setup

_CLIENTS = dict.fromkeys(SEATS, GivenSeat(Controller.CLIENT))
_MATCH_ID = "00000000-0000-0000-0000-000000000000"


@dataclass(slots=True)
class Side:
    """A player, and what it has done in a deal."""

    player: Player
    tricks: int = 0
    think_times: list[float] = field(default_factory=list)  # CPU seconds, for every card


def play_deal(a: Side, b: Side, seed: int, number: int, no_trump: bool) -> float:
    """The tricks a hand that `a` takes over 6.5, in the first hand of a standard game."""
    start = _dealt(seed, number, no_trump)
    for north_south, east_west in ((a, b), (b, a)):
        random.seed(f"{seed} {number}")  # a bot that uses `random` repeats its run too
        _play_hand(start, {Team.NORTH_SOUTH: north_south, Team.EAST_WEST: east_west})
    return (a.tricks - TRICKS_IN_HAND) / 2


def _dealt(seed: int, number: int, no_trump: bool) -> Match:
    dealer = SEATS[number % len(SEATS)]
    deal = shuffle_and_deal(dealer, TrumpRule.TURN_UP, number, seed)
    given = (
        GivenDeal(deal.hands, trump=NO_TRUMP) if no_trump else GivenDeal(deal.hands, deal.turn_up)
    )
    return flow.new_match(_MATCH_ID, 0, {}, _CLIENTS, Setup(dealer, deals=[given]))


def _play_hand(match: Match, sides: Mapping[Team, Side]) -> None:
    seen = dict.fromkeys(SEATS, 0)  # the version at each seat's last turn
    while not match.scored:
        seat = match.table.to_play
        assert seat
        side = sides[seat.team]
        think = _question(side.player, match, seat, seen[seat])
        started = time.process_time()
        card = think()
        side.think_times.append(time.process_time() - started)
        seen[seat] = match.table.version
        match = moves.play(match, seat, card)
    for team, side in sides.items():
        side.tricks += match.scored[0].result.tricks[team]


def _question(player: Player, match: Match, seat: Seat, seen: int) -> Callable[[], Card]:
    """The call that asks for a card, prepared so that only the answer is timed."""
    if not isinstance(player, UserBot):
        return partial(player, match.knowledge(seat))
    seat_view = view.seat_view(match.table, seat, match.held(seat), events=match.events[seen:])
    return partial(player.choose, orjson.dumps(seat_view, option=orjson.OPT_NON_STR_KEYS))
