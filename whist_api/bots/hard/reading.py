"""Read the other seats' plays: compute how likely each style of player is to have played a card.

A play that a style would not have made rules nothing out, since people deviate too. It only makes
a guess less likely. Floats are only added, multiplied and divided here, which every machine does
alike.
"""

from whist_api.bots.bits import Cards, count, lowest, suits_of
from whist_api.bots.book import apply_maxims
from whist_api.bots.book.maxims import Advice
from whist_api.bots.easy import grab
from whist_api.bots.hard.choices import including, natural
from whist_api.bots.hard.features import look
from whist_api.bots.hard.network import TRICK, Weights
from whist_api.bots.hard.playout import book_bonus, card_value
from whist_api.bots.position import Position, playable

Chances = tuple[float, float, float]  # by style

_STYLE_PRIORS = 1.0, 0.25, 0.125
# The chance that the book or a beginner deviates from its style, and that an expert does.
_DEVIATION_FOLLOWING = 1 / 64
_DEVIATION_WHEN_FREE = 1 / 32
_EXPERT_DEVIATION = 1 / 100
_TWICE_AS_LIKELY = TRICK // 16  # what an expert's card must gain to be so
_HABIT = TRICK // 16  # what the book's card is thought to gain by habit
_TRUMPS_TO_CALL = 5
_TRUMP_SHORT_OF_A_CALL = 4  # how many times less likely each makes the call


def chances_of(weights: Weights, pos: Position, held: Cards, card: Cards) -> Chances:
    if count(playable(pos, held)) == 1:
        return 1.0, 1.0, 1.0
    advice = apply_maxims(pos, held)
    deviation = _DEVIATION_FOLLOWING if card & pos.led else _DEVIATION_WHEN_FREE
    expert = _experts_chance(weights, pos, held, advice, card)
    book = 1.0 if card == advice[0] else deviation
    beginner = 1.0 if card == grab(pos, held) else deviation
    return _EXPERT_DEVIATION + (1 - _EXPERT_DEVIATION) * expert, book, beginner


def prior_chances(pos: Position, seat: int, dealt: Cards) -> Chances:
    """Return each style's prior, lowered if the cards `dealt` do not suit a call for trumps."""
    call = 1.0
    if suits_of(pos.calls, seat):
        for _ in range(_TRUMPS_TO_CALL - count(dealt & pos.trumps)):
            call /= _TRUMP_SHORT_OF_A_CALL
    return _STYLE_PRIORS[0] * call, _STYLE_PRIORS[1] * call, _STYLE_PRIORS[2]


def _experts_chance(
    weights: Weights, pos: Position, held: Cards, advice: Advice, played: Cards
) -> float:
    cards = including(advice[0], natural(pos, held), pos, held)
    if cards == played or not cards & played:
        return 1.0 if cards == played else 0.0
    outlook = look(pos, held, advice)
    share = total = 0.0
    while cards:
        card = lowest(cards)
        value = card_value(weights, outlook, card)
        if card == outlook.book:
            value += book_bonus(pos, outlook.maxim) + _HABIT
        total += _odds(value)
        share = _odds(value) if card == played else share
        cards ^= card
    return share / total


def _odds(value: int) -> float:
    """Approximate two to the power of `value` over _TWICE_AS_LIKELY."""
    odds = 1 + value * (0.69 / 256 / _TWICE_AS_LIKELY)
    for _ in range(8):
        odds *= odds
    return odds
