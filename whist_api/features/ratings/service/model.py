"""Estimate a player's skill from their side's tricks over par.

A side's tricks over par are taken to be its two skills, less the opponents' two, plus noise. Each
skill is known only as a normal distribution, and one hand updates it as a Kalman filter would.

Part of each rating's error is shared with everyone else's, since people as a whole may be better or
worse than they are first taken to be. That part cancels at a table of four people. So it shrinks
only in play with computers, or with people who have played them.
"""

from collections.abc import Iterable
from math import sqrt

from whist_api.features.ratings.models import Rating
from whist_api.rules.settings import Difficulty
from whist_api.rules.types import Millis
from whist_api.runtime.clock import DAY

POINTS_FOR_A_TRICK = 400
AT_PAR = 1500
# These never move, so they anchor every other rating. docs/ratings.md says how they were measured.
COMPUTERS = {
    Difficulty.EASY: Rating(1389),
    Difficulty.NORMAL: Rating(AT_PAR),
    Difficulty.HARD: Rating(1627),
}
NEWCOMER = Rating(AT_PAR, deviation=300, shared_deviation=200)

# These are standard deviations, in points.
NOISE_OF_A_HAND = 1.1 * POINTS_FOR_A_TRICK
DRIFT_IN_A_HAND = 2  # without it, a veteran's rating could not follow them as they improve
DRIFT_IN_A_DAY = 8


def as_of(rating: Rating, now: Millis) -> Rating:
    """Return a rating with the uncertainty that has grown since its last hand."""
    days = max(now - rating.played_at, 0) / DAY
    deviation = sqrt(rating.deviation**2 + days * DRIFT_IN_A_DAY**2)
    return rating._replace(deviation=min(deviation, NEWCOMER.deviation))


def weight_of_computer_opponents(own: Rating) -> float:
    """Return how much their level matters, which was measured to be less for a weaker player."""
    return min(max(1 - (AT_PAR - own.value) / 1200, 0.65), 1)


def after_hand(
    own: Rating, tricks_over_par: float, others: Iterable[tuple[float, Rating]], now: Millis
) -> Rating:
    """Return a player's rating after a hand.

    Each of `others` comes with its weight, which is 1 for a partner and -1 for an opponent who
    played the whole hand.
    """
    own_variance = _own_variance(as_of(own, now)) + DRIFT_IN_A_HAND**2
    expected, shared, noise = own.value - AT_PAR, own.shared_deviation, NOISE_OF_A_HAND**2
    for weight, other in others:
        expected += weight * (other.value - AT_PAR)
        shared += weight * other.shared_deviation
        noise += weight**2 * _own_variance(other)
    surprise = POINTS_FOR_A_TRICK * tricks_over_par - expected

    # The gain is the part of the surprise that is put down to this player. Without `max`, a good
    # hand could lower a rating.
    gain = (own_variance + max(own.shared_deviation * shared, 0)) / (
        own_variance + shared**2 + noise
    )
    own_variance = (1 - gain) ** 2 * own_variance + gain**2 * noise
    shared_deviation = own.shared_deviation - gain * shared
    return Rating(
        value=own.value + gain * surprise,
        deviation=sqrt(own_variance + shared_deviation**2),
        shared_deviation=shared_deviation,
        hands=own.hands + 1,
        played_at=max(now, own.played_at),
    )


def _own_variance(rating: Rating) -> float:
    return rating.deviation**2 - rating.shared_deviation**2
