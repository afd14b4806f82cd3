"""The contract's examples. They come from a real, seeded match, so they cannot go stale."""

from functools import cache

from whist_api.api import pbn
from whist_api.api.problems import DATABASE_DOWN
from whist_api.rules import flow, moves, refusals, view
from whist_api.rules.match import Match
from whist_api.rules.occupants import GivenSeat
from whist_api.rules.reasons import Json, Reason
from whist_api.rules.seats import Seat
from whist_api.rules.settings import PRESET_DESCRIPTIONS, SOLO
from whist_api.rules.setup import Setup
from whist_api.service.access import NO_SUCH_MATCH, NO_TOKEN
from whist_api.service.tokens import Kind

MATCH_ID = "5f3a9c1e7b2d4086a1c3e5f7"
_PLAYER_ID = "9d8c7b6a5f4e3d2c1b0a9f8e"
_NOW = 1_798_761_600_000

BODIES: dict[str, Json] = {
    "MatchRequest": {"settings": {"preset": "rubber"}, "seats": {"south": {"name": "Ada"}}},
    "PlayRequest": {"card": "AS"},
    "MoveRequest": {},
    "JoinRequest": {"invite": f"{Kind.INVITE}EXAMPLE", "name": "Grace"},
    "ReassignRequest": {"controller": "computer", "difficulty": "easy"},
    "PlayerRequest": {"name": "Ada"},
    "PlayerEdit": {"settings": {"difficulty": "hard"}},
}

PROBLEMS = {
    400: Reason("malformed_json", "The body is not JSON: unexpected end of data, at line 1."),
    401: NO_TOKEN,
    403: refusals.HOST_ONLY,
    404: NO_SUCH_MATCH,
    408: Reason("request_timeout", "The body did not arrive within 10 seconds."),
    409: refusals.MATCH_OVER,
    413: Reason("body_too_large", "The body is over 256 KiB."),
    415: Reason("unsupported_media_type", "Send uncompressed JSON in UTF-8."),
    422: Reason("invalid_request", "colour: Unknown field."),
    429: Reason("rate_limited", "Too many requests. Try again in 12 s.", {"retry_after": 12}),
    503: DATABASE_DOWN,
}


@cache
def answers() -> dict[str, object]:
    """An example for each answer's schema, and for PBN."""
    seats = {Seat.SOUTH: GivenSeat(name="Ada")}
    match = flow.new_match(MATCH_ID, _NOW, {}, seats, Setup(Seat.NORTH, seed=1))
    match = scored = _next_step(match)
    while not scored.scored:
        scored = _next_step(scored)

    held = match.held(Seat.SOUTH)
    table = view.table_view(match.table, match.events)
    seat_view = view.seat_view(match.table, Seat.SOUTH, held, events=match.events[-1:])
    settings, none = view.settings(SOLO), {"played": 0, "won": 0, "lost": 0, "drawn": 0}
    record = {**none, "by_difficulty": {"easy": none, "normal": none, "hard": none}}
    preset = {"name": SOLO.preset, "description": PRESET_DESCRIPTIONS[SOLO.preset]}
    listed = {key: table[key] for key in ("id", "phase", "paused", "score")}
    listed |= {
        "seat": "south",
        "is_host": True,
        "your_turn": True,
        "updated_at": table["created_at"],
    }
    return {
        "Table": table,
        "SeatView": seat_view,
        "LegalMoves": view.legal_moves(match.table, Seat.SOUTH, held, is_host=False),
        "Created": {
            "id": MATCH_ID,
            "host_token": f"{Kind.HOST}EXAMPLE",
            "spectator_token": f"{Kind.SPECTATOR}EXAMPLE",
            "seat_tokens": {"south": f"{Kind.SEAT}EXAMPLE"},
            "invites": {},
            "table": table,
        },
        "Joined": {"token": f"{Kind.SEAT}EXAMPLE", "view": seat_view},
        "Reassigned": {"table": table, "invite": None},
        "Hint": {
            "card": "3C",
            "reason": view.reason(Reason("second_hand_low", "Second hand low.")),
        },
        "EventPage": {"items": match.events, "has_more": False},
        "StreamedEvent": {"id": "7", "data": '{"version":7,"type":"resumed"}'},
        "ResultList": {"items": [view.result(scored.scored[0].result)]},
        "ScoredHand": view.scored_hand(scored.scored[0]),
        "Pbn": pbn.export(scored.table, scored.scored[0]),
        "PresetList": {"items": [{**preset, "settings": settings}]},
        "NewPlayer": {"id": _PLAYER_ID, "token": f"{Kind.PLAYER}EXAMPLE"},
        "Player": {"id": _PLAYER_ID, "name": "Ada", "settings": settings, "record": record},
        "MatchPage": {
            "items": [{**listed, "external_id": "table-7", "metadata": None}],
            "next_cursor": None,
        },
        "Health": {"status": "ok"},
    }


def _next_step(match: Match) -> Match:
    if seat := match.table.to_play:
        return moves.play_for(match, seat, match.knowledge(seat).legal_cards[0])
    return moves.advance(match, Seat.SOUTH)
