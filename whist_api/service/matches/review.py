"""The coach: a review of a scored hand, and an analysis of the turn in hand."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPool

from whist_api import bots
from whist_api.rules.replay import turns_of
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.seats import Seat
from whist_api.service.auth import MatchAccess

T = TypeVar("T")


def review_hand(access: MatchAccess, scored: ScoredHand, seat: Seat) -> list[bots.ReviewedPlay]:
    turns = turns_of(seat, scored, access.stored.table.settings)
    # A play at a time, so that reviews take turns and an analysis never waits for a whole one.
    return [_in_coach_thread(bots.review_play, knowledge, card) for knowledge, card in turns]


def analyse_turn(access: MatchAccess) -> bots.Analysis:
    """For a seat that may have a hint."""
    return _in_coach_thread(bots.analyse, access.stored.match.knowledge(access.seat))


def _in_coach_thread(search: Callable[..., T], *arguments: object) -> T:
    """The search lets go of the GIL, so in a real thread it holds up no other request."""
    if not monkey.is_module_patched("threading"):
        return search(*arguments)
    result: T = _coach_thread().apply(search, arguments)
    return result


@cache
def _coach_thread() -> ThreadPool:
    """Its own, and only one, so that Hard's cards never queue behind reviews."""
    return ThreadPool(1)
