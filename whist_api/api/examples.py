"""The contract's examples. The views come from a real, seeded match, so they cannot go stale."""

from marshmallow import Schema

from whist_api.api import pbn
from whist_api.api.problems import DATABASE_DOWN, problem_body
from whist_api.api.schemas import requests
from whist_api.rules import flow, moves, refusals, seating, view
from whist_api.rules.match import Match
from whist_api.rules.occupants import GivenSeat
from whist_api.rules.reasons import Json, Reason
from whist_api.rules.seats import Seat
from whist_api.rules.settings import PRESET_DESCRIPTIONS, SOLO, Difficulty
from whist_api.rules.setup import Setup
from whist_api.service.access import NO_SUCH_MATCH, NO_TOKEN
from whist_api.service.tokens import Kind

_MATCH_ID = "5f3a9c1e7b2d4086a1c3e5f7"
_PLAYER_ID = "9d8c7b6a5f4e3d2c1b0a9f8e"
_NOW = 1_798_761_600_000
_LESSON = "S:AKQ2.J43.T98.765 765.AKQ2.J43.T98 T98.765.AKQ2.J43 J43.T98.765.AKQ2"

# "Try it out" starts from the first of each. That match has south on lead, holding that card.
BODIES: dict[type[Schema], dict[str, Json]] = {
    requests.MatchRequest: {
        "lesson": {
            "seats": {"south": {"name": "Ada"}},
            "setup": {"deals": [{"pbn": _LESSON, "turn_up": "2C"}]},
        },
        "solo": {},
        "hard_rubber": {"settings": {"preset": "rubber", "difficulty": "hard"}},
        "with_a_friend": {
            "settings": {"turn_seconds": 60},
            "seats": {"south": {"name": "Ada"}, "north": {"controller": "open"}},
        },
    },
    requests.PlayRequest: {
        "plain": {"card": "AS"},
        "guarded": {"card": "AS", "expected_version": 2},
    },
    requests.MoveRequest: {"plain": {}, "guarded": {"expected_version": 7}},
    requests.JoinRequest: {"guest": {"invite": f"{Kind.INVITE}EXAMPLE", "name": "Grace"}},
    requests.ReassignRequest: {
        "computer": {"controller": "computer", "difficulty": "easy"},
        "reopen": {"controller": "open"},
    },
    requests.PlayerRequest: {"named": {"name": "Ada"}},
    requests.PlayerEdit: {"harder": {"settings": {"difficulty": "hard"}}},
}

_REFUSALS = (
    Reason("malformed_json", "The body is not JSON: unexpected end of data, at line 1, column 2."),
    Reason("malformed_request", "The body was cut short or wrongly framed."),
    NO_TOKEN,
    refusals.HOST_ONLY,
    NO_SUCH_MATCH,
    Reason("request_timeout", "The body did not arrive within 10 seconds."),
    Reason("stale_version", "The table has changed since you last saw it."),
    refusals.MATCH_OVER,
    refusals.PAUSED,
    Reason("waiting_for_players", "The match is waiting for someone to sit north."),
    Reason("awaiting_advance", "The trick is complete. Advance to go on."),
    Reason("not_your_turn", "It is west's turn to play.", {"to_play": "west"}),
    Reason("card_not_held", "You do not hold the ace of spades.", {"card": "AS"}),
    Reason("must_follow_suit", "Hearts were led and you still hold a heart.", {"suit": "hearts"}),
    Reason("nothing_to_undo", "You have no play in this trick to take back."),
    Reason("undo_disabled", "Undo is off in this match."),
    Reason("undo_blocked", "West has played since your card.", {"seat": "west"}),
    Reason("nothing_to_advance", "The trick is not complete yet."),
    Reason("hints_disabled", "Hints are off in this match."),
    seating.SEAT_TAKEN,
    Reason("already_seated", "You already have a seat in this match."),
    seating.LAST_CLIENT_SEAT,
    Reason("idempotency_key_reused", "This key was already used for a different request."),
    Reason("body_too_large", "The body is over 256 KiB."),
    Reason("unsupported_media_type", "Send uncompressed JSON in UTF-8."),
    Reason("rate_limited", "Too many requests. Try again in 12 s.", {"retry_after": 12}),
    DATABASE_DOWN,
)
_FAULTS = (
    ("invalid_request", "colour", "Unknown field."),
    ("conflicting_settings", "settings.target", "Must be 5 with traditional honours."),
    ("invalid_deal", "setup.deals.0", "Give either hands or pbn."),
)


def shared() -> Json:
    """The examples that operations refer to, by the name of an answer or an error's code."""
    values = {**_views(), **_players(), **_problems(), "Health": {"status": "ok"}}
    return {name: {"value": value} for name, value in values.items()}


def _problems() -> Json:
    bodies = [problem_body(reason) for reason in _REFUSALS]
    for code, field, message in _FAULTS:
        errors = [{"field": field, "message": message}]
        bodies.append(problem_body(Reason(code, f"{field}: {message}")) | {"errors": errors})
    return {body["code"]: body for body in bodies}


def _views() -> Json:
    seats = {Seat.SOUTH: GivenSeat(name="Ada")}
    match = flow.new_match(_MATCH_ID, _NOW, {}, seats, Setup(Seat.NORTH, seed=1))
    match = later = _next_step(match)
    while not later.scored:
        later = _next_step(later)

    held, scored = match.held(Seat.SOUTH), later.scored[0]
    table = view.table_view(match.table, match.events)
    seat_view = view.seat_view(match.table, Seat.SOUTH, held, events=match.events[-1:])
    preset = {"name": SOLO.preset, "description": PRESET_DESCRIPTIONS[SOLO.preset]}
    summary = {
        **{key: table[key] for key in ("id", "phase", "paused", "score")},
        "seat": "south",
        "is_host": True,
        "your_turn": True,
        "updated_at": table["created_at"],
        "external_id": "table-7",
        "metadata": None,
    }
    return {
        "Table": table,
        "SeatView": seat_view,
        "LegalMoves": view.legal_moves(match.table, Seat.SOUTH, held, is_host=False),
        "Created": {
            "id": _MATCH_ID,
            "host_token": f"{Kind.HOST}EXAMPLE",
            "spectator_token": f"{Kind.SPECTATOR}EXAMPLE",
            "seat_tokens": {"south": f"{Kind.SEAT}EXAMPLE"},
            "invites": {},
            "table": table,
        },
        "Joined": {"token": f"{Kind.SEAT}EXAMPLE", "view": seat_view},
        "Reassigned": {"table": table, "invite": None},
        "Hint": {
            "card": seat_view["legal_cards"][-1],
            "reason": view.reason(Reason("second_hand_low", "Second hand low.")),
        },
        "EventPage": {"items": match.events, "has_more": False},
        "StreamedEvent": {"id": "7", "data": '{"version":7,"type":"resumed"}'},
        "ResultList": {"items": [view.result(scored.result)]},
        "ScoredHand": view.scored_hand(scored),
        "Pbn": pbn.export(later.table, scored),
        "PresetList": {"items": [{**preset, "settings": view.settings(SOLO)}]},
        "MatchPage": {"items": [summary], "next_cursor": None},
    }


def _players() -> Json:
    none = {"played": 0, "won": 0, "lost": 0, "drawn": 0}
    some = {"played": 3, "won": 2, "lost": 1, "drawn": 0}
    levels = {level: some if level is SOLO.difficulty else none for level in Difficulty}
    return {
        "NewPlayer": {"id": _PLAYER_ID, "token": f"{Kind.PLAYER}EXAMPLE"},
        "Player": {
            "id": _PLAYER_ID,
            "name": "Ada",
            "settings": view.settings(SOLO),
            "record": {**some, "by_difficulty": levels},
        },
    }


def _next_step(match: Match) -> Match:
    if seat := match.table.to_play:
        return moves.play_for(match, seat, match.knowledge(seat).legal_cards[0])
    return moves.advance(match, Seat.SOUTH)
