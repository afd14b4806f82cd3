"""Bring each kept seat to its player as an invitation, and let them decline it.

The match says whom a seat is kept for. An invitation only leads there, and a write hook keeps the
two in step. A block hides the invitation and leaves the match alone, so the sender cannot tell.
"""

from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from whist_api.core.context import Context
from whist_api.core.tokens import is_id, new_id
from whist_api.db.writes import Write, execute_writes
from whist_api.features.accounts.models import PlayerDeleted
from whist_api.features.accounts.queries import find_players, lock_player_row
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.service import kept_seats
from whist_api.features.matches.service.access import MatchNotFound, load_match
from whist_api.features.people.models import Cursor, Invitation, InvitationRow, SeatInvited
from whist_api.features.people.queries import blocks, invitations
from whist_api.features.people.service.others import players_by_id
from whist_api.features.webhooks.service.outbox import webhook_writes
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.rules.types import Millis
from whist_api.runtime.clock import DAY
from whist_api.runtime.concurrency import cooperative

MAX_WAITING = 100  # of those that one player has sent in the last day
_NOT_FOUND = Reason("not_found", variant="invitation")


def list_invitations(
    context: Context, player_id: str, cursor: Cursor | None, limit: int
) -> tuple[list[Invitation], Cursor | None]:
    found = invitations.find_page(context.database, player_id, cursor, limit + 1)
    senders = players_by_id(context, [row.sender_id for row, _ in found])
    page = [
        Invitation(row.id, stored, seat, senders.get(row.sender_id), row.created_at)
        for row, stored in found[:limit]
        # A replica of an older release changes a match without its invitations.
        if stored and (seat := kept_seats.seat_waiting_for(stored, player_id))
    ]
    if len(found) <= limit:
        return page, None
    last, _ = found[limit - 1]
    return page, (last.created_at, last.id)


def decline(context: Context, player_id: str, invitation_id: str) -> None:
    wanted = {"id": invitation_id, "player_id": player_id, "hidden": False}
    found = invitations.find_rows(context.database, **wanted) if is_id(invitation_id) else []
    if not found:
        raise Refused(_NOT_FOUND)
    kept_seats.decline(context, load_match(context, found[0].match_id), player_id)


def list_rows(context: Context, **columns: object) -> list[InvitationRow]:
    return invitations.find_rows(context.database, **columns)


def end_invitations(context: Context, player_id: str) -> None:
    """Withdraw the invitations that a suspended player has sent, and decline those they have."""
    with context.database.transaction() as tx:
        invitations.hide(tx, sender_id=player_id)
    for row in cooperative(list_rows(context, player_id=player_id, waiting=True)):
        with suppress(MatchNotFound):
            kept_seats.decline(context, load_match(context, row.match_id), player_id)


def rename_guest(context: Context, player_id: str) -> None:
    """Carry a name that a moderator has set to the seats that are kept for the player."""
    for guest in find_players(context.database, [player_id]):
        for row in cooperative(list_rows(context, player_id=player_id)):
            with suppress(MatchNotFound):
                kept_seats.rename(context, load_match(context, row.match_id), guest)


def release_seats(context: Context, player_id: str) -> None:
    """Take a player who is being deleted out of every match that has kept them a seat."""
    for row in cooperative(list_rows(context, player_id=player_id)):
        with suppress(MatchNotFound):
            kept_seats.release(context, load_match(context, row.match_id), player_id)
        # The hook has done this, unless the match had already lost the seat or been hidden.
        with context.database.transaction() as tx:
            invitations.delete_rows(tx, id=row.id)


def sync(before: StoredMatch | None, after: StoredMatch, now: Millis) -> list[Write]:
    """Return the writes that bring a changed match's invitations up to date."""
    if not (after.credentials.kept or (before and before.credentials.kept)):
        return []
    old, new = _guests(before) if before else {}, _guests(after)
    # A restart passes its invitations on, and they are no news.
    is_news = bool(before) or not after.table.previous_match_id
    match_id = after.table.id
    writes: list[Write] = []
    for player_id in sorted(old.keys() | new.keys()):  # in order, as each write locks its player
        if player_id not in new:
            writes.append(partial(invitations.delete_rows, match_id=match_id, player_id=player_id))
        elif player_id in old and old[player_id] == new[player_id]:
            continue
        elif player_id in old and new[player_id] is None:
            writes.append(partial(invitations.stop_waiting, match_id=match_id, player_id=player_id))
        else:
            writes.append(
                partial(_send, stored=after, player_id=player_id, is_news=is_news, now=now)
            )
    return writes


def _guests(stored: StoredMatch) -> dict[str, Seat | None]:
    """Map each player whom the match names as a guest to the seat that they can still take."""
    ids = [kept.player_id for kept in stored.credentials.kept.values()]
    return {player_id: kept_seats.seat_waiting_for(stored, player_id) for player_id in ids}


def _send(tx: Connection, stored: StoredMatch, player_id: str, is_news: bool, now: Millis) -> None:
    """Store an invitation, in place of any other to that match, and queue its webhook."""
    try:
        lock_player_row(tx, player_id, even_if_suspended=True)  # so a block comes before or after
    except PlayerDeleted:
        if is_news:
            raise
        return
    table, credentials = stored.table, stored.credentials
    seat = kept_seats.seat_waiting_for(stored, player_id)
    sender_id = credentials.host_player_id or next(iter(credentials.players.values()), None)
    invitations.delete_rows(tx, match_id=table.id, player_id=player_id)
    if is_news and sender_id and invitations.count_waiting(tx, sender_id, now - DAY) >= MAX_WAITING:
        raise Refused(Reason("too_many_invitations", max=MAX_WAITING))

    row = InvitationRow(new_id(), table.id, player_id, sender_id, now, waiting=seat is not None)
    is_blocked = sender_id is not None and blocks.has_blocked(tx, player_id, sender_id)
    invitations.insert_invitation(tx, row, hidden=is_blocked)
    if is_news and seat and credentials.key_id and not is_blocked:
        news = SeatInvited(
            match_id=table.id,
            external_id=stored.external_id,
            version=table.version,
            phase=table.phase,
            invitation_id=row.id,
            seat=seat,
            player_id=player_id,
            player_external_id=invitations.find_external_id(tx, player_id),
            from_player_id=sender_id,
        )
        execute_writes(tx, webhook_writes(credentials.key_id, [news], now))
