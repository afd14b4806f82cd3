"""The JSON in which matches, events, scored hands and settings are stored.

Released data must always open. To change a shape, raise `FORMAT`, convert the older one as
`format_1` does, and add a fixture beside the old ones.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

import orjson

from whist_api.rules import view
from whist_api.rules.cards import CARDS, Card, parse_trump, trump_name
from whist_api.rules.dealing import Deal
from whist_api.rules.events import EVENT_TYPES, Event, HandScored, Plays
from whist_api.rules.hand import TRICKS_IN_HAND, Hand
from whist_api.rules.match import Match
from whist_api.rules.occupants import Controller, Occupant
from whist_api.rules.reasons import Reason
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.scoring import Honours, Outcome, Result
from whist_api.rules.seats import SEATS, Seat, Tally, Team
from whist_api.rules.settings import Advance, Difficulty, HonoursRule, Preset, Settings, TrumpRule
from whist_api.rules.setup import Stock, StockedDeal
from whist_api.rules.table import Control, FormerName, Pause, Table
from whist_api.rules.types import Json, typed_fields
from whist_api.storage import format_1
from whist_api.storage.database import Unavailable
from whist_api.storage.stored import Credentials, StoredMatch

FORMAT = 2
_SEAT = {seat.value: seat for seat in SEATS}
# A match is written at each card, and PostgreSQL starts to compress a row at 2 KB. So these keys
# are left out while they have these values.
_UNSET: Json = {
    **dict.fromkeys(["deadline", "hurried_by", "fill_after_seconds", "pause", "last_result"]),
    **dict.fromkeys(["outcome", "ended_at", "previous_match_id", "next_match_id", "external_id"]),
    **dict.fromkeys(["prearranged", "abandoned", "plays_on"], False),
    **dict.fromkeys(["advanced", "replaced", "former_names"], ()),
    "organiser_id": None,
}


def dump(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS).decode()


def dump_match(stored: StoredMatch) -> str:
    match, table = stored.match, stored.table
    data = {
        "format": FORMAT,
        "id": table.id,
        "created_at": table.created_at,
        "version": table.version,
        "last_move_version": table.last_move_version,
        "settings": view.settings(table.settings),
        "seats": {seat: _dump_occupant(at) for seat, at in table.seats.items()},
        "prearranged": table.prearranged,
        "score": view.tally(table.score),
        "games": view.tally(table.games),
        "game_number": table.game_number,
        "hand_number": table.hand_number,
        "deal": match.deal and _dump_deal(match.deal),
        "hand": table.hand and _dump_hand(table.hand),
        "stock": _dump_stock(match.stock),
        "advanced": sorted(table.advanced),
        "own_plays": table.own_plays,
        "deadline": table.deadline,
        "pause": table.pause,
        "last_result": table.last_result and _dump_result(table.last_result),
        "outcome": table.outcome and view.outcome(table.outcome),
        "abandoned": table.abandoned,
        "next_match_id": table.next_match_id,
        "previous_match_id": table.previous_match_id,
        "ended_at": table.ended_at,
        "control": table.control,
        "fill_after_seconds": table.fill_after_seconds,
        "hurried_by": table.hurried_by,
        "chose_a_card": [*table.chose_a_card],
        "replaced": [{"seat": seat, "difficulty": level} for seat, level in table.replaced],
        "former_names": [former._asdict() for former in table.former_names],
        "organiser_id": table.organiser_id,
        "plays_on": table.plays_on,
        "credentials": _dump_credentials(stored.credentials),
        "external_id": stored.external_id,
        "metadata": stored.metadata,
    }
    return dump({name: value for name, value in data.items() if value or name not in _UNSET})


def load_match(text: str) -> StoredMatch:
    data = _UNSET | _parse(text, format_1.upgrade_match)
    deal = data["deal"] and _load_deal(**data["deal"])
    table = Table(
        id=data["id"],
        created_at=data["created_at"],
        version=data["version"],
        last_move_version=data["last_move_version"],
        settings=_load_settings(**data["settings"]),
        seats={seat: _load_occupant(**data["seats"][seat]) for seat in SEATS},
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
        chose_a_card=frozenset([_SEAT[seat] for seat in data["chose_a_card"]]),
        replaced=frozenset([_load_replaced(**occupant) for occupant in data["replaced"]]),
        former_names=tuple([_load_former_name(**former) for former in data["former_names"]]),
        organiser_id=data["organiser_id"],
        plays_on=data["plays_on"],
    )
    match = Match(table, _load_stock(**data["stock"]), deal)
    credentials = _load_credentials(data["credentials"])
    return StoredMatch(match, credentials, data["external_id"], data["metadata"])


def dump_events(events: Iterable[Event]) -> str:
    """As clients read them, less any sentence. This shape is the same in every format."""
    dumped = []
    for event in events:
        dumped.append(view.event(event))
        if isinstance(event, HandScored):
            dumped[-1]["result"] = _dump_result(event.result)
    return dump(dumped)


def load_events(text: str) -> list[Event]:
    return [_load_event(data) for data in orjson.loads(text)]


def dump_scored_hand(scored: ScoredHand) -> str:
    return dump(
        {
            "format": FORMAT,
            "result": _dump_result(scored.result),
            "deal": _dump_deal(scored.deal),
            "played": _dump_cards(scored.hand.played),
        }
    )


def load_scored_hand(text: str) -> ScoredHand:
    data = _parse(text, format_1.upgrade_scored_hand)
    result, deal = _load_result(data["result"]), _load_deal(**data["deal"])
    return ScoredHand(result, deal, _load_hand(deal, result.dealer, data["played"], TRICKS_IN_HAND))


def dump_settings(settings: Settings) -> str:
    return dump({"format": FORMAT, "settings": view.settings(settings)})


def load_settings(text: str) -> Settings:
    return _load_settings(**_parse(text, format_1.upgrade_settings)["settings"])


def dump_board(board: StockedDeal) -> str:
    return dump({"format": FORMAT, "deal": _dump_deal(board.deal), "dealer": board.dealer})


def load_board(text: str) -> StockedDeal:
    data = _parse(text, upgrade=dict)  # the first format had no boards
    return StockedDeal(_load_deal(**data["deal"]), _SEAT[data["dealer"]])


def _parse(text: str, upgrade: Callable[[Json], Json]) -> Json:
    data: Json = orjson.loads(text)
    if data["format"] > FORMAT:
        # During an upgrade, a retry will reach a replica that can read it.
        raise Unavailable(f"Stored format {data['format']} is from a newer release of whist-api.")
    return upgrade(data) if data["format"] == 1 else data


def _by_seat(values: Mapping[str, Any]) -> dict[Seat, Any]:
    return {_SEAT[seat]: value for seat, value in values.items()}


def _dump_cards(cards: Iterable[Card]) -> str:
    return " ".join([card.code for card in cards])


_dump_holding = lru_cache(maxsize=4096)(_dump_cards)


def _load_cards(text: str) -> tuple[Card, ...]:
    return tuple([CARDS[code] for code in text.split()])


def _dump_deal(deal: Deal) -> Json:
    hands: Json = {seat: _dump_holding(cards) for seat, cards in deal.hands.items()}
    return {"trump": trump_name(deal.trump), "turn_up": view.code(deal.turn_up), **hands}


@lru_cache(maxsize=1024)
def _load_deal(trump: str, turn_up: str | None, **hands: str) -> Deal:
    holdings = {seat: _load_cards(hands[seat]) for seat in SEATS}
    return Deal(holdings, parse_trump(trump), CARDS[turn_up] if turn_up else None)


def _dump_hand(hand: Hand) -> Json:
    played = _dump_cards(hand.played)
    return {"dealer": hand.dealer, "played": played, "gathered": len(hand.gathered)}


def _load_hand(deal: Deal, dealer: str, played: str, gathered: int) -> Hand:
    return Hand.replay(_SEAT[dealer], deal.trump, deal.turn_up, _load_cards(played), gathered)


def _dump_stock(stock: Stock) -> Json:
    deals = [
        {"deal": _dump_deal(deal), "dealer": dealer, "plays": _dump_cards(plays)}
        for deal, dealer, plays in stock.deals
    ]
    return {"dealer": stock.dealer, "seed": stock.seed, "deals": deals}


def _load_stock(dealer: str, seed: int | None, deals: list[Json]) -> Stock:
    stocked = [
        StockedDeal(_load_deal(**at["deal"]), _SEAT[at["dealer"]], _load_cards(at["plays"]))
        for at in deals
    ]
    return Stock(_SEAT[dealer], seed, tuple(stocked))


@lru_cache(maxsize=256)
def _load_settings(
    preset: str, trump: str, honours: str, difficulty: str, advance: str, **plain: Any
) -> Settings:
    return Settings(
        preset=Preset(preset),
        trump=TrumpRule(trump),
        honours=HonoursRule(honours),
        difficulty=Difficulty(difficulty),
        advance=Advance(advance),
        **plain,
    )


@lru_cache(maxsize=1024)
def _dump_occupant(occupant: Occupant) -> Json:
    """Only what differs from a seat as it is first taken, since a match is written at each card."""
    unusual = {
        "difficulty": occupant.difficulty,
        "away": occupant.away,
        "reseated": occupant.reseated,
        "missed_turns": occupant.missed_turns,
        "has_left": occupant.has_left,
        "has_alias": occupant.has_alias,
        "declined_rematch": occupant.declined_rematch,
        "changed_at": occupant.changed_at,
    }
    given = {name: value for name, value in unusual.items() if value}
    return {"name": occupant.name, "controller": occupant.controller, **given}


@lru_cache(maxsize=1024)
def _load_occupant(controller: str, difficulty: str | None = None, **plain: Any) -> Occupant:
    level = Difficulty(difficulty) if difficulty else None
    return Occupant(controller=Controller(controller), difficulty=level, **plain)


def _load_replaced(seat: str, difficulty: str | None) -> tuple[Seat, Difficulty | None]:
    return _SEAT[seat], Difficulty(difficulty) if difficulty else None


def _load_former_name(seat: str, last_hand: int, name: str | None) -> FormerName:
    return FormerName(_SEAT[seat], last_hand, name)


def _load_outcome(winner: str | None, rubber_bonus: int) -> Outcome:
    return Outcome(Team(winner) if winner else None, rubber_bonus)


def _dump_credentials(credentials: Credentials) -> Json:
    return {
        "host": credentials.host,
        "spectator": credentials.spectator,
        "seats": credentials.seats,
        "invites": credentials.invites,
        "players": credentials.players,
        "host_player_id": credentials.host_player_id,
        "key_id": credentials.key_id,
        "host_seat": credentials.host_seat,
        "former_players": credentials.former_players,
        "substitutes": [*credentials.substitutes],
    }


def _load_credentials(data: Json) -> Credentials:
    return Credentials(
        host=data["host"],
        spectator=data["spectator"],
        seats=_by_seat(data["seats"]),
        invites=_by_seat(data["invites"]),
        players=_by_seat(data["players"]),
        host_player_id=data["host_player_id"],
        key_id=data["key_id"],
        host_seat=_SEAT.get(data["host_seat"]),
        former_players={at: _SEAT.get(seat) for at, seat in data["former_players"].items()},
        substitutes=frozenset(data["substitutes"]),
    )


def _dump_result(result: Result) -> Json:
    dumped = view.result(result)
    if result.honours and result.honours.shortfall:
        del dumped["honours"]["reason"]["message"]
    return dumped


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


def _load_honours(team: str, cards: list[str], points: int, reason: Json | None) -> Honours:
    shortfall = Reason(reason["code"], **reason["params"]) if reason else None
    return Honours(Team(team), tuple([CARDS[code] for code in cards]), points, shortfall)


# Any other type of field is made by calling it, as Seat("south") is.
_FIELD_LOADERS: dict[object, Callable[[Any], object]] = {
    Card: CARDS.__getitem__,
    Tally: lambda data: Tally(**data),
    Result: _load_result,
    Plays: lambda plays: tuple([(_SEAT[play["seat"]], CARDS[play["card"]]) for play in plays]),
}
_EVENT_FIELDS = {name: typed_fields(event) for name, event in EVENT_TYPES.items()}


def _load_event(data: Json) -> Event:
    event = EVENT_TYPES[data["type"]]
    values: Json = {}
    for name, kind, _ in _EVENT_FIELDS[event.type]:
        values[name] = None if data[name] is None else _FIELD_LOADERS.get(kind, kind)(data[name])
    return event(**values)
