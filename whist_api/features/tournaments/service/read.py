"""Read a tournament's standings, tables and boards, each as the caller may see it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from whist_api import pbn
from whist_api.core.context import Context
from whist_api.core.fair_queue import COSTLY_WORK, CostlyJob
from whist_api.features.accounts.models import Caller
from whist_api.features.tournaments.models import Entry, Format, Tournament, TournamentHand
from whist_api.features.tournaments.queries import entries, hands, tournaments
from whist_api.features.tournaments.service import scoring
from whist_api.features.tournaments.service.access import TournamentAccess, require_format
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.rules.setup import StockedDeal
from whist_api.rules.types import Millis


class Standing(NamedTuple):
    rank: int
    percent: float | None
    entry: Entry
    tricks: int | None  # None where it would tell the caller of a board still to be played


class DriveTable(NamedTuple):
    hand: TournamentHand
    seated: Mapping[Seat, Entry]  # computers have the other seats


class BoardResult(NamedTuple):
    entry: Entry
    tricks: int
    matchpoints: int
    plays: list[str]


def list_tournaments(
    context: Context, caller: Caller, after: tuple[Millis, str] | None, limit: int
) -> tuple[list[Tournament], str | None]:
    """Return a page of the caller's tournaments, and the next page's cursor if there is one."""
    assert caller.owner_id
    found = tournaments.find_page(
        context.database, caller.owner_id, caller.is_key, after, limit + 1
    )
    page = found[:limit]
    return page, f"{page[-1].created_at}-{page[-1].id}" if len(found) > limit else None


def list_whole_history(
    context: Context, player_id: str
) -> Iterator[tuple[Tournament, Entry | None]]:
    """Yield each tournament that a player hosted or ever entered, with any entry of theirs."""
    database, after = context.database, None
    while page := tournaments.find_page(
        database, player_id, False, after, 100, with_withdrawn=True
    ):
        for tournament in page:
            yield tournament, entries.find_by_player(database, tournament.id, player_id)
        after = page[-1].created_at, page[-1].id


def get_standings(context: Context, access: TournamentAccess) -> list[Standing]:
    """Rank everyone, the best first. One who withdrew is there only for hands already scored."""
    tournament, own_id = access.tournament, access.entry.id if access.entry else None
    sees_all = tournament.is_drive or access.has_seen(tournament.boards)

    def rank(job: CostlyJob) -> list[Standing]:
        everyone = entries.list_entries(context.database, tournament.id)
        return job.step(_standings, tournament, everyone, sees_all)

    shared = COSTLY_WORK.share(("standings", tournament.id, sees_all), rank, fresh=True)
    return [
        row._replace(tricks=sum(row.entry.scorecard)) if row.entry.id == own_id else row
        for row in shared
    ]


def _standings(tournament: Tournament, everyone: list[Entry], with_tricks: bool) -> list[Standing]:
    ranked = [entry for entry in everyone if entry.scorecard or not entry.withdrawn]
    score = scoring.score_drive if tournament.is_drive else scoring.score_duplicate
    standings = []
    scores = score([entry.scorecard for entry in ranked])
    for entry, (rank, percent) in zip(ranked, scores, strict=True):
        tricks = sum(entry.scorecard) if with_tricks else None
        standings.append(Standing(rank, percent, entry, tricks))
    return sorted(standings, key=lambda standing: standing.rank)


def list_tables(context: Context, drive: Tournament) -> list[DriveTable]:
    require_format(drive, Format.DRIVE)
    in_the_round = {
        entry.id: entry
        for entry in entries.list_entries(context.database, drive.id)
        if not entry.withdrawn or len(entry.scorecard) >= drive.round
    }
    tables = []
    for hand in hands.list_round(context.database, drive.id, drive.round):
        seated = {
            seat: in_the_round[key] for seat, key in hand.seating.items() if key in in_the_round
        }
        tables.append(DriveTable(hand, seated))
    return tables


def get_board(
    context: Context, access: TournamentAccess, number: int, start: int, limit: int
) -> tuple[StockedDeal, list[BoardResult], int]:
    """Return the board, a page of its results with the best first, and the count of results."""
    database, duplicate = context.database, access.tournament
    require_format(duplicate, Format.DUPLICATE)
    board = tournaments.find_board(database, duplicate.id, number)
    if board is None:
        raise Refused(Reason("not_found", variant="board", number=number))
    if not access.has_seen(number):
        raise Refused(Reason("forbidden", variant="board", number=number))

    everyone = entries.list_entries(database, duplicate.id)
    finished = [entry for entry in everyone if len(entry.scorecard) >= number]
    taken = [(entry, entry.scorecard[number - 1]) for entry in finished]
    earned = scoring.matchpoints(tricks for _, tricks in taken)
    page = sorted(taken, key=lambda result: -result[1])[start : start + limit]
    plays = hands.find_plays(database, duplicate.id, number, [entry.id for entry, _ in page])
    results = [BoardResult(entry, won, earned[won], plays[entry.id]) for entry, won in page]
    return board, results, len(taken)


def export_boards(context: Context, duplicate: Tournament) -> str:
    require_format(duplicate, Format.DUPLICATE)
    if not duplicate.closed:
        raise Refused(Reason("forbidden", variant="boards"))
    boards = tournaments.list_boards(context.database, duplicate.id)
    return pbn.export_boards(duplicate.id, duplicate.name, duplicate.created_at, boards)
