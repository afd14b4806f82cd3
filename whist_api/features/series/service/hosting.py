"""Create, edit or delete a series for its host."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest, retry_on_conflict, retry_or_replay
from whist_api.core.tokens import digest, new_id
from whist_api.features.accounts.models import Caller
from whist_api.features.accounts.queries import lock_player_row
from whist_api.features.accounts.service import check_may_create
from whist_api.features.series.models import Every, Series, Slot
from whist_api.features.series.queries import events, results
from whist_api.features.series.queries import series as series_rows
from whist_api.features.series.service.access import load_series
from whist_api.features.series.service.counting import sum_again
from whist_api.features.series.service.events import closing_time, current_event
from whist_api.features.tournaments.models import Format, Status, Tournament
from whist_api.features.tournaments.queries import tournaments
from whist_api.features.tournaments.service.creating import (
    NewTournament,
    contradictions,
    links_for,
    refuse_any,
    wrong_times,
)
from whist_api.features.tournaments.service.lifecycle import close_tournament
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.types import Json, Millis

MAX_FOR_A_PLAYER, MAX_FOR_A_KEY = 20, 1000
_TIMETABLE = ("starts_at", "time_zone", "every")


@dataclass(frozen=True, slots=True)
class NewSeries:
    """Describes a series as a client asked for it."""

    format: Format
    boards: int
    every: Every
    starts_at: datetime  # a local time, unless it has an offset
    time_zone: str
    name: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    late_entry: bool = False
    events: int | None = None
    best_of: int | None = None


def create_series(
    context: Context, caller: Caller, request: IdempotentRequest, wanted: NewSeries
) -> tuple[Series, str]:
    """Create a series with its first event, and return it with its invite."""
    check_may_create(context, caller.key_id)
    each = NewTournament(
        wanted.format, boards=wanted.boards, settings=wanted.settings, late_entry=wanted.late_entry
    )
    slot = _slot(1, wanted.starts_at, wanted.time_zone, wanted.every)

    def create() -> Series:
        now = context.now()
        refuse_any(contradictions(each) | wrong_times(slot.starts_at, None, now))
        _check_room(context, caller)
        series = Series(
            id=new_id(),
            key_id=caller.key_id,
            format=wanted.format,
            boards=wanted.boards,
            settings=each.full_settings,
            slot=slot,
            current_tournament_id=new_id(),
            created_at=now,
            name=wanted.name,
            host_player_id=caller.player_id,
            invite_digest=digest(links_for(request).invite),
            late_entry=wanted.late_entry,
            events=wanted.events,
            best_of=wanted.best_of,
        )
        event = current_event(series, now)
        with context.database.transaction() as tx:
            if caller.player:
                lock_player_row(tx, caller.player.id)
            request.save_receipt(context, tx, series.id)
            tournaments.insert_tournament(tx, *event)
            series_rows.insert_series(tx, series)
        return series

    series = retry_or_replay(
        context, request, create, lambda receipt: load_series(context, receipt.subject_id)
    )
    return series, links_for(request).invite


def edit_series(context: Context, series_id: str, changes: Mapping[str, Any]) -> Series:
    """Edit a series, and its current event to match. A repeat finishes what a failure left."""

    def attempt() -> None:
        series = load_series(context, series_id)
        event = tournaments.find(context.database, series.current_tournament_id or "")
        plain = {name: value for name, value in changes.items() if name not in _TIMETABLE}
        edited, of_event = (
            replace(series, **plain),
            {"name": changes["name"]} if "name" in changes else {},
        )
        if edited.events != series.events:
            _check_events(edited)
        if not changes.keys().isdisjoint(_TIMETABLE):
            if event is None:
                raise Refused(Reason("series_ended"))
            slot, times = _move(series.slot, event, changes, context.now())
            edited, of_event = replace(edited, slot=slot), of_event | times
        with context.database.transaction() as tx:
            if event and of_event and not event.closed:
                tournaments.edit(tx, event, **of_event)
            series_rows.save(tx, edited)

    retry_on_conflict(attempt)
    series = load_series(context, series_id)
    if "best_of" in changes:
        sum_again(context, series)
    return series


def _check_events(edited: Series) -> None:
    if edited.current_tournament_id is None:
        raise Refused(Reason("series_ended"))
    if edited.events and edited.events < edited.slot.number:
        refuse_any({"events": Reason("too_few_events", number=edited.slot.number)})


def _move(
    slot: Slot, event: Tournament, changes: Mapping[str, Any], now: Millis
) -> tuple[Slot, Json]:
    """Move the first event that has not started. Return the current slot and its event's times."""
    has_started = event.status is not Status.OPEN
    coming = slot.after(1) if has_started else slot
    moved = _slot(
        coming.number,
        changes.get("starts_at", coming.local_start),
        changes.get("time_zone", slot.time_zone),
        changes.get("every", slot.every),
    )
    refuse_any(wrong_times(moved.starts_at, None, now))
    if has_started:
        return moved.after(-1), {"closes_at": moved.starts_at}
    closes_at = closing_time(event.format, moved)
    return moved, {"starts_at": moved.starts_at, "closes_at": closes_at, "scheduled": True}


def _slot(number: int, start: datetime, time_zone: str, every: Every) -> Slot:
    local = start.astimezone(ZoneInfo(time_zone)) if start.tzinfo else start
    return Slot(number, local.replace(tzinfo=None), time_zone, every)


def replace_invite(context: Context, request: IdempotentRequest, series_id: str) -> str:
    def attempt() -> None:
        series = replace(
            load_series(context, series_id), invite_digest=digest(links_for(request).invite)
        )
        with context.database.transaction() as tx:
            series_rows.save(tx, series)
            request.save_receipt(context, tx, series_id)

    retry_or_replay(context, request, attempt, replay=lambda _: None)
    return links_for(request).invite


def delete_series(context: Context, series_id: str) -> None:
    """Delete a series and its table. Its tournaments stay, and one that has not started closes."""

    def attempt() -> Series:
        series = load_series(context, series_id)
        with context.database.transaction() as tx:
            events.detach_all(tx, series_id)
            series_rows.delete_series(tx, series)
            results.delete_all(tx, series.results_id)
        return series

    event = tournaments.find(
        context.database, retry_on_conflict(attempt).current_tournament_id or ""
    )
    if event and event.status is Status.OPEN:
        with suppress(Refused):  # it has gone
            close_tournament(context, IdempotentRequest(), event.id)


def _check_room(context: Context, caller: Caller) -> None:
    assert caller.owner_id
    limit = MAX_FOR_A_KEY if caller.is_key else MAX_FOR_A_PLAYER
    if series_rows.count_hosted(context.database, caller.owner_id, caller.is_key) >= limit:
        raise Refused(Reason("too_many_series", max=limit))
