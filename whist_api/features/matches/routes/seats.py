"""Serve the routes with which a seat sees its cards and plays them."""

from collections.abc import Callable
from functools import partial

from flask import Response

from whist_api.api.blueprint import Blueprint, link
from whist_api.api.request import current_context, idempotent_request
from whist_api.api.responses import json_response
from whist_api.features.matches.guards import seat_token_required
from whist_api.features.matches.routes import SAME_SEAT, SEAT_PATH
from whist_api.features.matches.schemas.seats import (
    LegalMoves,
    MoveRequest,
    PlayRequest,
    SeatView,
    seat_view_json,
)
from whist_api.features.matches.schemas.table import AfterQuery, WaitQuery
from whist_api.features.matches.service.access import MatchAccess
from whist_api.features.matches.service.play import apply_action
from whist_api.features.matches.service.wait import long_poll
from whist_api.rules import clock, moves, seating, view
from whist_api.rules.cards import Card
from whist_api.rules.match import Match

blp = Blueprint(
    "seats", __name__, url_prefix=SEAT_PATH, description="See one seat's cards, and play them."
)
HALTED = ("match_over", "paused", "waiting_for_players")
NOT_ON_TURN = ("awaiting_advance", "not_your_turn")


@blp.get("")
@seat_token_required
@blp.arguments(WaitQuery, location="query", as_kwargs=True)
@blp.response(200, SeatView)
def get_seat_view(access: MatchAccess, after: int | None = None, wait: float = 0) -> Response:
    """Read a seat's view

    With `wait`, the answer comes once the seat has to act or the match is over. With `after` as
    well, it comes once `version` passes `after`. A timeout is a 200 with the current view.
    """
    return json_response(seat_view_json(long_poll(current_context(), access, after, wait)))


@blp.get("/legal-moves")
@seat_token_required
@blp.response(200, LegalMoves)
def get_legal_moves(access: MatchAccess) -> Response:
    """List the legal moves

    Every card and action that is not allowed comes with the reason.
    """
    match, seat = access.stored.match, access.seat
    return json_response(view.legal_moves(match.table, seat, match.held(seat), access.role.is_host))


@blp.post("/plays")
@seat_token_required
@blp.arguments(WaitQuery, location="query", as_kwargs=True)
@blp.arguments(PlayRequest, as_kwargs=True)
@blp.response(200, SeatView)
@blp.errors("stale_version", *HALTED, *NOT_ON_TURN, "card_not_held", "must_follow_suit")
def play_card(
    access: MatchAccess,
    card: Card,
    expected_version: int | None = None,
    after: int | None = None,
    wait: float = 0,
) -> Response:
    """Play a card

    The computers reply within the request. With `wait`, the card is stored first, and the answer
    comes once the seat has to act again or the match is over.
    """
    play = partial(moves.play, seat=access.seat, card=card)
    return _move(access, play, expected_version, after, wait)


@blp.post("/undo")
@seat_token_required
@blp.arguments(AfterQuery, location="query", as_kwargs=True)
@blp.arguments(MoveRequest, as_kwargs=True)
@blp.response(200, SeatView)
@blp.errors(
    "stale_version", *HALTED, "undo_disabled", "nothing_to_undo", "undo_blocked", "match_too_long"
)
def undo_play(
    access: MatchAccess, expected_version: int | None = None, after: int | None = None
) -> Response:
    """Undo a play

    Takes back the seat's card in the current trick, and the computers' cards that followed it.
    """
    return _move(access, partial(moves.undo, seat=access.seat), expected_version, after)


@blp.post("/advance")
@seat_token_required
@blp.arguments(WaitQuery, location="query", as_kwargs=True)
@blp.arguments(MoveRequest, as_kwargs=True)
@blp.response(200, SeatView)
@blp.errors("stale_version", *HALTED, "nothing_to_advance")
def advance(
    access: MatchAccess,
    expected_version: int | None = None,
    after: int | None = None,
    wait: float = 0,
) -> Response:
    """Advance

    Gathers a complete trick, scoring the hand after the 13th, or deals the next hand. With
    several client seats, each must advance. `wait` works as it does for a play.
    """
    return _move(access, partial(moves.advance, seat=access.seat), expected_version, after, wait)


@blp.post("/return")
@seat_token_required
@blp.arguments(AfterQuery, location="query", as_kwargs=True)
@blp.response(200, SeatView)
@blp.errors("match_over")
def return_to_seat(access: MatchAccess, after: int | None = None) -> Response:
    """Return after being away

    The computer stops playing for the seat. A repeat changes nothing.
    """
    return _move(access, partial(seating.come_back, seat=access.seat), after=after)


@blp.post("/hurry")
@seat_token_required
@blp.arguments(AfterQuery, location="query", as_kwargs=True)
@blp.response(200, SeatView)
@blp.errors(*HALTED, "hurry_disabled", "nobody_to_hurry")
def hurry(access: MatchAccess, after: int | None = None) -> Response:
    """Hurry the others

    At a `shared` table with no clock, gives the other seats in `waiting_for` 30 seconds for this
    turn. A repeat changes nothing.
    """
    action = partial(clock.hurry, seat=access.seat, now=current_context().now())
    return _move(access, action, after=after)


def _move(
    access: MatchAccess,
    action: Callable[[Match], Match],
    expected_version: int | None = None,
    after: int | None = None,
    wait: float = 0,
) -> Response:
    context, request = current_context(), idempotent_request()
    access = apply_action(context, access, request, action, expected_version, after, wait)
    return json_response(seat_view_json(access))


_FROM_A_VIEW = link("play_card get_seat_view get_hint undo_play advance", SAME_SEAT)
blp.links = {
    "get_seat_view": _FROM_A_VIEW,
    "get_legal_moves": _FROM_A_VIEW,
    "play_card": _FROM_A_VIEW,
    "undo_play": _FROM_A_VIEW,
    "advance": _FROM_A_VIEW,
    "return_to_seat": _FROM_A_VIEW,
    "hurry": _FROM_A_VIEW,
}
