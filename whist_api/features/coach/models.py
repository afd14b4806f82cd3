"""Define the review of one seat's hand, and find its lesson."""

from collections.abc import Sequence
from dataclasses import dataclass

from whist_api.bots import ReviewedPlay
from whist_api.rules.reasons import Reason
from whist_api.rules.seats import Seat


@dataclass(frozen=True, slots=True)
class Review:
    number: int
    seat: Seat
    plays: Sequence[ReviewedPlay]
    tricks: int  # that the seat's team took
    par: float  # that ordinary play takes with the team's cards

    @property
    def worst(self) -> ReviewedPlay | None:
        """Return the earliest of the plays that lost most, if any was faulted."""
        faulted = [play for play in self.plays if play.explanation]
        return max(faulted, key=lambda play: play.tricks_lost, default=None)

    @property
    def summary(self) -> Reason:
        worst, figures = self.worst, {"par": round(self.par, 1), "tricks": self.tricks}
        if worst and worst.explanation:
            cause = worst.explanation.code
            return Reason("hand_lesson", variant=cause, trick_number=worst.trick_number, **figures)
        return Reason("well_played", **figures)
