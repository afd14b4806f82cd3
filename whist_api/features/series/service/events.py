"""Make the tournaments of a series. The daily deal's are made when somebody first looks."""

import hashlib
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from whist_api.core.context import Context
from whist_api.core.tokens import NOBODY
from whist_api.db.writes import WriteConflict
from whist_api.features.accounts.service import check_may_create
from whist_api.features.series.models import Every, Series, Slot
from whist_api.features.tournaments.models import DAILY, Format, Movement, Tournament
from whist_api.features.tournaments.queries import tournaments
from whist_api.features.tournaments.service.boards import duplicate_boards
from whist_api.features.tournaments.service.creating import DEFAULT_SETTINGS
from whist_api.rules.setup import StockedDeal
from whist_api.rules.types import Millis
from whist_api.runtime.clock import DAY

DAILY_BOARDS = 4
_TIME_TO_ENTER: Millis = 3_600_000


class Event(NamedTuple):
    tournament: Tournament
    boards: list[StockedDeal]


def current_event(series: Series, now: Millis) -> Event:
    """Make the tournament for the series' current slot, with fresh boards."""
    assert series.current_tournament_id
    is_drive, slot = series.format is Format.DRIVE, series.slot
    tournament = Tournament(
        id=series.current_tournament_id,
        name=series.name,
        format=series.format,
        boards=series.boards,
        settings=series.settings,
        prearranged=False,
        invite_digest=NOBODY,
        host_player_id=series.host_player_id,
        key_id=series.key_id,
        created_at=now,
        starts_at=slot.starts_at,
        scheduled=slot.starts_at > now,
        closes_at=closing_time(series.format, slot),
        movement=Movement.BALANCED if is_drive else Movement.PROGRESSIVE,
        late_entry=series.late_entry,
        series_id=series.id,
        # A club's streaks run through an event that nobody played, and the daily deal's do not.
        event_number=slot.number if series.is_daily else series.events_played + 1,
        count_at=0,
    )
    return Event(
        tournament, [] if is_drive else duplicate_boards(series.boards, series.settings.trump)
    )


def closing_time(form: Format, slot: Slot) -> Millis:
    """Return when an event closes. A drive leaves time for members to enter the next."""
    return slot.ends_at - (_TIME_TO_ENTER if form is Format.DRIVE else 0)


def daily_series(key_id: str | None, day: int) -> Series:
    """Describe a platform's daily deal as it stands on a day, which is counted from 1970."""
    midnight = datetime.fromtimestamp(day * DAY / 1000, UTC).replace(tzinfo=None)
    return Series(
        id=DAILY,
        key_id=key_id,
        format=Format.DUPLICATE,
        boards=DAILY_BOARDS,
        settings=DEFAULT_SETTINGS[Format.DUPLICATE],
        slot=Slot(day, midnight, "UTC", Every.DAY),
        # Every replica derives the same id, so the day is dealt only once.
        current_tournament_id=hashlib.sha256(f"{DAILY} {key_id} {day}".encode()).hexdigest()[:24],
        created_at=0,
    )


def open_day(context: Context, daily: Series) -> None:
    """Deal the day's boards, unless somebody has."""
    assert daily.current_tournament_id
    if tournaments.find(context.database, daily.current_tournament_id) is None:
        check_may_create(context, daily.key_id)
        event = current_event(daily, context.now())
        with suppress(WriteConflict), context.database.transaction() as tx:
            tournaments.insert_tournament(tx, *event)
