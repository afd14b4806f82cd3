"""Queue hands to be rated, lend them to one worker at a time, and take them off the queue."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select, tuple_, update

from whist_api.db.database import Database
from whist_api.db.formats import FORMAT, dump, parse
from whist_api.db.writes import Prepared, Write
from whist_api.features.matches.formats import dump_board, dump_cards, load_board, load_cards
from whist_api.features.ratings.models import PendingHand
from whist_api.features.ratings.tables import pending_hands
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.settings import Difficulty
from whist_api.rules.setup import StockedDeal
from whist_api.rules.types import Millis

_KEY_COLUMNS = (pending_hands.c.match_id, pending_hands.c.version)
_IS_DUE = pending_hands.c.due_at <= bindparam("now")
_DUE = (
    select(*_KEY_COLUMNS).where(_IS_DUE).order_by(pending_hands.c.due_at).limit(bindparam("limit"))
)
_AMONG = tuple_(*_KEY_COLUMNS).in_(bindparam("keys", expanding=True))
_CLAIM = (
    update(pending_hands)
    .where(tuple_(*_KEY_COLUMNS).in_(_DUE.with_for_update(skip_locked=True)))
    .values(due_at=bindparam("until"))
    .returning(pending_hands)
)
_INSERT = insert(pending_hands)
_DELETE = delete(pending_hands).where(_AMONG).returning(*_KEY_COLUMNS)


def insert_hand(hand: PendingHand) -> Write:
    data = {
        "format": FORMAT,
        "number": hand.number,
        "played_at": hand.played_at,
        "played": dump_cards(hand.played),
        "chosen": dump_cards(hand.chosen),
        "levels": hand.levels,
        "to_rate": hand.to_rate,
    }
    row = {
        "match_id": hand.match_id,
        "version": hand.version,
        "due_at": hand.played_at,
        "board": dump_board(StockedDeal(hand.deal, hand.dealer)),
        "hand": dump(data),
        **{seat.value: hand.player_ids.get(seat) for seat in SEATS},
    }
    return Prepared(_INSERT, row)


def is_any_due(database: Database, now: Millis) -> bool:
    return bool(database.read_prepared(_DUE, now=now, limit=1))


def claim_due(tx: Connection, now: Millis, until: Millis, limit: int) -> list[PendingHand]:
    """Return the hands that are due, the oldest first, and keep them from others until then."""
    rows = tx.execute(_CLAIM, {"now": now, "until": until, "limit": limit})
    return sorted(map(_load, rows), key=lambda hand: (hand.played_at, hand.version))


def take_off(tx: Connection, hands: Collection[PendingHand]) -> list[PendingHand]:
    """Delete hands from the queue, and return those that no other worker had deleted."""
    keys = [(hand.match_id, hand.version) for hand in hands]
    deleted = {*map(tuple, tx.execute(_DELETE, {"keys": keys}))}
    return [hand for hand, key in zip(hands, keys, strict=True) if key in deleted]


def count(database: Database) -> int:
    return int(database.read(select(func.count()).select_from(pending_hands))[0][0])


def _load(row: Row[*tuple[Any, ...]]) -> PendingHand:
    board, data = load_board(row.board), parse(row.hand)
    return PendingHand(
        match_id=row.match_id,
        version=row.version,
        number=data["number"],
        played_at=data["played_at"],
        deal=board.deal,
        dealer=board.dealer,
        played=load_cards(data["played"]),
        chosen=load_cards(data["chosen"]),
        levels={Seat(seat): Difficulty(level) for seat, level in data["levels"].items()},
        player_ids={seat: getattr(row, seat) for seat in SEATS if getattr(row, seat)},
        to_rate=tuple(map(Seat, data["to_rate"])),
    )
