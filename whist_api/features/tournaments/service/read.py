"""Read a tournament's entries, standings, tables and boards, each as the caller may see it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from whist_api import pbn
from whist_api.core.context import Context
from whist_api.core.tokens import is_id
from whist_api.features.accounts.models import Caller, Player
from whist_api.features.tournaments.models import Entry, Format, Side, Tournament, TournamentHand
from whist_api.features.tournaments.queries import entries, hands, tournaments
from whist_api.features.tournaments.service import scoring
from whist_api.features.tournaments.service.access import (
    TournamentAccess,
    access_of,
    require_boards,
)
from whist_api.features.tournaments.service.ranking import Place, Ranking, get_ranking
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.rules.setup import StockedDeal
from whist_api.rules.types import Millis
from whist_api.runtime.concurrency import cooperative

_BATCH = 1000


class Standing(NamedTuple):
    place: Place
    side: Side
    tricks: int | None  # None where it would tell the caller of a board still to be played

    def with_tricks(self) -> "Standing":
        return self._replace(tricks=sum(self.place.scorecard))


class DriveTable(NamedTuple):
    hand: TournamentHand
    seated: Mapping[Seat, Entry]  # computers have the other seats


class BoardResult(NamedTuple):
    side: Side
    tricks: int
    matchpoints: int
    plays: list[str]


def list_tournaments(
    context: Context,
    caller: Caller,
    cursor: tuple[Millis, str] | None = None,
    limit: int = 20,
    include_withdrawn: bool = False,
    external_id: str | None = None,
) -> tuple[list[TournamentAccess], str | None]:
    """Return a page of the caller's tournaments, and the next page's cursor if there is one."""
    assert caller.owner_id
    found = tournaments.find_page(
        context.database,
        caller.owner_id,
        caller.is_key,
        cursor,
        limit + 1,
        include_withdrawn,
        external_id,
    )
    return as_page(context, caller, found, limit)


def as_page(
    context: Context, caller: Caller, found: Sequence[Tournament], limit: int
) -> tuple[list[TournamentAccess], str | None]:
    """Return the first `limit` as the caller sees them, and a cursor if there are more."""
    page, own = found[:limit], {}
    if caller.player:
        own = entries.find_in_each(context.database, [one.id for one in page], caller.player.id)
    seen = [access_of(context, one, caller, own.get(one.id)) for one in page]
    return seen, f"{page[-1].created_at}-{page[-1].id}" if len(found) > limit else None


def list_whole_history(context: Context, player: Player) -> Iterator[TournamentAccess]:
    """Yield each tournament that a player hosted or ever entered."""
    after = None
    while page := list_tournaments(context, Caller(player=player), after, 100, True)[0]:
        yield from page
        after = page[-1].tournament.created_at, page[-1].tournament.id


def list_sides(
    context: Context, tournament: Tournament, only_removed: bool, start: int, limit: int
) -> tuple[list[Side], bool]:
    """Return a page of sides in the order of entry, and whether there are more."""
    ids = entries.list_side_ids(context.database, tournament.id, only_removed, start, limit + 1)
    sides = entries.find_sides(context.database, tournament, ids[:limit])
    return [sides[key] for key in ids if key in sides], len(ids) > limit


def list_standings(
    context: Context, access: TournamentAccess, places: Sequence[Place]
) -> list[Standing]:
    """Return these places as anyone sees them who has played as many boards as the caller."""
    return [
        Standing(place, side, sum(place.scorecard) if access.sees_tricks else None)
        for place, side in _with_sides(context, access.tournament, places)
    ]


def find_own_standing(access: TournamentAccess, ranking: Ranking) -> Standing | None:
    place = ranking.place_of(access.side) if access.side else None
    return Standing(place, access.side, None).with_tricks() if place and access.side else None


def _with_sides(
    context: Context, tournament: Tournament, places: Sequence[Place]
) -> Iterator[tuple[Place, Side]]:
    """Read who has each place. Names are never kept, so a deleted one goes at once."""
    for start in cooperative(range(0, len(places), _BATCH)):
        batch = places[start : start + _BATCH]
        sides = entries.find_sides(context.database, tournament, [one.side_id for one in batch])
        yield from ((place, sides[place.side_id]) for place in batch if place.side_id in sides)


def list_tables(context: Context, drive: Tournament, number: int) -> list[DriveTable]:
    """List the tables of a round that have any entrant."""
    if not drive.is_drive:
        raise Refused(Reason("wrong_format", format=Format.DRIVE))
    if number > drive.round:
        raise Refused(Reason("not_found", variant="round", number=number))
    in_the_round = {
        entry.id: entry
        for entry in entries.list_entries(context.database, drive.id)
        if not entry.withdrawn or entry.last_round >= number
    }
    tables = []
    for hand in hands.list_hands(context.database, drive.id, number):
        seated = {
            seat: in_the_round[key] for seat, key in hand.seating.items() if key in in_the_round
        }
        if hand.has_entries:
            tables.append(DriveTable(hand, seated))
    return tables


def get_hand(context: Context, tournament: Tournament, match_id: str) -> TournamentHand:
    hand = hands.find(context.database, tournament.id, match_id) if is_id(match_id) else None
    if hand is None:
        raise Refused(Reason("not_found", variant="tournament_hand"))
    return hand


def get_board(
    context: Context, access: TournamentAccess, number: int, start: int, limit: int
) -> tuple[StockedDeal, list[BoardResult], int]:
    """Return the board, a page of its results with the best first, and the count of results."""
    database, duplicate = context.database, access.tournament
    require_boards(duplicate)
    board = tournaments.find_board(database, duplicate.id, number)
    if board is None:
        raise Refused(Reason("not_found", variant="board", number=number))
    if not access.has_seen(number):
        raise Refused(Reason("forbidden", variant="board", number=number))

    ranking = get_ranking(context, duplicate)
    finished, earned = ranking.on_board(number), scoring.matchpoints(ranking.results[number - 1])
    page = finished[start : start + limit]
    plays = hands.find_plays(database, duplicate.id, number, [place.side_id for place in page])
    results = []
    for place, side in _with_sides(context, duplicate, page):
        tricks = place.scorecard[number - 1]
        cards = plays.get(side.id, [])  # the tournament may be being deleted
        results.append(BoardResult(side, tricks, earned[tricks], cards))
    return board, results, len(finished)


def export_boards(context: Context, duplicate: Tournament) -> str:
    require_boards(duplicate)
    if not duplicate.closed:
        raise Refused(Reason("forbidden", variant="boards"))
    boards = enumerate(tournaments.list_boards(context.database, duplicate.id), start=1)
    labelled = [(duplicate.label_of(number), board) for number, board in boards]
    return pbn.export_boards(duplicate.id, duplicate.name, duplicate.created_at, labelled)
