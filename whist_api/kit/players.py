"""Load a player by name: a computer, a simple baseline, or a user's bot."""

import random
from collections.abc import Callable
from functools import cache, partial

from whist_api import bots
from whist_api.kit.exec_bot import PREFIX, Program
from whist_api.kit.failures import CannotLoad
from whist_api.kit.user_bot import UserBot
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.settings import Difficulty
from whist_api.rules.trick import beats

BuiltIn = Callable[[Knowledge], Card]
Player = BuiltIn | UserBot | Program


def any_card(knowledge: Knowledge) -> Card:
    """Return a random legal card, which is always the same one in the same position."""
    position = f"{knowledge.held} {knowledge.hand.played}"
    return random.Random(position).choice(knowledge.legal_cards)


def greedy(knowledge: Knowledge) -> Card:
    """Lead the highest rank. Beat an opponent as cheaply as possible, or else play cheaply."""
    trick, legal = knowledge.trick, knowledge.legal_cards
    if not trick.cards:
        return max(legal, key=lambda card: card.rank)
    if trick.winner is not knowledge.seat.partner:
        winners = tuple(card for card in legal if beats(card, trick.winning_card, trick.trump))
        legal = winners or legal
    return min(legal, key=lambda card: (card.suit is trick.trump, card.rank))


BUILT_IN: dict[str, BuiltIn] = {
    "random": any_card,
    "greedy": greedy,
    **{level: partial(bots.choose, level) for level in Difficulty},
}


@cache
def load(name: str) -> Player:
    """Return a built-in player, `file.py:function` or `exec:COMMAND`, ready to be timed."""
    if name.startswith(PREFIX):
        return Program.load(name)
    if ":" in name:
        return UserBot.load(name)
    if name not in BUILT_IN:
        raise CannotLoad(
            f"{name!r} is not one of {', '.join(BUILT_IN)}, an exec:COMMAND or a file.py:function."
        )
    if name == Difficulty.HARD:
        bots.warm_up()
    return BUILT_IN[name]
