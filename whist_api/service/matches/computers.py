"""The computers' turns, all taken before a change is saved, so that none is ever left on turn."""

import gevent
from gevent import monkey

from whist_api import bots, metrics
from whist_api.rules import moves
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.match import Match
from whist_api.rules.settings import Difficulty


def play_computer_turns(match: Match) -> Match:
    """Play for computers and absent clients until someone who is present must act."""
    while not match.table.pause and (seat := match.table.to_play):
        sitting = match.table.seats[seat]
        if not sitting.difficulty and not sitting.away:
            break
        card = choose_card(match.knowledge(seat), sitting.difficulty or Difficulty.NORMAL)
        match = moves.play_for(match, seat, card)
    return match


def choose_card(knowledge: Knowledge, difficulty: Difficulty = Difficulty.NORMAL) -> Card:
    with metrics.THINKING.labels(difficulty).time():
        if difficulty is Difficulty.HARD and monkey.is_module_patched("threading"):
            # Hard lets go of the GIL, so in a real thread it holds up no other request.
            card: Card = gevent.get_hub().threadpool.apply(bots.choose, (difficulty, knowledge))
            return card
        return bots.choose(difficulty, knowledge)
