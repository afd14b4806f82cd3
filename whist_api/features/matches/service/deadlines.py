"""Act for the seats whose time has run out, unless it was the service that made them late."""

import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gevent import getcurrent
from gevent.pool import Pool

from whist_api.core.context import Context
from whist_api.core.hard_loader import HARD, HardNotReady
from whist_api.db.database import Unavailable
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.queries import matches
from whist_api.features.matches.service.access import MatchNotFound, load_match
from whist_api.features.matches.service.computers import choose_card, play_computer_turns
from whist_api.features.matches.service.outages import OutageWatcher
from whist_api.features.matches.service.update import Change, Commits, update_match
from whist_api.rules import clock
from whist_api.rules.reasons import Refused
from whist_api.rules.table import Table
from whist_api.rules.types import Millis
from whist_api.runtime.concurrency import cooperative
from whist_api.runtime.logs import log

_BATCH = 100
_AT_ONCE = 4
# Workers look twice a second, so a deadline that has stood this long could not be acted on.
_UNATTENDED: Millis = 3000
# After an outage, a player needs this long to find the service again, or a turn if that is less.
_TIME_TO_RECONNECT: Millis = 30_000
_RETRY_AFTER: Millis = 3000


def fire_due(context: Context) -> None:
    context.instance(DeadlineWatcher).fire_due(context)


class DeadlineWatcher:
    def __init__(self) -> None:
        self._firing = Pool(_AT_ONCE)
        self._in_flight: set[str] = set()
        self._failed_at: dict[str, Millis] = {}
        self._outages = OutageWatcher()

    def fire_due(self, context: Context) -> None:
        """Give each match a greenlet, so that one whose row is locked stops no other's clock."""
        while due := self._list_due(context):
            # Each worker takes its own order, so that they seldom race for one match.
            random.shuffle(due)
            for match_id in cooperative(due):
                self._in_flight.add(match_id)
                self._firing.spawn(self._fire, context, match_id)

    def _list_due(self, context: Context) -> list[str]:
        self._outages.look(context)
        now = context.now()
        self._failed_at = {
            key: time for key, time in self._failed_at.items() if now < time + _RETRY_AFTER
        }
        passed_over = self._in_flight | self._failed_at.keys()
        overdue = matches.list_overdue(context.database, now, _BATCH + len(passed_over))
        # Only this worker knows of an interrupted turn, so it must act before another's clock does.
        return [*{*overdue, *context.instance(Commits).interrupted} - passed_over]

    def _fire(self, context: Context, match_id: str) -> None:
        try:
            if fire_deadline(context, match_id, partial(self._is_excused, context)):
                context.instance(Commits).interrupted.pop(match_id, None)
            else:
                self._failed_at[match_id] = context.now()
        except HardNotReady:
            # This one is due again once Hard is ready. Until then it makes room for the others.
            self._firing.discard(getcurrent())
            with suppress(Refused):
                HARD.wait()
        finally:
            self._in_flight.discard(match_id)

    def _is_excused(self, context: Context, table: Table) -> bool:
        """Return True if an outage, and not the player, is why the deadline has come."""
        if table.deadline is None:
            return False
        now, allowance = context.now(), min(clock.time_allowed(table), _TIME_TO_RECONNECT)
        if context.instance(Commits).interrupted.get(table.id) == table.deadline:
            return table.deadline < now + allowance
        if not clock.has_run_out(table, now):
            return False
        was_unattended = now > table.deadline + _UNATTENDED
        return was_unattended or table.deadline < self._outages.outage_ended_at + allowance


def fire_deadline(context: Context, match_id: str, is_excused: Callable[[Table], bool]) -> bool:
    """Apply an expired deadline, or renew it if excused. Return False if it should be retried."""

    def change(stored: StoredMatch) -> Change:
        now = context.now()
        if is_excused(stored.table):
            return Change(stored.with_match(clock.renew(stored.match, now)))
        # The computers reply here, or `update_match` would wait for Hard in the watcher's pool.
        timed_out = clock.time_out(stored.match, now, choose_card)
        return Change(stored.with_match(play_computer_turns(timed_out)))

    try:
        with suppress(MatchNotFound):
            update_match(context, load_match(context, match_id), change)
    except HardNotReady:
        raise
    except Unavailable as outage:
        log.warning("database unavailable", chore="deadlines", cause=str(outage))
        return False
    except Exception:
        log.exception("deadline failed", match_id=match_id)
        return False
    return True
