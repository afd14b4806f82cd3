"""Work out a hint, an analysis of the turn in hand, or a review of a scored hand."""

from whist_api import bots
from whist_api.features.matches.service.access import MatchAccess
from whist_api.rules import refusals
from whist_api.rules.cards import Card
from whist_api.rules.reasons import Reason, refuse_if
from whist_api.rules.scored_hand import ScoredHand, turns_of
from whist_api.rules.seats import Seat
from whist_api.runtime.concurrency import NativeThread

# Not the threads of Hard's cards, which must never queue behind reviews.
_COACH = NativeThread()


def get_hint(access: MatchAccess) -> tuple[Card, Reason]:
    refuse_if(refusals.hint(access.stored.table, access.seat))
    return bots.hint(access.stored.match.knowledge(access.seat))


def review_hand(access: MatchAccess, scored: ScoredHand, seat: Seat) -> list[bots.ReviewedPlay]:
    turns = turns_of(seat, scored, access.stored.table.settings)
    # A play at a time, so that reviews take turns and an analysis never waits for a whole one.
    return [_COACH.run(bots.review_play, knowledge, card) for knowledge, card in turns]


def analyse_turn(access: MatchAccess) -> bots.Analysis:
    """Value each legal card. Call `get_hint` first, which checks that the seat may ask."""
    return _COACH.run(bots.analyse, access.stored.match.knowledge(access.seat))
