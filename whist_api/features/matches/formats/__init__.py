"""Read and write the JSON in which matches, events and scored hands are stored.

Nothing here uses `rules.view`, so a change to a response cannot change what is stored. To change a
shape, see `whist_api.db.formats`.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

import orjson

from whist_api.db.formats import FORMAT, dump, parse, settings_from_json, settings_to_json
from whist_api.features.matches.formats import format_1
from whist_api.features.matches.models import (
    Credentials,
    Departure,
    DepartureCause,
    KeptSeat,
    MatchStatus,
    StoredMatch,
)
from whist_api.rules.cards import CARDS, Card, parse_trump, trump_name
from whist_api.rules.dealing import Deal
from whist_api.rules.events import EVENT_TYPES, Event, PlayerLeft, Plays, Said
from whist_api.rules.hand import TRICKS_IN_HAND, Hand
from whist_api.rules.match import Match
from whist_api.rules.names import clean_name
from whist_api.rules.occupants import Controller, Occupant, default_name
from whist_api.rules.reasons import Reason
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.scoring import Honours, Outcome, Result
from whist_api.rules.seats import SEATS, Seat, Tally, Team
from whist_api.rules.settings import Difficulty
from whist_api.rules.setup import Stock, StockedDeal
from whist_api.rules.table import Control, FormerName, Lesson, Pause, Table
from whist_api.rules.types import Json, typed_fields

_SEAT = {seat.value: seat for seat in SEATS}
# A match is written at each card, and PostgreSQL starts to compress a row at 2 KB. So these keys
# are left out while they have these values.
_UNSET: Json = {
    **dict.fromkeys(["deadline", "hurried_by", "fill_after_seconds", "pause", "last_result"]),
    **dict.fromkeys(["outcome", "ended_at", "previous_match_id", "next_match_id", "external_id"]),
    **dict.fromkeys(["prearranged", "abandoned", "plays_on", "rated"], False),
    **dict.fromkeys(["advanced", "replaced", "former_names"], ()),
    **dict.fromkeys(["hurry_left", "clock_starts_at", "paused_by", "restarted_by"]),
    "organiser_id": None,
    "chosen_cards": "",
}


def dump_match(stored: StoredMatch) -> str:
    match, table = stored.match, stored.table
    data = {
        "format": FORMAT,
        "id": table.id,
        "created_at": table.created_at,
        "version": table.version,
        "last_move_version": table.last_move_version,
        "settings": settings_to_json(table.settings),
        "seats": {seat: _dump_occupant(table.seats[seat]) for seat in SEATS},
        "prearranged": table.prearranged,
        "score": _dump_tally(table.score),
        "games": _dump_tally(table.games),
        "game_number": table.game_number,
        "hand_number": table.hand_number,
        "deal": match.deal and _dump_deal(match.deal),
        "hand": table.hand and _dump_hand(table.hand),
        "stock": _dump_stock(match.stock, table.lesson),
        "advanced": sorted(table.advanced),
        "own_plays": table.own_plays,
        "deadline": table.deadline,
        "pause": table.pause,
        "last_result": table.last_result and _dump_result(table.last_result),
        "outcome": table.outcome and _dump_outcome(table.outcome),
        "abandoned": table.abandoned,
        "next_match_id": table.next_match_id,
        "previous_match_id": table.previous_match_id,
        "ended_at": table.ended_at,
        "control": table.control,
        "fill_after_seconds": table.fill_after_seconds,
        "hurried_by": table.hurried_by,
        "hurry_left": table.hurry_left,
        "clock_starts_at": table.clock_starts_at,
        "paused_by": table.paused_by,
        "restarted_by": table.restarted_by,
        "chose_a_card": [*table.chose_a_card],
        "replaced": [{"seat": seat, "difficulty": level} for seat, level in table.replaced],
        "former_names": [former._asdict() for former in table.former_names],
        "organiser_id": table.organiser_id,
        "plays_on": table.plays_on,
        "rated": table.rated,
        "chosen_cards": dump_cards(table.chosen_cards),
        "credentials": _dump_credentials(stored.credentials),
        "external_id": stored.external_id,
        "metadata": stored.metadata,
    }
    return dump({name: value for name, value in data.items() if value or name not in _UNSET})


def load_status(text: str) -> MatchStatus:
    """Read only a match's status, which is several times quicker than loading the match."""
    data = parse(text)  # every format has these two keys at the top
    if data.get("abandoned"):
        return MatchStatus.ABANDONED
    return MatchStatus.FINISHED if data.get("outcome") else MatchStatus.ACTIVE


def load_match(text: str) -> StoredMatch:
    data = _UNSET | parse(text, format_1.upgrade_match)
    deal = data["deal"] and _load_deal(**data["deal"])
    stock, lesson = _load_stock(**data["stock"])
    table = Table(
        id=data["id"],
        created_at=data["created_at"],
        version=data["version"],
        last_move_version=data["last_move_version"],
        settings=settings_from_json(**data["settings"]),
        seats={seat: _load_occupant(seat, **data["seats"][seat]) for seat in SEATS},
        prearranged=data["prearranged"],
        score=Tally(**data["score"]),
        games=Tally(**data["games"]),
        game_number=data["game_number"],
        hand_number=data["hand_number"],
        hand=data["hand"] and _load_hand(deal, **data["hand"]),
        advanced=frozenset([_SEAT[seat] for seat in data["advanced"]]),
        own_plays=_by_seat(data["own_plays"]),
        deadline=data["deadline"],
        pause=data["pause"] and Pause(data["pause"]),
        last_result=data["last_result"] and _load_result(data["last_result"]),
        outcome=data["outcome"] and _load_outcome(**data["outcome"]),
        abandoned=data["abandoned"],
        next_match_id=data["next_match_id"],
        previous_match_id=data["previous_match_id"],
        ended_at=data["ended_at"],
        control=Control(data["control"]),
        fill_after_seconds=data["fill_after_seconds"],
        hurried_by=_SEAT.get(data["hurried_by"]),
        hurry_left=data["hurry_left"],
        clock_starts_at=data["clock_starts_at"],
        paused_by=_SEAT.get(data["paused_by"]),
        restarted_by=_SEAT.get(data["restarted_by"]),
        chose_a_card=frozenset([_SEAT[seat] for seat in data["chose_a_card"]]),
        replaced=frozenset([_load_replaced(**occupant) for occupant in data["replaced"]]),
        former_names=tuple([_load_former_name(**former) for former in data["former_names"]]),
        organiser_id=data["organiser_id"],
        plays_on=data["plays_on"],
        rated=data["rated"],
        chosen_cards=load_cards(data["chosen_cards"]),
        lesson=lesson,
    )
    match = Match(table, stock, deal)
    credentials = _load_credentials(data["credentials"])
    return StoredMatch(match, credentials, data["external_id"], data["metadata"])


def dump_events(events: Iterable[Event]) -> str:
    return dump([_dump_event(event) for event in events])


def load_events(text: str) -> list[Event]:
    return [_load_event(data) for data in orjson.loads(text)]


def dump_scored_hand(scored: ScoredHand) -> str:
    return dump(
        {
            "format": FORMAT,
            "result": _dump_result(scored.result),
            "deal": _dump_deal(scored.deal),
            "played": dump_cards(scored.hand.played),
        }
    )


def load_scored_hand(text: str) -> ScoredHand:
    data = parse(text, format_1.upgrade_scored_hand)
    result, deal = _load_result(data["result"]), _load_deal(**data["deal"])
    return ScoredHand(result, deal, _load_hand(deal, result.dealer, data["played"], TRICKS_IN_HAND))


def dump_board(board: StockedDeal) -> str:
    return dump({"format": FORMAT, "deal": _dump_deal(board.deal), "dealer": board.dealer})


def load_board(text: str) -> StockedDeal:
    data = parse(text)
    return StockedDeal(_load_deal(**data["deal"]), _SEAT[data["dealer"]])


def _by_seat(values: Mapping[str, Any]) -> dict[Seat, Any]:
    return {_SEAT[seat]: value for seat, value in values.items()}


def dump_cards(cards: Iterable[Card]) -> str:
    return " ".join([card.code for card in cards])


_dump_holding = lru_cache(maxsize=4096)(dump_cards)


def load_cards(text: str) -> tuple[Card, ...]:
    return tuple([CARDS[code] for code in text.split()])


def _dump_tally(tally: Tally) -> Json:
    return {"north_south": tally.north_south, "east_west": tally.east_west}


def _dump_deal(deal: Deal) -> Json:
    hands: Json = {seat: _dump_holding(cards) for seat, cards in deal.hands.items()}
    turn_up = deal.turn_up.code if deal.turn_up else None
    return {"trump": trump_name(deal.trump), "turn_up": turn_up, **hands}


@lru_cache(maxsize=1024)
def _load_deal(trump: str, turn_up: str | None, **hands: str) -> Deal:
    holdings = {seat: load_cards(hands[seat]) for seat in SEATS}
    return Deal(holdings, parse_trump(trump), CARDS[turn_up] if turn_up else None)


def _dump_hand(hand: Hand) -> Json:
    played = dump_cards(hand.played)
    return {"dealer": hand.dealer, "played": played, "gathered": len(hand.gathered)}


def _load_hand(deal: Deal, dealer: str, played: str, gathered: int) -> Hand:
    return Hand.replay(_SEAT[dealer], deal.trump, deal.turn_up, load_cards(played), gathered)


def _dump_stock(stock: Stock, lesson: Lesson | None) -> Json:
    deals = [
        {"deal": _dump_deal(deal), "dealer": dealer, "plays": dump_cards(plays)}
        for deal, dealer, plays in stock.deals
    ]
    # An older replica drops any key that it does not know, but reads the seed only to shuffle.
    # A lesson never shuffles, so it is safe in the seed's place.
    seed = lesson._asdict() if lesson else stock.seed
    return {"dealer": stock.dealer, "seed": seed, "deals": deals}


def _load_stock(
    dealer: str, seed: int | Json | None, deals: list[Json]
) -> tuple[Stock, Lesson | None]:
    stocked = [
        StockedDeal(_load_deal(**one["deal"]), _SEAT[one["dealer"]], load_cards(one["plays"]))
        for one in deals
    ]
    if isinstance(seed, dict):
        lesson = Lesson(**seed)._replace(seat=_SEAT[seed["seat"]])
        return Stock(_SEAT[dealer], None, tuple(stocked)), lesson
    return Stock(_SEAT[dealer], seed, tuple(stocked)), None


@lru_cache(maxsize=1024)
def _dump_occupant(occupant: Occupant) -> Json:
    """Dump only what differs from a newly taken seat, since a match is written at each card."""
    unusual = {
        "difficulty": occupant.difficulty,
        "away": occupant.away,
        "reseated": occupant.reseated,
        "missed_turns": occupant.missed_turns,
        "has_left": occupant.player_deleted,
        "has_alias": occupant.has_alias,
        "declined_rematch": occupant.declined_rematch,
        "changed_at": occupant.changed_at,
    }
    given = {name: value for name, value in unusual.items() if value}
    return {"name": occupant.name, "controller": occupant.controller, **given}


@lru_cache(maxsize=1024)
def _load_occupant(
    seat: Seat,
    name: str,
    controller: str,
    difficulty: str | None = None,
    has_left: bool = False,
    **plain: Any,
) -> Occupant:
    level = Difficulty(difficulty) if difficulty else None
    shown = clean_name(name) or default_name(seat)  # an older release stored any text
    return Occupant(
        shown, Controller(controller), difficulty=level, player_deleted=has_left, **plain
    )


def _load_replaced(seat: str, difficulty: str | None) -> tuple[Seat, Difficulty | None]:
    return _SEAT[seat], Difficulty(difficulty) if difficulty else None


def _load_former_name(seat: str, last_hand: int, name: str | None) -> FormerName:
    return FormerName(_SEAT[seat], last_hand, clean_name(name))


def _dump_outcome(outcome: Outcome) -> Json:
    return {"winner": outcome.winner, "rubber_bonus": outcome.rubber_bonus}


def _load_outcome(winner: str | None, rubber_bonus: int) -> Outcome:
    return Outcome(Team(winner) if winner else None, rubber_bonus)


def _dump_credentials(credentials: Credentials) -> Json:
    return {
        "host": credentials.host,
        "spectator": credentials.spectator,
        "seats": credentials.seats,
        "invites": _dump_invites(credentials) if credentials.kept else credentials.invites,
        "players": credentials.players,
        "host_player_id": credentials.host_player_id,
        "key_id": credentials.key_id,
        "host_seat": credentials.host_seat,
        "former_players": credentials.former_players,
        "substitutes": [*credentials.substitutes],
        "departures": {who: how._asdict() for who, how in credentials.departures.items()},
        **({"devices": credentials.devices} if credentials.devices else {}),
    }


def _dump_invites(credentials: Credentials) -> dict[Seat, object]:
    """Store each kept seat in place of an invite's digest.

    An older replica takes it for an invite that nobody has. So it carries the entry along, and
    drops it when the seat is reassigned, where it would lose a field of its own at any write.
    """
    kept = {seat: guest._asdict() for seat, guest in credentials.kept.items()}
    return {**credentials.invites, **kept}


def _load_credentials(data: Json) -> Credentials:
    invites, kept = {}, {}
    for seat, invite in data["invites"].items():
        if isinstance(invite, str):
            invites[_SEAT[seat]] = invite
        else:
            kept[_SEAT[seat]] = KeptSeat(**invite)
    return Credentials(
        host=data["host"],
        spectator=data["spectator"],
        seats=_by_seat(data["seats"]),
        invites=invites,
        kept=kept,
        players=_by_seat(data["players"]),
        host_player_id=data["host_player_id"],
        key_id=data["key_id"],
        host_seat=_SEAT.get(data["host_seat"]),
        former_players={who: _SEAT.get(seat) for who, seat in data["former_players"].items()},
        substitutes=frozenset(data["substitutes"]),
        devices=data.get("devices", {}),
        departures={who: _load_departure(**how) for who, how in data.get("departures", {}).items()},
    )


def _load_departure(seat: str, cause: str) -> Departure:
    return Departure(_SEAT[seat], DepartureCause(cause))


def _dump_result(result: Result) -> Json:
    return {
        "number": result.number,
        "game_number": result.game_number,
        "dealer": result.dealer,
        "trump": trump_name(result.trump),
        "tricks": _dump_tally(result.tricks),
        "trick_points": _dump_tally(result.trick_points),
        "honours": result.honours and _dump_honours(result.honours),
        "score_before": _dump_tally(result.score_before),
        "score_after": _dump_tally(result.score_after),
    }


def _load_result(data: Json) -> Result:
    return Result(
        number=data["number"],
        game_number=data["game_number"],
        dealer=_SEAT[data["dealer"]],
        trump=parse_trump(data["trump"]),
        tricks=Tally(**data["tricks"]),
        trick_points=Tally(**data["trick_points"]),
        honours=data["honours"] and _load_honours(**data["honours"]),
        score_before=Tally(**data["score_before"]),
        score_after=Tally(**data["score_after"]),
    )


def _dump_honours(honours: Honours) -> Json:
    reason = honours.shortfall and {
        "code": honours.shortfall.code,
        "params": honours.shortfall.params,
    }
    cards = [card.code for card in honours.cards]
    return {"team": honours.team, "cards": cards, "points": honours.points, "reason": reason}


def _load_honours(team: str, cards: list[str], points: int, reason: Json | None) -> Honours:
    shortfall = Reason(reason["code"], **reason["params"]) if reason else None
    return Honours(Team(team), tuple([CARDS[code] for code in cards]), points, shortfall)


# Any other type of an event's field is JSON as it stands.
_FIELD_DUMPERS: dict[object, Callable[[Any], object]] = {
    Card: lambda card: card.code,
    Tally: _dump_tally,
    Result: _dump_result,
    Plays: lambda plays: [{"seat": seat, "card": card.code} for seat, card in plays],
}
# Any other type of field is made by calling it, as Seat("south") is.
_FIELD_LOADERS: dict[object, Callable[[Any], object]] = {
    Card: CARDS.__getitem__,
    Tally: lambda data: Tally(**data),
    Result: _load_result,
    Plays: lambda plays: tuple([(_SEAT[play["seat"]], CARDS[play["card"]]) for play in plays]),
}
_EVENT_FIELDS = {name: typed_fields(event) for name, event in EVENT_TYPES.items()}


def _dump_event(event: Event) -> Json:
    data: Json = {"type": event.type}
    for name, kind, _ in _EVENT_FIELDS[event.type]:
        value, dump_field = getattr(event, name), _FIELD_DUMPERS.get(kind)
        data[name] = dump_field(value) if dump_field and value is not None else value
    if isinstance(event, Said):
        # Format 2 has no such type, and its readers fail on one that they do not know. So it is
        # stored inside the one event that says nothing of the table, and they see no gap.
        return _dump_event(PlayerLeft(None, version=event.version)) | {"aside": data}
    return data


def _load_event(data: Json) -> Event:
    data = data.get("aside", data)
    event = EVENT_TYPES[data["type"]]
    values: Json = {}
    for name, kind, _ in _EVENT_FIELDS[event.type]:
        values[name] = None if data[name] is None else _FIELD_LOADERS.get(kind, kind)(data[name])
    return event(**values)
