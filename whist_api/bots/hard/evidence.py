"""Hold what one search found: each card's tricks, and how each of its play-outs went."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import stdev
from typing import TYPE_CHECKING, NamedTuple

from whist_api.bots.bits import Cards, count, each, suit_of
from whist_api.bots.position import PARTNER, Position, standing_for

if TYPE_CHECKING:  # only the search loads numpy
    from whist_api.bots.hard.rows import Integers

BEYOND_NOISE = 3  # in standard errors


class PlayOut(NamedTuple):
    """A play-out is one guess at the deal, played from the card that is tried to the end."""

    first: Cards  # the card that wins the trick in progress
    winners: Cards  # the cards that win that trick and the later ones
    ruffs: Cards  # those of the winners that were trumps played on another suit
    own: Cards  # the 13 cards of the seat on turn
    partners: Cards


@dataclass(frozen=True, slots=True)
class Evidence:
    pos: Position
    tricks: dict[Cards, float]  # for each legal card, the team's tricks in the whole hand
    tried: Cards  # the lowest of each run of equals
    deals: "Integers"  # by guess and seat
    outcomes: "Integers"  # by guess and card tried: the first three fields of a PlayOut

    def play_outs(self, card: Cards) -> list[PlayOut]:
        """List a legal card's play-outs. Every card has one for each guess, in the same order."""
        tried, seat = standing_for(card, self.tried), self.pos.seat
        outcomes = self.outcomes[:, count(self.tried & tried - 1)].tolist()
        if tried != card:
            run = [held for held in each(suit_of(card)) if held in self.tricks]
            run = [held for held in run if tried <= held <= card]
            outcomes = [[_rotate(cards, run) for cards in outcome] for outcome in outcomes]
        return [
            PlayOut(first, winners, ruffs, dealt[seat], dealt[seat ^ PARTNER])
            for (first, winners, ruffs), dealt in zip(outcomes, self.deals.tolist(), strict=True)
        ]


def noise_in(gaps: Sequence[float]) -> float:
    """Return how far from 0 chance alone could put the mean of these gaps, one from each search."""
    return BEYOND_NOISE * stdev(gaps) / sqrt(len(gaps))


def _rotate(cards: Cards, run: list[Cards]) -> Cards:
    """Rename a run of equals, as if its highest had been played where its lowest was."""
    renamed = zip(run, [run[-1], *run[:-1]], strict=True)
    return cards & ~sum(run) | sum(new for old, new in renamed if cards & old)
