"""Play a real, seeded match for the contract's examples, so that they cannot go stale."""

from whist_api.rules import flow, moves, view
from whist_api.rules.match import Match
from whist_api.rules.occupants import GivenSeat
from whist_api.rules.seats import Seat
from whist_api.rules.setup import Setup, StockedDeal

MATCH_ID = "5f3a9c1e7b2d4086a1c3e5f7"
TOURNAMENT_ID = "7c1d5e9a3b8f2046d0e4a6b2"
NOW = 1_798_761_600_000


def _next_step(match: Match) -> Match:
    if seat := match.table.to_play:
        return moves.play_for(match, seat, match.knowledge(seat).legal_cards[0])
    return moves.advance(match, Seat.SOUTH)


def _played_out(match: Match) -> Match:
    while not match.scored:
        match = _next_step(match)
    return match


_SEATS = {Seat.SOUTH: GivenSeat(name="Ada")}
MATCH = _next_step(flow.new_match(MATCH_ID, NOW, {}, _SEATS, Setup(Seat.NORTH, seed=1)))
SCORED_HAND = _played_out(MATCH).scored[0]
BOARD = StockedDeal(SCORED_HAND.deal, SCORED_HAND.result.dealer)
TABLE = view.table_view(MATCH.table, MATCH.events)
SEAT_VIEW = view.seat_view(
    MATCH.table, Seat.SOUTH, MATCH.held(Seat.SOUTH), events=MATCH.events[-1:]
)
