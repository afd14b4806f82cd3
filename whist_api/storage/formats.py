"""The JSON in which matches, scored hands and settings are stored.

Released data must always open. To change a shape, raise `FORMAT`, convert the older one in
`_opened`, and add a fixture beside the old ones.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import orjson

from whist_api.rules.cards import CARDS, Card, Suit, Trump
from whist_api.rules.dealing import Deal
from whist_api.rules.hand import TRICKS_IN_HAND, Hand
from whist_api.rules.match import Match
from whist_api.rules.occupants import Controller, Occupant
from whist_api.rules.reasons import Json, Reason
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.scoring import Honours, Outcome, Result
from whist_api.rules.seats import SEATS, Seat, Tally, Team
from whist_api.rules.settings import Advance, Difficulty, HonoursRule, Preset, Settings, TrumpRule
from whist_api.rules.setup import Stock
from whist_api.rules.table import Pause, Table
from whist_api.storage.database import Unavailable
from whist_api.storage.stored import Locks, StoredMatch

FORMAT = 1
_SEAT = {seat.value: seat for seat in SEATS}


def dump(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS).decode()


def dump_match(stored: StoredMatch) -> str:
    match, table, locks = stored.match, stored.table, stored.locks
    return dump(
        {
            "format": FORMAT,
            "id": table.id,
            "created_at": table.created_at,
            "version": table.version,
            "moved_at": table.moved_at,
            "settings": _dump_settings(table.settings),
            "seats": [_dump_occupant(table.seats[seat]) for seat in SEATS],
            "prearranged": table.prearranged,
            "score": _dump_tally(table.score),
            "games": _dump_tally(table.games),
            "game": table.game_number,
            "number": table.hand_number,
            "deal": match.deal and _dump_deal(match.deal),
            "hand": table.hand
            and [table.hand.dealer, _dump_cards(table.hand.played), len(table.hand.gathered)],
            "stock": [match.stock.dealer, match.stock.seed, [*map(_dump_deal, match.stock.deals)]],
            "advanced": sorted(table.advanced),
            "own_plays": table.own_plays,
            "deadline": table.deadline,
            "pause": table.pause,
            "result": table.last_result and _dump_result(table.last_result),
            "outcome": table.outcome and [table.outcome.winner, table.outcome.rubber_bonus],
            "abandoned": table.abandoned,
            "next": table.next_match_id,
            "tokens": [locks.host, locks.spectator, locks.seats, locks.invites],
            "owners": [locks.players, locks.host_player_id, locks.key_id],
            "labels": [stored.external_id, stored.metadata],
        }
    )


def load_match(text: str) -> StoredMatch:
    data = _opened(text)
    deal = data["deal"] and _load_deal(*data["deal"])
    table = Table(
        id=data["id"],
        created_at=data["created_at"],
        version=data["version"],
        moved_at=data["moved_at"],
        settings=_load_settings(*data["settings"]),
        seats={seat: _load_occupant(*at) for seat, at in zip(SEATS, data["seats"], strict=True)},
        prearranged=data["prearranged"],
        score=Tally(*data["score"]),
        games=Tally(*data["games"]),
        game_number=data["game"],
        hand_number=data["number"],
        hand=data["hand"] and _load_hand(deal, *data["hand"]),
        advanced=frozenset([_SEAT[seat] for seat in data["advanced"]]),
        own_plays=_by_seat(data["own_plays"]),
        deadline=data["deadline"],
        pause=data["pause"] and Pause(data["pause"]),
        last_result=data["result"] and _load_result(data["result"]),
        outcome=data["outcome"] and _load_outcome(*data["outcome"]),
        abandoned=data["abandoned"],
        next_match_id=data["next"],
    )
    dealer, seed, deals = data["stock"]
    stock = Stock(_SEAT[dealer], seed, tuple([_load_deal(*later) for later in deals]))
    host, spectator, seats, invites = data["tokens"]
    players, *hosts = data["owners"]
    locks = Locks(host, spectator, _by_seat(seats), _by_seat(invites), _by_seat(players), *hosts)
    return StoredMatch(Match(table, stock, deal), locks, *data["labels"])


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
    data = _opened(text)
    result, deal = _load_result(data["result"]), _load_deal(*data["deal"])
    return ScoredHand(result, deal, _load_hand(deal, result.dealer, data["played"], TRICKS_IN_HAND))


def dump_settings(settings: Settings) -> str:
    return dump({"format": FORMAT, "settings": _dump_settings(settings)})


def load_settings(text: str) -> Settings:
    return _load_settings(*_opened(text)["settings"])


def _opened(text: str) -> Json:
    data: Json = orjson.loads(text)
    if data["format"] > FORMAT:
        # During an upgrade, a retry will reach a replica that can read it.
        raise Unavailable(f"Stored format {data['format']} is from a newer release of whist-api.")
    return data


def _by_seat(values: Mapping[str, Any]) -> dict[Seat, Any]:
    return {_SEAT[seat]: value for seat, value in values.items()}


def _dump_cards(cards: Iterable[Card]) -> str:
    return " ".join([card.code for card in cards])


def _load_cards(text: str) -> tuple[Card, ...]:
    return tuple([CARDS[code] for code in text.split()])


def _load_trump(name: str | None) -> Trump:
    return Suit(name) if name else None


def _dump_tally(tally: Tally) -> list[int]:
    return [tally.north_south, tally.east_west]


def _dump_deal(deal: Deal) -> list[object]:
    hands = [_dump_cards(deal.hands[seat]) for seat in SEATS]
    return [deal.trump, deal.turn_up and deal.turn_up.code, *hands]


@lru_cache(maxsize=1024)
def _load_deal(trump: str | None, turn_up: str | None, *hands: str) -> Deal:
    holdings = dict(zip(SEATS, map(_load_cards, hands), strict=True))
    return Deal(holdings, _load_trump(trump), CARDS[turn_up] if turn_up else None)


def _load_hand(deal: Deal, dealer: str, played: str, gathered: int) -> Hand:
    return Hand.replay(_SEAT[dealer], deal.trump, deal.turn_up, _load_cards(played), gathered)


def _dump_settings(settings: Settings) -> list[object]:
    return [
        *(settings.preset, settings.trump, settings.honours, settings.difficulty, settings.advance),
        *(settings.target, settings.hands, settings.turn_seconds),
        *(settings.rubber, settings.undo, settings.hints),
    ]


@lru_cache(maxsize=256)
def _load_settings(*values: Any) -> Settings:
    preset, trump, honours, difficulty, advance = values[:5]
    target, hands, turn_seconds, rubber, undo, hints = values[5:]
    return Settings(
        preset=Preset(preset),
        trump=TrumpRule(trump),
        target=target,
        hands=hands,
        honours=HonoursRule(honours),
        rubber=rubber,
        difficulty=Difficulty(difficulty),
        advance=Advance(advance),
        undo=undo,
        turn_seconds=turn_seconds,
        hints=hints,
    )


def _dump_occupant(at: Occupant) -> list[object]:
    return [at.name, at.controller, at.difficulty, at.away, at.reseated, at.missed_turns]


@lru_cache(maxsize=1024)
def _load_occupant(name: str, controller: str, difficulty: str | None, *rest: Any) -> Occupant:
    return Occupant(
        name, Controller(controller), Difficulty(difficulty) if difficulty else None, *rest
    )


def _load_outcome(winner: str | None, rubber_bonus: int) -> Outcome:
    return Outcome(Team(winner) if winner else None, rubber_bonus)


def _dump_result(result: Result) -> list[object]:
    tallies = (result.tricks, result.trick_points, result.score_before, result.score_after)
    return [
        *(result.number, result.game_number, result.dealer, result.trump),
        result.honours and _dump_honours(result.honours),
        *map(_dump_tally, tallies),
    ]


def _load_result(values: list[Any]) -> Result:
    number, game_number, dealer, trump, honours, tricks, trick_points, before, after = values
    return Result(
        number=number,
        game_number=game_number,
        dealer=_SEAT[dealer],
        trump=_load_trump(trump),
        tricks=Tally(*tricks),
        trick_points=Tally(*trick_points),
        honours=honours and _load_honours(*honours),
        score_before=Tally(*before),
        score_after=Tally(*after),
    )


def _dump_honours(honours: Honours) -> list[object]:
    why = honours.shortfall
    shortfall = why and [why.code, why.message, why.params]
    return [honours.team, _dump_cards(honours.cards), honours.points, shortfall]


def _load_honours(team: str, cards: str, points: int, shortfall: list[Any] | None) -> Honours:
    return Honours(
        Team(team), _load_cards(cards), points, Reason(*shortfall) if shortfall else None
    )
