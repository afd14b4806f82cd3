from collections.abc import Callable

from whist_api.api.answering import seat_view_of
from whist_api.api.operation import SEAT, Who
from whist_api.api.resource import Call, Resource
from whist_api.api.routes.common import looked_at
from whist_api.api.schemas import answers, requests
from whist_api.rules import moves, seating, view
from whist_api.rules.match import Match
from whist_api.rules.reasons import Json
from whist_api.rules.seats import Seat
from whist_api.service import acting, reading

resource = Resource("seats", "See one seat's cards, and play them.")
_HALTED = ["match_over", "paused", "waiting_for_players"]
_NOT_ON_TURN = ["awaiting_advance", "not_your_turn"]


@resource.operation("GET", SEAT, Who.SEAT, answers.SeatView, query=requests.WaitQuery)
def get_seat_view(call: Call) -> Json:
    """Read a seat's view

    With `wait`, the answer comes once the seat has to act or the match is over. With `after` as
    well, it comes once `version` passes `after`. A timeout is a 200 with the current view.
    """
    return seat_view_of(looked_at(call))


@resource.operation("GET", f"{SEAT}/legal-moves", Who.SEAT, answers.LegalMoves)
def get_legal_moves(call: Call) -> Json:
    """List the legal moves

    Every card and action that is not allowed comes with the reason.
    """
    match, seat = call.visit.stored.match, call.visit.seat
    return view.legal_moves(match.table, seat, match.held(seat), call.visit.is_host)


@resource.operation(
    "GET",
    f"{SEAT}/hint",
    Who.SEAT,
    answers.Hint,
    errors=[*_HALTED, "hints_disabled", *_NOT_ON_TURN],
)
def get_hint(call: Call) -> Json:
    """Ask for a hint

    The card that the Normal computer would play, and the rule that chose it.
    """
    card, reason = reading.hint(call.visit)
    return {"card": card.code, "reason": view.reason(reason)}


@resource.operation(
    "POST",
    f"{SEAT}/plays",
    Who.SEAT,
    answers.SeatView,
    body=requests.PlayRequest,
    query=requests.WaitQuery,
    errors=["stale_version", *_HALTED, *_NOT_ON_TURN, "card_not_held", "must_follow_suit"],
)
def play_card(call: Call) -> Json:
    """Play a card

    The computers reply within the request. With `wait`, the card is stored first, and the answer
    comes once the seat has to act again or the match is over.
    """
    return _move(call, lambda match, seat: moves.play(match, seat, call.body["card"]))


@resource.operation(
    "POST",
    f"{SEAT}/undo",
    Who.SEAT,
    answers.SeatView,
    body=requests.MoveRequest,
    query=requests.AfterQuery,
    errors=["stale_version", *_HALTED, "undo_disabled", "nothing_to_undo", "undo_blocked"],
)
def undo_play(call: Call) -> Json:
    """Undo a play

    Takes back the seat's card in the current trick, and the computers' cards that followed it.
    """
    return _move(call, moves.undo)


@resource.operation(
    "POST",
    f"{SEAT}/advance",
    Who.SEAT,
    answers.SeatView,
    body=requests.MoveRequest,
    query=requests.WaitQuery,
    errors=["stale_version", *_HALTED, "nothing_to_advance"],
)
def advance(call: Call) -> Json:
    """Advance

    Gathers a complete trick, scoring the hand after the 13th, or deals the next hand. With
    several client seats, each must advance. `wait` works as it does for a play.
    """
    return _move(call, moves.advance)


@resource.operation(
    "POST",
    f"{SEAT}/return",
    Who.SEAT,
    answers.SeatView,
    query=requests.AfterQuery,
    errors=["match_over"],
)
def return_to_seat(call: Call) -> Json:
    """Return after being away

    The computer stops playing for the seat. A repeat changes nothing.
    """
    return _move(call, seating.come_back)


def _move(call: Call, move: Callable[[Match, Seat], Match]) -> Json:
    seat = call.visit.seat
    visit = acting.act(
        call.context,
        call.visit,
        call.intent,
        lambda match: move(match, seat),
        call.body.get("expected_version"),
        **call.query,
    )
    return seat_view_of(visit)
