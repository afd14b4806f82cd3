"""Reading the other seats: how likely each style of player is to have played a card.

A play that a style would not have made is a *stray*. None is taken as proof, since people stray
too: each only makes a guess less likely. Floats are only added, multiplied and divided here, which
every machine does alike.
"""

from whist_api.bots.bits import Cards, count, lowest, suits_of
from whist_api.bots.book import apply_maxims
from whist_api.bots.book.maxims import Advice
from whist_api.bots.easy import grab
from whist_api.bots.hard.choices import including, natural
from whist_api.bots.hard.expert import judge, leaning
from whist_api.bots.hard.features import look
from whist_api.bots.hard.network import TRICK, Weights
from whist_api.bots.position import Position, playable

Chances = tuple[float, float, float]  # by style

_STYLE_SHARES = 1.0, 0.25, 0.125
# The chance of a stray, by the book or as a beginner, and as an expert.
_STRAY_FOLLOWING = 1 / 64
_STRAY_WHEN_FREE = 1 / 32
_EXPERT_STRAY = 1 / 100
_TWICE_AS_LIKELY = TRICK // 16  # what an expert's card must gain to be so
_HABIT = TRICK // 16  # what the book's card is thought to gain by habit
_TRUMPS_TO_CALL = 5
_TRUMP_SHORT_OF_A_CALL = 4  # how many times less likely each makes the call


def chances_of(weights: Weights, then: Position, held: Cards, card: Cards) -> Chances:
    if count(playable(then, held)) == 1:
        return 1.0, 1.0, 1.0
    advice = apply_maxims(then, held)
    stray = _STRAY_FOLLOWING if card & then.led else _STRAY_WHEN_FREE
    return (
        _EXPERT_STRAY + (1 - _EXPERT_STRAY) * _experts_chance(weights, then, held, advice, card),
        1.0 if card == advice[0] else stray,
        1.0 if card == grab(then, held) else stray,
    )


def prior_chances(now: Position, seat: int, dealt: Cards) -> Chances:
    """How common each style is, and how well a call for trumps suits the cards `dealt`."""
    call = 1.0
    if suits_of(now.calls, seat):
        for _ in range(_TRUMPS_TO_CALL - count(dealt & now.trumps)):
            call /= _TRUMP_SHORT_OF_A_CALL
    return _STYLE_SHARES[0] * call, _STYLE_SHARES[1] * call, _STYLE_SHARES[2]


def _experts_chance(
    weights: Weights, then: Position, held: Cards, advice: Advice, played: Cards
) -> float:
    cards = including(advice[0], natural(then, held), then, held)
    if cards == played or not cards & played:
        return 1.0 if cards == played else 0.0
    outlook = look(then, held, advice)
    share = total = 0.0
    while cards:
        card = lowest(cards)
        appeal = judge(weights, outlook, card)
        if card == outlook.book:
            appeal += leaning(then, outlook.maxim) + _HABIT
        total += _odds(appeal)
        share = _odds(appeal) if card == played else share
        cards ^= card
    return share / total


def _odds(appeal: int) -> float:
    """About two to the power of `appeal` over _TWICE_AS_LIKELY."""
    odds = 1 + appeal * (0.69 / 256 / _TWICE_AS_LIKELY)
    for _ in range(8):
        odds *= odds
    return odds
