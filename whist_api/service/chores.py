"""The work that no request asks for. Every worker does all of it; the database keeps it single."""

import random
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from whist_api.logs import log
from whist_api.rules import clock
from whist_api.service import computers, saving
from whist_api.service.context import Context
from whist_api.service.courier import Courier
from whist_api.storage import matches, receipts
from whist_api.storage.database import LostRace, Unavailable
from whist_api.storage.matches import DAY

_BATCH = 100
_RECEIPTS_KEPT = DAY + DAY // 24


def start(context: Context) -> None:
    courier = Courier(context)
    chores: list[tuple[str, Callable[[], object], float, threading.Event | None]] = [
        ("notices", partial(pass_on_notices, context), 0.25, None),
        ("deadlines", partial(fire_deadlines, context), 0.5, None),
        ("webhooks", courier.send_due, 0.5, courier.has_room),
        ("tidying", partial(tidy, context), 60, None),
    ]
    for chore in chores:
        threading.Thread(target=_repeat, args=(context, *chore), daemon=True).start()


def _repeat(
    context: Context,
    name: str,
    chore: Callable[[], object],
    seconds: float,
    sooner: threading.Event | None,
) -> None:
    sooner = sooner or threading.Event()
    quiet_until = 0.0
    while not context.waiters.closed:
        try:
            chore()
        except Unavailable as outage:
            if time.monotonic() >= quiet_until:
                log.warning("database unavailable", chore=name, cause=str(outage))
                quiet_until = time.monotonic() + 30
        except Exception:
            log.exception("chore failed", chore=name)
        sooner.wait(seconds)
        sooner.clear()


def pass_on_notices(context: Context) -> None:
    for notice in context.database.listen():
        if notice:
            context.waiters.hear(notice)
        else:
            # Anything may have happened while nobody was listening.
            context.waiters.wake_all()


def fire_deadlines(context: Context) -> None:
    while overdue := matches.overdue(context.database, context.now(), _BATCH):
        # Each worker takes its own order, so that they seldom race for one match.
        random.shuffle(overdue)
        fired = [_fire_deadline(context, match_id) for match_id in overdue]
        if not any(fired):
            return


def _fire_deadline(context: Context, match_id: str) -> bool:
    time.sleep(0.001)  # SQLite never yields, and requests must get their turn
    try:
        # Whoever loses the race has nothing left to do: the winner has moved the deadline.
        with suppress(LostRace):
            if before := matches.load(context.database, match_id):
                match = clock.time_out(before.match, context.now(), computers.choose)
                saving.save(context, before, before.with_match(match))
    except Unavailable:
        raise  # no fault of this match, and the rest would fare no better
    except Exception:
        # One unreadable match must not stop the others' clocks.
        log.exception("deadline failed", match_id=match_id)
        return False
    return True


def tidy(context: Context) -> None:
    database, now = context.database, context.now()
    database.forget_old_notices()
    while receipts.prune(database, now - _RECEIPTS_KEPT, 10 * _BATCH):
        time.sleep(0.05)
    if context.config.retention_days:
        since = now - context.config.retention_days * DAY
        while expired := matches.idle(database, since, _BATCH):
            for match_id in expired:
                matches.remove(database, match_id, unless_active_since=since)
                time.sleep(0.001)
            log.info("matches expired", count=len(expired))
