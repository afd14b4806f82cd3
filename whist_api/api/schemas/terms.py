"""The plain values that the contract names, so that generated clients have a type for each."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from whist_api.rules.cards import CARD_PATTERN, NO_TRUMP, Suit
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import Json
from whist_api.rules.seats import Seat, Team
from whist_api.rules.settings import (
    HAND_COUNTS,
    TARGETS,
    Advance,
    Difficulty,
    HonoursRule,
    Preset,
    TrumpRule,
)
from whist_api.rules.table import Phase
from whist_api.storage.listings import MatchStatus

Trump = StrEnum("Trump", [*(suit.value for suit in Suit), NO_TRUMP])  # type: ignore[misc]


class NewController(StrEnum):
    COMPUTER = Controller.COMPUTER.value
    OPEN = Controller.OPEN.value


class Term(NamedTuple):
    name: str
    schema: Json


def _term(name: str, kind: str, description: str, **keywords: object) -> Term:
    return Term(name, {"type": kind, "description": description, **keywords})


def _words(name: str, words: Iterable[str], description: str, **meanings: str) -> Term:
    listed = [f"- `{word}`: {meaning}" for word, meaning in meanings.items()]
    return _term(name, "string", "\n".join([description, *listed]), enum=[*map(str, words)])


CARD = _term(
    "Card",
    "string",
    "Rank, then suit. `T` is the ten.",
    pattern="^[2-9TJQKA][SHDC]$",
    examples=["AS", "TH", "2C"],
)
CARD_INPUT = _term(
    "CardInput",
    "string",
    "Rank and suit in either order and case, with `T` or `10`, and a letter or symbol.",
    pattern=CARD_PATTERN,
    examples=["AS", "10h", "♣2"],
)
TARGET = _term("Target", "integer", "The points that win a game.", enum=[*TARGETS])
HAND_COUNT = _term("HandCount", "integer", "A fixed number of hands.", enum=[*HAND_COUNTS])
METADATA = _term("Metadata", "object", "Any JSON object of your own.", additionalProperties=True)
PARAMS = _term(
    "MessageParams", "object", "The values that translate a message.", additionalProperties=True
)

ENUMERATIONS: dict[type[StrEnum], Term] = {
    Seat: _words("Seat", Seat, "Play goes clockwise: south, west, north, east. Never grows."),
    Team: _words("Team", Team, "A partnership of two seats that face each other."),
    Suit: _words("Suit", Suit, "In a card, a suit is written as its first letter."),
    Trump: _words("Trump", Trump, "The trump suit of a hand, or `no_trump`."),
    Phase: _words(
        "Phase",
        Phase,
        "Where a match stands. A pause does not change it. Never grows.",
        waiting="a seat is open.",
        playing="`to_play` must play a card.",
        trick_complete="four cards are down. Advance to gather them.",
        hand_complete="the hand is scored. Advance to deal the next.",
        finished="the match has an `outcome`.",
        abandoned="the match was ended with no winner.",
    ),
    Controller: _words(
        "Controller",
        Controller,
        "Who plays a seat. Never grows.",
        client="whoever holds the seat's token.",
        computer="the server.",
        open="nobody, until the seat's invite is used.",
    ),
    NewController: _words("NewController", NewController, "What the host can make of a seat."),
    Difficulty: _words("Difficulty", Difficulty, "How well a computer plays. None of them cheats."),
    Preset: _words("PresetName", Preset, "A named variant. `GET /v1/presets` describes each."),
    TrumpRule: _words(
        "TrumpRule",
        TrumpRule,
        "How each hand's trump is chosen.",
        turn_up="the last card dealt is shown, and names trump.",
        rotation="hearts, diamonds, spades, clubs, and round again.",
        rotation_no_trump="the same, with a no-trump hand after clubs.",
    ),
    HonoursRule: _words(
        "HonoursRule",
        HonoursRule,
        "A team dealt three of the top four trumps may score 2, or 4 for all of them.",
        none="honours are not counted.",
        traditional="not for a team that started the hand on 4. Five-point games only.",
        capped="the last point of a game must come from tricks.",
    ),
    Advance: _words(
        "AdvanceMode",
        Advance,
        "What follows a complete trick or a scored hand.",
        manual="the match waits until every client seat has advanced.",
        auto="play goes straight on.",
    ),
    MatchStatus: _words("MatchStatus", MatchStatus, "A match is `active` until it is over."),
}
