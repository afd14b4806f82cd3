"""Playing a deal on, with each seat seeing only its own cards."""

from whist_api.bots.bits import PACK, Cards, count
from whist_api.bots.book import apply_maxims
from whist_api.bots.easy import grab
from whist_api.bots.hard.dice import Integers
from whist_api.bots.hard.expert import expert_card
from whist_api.bots.hard.network import Weights
from whist_api.bots.position import LEADER, Position, after, playable

STYLES = 3
EXPERT, BOOK, BEGINNER = range(STYLES)


def play_out(
    weights: Weights, dealt: Integers, styles: Integers, now: Position, card: Cards
) -> int:
    """The tricks that the team on turn goes on to win, starting with `card`."""
    team, won = now.seat & 1, 0
    while True:
        now = after(now, card)
        won += now.place == LEADER and now.seat & 1 == team
        if now.played == PACK:
            return won
        card = card_in_style(weights, styles[now.seat], now, dealt[now.seat] & ~now.played)


def card_in_style(weights: Weights, style: int, now: Position, held: Cards) -> Cards:
    if count(playable(now, held)) == 1:
        return playable(now, held)
    if style == EXPERT:
        return expert_card(weights, now, held)
    return apply_maxims(now, held)[0] if style == BOOK else grab(now, held)
