"""Work out a hint, an analysis of the turn in hand, or a review of a scored hand."""

from whist_api import bots
from whist_api.core.fair_queue import COSTLY_WORK, CostlyJob
from whist_api.features.matches.service.access import MatchAccess
from whist_api.rules import refusals
from whist_api.rules.cards import Card
from whist_api.rules.reasons import Reason, refuse_if
from whist_api.rules.scored_hand import ScoredHand, turns_of
from whist_api.rules.seats import Seat


def get_hint(access: MatchAccess) -> tuple[Card, Reason]:
    refuse_if(refusals.hint(access.stored.table, access.seat))
    return bots.hint(access.stored.match.knowledge(access.seat))


def review_hand(access: MatchAccess, scored: ScoredHand, seat: Seat) -> list[bots.ReviewedPlay]:
    table = access.stored.table

    def review(job: CostlyJob) -> list[bots.ReviewedPlay]:
        # A step for each play, so that nobody waits for a whole review.
        turns = turns_of(seat, scored, table.settings)
        return [job.step(bots.review_play, knowledge, card) for knowledge, card in turns]

    return COSTLY_WORK.share(("review", table.id, scored.result.number, seat), review)


def analyse_turn(access: MatchAccess) -> bots.Analysis:
    """Value each legal card. Call `get_hint` first, which checks that the seat may ask."""
    table, knowledge = access.stored.table, access.stored.match.knowledge(access.seat)
    position = ("analysis", table.id, access.seat, table.last_move_version)
    return COSTLY_WORK.share(position, lambda job: job.step(bots.analyse, knowledge))
