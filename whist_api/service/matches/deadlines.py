"""Acting for the seats whose time has run out."""

import random
import time
from contextlib import suppress

from whist_api.logs import log
from whist_api.rules import clock
from whist_api.service.context import Context
from whist_api.service.matches.computers import choose_card
from whist_api.service.matches.read import MatchNotFound, load_match
from whist_api.service.matches.update import Change, update_match
from whist_api.storage import matches
from whist_api.storage.database import Unavailable
from whist_api.storage.stored import StoredMatch

_BATCH = 100


def fire_deadlines(context: Context) -> None:
    while overdue := matches.list_overdue(context.database, context.now(), _BATCH):
        # Each worker takes its own order, so that they seldom race for one match.
        random.shuffle(overdue)
        fired = [_fire_deadline(context, match_id) for match_id in overdue]
        if not any(fired):
            return


def _fire_deadline(context: Context, match_id: str) -> bool:
    def change(stored: StoredMatch) -> Change:
        return Change(stored.with_match(clock.time_out(stored.match, context.now(), choose_card)))

    time.sleep(0.001)  # SQLite never yields, and requests must get their turn
    try:
        with suppress(MatchNotFound):
            update_match(context, load_match(context, match_id), change)
    except Unavailable:
        raise  # no fault of this match, and the rest would fare no better
    except Exception:
        # One broken match must not stop the others' clocks.
        log.exception("deadline failed", match_id=match_id)
        return False
    return True
