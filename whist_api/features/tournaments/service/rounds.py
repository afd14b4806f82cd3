"""Deal a round of a drive."""

from collections.abc import Collection, Sequence

from whist_api.core.context import Context
from whist_api.core.fair_queue import COSTLY_WORK
from whist_api.core.tokens import new_id
from whist_api.db.writes import Write, WriteConflict, execute_writes
from whist_api.features.matches.service.create import start_matches
from whist_api.features.tournaments.models import Movement, RoundStarted, Tournament, TournamentHand
from whist_api.features.tournaments.queries import entries, hands, tournaments
from whist_api.features.tournaments.service import balanced, movement
from whist_api.features.tournaments.service.access import changing
from whist_api.features.tournaments.service.boards import drive_board
from whist_api.features.tournaments.service.hands import deal_match
from whist_api.features.tournaments.service.movement import Seating
from whist_api.features.webhooks.service.outbox import webhook_writes
from whist_api.rules.dealing import shuffled
from whist_api.rules.seats import Team
from whist_api.runtime.concurrency import cooperative


def start_round(context: Context, drive: Tournament, receipt: Sequence[Write] = ()) -> None:
    """Deal every table of a round at once, or raise WriteConflict if the drive has changed."""
    playing = {
        entry.id: entry
        for entry in entries.list_entries(context.database, drive.id)
        if entry.player_id and not entry.withdrawn
    }
    if not playing:
        raise WriteConflict
    # With everyone away, waiting holds nobody up, and gives them time to come.
    if all(entry.away for entry in playing.values()):
        playing = {key: entry._replace(away=False) for key, entry in playing.items()}

    number = drive.round + 1
    tables = [
        TournamentHand(new_id(), table_number, seating, board=number)
        for table_number, seating in enumerate(_seatings(context, drive, playing), start=1)
    ]
    dealt = []
    for table in cooperative(tables):
        if seated := {seat: playing[key] for seat, key in table.seating.items() if key}:
            board = drive_board(number, drive.settings.trump)
            dealt.append(deal_match(context, drive, table.match_id, board, seated))
    _, match_writes = start_matches(context, dealt)
    news = [RoundStarted(drive.id, number, len(dealt), drive.external_id)]

    with changing(context, drive) as tx:
        tournaments.start_round(tx, drive, len(dealt))
        execute_writes(tx, receipt)
        # A table where all are away ends as it is dealt, so the seating comes before any match.
        hands.insert_hands(tx, drive.id, tables)
        entries.seat_round(tx, number, tables)
        execute_writes(tx, [*match_writes, *webhook_writes(drive.key_id, news, context.now())])


def _seatings(context: Context, drive: Tournament, playing: Collection[str]) -> list[Seating]:
    if drive.movement is Movement.BALANCED:
        earlier = [hand.seating for hand in hands.list_hands(context.database, drive.id)]
        return COSTLY_WORK.run(balanced.next_round, playing, earlier)
    if drive.round == 0:
        return movement.first_round(shuffled([*playing], None, "seats"))
    played = hands.list_hands(context.database, drive.id, drive.round)
    # A hand that was not played out has no winners, but somebody must still move.
    winners = [(hand.tricks and hand.tricks.leader) or Team.NORTH_SOUTH for hand in played]
    moved = movement.next_round([hand.seating for hand in played], winners)
    return movement.with_newcomers(movement.with_only(moved, playing), playing)
