"""Score a hand's tricks and honours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from whist_api.rules.cards import JACK, Card, Trump, in_order
from whist_api.rules.reasons import Reason
from whist_api.rules.seats import Seat, Tally, Team
from whist_api.rules.settings import HonoursRule, Settings

BOOK = 6
HONOUR_POINTS = {3: 2, 4: 4}
GAMES_IN_RUBBER = 2
RUBBER_BONUS = 2

HonoursHeld = Mapping[Team, tuple[Card, ...]]


@dataclass(frozen=True, slots=True)
class Honours:
    team: Team
    cards: tuple[Card, ...]
    points: int
    shortfall: Reason | None


@dataclass(frozen=True, slots=True)
class Result:
    number: int
    game_number: int
    dealer: Seat
    trump: Trump
    tricks: Tally
    trick_points: Tally
    honours: Honours | None
    score_before: Tally
    score_after: Tally


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Team | None
    rubber_bonus: int


def score_hand(
    settings: Settings, before: Tally, tricks: Tally, held: HonoursHeld
) -> tuple[Tally, Honours | None, Tally]:
    """Return the trick points, the honours, and the score after both."""
    winners = tricks.leader
    assert winners, "13 tricks cannot be shared evenly"
    odd_tricks = tricks[winners] - BOOK
    after_tricks = before.plus(winners, odd_tricks)
    honours = _honours(settings, before, after_tricks, held)
    after = after_tricks.plus(honours.team, honours.points) if honours else after_tricks
    return Tally().plus(winners, odd_tricks), honours, after


def _honours(
    settings: Settings, before: Tally, after_tricks: Tally, held: HonoursHeld
) -> Honours | None:
    target = settings.target
    if settings.honours is HonoursRule.NONE or target is None:
        return None
    team, cards = max(held.items(), key=lambda holding: len(holding[1]))
    bonus = HONOUR_POINTS.get(len(cards))
    if bonus is None:
        return None

    if after_tricks.team_at(target):
        return Honours(team, cards, 0, Reason("game_ended_on_tricks"))
    if settings.honours is HonoursRule.TRADITIONAL and before[team] == target - 1:
        return Honours(team, cards, 0, Reason("started_on_four"))
    room = target - 1 - after_tricks[team]
    if settings.honours is HonoursRule.CAPPED and room < bonus:
        return Honours(team, cards, room, Reason("honours_capped", bonus=bonus, cap=target - 1))
    return Honours(team, cards, bonus, None)


def honours_dealt(hands: Mapping[Seat, Sequence[Card]], trump: Trump) -> HonoursHeld:
    dealt = [(seat, card) for seat in hands for card in hands[seat] if card.suit is trump]
    return {
        team: in_order(card for seat, card in dealt if seat.team is team and card.rank >= JACK)
        for team in Team
    }
