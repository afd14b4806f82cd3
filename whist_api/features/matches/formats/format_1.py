"""Upgrade the first stored format, whose values were told apart by position, to the second."""

from typing import Any

from whist_api.db.formats import FORMAT_1_SETTINGS
from whist_api.rules.seats import Seat
from whist_api.rules.types import Json

_SEATS = "south west north east"


def upgrade_match(old: Json) -> Json:
    credentials = {
        **_named("host spectator seats invites", old["tokens"]),
        **_named("players host_player_id key_id", old["owners"]),
        "host_seat": None,
        "former_players": {},
        "substitutes": [],
    }
    return {
        **old,
        **_named("external_id metadata", old["labels"]),
        "last_move_version": old["moved_at"],
        "settings": _named(FORMAT_1_SETTINGS, old["settings"]),
        "seats": {
            seat: _occupant(
                seat, values, seat in credentials["players"], is_dealt=bool(old["hand"])
            )
            for seat, values in _named(_SEATS, old["seats"]).items()
        },
        "score": _tally(old["score"]),
        "games": _tally(old["games"]),
        "game_number": old["game"],
        "hand_number": old["number"],
        "deal": old["deal"] and _deal(old["deal"]),
        "hand": old["hand"] and _named("dealer played gathered", old["hand"]),
        "stock": _stock(*old["stock"]),
        "last_result": old["result"] and _result(old["result"]),
        "outcome": old["outcome"] and _named("winner rubber_bonus", old["outcome"]),
        "next_match_id": old["next"],
        "credentials": credentials,
        "control": "standard",
        # Who chose a card was not stored, so the match counts for everyone, as it then would have.
        "chose_a_card": _SEATS.split() if old["hand"] else [],
    }


def upgrade_scored_hand(old: Json) -> Json:
    return {"result": _result(old["result"]), "deal": _deal(old["deal"]), "played": old["played"]}


def _named(names: str, values: list[Any]) -> Json:
    return dict(zip(names.split(), values, strict=True))


def _tally(values: list[int]) -> Json:
    return _named("north_south east_west", values)


def _occupant(seat: str, values: list[Any], has_player: bool, is_dealt: bool) -> Json:
    occupant = _named("name controller difficulty away reseated missed_turns", values)
    occupant["reseated"] &= is_dealt  # before the deal there was no hand to see
    # Leaving was not stored. It left a seat away, with no missed turn, name or player.
    forgotten = occupant["name"] == seat.capitalize() and not has_player
    has_left = occupant["away"] and not occupant["missed_turns"] and forgotten
    # Nor was where a player's name came from, so a rematch keeps it, as it then would have.
    return occupant | {"has_left": has_left, "has_alias": has_player}


def _stock(dealer: str, seed: int | None, deals: list[Any]) -> Json:
    stocked = [
        {"deal": _deal(deal), "dealer": Seat(dealer).after(index), "plays": ""}
        for index, deal in enumerate(deals)
    ]
    return {"dealer": dealer, "seed": seed, "deals": stocked}


def _deal(values: list[Any]) -> Json:
    deal = _named(f"trump turn_up {_SEATS}", values)
    return deal | {"trump": deal["trump"] or "no_trump"}


def _result(values: list[Any]) -> Json:
    number, game_number, dealer, trump, honours, *tallies = values
    return {
        "number": number,
        "game_number": game_number,
        "dealer": dealer,
        "trump": trump or "no_trump",
        "honours": honours and _honours(*honours),
        **_named("tricks trick_points score_before score_after", [*map(_tally, tallies)]),
    }


def _honours(team: str, cards: str, points: int, shortfall: list[Any] | None) -> Json:
    reason = shortfall and _named("code message params", shortfall)
    return {"team": team, "cards": cards.split(), "points": points, "reason": reason}
