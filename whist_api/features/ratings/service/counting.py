"""Count the queued hands in their players' ratings, in the background.

A hand leaves the queue in the transaction that counts it, so it counts once whatever fails.
"""

from collections.abc import Sequence

from whist_api.core.context import Context, DatabaseGauge
from whist_api.features.accounts.queries import lock_players
from whist_api.features.ratings.models import PendingHand, RatedHand, Totals
from whist_api.features.ratings.queries import pending, ratings
from whist_api.features.ratings.service.model import NEWCOMER
from whist_api.features.ratings.service.performance import performance_of, rating_after
from whist_api.rules.types import Millis
from whist_api.runtime.concurrency import cooperative

_BATCH = 25
# After this long, another worker takes over from one that has died.
_CLAIMED_FOR: Millis = 5000

BACKLOG = DatabaseGauge(
    "whist_rating_backlog",
    "Hands that have yet to be counted in ratings.",
    lambda context: pending.count(context.database),
    15,
)


def count_pending(context: Context) -> None:
    is_more = pending.is_any_due(context.database, context.now())
    while is_more:
        now = context.now()
        with context.database.transaction() as tx:
            hands = pending.claim_due(tx, now, now + _CLAIMED_FOR, _BATCH)
        if hands:
            count_hands(context, hands)
        is_more = len(hands) == _BATCH


def count_hands(context: Context, hands: Sequence[PendingHand]) -> None:
    # The replays come first, so that no lock is held while they run.
    performances = {
        (hand.match_id, hand.version): [performance_of(hand, seat) for seat in seats]
        for hand in cooperative(hands)
        if (seats := [seat for seat in hand.to_rate if seat in hand.player_ids])
    }
    with context.database.transaction() as tx:
        key_ids = lock_players(tx, {one for hand in hands for one in hand.player_ids.values()})
        current, totals = ratings.read_to_update(tx, key_ids)
        changes, rated_hands = [], []
        for hand in pending.take_off(tx, hands):
            before = {one: current.get(one, NEWCOMER) for one in hand.player_ids.values()}
            for performance in performances.get((hand.match_id, hand.version), ()):
                player_id = hand.player_ids[performance.seat]
                if player_id not in key_ids:  # they have just been deleted
                    continue
                current[player_id] = rating_after(hand, performance, before)
                totals[player_id] = totals.get(player_id, Totals()).plus(performance.totals)
                changes.append((player_id, current[player_id]))
                rated_hands.append(
                    RatedHand(
                        player_id=player_id,
                        match_id=hand.match_id,
                        number=hand.number,
                        played_at=hand.played_at,
                        forfeited=performance.forfeited,
                        value_before=before[player_id].value,
                        value_after=current[player_id].value,
                        totals=performance.totals,
                    )
                )
        ratings.save_ratings(tx, changes, totals, key_ids)
        ratings.insert_rated_hands(tx, rated_hands)
