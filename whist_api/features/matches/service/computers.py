"""Take the computers' turns. All are taken before a change is saved, so none is left on turn."""

import gevent
from gevent import monkey
from prometheus_client import Histogram

from whist_api import bots
from whist_api.rules import moves
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.match import Match
from whist_api.rules.settings import Difficulty
from whist_api.runtime.metrics import BUCKETS

_THINKING = Histogram(
    "whist_think_seconds", "Time for a computer to choose a card.", ["difficulty"], buckets=BUCKETS
)


def play_computer_turns(match: Match) -> Match:
    """Play for computers and absent clients until someone who is present must act."""
    while not match.table.pause and (seat := match.table.to_play):
        occupant = match.table.seats[seat]
        if not occupant.difficulty and not occupant.away:
            break
        card = choose_card(match.knowledge(seat), occupant.difficulty or Difficulty.NORMAL)
        match = moves.play_for(match, seat, card)
    return match


def choose_card(knowledge: Knowledge, difficulty: Difficulty = Difficulty.NORMAL) -> Card:
    with _THINKING.labels(difficulty).time():
        if difficulty is Difficulty.HARD and monkey.is_module_patched("threading"):
            # Hard releases the GIL, so in a native thread it holds up no other request.
            card: Card = gevent.get_hub().threadpool.apply(bots.choose, (difficulty, knowledge))
            return card
        return bots.choose(difficulty, knowledge)
