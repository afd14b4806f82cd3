"""Read and write who has entered a tournament, where each is playing, and what each has scored."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, Select, bindparam, case, func, null, select, update

from whist_api.db.database import Database
from whist_api.db.writes import WriteConflict, insert_or_conflict, require_row
from whist_api.features.accounts.tables import players
from whist_api.features.tournaments.models import Entry, Format, Side, Tournament, TournamentHand
from whist_api.features.tournaments.tables import entries, tournaments
from whist_api.rules.names import clean_name
from whist_api.rules.seats import SEATS, Seat, Tally
from whist_api.rules.types import Millis
from whist_api.runtime.concurrency import cooperative

_DIGITS = "0123456789abcd"
_FROM_DIGITS = bytes.maketrans(_DIGITS.encode(), bytes(range(len(_DIGITS))))

_row = entries.c
_COLUMNS = (
    *(_row.id, _row.player_id, _row.withdrawn, _row.scorecard, _row.match_id, _row.seat),
    *(_row.removed, _row.away, _row.absences, _row.rounds_missed, _row.pair_id, _row.ready_until),
)
_NAMED = select(players.c.name, *_COLUMNS).select_from(entries).outerjoin(players)
_IN_ORDER = (_row.entered_at, _row.id)
_BY_PLAYER = _NAMED.where(
    _row.tournament_id == bindparam("tournament_id"), _row.player_id == bindparam("player_id")
)
_IDS = bindparam("ids", expanding=True, type_=_row.id.type)
_BY_ID = _NAMED.where(_row.id.in_(_IDS))
_OF_PAIRS = _NAMED.where(_row.id.in_(_IDS) | _row.pair_id.in_(_IDS))
_UNSEAT = update(entries).values(match_id=None, seat=None)


def list_entries(database: Database, tournament_id: str) -> list[Entry]:
    query = _NAMED.where(_row.tournament_id == tournament_id).order_by(*_IN_ORDER)
    return [_entry(row) for row in cooperative(database.read(query))]


def list_nameless_sides(database: Database, tournament_id: str) -> list[Side]:
    """List every side in the order of entry. Names would double the time."""
    query = select(null(), *_COLUMNS).where(_row.tournament_id == tournament_id)
    return [*_sides(database.read(query.order_by(*_IN_ORDER))).values()]


def list_side_ids(
    database: Database, tournament_id: str, only_removed: bool, start: int, limit: int
) -> list[str]:
    query = select(_row.id).filter_by(tournament_id=tournament_id, pair_id=None)
    if only_removed:
        removed = select(func.coalesce(_row.pair_id, _row.id)).where(_row.removed)
        query = query.where(
            _row.id.in_(removed.filter_by(tournament_id=tournament_id).correlate(None))
        )
    return [row.id for row in database.read(query.order_by(*_IN_ORDER).offset(start).limit(limit))]


def find_sides(database: Database, tournament: Tournament, ids: Collection[str]) -> dict[str, Side]:
    """Return the sides with these ids, which must be known to be the tournament's."""
    query = _OF_PAIRS if tournament.format is Format.PAIRS else _BY_ID
    return _sides(database.read(query, ids=[*ids]))


def find_side(database: Database, tournament: Tournament, entry: Entry) -> Side:
    rows = database.read(_side_of(entry.id)) if tournament.format is Format.PAIRS else ()
    return _sides(rows).popitem()[1] if rows else Side([entry])


def read_side(tx: Connection, entry_id: str) -> Side:
    """Return an entry's side, which cannot change while `tx` holds the tournament's row."""
    return _sides(tx.execute(_side_of(entry_id)).all()).popitem()[1]


def _side_of(entry_id: str) -> Select[*tuple[Any, ...]]:
    own = entries.alias()
    side_id = (
        select(func.coalesce(own.c.pair_id, own.c.id)).where(own.c.id == entry_id).scalar_subquery()
    )
    return _NAMED.where((_row.id == side_id) | (_row.pair_id == side_id))


def find(database: Database, tournament_id: str, **wanted: str) -> Entry | None:
    """Return the entry that has this `id` or `partner_invite_digest`."""
    conditions = [_row[name] == value for name, value in wanted.items()]
    rows = database.read(_NAMED.where(_row.tournament_id == tournament_id, *conditions))
    return _entry(rows[0]) if rows else None


def find_by_player(database: Database, tournament_id: str, player_id: str) -> Entry | None:
    rows = database.read_prepared(_BY_PLAYER, tournament_id=tournament_id, player_id=player_id)
    return _entry(rows[0]) if rows else None


def find_in_each(
    database: Database, tournament_ids: Collection[str], player_id: str
) -> dict[str, Entry]:
    """Return the player's entry in each of these tournaments that has one."""
    query = _NAMED.add_columns(_row.tournament_id).where(_row.player_id == player_id)
    rows = database.read(query.where(_row.tournament_id.in_(tournament_ids)))
    return {row[-1]: _entry(row[:-1]) for row in rows}


def find_versions(database: Database, ids: Collection[str]) -> dict[str, int]:
    """Give each entry a number that rises with its hands and with its tournament's version."""
    steps = 2 * func.length(_row.scorecard) + case((_row.match_id.is_(None), 0), else_=1)
    query = select(_row.id, tournaments.c.version + steps).join(tournaments).where(_row.id.in_(ids))
    return {row.id: row[1] for row in database.read(query)}


def is_anyone_seated(database: Database, match_id: str) -> bool:
    return bool(
        database.read(select(_row.id).filter_by(match_id=match_id).where(_row.seat.is_not(None)))
    )


def list_of_player(database: Database, player_id: str) -> list[tuple[str, str]]:
    """List the tournament's id and the entry's, for each of the player's entries."""
    query = select(_row.tournament_id, _row.id).where(_row.player_id == player_id)
    return [(row.tournament_id, row.id) for row in database.read(query)]


def _sides(rows: Iterable[Sequence[Any]]) -> dict[str, Side]:
    sides, partners = {}, []
    for entry in map(_entry, cooperative(rows)):
        if entry.pair_id:
            partners.append(entry)
        else:
            sides[entry.id] = Side([entry])
    for partner in partners:
        sides[partner.side_id] = Side([*sides.get(partner.side_id, ()), partner])
    return sides


def _entry(row: Sequence[Any]) -> Entry:
    name, entry_id, player_id, withdrawn, digits, match_id, seat, removed, away, absences, *more = (
        row
    )
    scorecard = digits.encode().translate(_FROM_DIGITS)
    name = name and clean_name(name)  # an older release stored any text
    place = match_id, seat and Seat(seat)
    return Entry(
        entry_id,
        player_id,
        name,
        withdrawn,
        scorecard,
        *place,
        removed,
        away,
        absences.count("1"),
        *more,
    )


def check_withdrawn(tx: Connection, player_id: str) -> None:
    """Raise WriteConflict if the player is still entered in a tournament that is going on."""
    entered = select(_row.id).join(tournaments).where(_row.player_id == player_id, ~_row.withdrawn)
    if tx.scalar(entered.where(tournaments.c.closed_at.is_(None), ~tournaments.c.deleted).limit(1)):
        raise WriteConflict


def insert_entry(
    tx: Connection, tournament_id: str, entry_id: str, player_id: str, now: Millis
) -> None:
    """Raise WriteConflict if the player already has an entry."""
    ids = {"id": entry_id, "tournament_id": tournament_id, "player_id": player_id}
    insert_or_conflict(tx, entries, **ids, entered_at=now, withdrawn=False, scorecard="")


def reinstate(tx: Connection, entry: Entry) -> None:
    """Raise WriteConflict if the entry has come back, or been removed, since it was read."""
    withdrawn = update(entries).filter_by(id=entry.id, withdrawn=True, removed=entry.removed)
    require_row(tx.execute(withdrawn.values(withdrawn=False, removed=False, away=False)))


def withdraw(tx: Connection, entry_id: str, scores_hand_in_play: bool) -> None:
    statement = update(entries).where(_row.id == entry_id, ~_row.withdrawn).values(withdrawn=True)
    require_row(tx.execute(statement if scores_hand_in_play else statement.values(seat=None)))


def mark_removed(tx: Connection, entry_id: str) -> None:
    """Raise WriteConflict if the entry has come back since it was read."""
    require_row(
        tx.execute(update(entries).filter_by(id=entry_id, withdrawn=True).values(removed=True))
    )


def edit(tx: Connection, entry_id: str, **values: object) -> None:
    tx.execute(update(entries).filter_by(id=entry_id).values(**values))


def seat_round(tx: Connection, number: int, hands: Iterable[TournamentHand]) -> None:
    rows = [
        {"entry_id": entry_id, "match_id": hand.match_id, "seat": seat.value}
        for hand in hands
        for seat, entry_id in hand.seating.items()
        if entry_id
    ]
    seat = update(entries).where(_row.id == bindparam("entry_id"))
    tx.execute(seat.values(rounds_missed=number - 1 - func.length(_row.scorecard)), rows)


def seat_if_ready(tx: Connection, entry: Entry, match_id: str, seat: Seat) -> None:
    """Raise WriteConflict if the entry has withdrawn, or been dealt a hand, since it was read."""
    unchanged = update(entries).where(
        _row.id == entry.id,
        _row.withdrawn == entry.withdrawn,
        _row.match_id.is_(None),
        func.length(_row.scorecard) == len(entry.scorecard),
    )
    require_row(tx.execute(unchanged.values(match_id=match_id, seat=seat.value, ready_until=None)))


def unseat_all(tx: Connection, tournament_id: str) -> None:
    """Take everyone from their seats, so that no hand in play can score."""
    tx.execute(_UNSEAT.where(_row.tournament_id == tournament_id, _row.match_id.is_not(None)))


def score(
    tx: Connection, match_id: str, tricks: Tally, absent: Collection[Seat], away: Collection[Seat]
) -> None:
    """Add its side's tricks to the scorecard of each entry that is seated in the match."""
    digits = {seat.value: _DIGITS[getattr(tricks, seat.team)] for seat in SEATS}
    marks = {seat.value: "1" if seat in absent else "0" for seat in SEATS}
    scored = _UNSEAT.where(_row.match_id == match_id).values(
        scorecard=_row.scorecard + case(digits, value=_row.seat, else_=""),
        absences=_row.absences + case(marks, value=_row.seat, else_=""),
        away=func.coalesce(_row.seat, "").in_([seat.value for seat in away]),
    )
    tx.execute(scored)


def strike_round(tx: Connection, tournament_id: str, number: int) -> None:
    """Take a drive's last round off the scorecards of those who had finished it."""
    hands_before = func.length(_row.scorecard) - 1
    finished = update(entries).where(
        _row.tournament_id == tournament_id, hands_before + _row.rounds_missed == number - 1
    )
    tx.execute(
        finished.values(
            scorecard=func.substr(_row.scorecard, 1, hands_before),
            absences=func.substr(_row.absences, 1, hands_before),
            rounds_missed=_row.rounds_missed + 1,
        )
    )


def clear_removal(tx: Connection, tournament_id: str, player_id: str) -> None:
    """Leave a removed player as one who withdrew, who may enter again."""
    own = update(entries).filter_by(tournament_id=tournament_id, player_id=player_id)
    tx.execute(own.values(removed=False))
