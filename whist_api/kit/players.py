"""Who can play, by name."""

from collections.abc import Callable
from functools import cache, partial

from whist_api import bots
from whist_api.kit import baselines
from whist_api.kit.exec_bot import PREFIX, Program
from whist_api.kit.failures import CannotLoad
from whist_api.kit.user_bot import UserBot
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.settings import Difficulty

BuiltIn = Callable[[Knowledge], Card]
Player = BuiltIn | UserBot | Program

BUILT_IN: dict[str, BuiltIn] = {
    "random": baselines.any_card,
    "greedy": baselines.greedy,
    **{level: partial(bots.choose, level) for level in Difficulty},
}


@cache
def load(name: str) -> Player:
    """A built-in player, a `file.py:function` or an `exec:COMMAND`, ready to be timed."""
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
