"""Take the computers' turns. All are taken before a change is saved, so none is left on turn."""

import gevent
from gevent import monkey
from prometheus_client import Histogram

from whist_api import bots
from whist_api.core.context import Context
from whist_api.core.hard_loader import HARD, HardNotReady
from whist_api.features.matches.queries import matches
from whist_api.rules import moves
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.match import Match
from whist_api.rules.settings import Difficulty
from whist_api.rules.table import Table
from whist_api.rules.types import Millis
from whist_api.runtime.metrics import BUCKETS

# A deadline that is acted on this late is renewed, as one is after an outage.
_CLOCK_HELD_FOR: Millis = 6000
_HOLD_AGAIN_SECONDS = 2

_THINKING = Histogram(
    "whist_think_seconds", "Time for a computer to choose a card.", ["difficulty"], buckets=BUCKETS
)


def play_computer_turns(match: Match) -> Match:
    """Play for computers and absent clients until someone who is present must act.

    It never waits for Hard to load, but raises HardNotReady.
    """
    while not match.table.pause and (seat := match.table.to_play):
        occupant = match.table.seats[seat]
        if not occupant.difficulty and not occupant.away:
            break
        card = choose_card(match.knowledge(seat), occupant.difficulty or Difficulty.NORMAL)
        match = moves.play_for(match, seat, card)
    return match


def choose_card(knowledge: Knowledge, difficulty: Difficulty = Difficulty.NORMAL) -> Card:
    if difficulty is Difficulty.HARD and not HARD.prepare():
        raise HardNotReady
    with _THINKING.labels(difficulty).time():
        if difficulty is Difficulty.HARD and monkey.is_module_patched("threading"):
            # Hard releases the GIL, so in a native thread it holds up no other request.
            card: Card = gevent.get_hub().threadpool.apply(bots.choose, (difficulty, knowledge))
            return card
        return bots.choose(difficulty, knowledge)


def wait_for_hard(context: Context, table: Table) -> None:
    """Wait until Hard is ready, and meanwhile keep every replica from timing out this table."""
    while not HARD.prepare():
        until = max(context.now(), table.deadline or 0) + _CLOCK_HELD_FOR
        with context.database.transaction() as tx:
            matches.hold_deadline(tx, table.id, until)
        HARD.wait(_HOLD_AGAIN_SECONDS)
