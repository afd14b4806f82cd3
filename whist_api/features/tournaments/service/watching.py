"""Read a tournament once anything in it has changed.

No notice is sent, since a hand is scored in its match's write. Each worker looks at the revisions
that its clients are waiting on, all together, every two seconds.
"""

import random
import sys
import time
from collections.abc import Collection

from whist_api.core.context import Context
from whist_api.core.waiters import Waiter
from whist_api.db.database import Database
from whist_api.features.tournaments.models import REVISION
from whist_api.features.tournaments.queries import tournaments
from whist_api.features.tournaments.service.access import Role, TournamentAccess, open_tournament

# Those who wait for a round have the tournament's own id, and need not wake for every hand.
_SUBJECT = "revision of "
# A crowd would read the standings all at once, so it is answered over this long for each waiter.
_SECONDS_FOR_A_WAITER = 0.04


def wait_for_change(
    context: Context, access: TournamentAccess, after: int | None, wait: float
) -> TournamentAccess:
    """Return the tournament once its revision is past `after`, or when the time is up."""
    if not wait:
        return access
    tournament, until = access.tournament, time.monotonic() + wait
    seen = tournament.revision if after is None else after
    waiter = Waiter(REVISION, _SUBJECT + tournament.id, access.token, access.owner_id)
    with context.waiters.waiting(waiter):
        # One who is behind already takes a turn too, or a busy tournament would have no pauses.
        if (tournament.revision > seen or waiter.sleep(seen, until)) and not context.waiters.closed:
            others = context.waiters.count(waiter.subject_id) - 1
            delay = random.uniform(0, _SECONDS_FOR_A_WAITER * others)
            # Only a shutdown or a revoked token cuts this short.
            waiter.sleep(sys.maxsize - 1, min(until, time.monotonic() + delay))
    if waiter.is_dropped or context.waiters.closed:
        return access
    return open_tournament(context, tournament.id, access.token, Role.INVITED)


def find_revisions(database: Database, subjects: Collection[str]) -> dict[str, int]:
    found = tournaments.find_revisions(database, [one.removeprefix(_SUBJECT) for one in subjects])
    return {_SUBJECT + tournament_id: revision for tournament_id, revision in found.items()}
