"""Notice outages, so that every worker knows of one, even if none was running at the time.

While any clock runs, the workers write a heartbeat between them. A gap in it means that no move
could have been stored, whether the servers were down or the database was, or it took no writes.
"""

from whist_api.core.context import Context
from whist_api.features.matches.queries.heartbeat import Heartbeat, find_heartbeat, save_heartbeat
from whist_api.rules.types import Millis

_BEAT_EVERY: Millis = 1000
_LONGEST_GAP: Millis = 3000


class OutageWatcher:
    def __init__(self) -> None:
        self.outage_ended_at: Millis = 0
        self._has_failed = False
        self._saw_no_clock_at: Millis = 0  # when no heartbeat was called for

    def look(self, context: Context) -> None:
        """Learn when the last outage ended, and write the heartbeat if it is due."""
        had_failed, self._has_failed = self._has_failed, True  # until the database answers
        while last := find_heartbeat(context.database):
            now = context.now()
            has_gap = now > max(last.beat_at, self._saw_no_clock_at) + _LONGEST_GAP
            self.outage_ended_at = now if had_failed or has_gap else last.outage_ended_at
            if had_failed or now >= last.beat_at + _BEAT_EVERY:
                save_heartbeat(context.database, Heartbeat(now, self.outage_ended_at))
            if context.now() <= now + _LONGEST_GAP:  # or that write itself waited out an outage
                break
        else:
            self._saw_no_clock_at = context.now()
        self._has_failed = False
