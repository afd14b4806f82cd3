"""Work out a hint, an analysis of the turn in hand, or a review of a scored hand."""

from collections.abc import Callable
from typing import TypeVar

from whist_api import bots
from whist_api.core.fair_queue import COSTLY_WORK, CostlyJob
from whist_api.features.coach.models import Review
from whist_api.features.matches.service.access import MatchAccess
from whist_api.features.ratings.service.par import par_of
from whist_api.rules import refusals
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.reasons import Reason, refuse_if
from whist_api.rules.scored_hand import ScoredHand, turns_of
from whist_api.rules.seats import Seat

T = TypeVar("T")


def get_hint(access: MatchAccess) -> tuple[Card, Reason]:
    refuse_if(refusals.hint(access.stored.table, access.seat))
    return bots.hint(access.stored.match.knowledge(access.seat))


def review_hand(access: MatchAccess, scored: ScoredHand, seat: Seat) -> Review:
    table, result = access.stored.table, scored.result

    def review(job: CostlyJob) -> Review:
        # A step for each play, so that nobody waits for a whole review.
        turns = turns_of(seat, scored, table.settings)
        plays = [job.step(bots.review_play, knowledge, card) for knowledge, card in turns]
        par = job.step(par_of, scored.deal, scored.hand.dealer)[seat.team]
        return Review(result.number, seat, plays, result.tricks[seat.team], par)

    return COSTLY_WORK.share(("review", table.id, result.number, seat), review)


def search_turn(access: MatchAccess, search: Callable[[Knowledge], T]) -> T:
    """Search the turn in hand. Call `get_hint` first, which checks that the seat may ask."""
    table, knowledge = access.stored.table, access.stored.match.knowledge(access.seat)
    position = (search, table.id, access.seat, table.last_move_version)
    return COSTLY_WORK.share(position, lambda job: job.step(search, knowledge))
