"""Compute what each way of ending the hand is worth at the current score."""

from functools import cache, lru_cache

from whist_api.rules.cards import PACK
from whist_api.rules.hand import TRICKS_IN_HAND
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.scoring import score_hand
from whist_api.rules.seats import Tally, Team
from whist_api.rules.settings import Settings

Payoffs = tuple[tuple[int, ...], ...]  # by trump honours dealt to the team, then by its tricks

CERTAIN = 10_000  # the worth of a game that is won
# A little for every trick, so that Hard still plays properly when the game is decided.
TRICK_BONUS = 250
# About how many hands in 100 a team wins by 1, 2, ... 7 points. It loses as many by each.
_MARGINS = dict(enumerate((18, 14, 9, 5, 2, 1, 1), start=1))
# Only their number matters, so those of any suit will do.
_HONOURS = PACK[:4]

TRICKS_ONLY: Payoffs = (tuple(range(TRICKS_IN_HAND + 1)),) * (len(_HONOURS) + 1)


def payoffs(knowledge: Knowledge) -> Payoffs:
    settings, score = knowledge.settings, knowledge.score
    if knowledge.seat.team is Team.EAST_WEST:
        score = Tally(score.east_west, score.north_south)
    hands_to_come = settings.hands - knowledge.hand_number if settings.hands else 0
    return _north_south_payoffs(settings, score, hands_to_come)


@lru_cache(maxsize=1024)
def _north_south_payoffs(settings: Settings, before: Tally, hands_to_come: int) -> Payoffs:
    def worth(honours: int, tricks: int) -> int:
        held = {Team.NORTH_SOUTH: _HONOURS[:honours], Team.EAST_WEST: _HONOURS[honours:]}
        *_, score = score_hand(settings, before, Tally(tricks, TRICKS_IN_HAND - tricks), held)
        ours, theirs = score.north_south, score.east_west
        if settings.target:
            return (
                _chance_of_target(settings.target - ours, settings.target - theirs)
                + TRICK_BONUS * tricks
            )
        return _chance_of_lead(ours - theirs, hands_to_come) + TRICK_BONUS * tricks

    return tuple(
        tuple(worth(honours, tricks) for tricks in range(TRICKS_IN_HAND + 1))
        for honours in range(len(_HONOURS) + 1)
    )


@cache
def _chance_of_target(we_need: int, they_need: int) -> int:
    """Return the chance, out of CERTAIN, of reaching the target first."""
    if we_need <= 0 or they_need <= 0:
        return CERTAIN if we_need <= 0 else 0
    chances = (
        share
        * (
            _chance_of_target(we_need - points, they_need)
            + _chance_of_target(we_need, they_need - points)
        )
        for points, share in _MARGINS.items()
    )
    return sum(chances) // 100


@cache
def _chance_of_lead(lead: int, hands_to_come: int) -> int:
    """Return the chance, out of CERTAIN, of leading after the last hand. A draw counts half."""
    if not hands_to_come:
        return CERTAIN // 2 if lead == 0 else CERTAIN * (lead > 0)
    later = hands_to_come - 1
    chances = (
        share * (_chance_of_lead(lead + points, later) + _chance_of_lead(lead - points, later))
        for points, share in _MARGINS.items()
    )
    return sum(chances) // 100
