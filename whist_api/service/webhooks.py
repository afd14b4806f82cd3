"""Which webhooks a change calls for. They are queued in the same write as the change."""

from collections.abc import Iterator

from whist_api.rules import view
from whist_api.rules.reasons import Json
from whist_api.rules.seats import Seat
from whist_api.rules.table import Millis, Phase, Table
from whist_api.service.tokens import new_id
from whist_api.storage import formats, outbox
from whist_api.storage.database import Write
from whist_api.storage.stored import StoredMatch


def following(before: StoredMatch | None, after: StoredMatch, now: Millis) -> list[Write]:
    key_id, table = after.locks.key_id, after.table
    if key_id is None:
        return []
    about = {
        "match_id": table.id,
        "external_id": after.external_id,
        "version": table.version,
        "phase": table.phase,
    }
    bodies = [
        {"type": kind, "timestamp": view.timestamp(now), "data": about | details}
        for kind, details in _news(before.table if before else None, after)
    ]
    return [outbox.posting(f"msg_{new_id()}", key_id, formats.dump(body), now) for body in bodies]


def _news(was: Table | None, after: StoredMatch) -> Iterator[tuple[str, Json]]:
    table = after.table
    if table.over and not (was and was.over):
        outcome = view.outcome(table.outcome) if table.outcome else None
        yield "match.ended", {"score": view.tally(table.score), "outcome": outcome}
    for seat in _newly_awaited(was, table):
        deadline = view.timestamp(table.deadline) if table.deadline else None
        player_id = after.locks.players.get(seat)
        yield "seat.must_act", {"seat": seat, "player_id": player_id, "deadline": deadline}


def _newly_awaited(was: Table | None, table: Table) -> list[Seat]:
    if table.phase is Phase.WAITING:
        return []
    already_told = was.waiting_for if was and was.moved_at == table.moved_at else []
    return [seat for seat in table.waiting_for if seat not in already_told]
