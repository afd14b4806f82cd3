"""Start a lesson: a new match that plays a scored hand again from one seat's turn."""

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest
from whist_api.features.accounts.models import Caller
from whist_api.features.accounts.service import find_caller
from whist_api.features.matches.service.access import MatchAccess, get_scored_hand
from whist_api.features.matches.service.create import NewMatch, Tokens, create_match, live_key_of
from whist_api.rules.occupants import Controller, GivenSeat
from whist_api.rules.seats import Seat
from whist_api.rules.setup import lesson_setup
from whist_api.rules.table import Lesson


def create_lesson(
    context: Context,
    access: MatchAccess,
    request: IdempotentRequest,
    number: int,
    seat: Seat,
    trick_number: int,
) -> tuple[Tokens, MatchAccess]:
    table, scored = access.stored.table, get_scored_hand(context, access, number)
    lesson = Lesson(table.id, number, seat, trick_number, scored.result.tricks[seat.team])
    # Each computer keeps its level, so that the two results can be compared.
    seats = {
        other: GivenSeat(Controller.COMPUTER, difficulty=occupant.difficulty)
        for other, occupant in table.seats.items()
    }
    wanted = NewMatch(
        settings={"hands": 1, "difficulty": table.settings.difficulty},
        seats=seats | {seat: GivenSeat(Controller.CLIENT)},
        setup=lesson_setup(lesson, scored.deal, scored.hand),
        remember_settings=False,
    )
    # A token of the match alone acts for no player, but its lesson stays on the match's platform.
    caller = find_caller(context, access.token)
    caller = caller or Caller(key_id=live_key_of(context, access.stored))
    return create_match(context, caller, request, wanted)
