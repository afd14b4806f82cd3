"""Build the JSON views of a match that clients read.

A view is made from the public `Table`, and for a seat from its own cards. It is never given a
`Match`, so there is nothing to filter out. Parts that repeat from card to card are cached and
shared between views, so do not change them.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any

from whist_api.rules import control, refusals
from whist_api.rules.cards import PACK, Card, codes, trump_name
from whist_api.rules.dealing import Deal
from whist_api.rules.events import Event
from whist_api.rules.hand import Hand
from whist_api.rules.reasons import Reason
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.scoring import Honours, Outcome, Result
from whist_api.rules.seats import SEATS, Seat, Tally
from whist_api.rules.settings import Settings
from whist_api.rules.table import Phase, Table
from whist_api.rules.trick import Trick
from whist_api.rules.types import Json, Millis, Timestamp

_LABELS = {card: card.name.capitalize() for card in PACK}


def table_view(
    table: Table, events: Sequence[Event] = (), has_more_events: bool = False, is_host: bool = False
) -> Json:
    hand = table.hand
    return {
        "id": table.id,
        "version": table.version,
        "created_at": timestamp(table.created_at),
        "prearranged": table.prearranged,
        "rated": table.rated,
        "lesson": table.lesson and table.lesson._asdict(),
        "paused": table.pause is not None,
        "paused_by": table.paused_by,
        "next_match_id": table.next_match_id,
        "previous_match_id": table.previous_match_id,
        "ended_at": ended_at(table),
        "control": table.control,
        "is_host": is_host,
        "phase": table.phase,
        "settings": settings(table.settings),
        "seats": {
            seat: {
                "name": occupant.name,
                "handle": None,  # the rules know of no players, so the service fills these two in
                "bot": False,
                "team": seat.team,
                "controller": occupant.controller,
                "difficulty": occupant.difficulty,
                "card_count": hand.card_count(seat) if hand else 0,
                "away": occupant.away,
                "reseated": occupant.reseated,
                "declined_rematch": occupant.declined_rematch,
            }
            for seat, occupant in table.seats.items()
        },
        "game_number": table.game_number,
        "hand_number": table.hand_number,
        **(_hand(hand) if hand else _BEFORE_THE_DEAL),
        "to_play": table.to_play,
        "waiting_for": table.waiting_for,
        "deadline": timestamp(table.deadline) if table.deadline else None,
        "score": tally(table.score),
        "games": tally(table.games),
        "last_result": result(table.last_result) if table.last_result else None,
        "outcome": outcome(table.outcome) if table.outcome else None,
        "events": list(map(event, events)),
        "has_more_events": has_more_events,
    }


def seat_view(
    table: Table,
    seat: Seat,
    held: Sequence[Card],
    is_host: bool = False,
    events: Sequence[Event] = (),
    has_more_events: bool = False,
) -> Json:
    public = table_view(table, events, has_more_events, is_host)
    return {**public, "seat": seat, **legal_moves(table, seat, held, is_host)}


def legal_moves(table: Table, seat: Seat, held: Sequence[Card], is_host: bool) -> Json:
    hidden = table.pause or table.phase is Phase.WAITING
    reasons = refusals.cards(table, seat, () if hidden else held)
    role = control.Role(seat, is_host, own_seat=seat)
    not_in_charge = control.pause(table, role)
    actions = {
        "play": refusals.turn(table, seat),
        "undo": refusals.undo(table, seat),
        "advance": refusals.advance(table, seat),
        "pause": not_in_charge or refusals.pause(table),
        "resume": not_in_charge or refusals.resume(table),
        "leave": refusals.leave(table, seat),
        "hurry": refusals.hurry(table, seat),
        "abandon": control.abandon(table, role) or refusals.over(table),
        "restart": control.restart(table, role) or refusals.restarted(table),
    }
    return {
        "version": table.version,
        "hand": [
            {"card": card.code, "label": _LABELS[card], "playable": not why, "reason": reason(why)}
            for card, why in reasons.items()
        ],
        "legal_cards": [card.code for card, why in reasons.items() if not why],
        "actions": {
            action: {"allowed": not why, "reason": reason(why)} for action, why in actions.items()
        },
    }


def scored_hand(scored: ScoredHand) -> Json:
    return {
        **result(scored.result),
        "deal": deal(scored.deal),
        "played_tricks": _gathered_tricks(scored.hand.gathered),
    }


def deal(deal: Deal) -> Json:
    return {
        "hands": {seat: codes(deal.hands[seat]) for seat in SEATS},
        "turn_up": code(deal.turn_up),
        "trump": trump_name(deal.trump),
    }


def result(result: Result) -> Json:
    return {
        "number": result.number,
        "game_number": result.game_number,
        "dealer": result.dealer,
        "trump": trump_name(result.trump),
        "tricks": tally(result.tricks),
        "trick_points": tally(result.trick_points),
        "honours": _honours(result.honours) if result.honours else None,
        "score_before": tally(result.score_before),
        "score_after": tally(result.score_after),
    }


@lru_cache(maxsize=256)
def settings(settings: Settings) -> Json:
    return {name: getattr(settings, name) for name in Settings.__match_args__}


def ended_at(table: Table) -> Timestamp | None:
    return timestamp(table.ended_at) if table.ended_at else None


def outcome(outcome: Outcome) -> Json:
    return {"winner": outcome.winner, "rubber_bonus": outcome.rubber_bonus}


def reason(why: Reason | None) -> Json | None:
    return {"code": why.code, "message": why.message, "params": why.params} if why else None


def plays(plays: Iterable[tuple[Seat, Card]]) -> list[Json]:
    return [{"seat": seat, "card": card.code} for seat, card in plays]


def tally(tally: Tally) -> Json:
    return {"north_south": tally.north_south, "east_west": tally.east_west}


def code(card: Card | None) -> str | None:
    return card.code if card else None


@lru_cache(maxsize=1024)
def timestamp(time: Millis) -> Timestamp:
    text = datetime.fromtimestamp(time / 1000, UTC).isoformat(timespec="milliseconds")
    return Timestamp(text.replace("+00:00", "Z"))


def event(event: Event) -> Json:
    return {"version": event.version, "type": event.type, **fields(event)}


def fields(record: object) -> Json:
    """Convert the fields of an event or a webhook to JSON values."""
    converted = {}
    for name, value in vars(record).items():
        convert = _CONVERTERS.get(type(value))
        converted[name] = convert(value) if convert else value
    return converted


# Fields of any other type are already JSON values.
_CONVERTERS: dict[type, Callable[[Any], object]] = {
    Card: code,
    Tally: tally,
    Result: result,
    Outcome: outcome,
    tuple: plays,
}


_BEFORE_THE_DEAL: Json = {
    "trick_number": 1,
    "dealer": None,
    "trump": None,
    "turn_up": None,
    "trick": None,
    "previous_trick": None,
    "tricks": tally(Tally()),
    "memory": {"turn_up": None, "tricks": [], "voids": {seat: [] for seat in SEATS}},
}


def _hand(hand: Hand) -> Json:
    return {
        "trick_number": len(hand.tricks),
        "dealer": hand.dealer,
        "trump": trump_name(hand.trump),
        "turn_up": code(hand.turn_up_on_show),
        "trick": _trick(hand.trick) if hand.trick else None,
        "previous_trick": _trick(hand.gathered[-1]) if hand.gathered else None,
        "tricks": tally(hand.tricks_won),
        "memory": {
            "turn_up": code(hand.turn_up),
            "tricks": _gathered_tricks(hand.gathered),
            "voids": hand.voids,
        },
    }


@lru_cache(maxsize=1024)
def _gathered_tricks(tricks: tuple[Trick, ...]) -> list[Json]:
    return [
        {"leader": trick.leader, "cards": codes(trick.cards), "winner": trick.winner}
        for trick in tricks
    ]


@lru_cache(maxsize=1024)
def _trick(trick: Trick) -> Json:
    return {
        "leader": trick.leader,
        "led_suit": trick.led_suit,
        "plays": plays(trick.plays),
        "winning": _winning(trick) if trick.cards else None,
        "complete": trick.complete,
    }


def _winning(trick: Trick) -> Json:
    card = trick.winning_card
    why = _why_winning(card, is_trump=card.suit is trick.trump)
    return {"seat": trick.winner, "card": card.code, "reason": reason(why)}


@cache
def _why_winning(card: Card, is_trump: bool) -> Reason:
    code = "highest_trump" if is_trump else "highest_of_led_suit"
    return Reason(code, card=card.code, suit=card.suit)


def _honours(honours: Honours) -> Json:
    return {
        "team": honours.team,
        "cards": codes(honours.cards),
        "points": honours.points,
        "reason": reason(honours.shortfall),
    }
