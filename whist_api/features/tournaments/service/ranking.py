"""Rank a tournament once for all who read it.

Each worker keeps its latest rankings, which hold no names. A small tournament's is made again
whenever it changes. A large one's may lag, by so long that ranking takes a fixed share of a worker.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cachetools import LRUCache

from whist_api.core.context import Context
from whist_api.core.fair_queue import COSTLY_WORK, CostlyJob
from whist_api.features.tournaments.models import Side, Tournament
from whist_api.features.tournaments.queries import entries
from whist_api.features.tournaments.service import scoring
from whist_api.rules.types import Millis

MOST_WITHOUT_LAG = 500
_LAG_FOR_AN_ENTRANT = 0.6  # in milliseconds
# A replica of 1.0.0 scores a hand without raising the revision.
_TRUSTED_FOR: Millis = 10_000
_PLACES_KEPT = 250_000


class Place(NamedTuple):
    rank: int
    percent: float | None
    side_id: str
    scorecard: bytes
    tier: int  # the absent come after the rest, and the withdrawn after them


class Ranking:
    def __init__(self, tournament: Tournament, sides: Sequence[Side]) -> None:
        """Rank everyone. One who withdrew is there only for hands already scored."""
        self._tournament = tournament
        ranked = [side for side in sides if side.scorecard or not side.withdrawn]
        cards, tiers = [side.scorecard for side in ranked], [*map(self._tier, ranked)]
        score = scoring.score_drive if tournament.is_drive else scoring.score_duplicate
        self._by_side = {
            side.id: Place(rank, percent, side.id, side.scorecard, tier)
            for side, (rank, percent), tier in zip(ranked, score(cards, tiers), tiers, strict=True)
        }
        self.places = sorted(self._by_side.values(), key=lambda place: place.rank)
        # For each board, how many took each number of tricks.
        self.results = [
            Counter(card[board] for card in cards if len(card) > board)
            for board in range(tournament.boards)
        ]
        self._by_board: dict[int, list[Place]] = {}

    def place_of(self, side: Side) -> Place | None:
        """Return a side's place as it is now, even if this ranking is older than its last hand."""
        if side.withdrawn and not side.scorecard:
            return None
        known, tier = self._by_side.get(side.id), self._tier(side)
        is_current = known and (known.scorecard, known.tier) == (side.scorecard, tier)
        if is_current or self._tournament.is_drive:
            return known
        others = [Counter(times) for times in self.results]
        for times, tricks in zip(others, known.scorecard if known else b"", strict=False):
            times[tricks] -= 1
        own = Place(
            0, scoring.percent_against(side.scorecard, others), side.id, side.scorecard, tier
        )
        return own._replace(rank=1 + bisect_left(self.places, _order(own), key=_order))

    def on_board(self, number: int) -> list[Place]:
        """List those who have finished a board, with the most tricks first."""
        if number not in self._by_board:
            self._by_board[number] = COSTLY_WORK.run(self._sort_board, number)
        return self._by_board[number]

    def _sort_board(self, number: int) -> list[Place]:
        finished = [place for place in self._by_side.values() if len(place.scorecard) >= number]
        return sorted(finished, key=lambda place: -place.scorecard[number - 1])

    def _tier(self, side: Side) -> int:
        if self._tournament.closed and self._tournament.counted_boards is None:
            return 0  # its standings were final before there were tiers
        return 2 if side.withdrawn else int(side.absent)


def _order(place: Place) -> tuple[int, int, float]:
    return place.tier, -len(place.scorecard), -(place.percent or 0)


class _Kept(NamedTuple):
    ranking: Ranking
    state: tuple[int, int]
    made_at: Millis


class _Rankings(LRUCache[str, _Kept]):
    def __init__(self) -> None:
        super().__init__(
            _PLACES_KEPT, lambda kept: 20 * len(kept.ranking.results) + len(kept.ranking.places)
        )


def get_ranking(context: Context, tournament: Tournament) -> Ranking:
    rankings, now = context.instance(_Rankings), context.now()
    state = tournament.revision, tournament.hands_in_play
    may_lag = not tournament.closed and tournament.entrants > MOST_WITHOUT_LAG

    if kept := rankings.get(tournament.id):
        age = now - kept.made_at
        lag = _LAG_FOR_AN_ENTRANT * len(kept.ranking.places) if may_lag else 0
        if 0 <= age < lag or (kept.state == state and (tournament.closed or age < _TRUSTED_FOR)):
            return kept.ranking
        if may_lag:  # the others need not wait while this request ranks again
            rankings[tournament.id] = kept._replace(made_at=now)

    def rank(job: CostlyJob) -> Ranking:
        sides = entries.list_nameless_sides(context.database, tournament.id)
        made = _Kept(job.step(Ranking, tournament, sides), state, now)
        if rankings.getsizeof(made) <= rankings.maxsize:
            rankings[tournament.id] = made
        return made.ranking

    return COSTLY_WORK.share(("ranking", tournament.id, None if may_lag else state), rank)
