"""Name the game's plain values in the contract, so that generated clients have a type for each."""

from collections.abc import Iterable
from typing import NamedTuple

from whist_api.rules.cards import CARD_PATTERN, Suit, TrumpName
from whist_api.rules.occupants import Controller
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
from whist_api.rules.table import Control, Phase
from whist_api.rules.types import Json


class Component(NamedTuple):
    name: str
    schema: Json

    @property
    def choices(self) -> list[object]:
        choices: list[object] = self.schema["enum"]
        return choices


def component(name: str, kind: str, description: str, **keywords: object) -> Component:
    return Component(name, {"type": kind, "description": description, **keywords})


def enumeration(name: str, members: Iterable[str], description: str, **meanings: str) -> Component:
    listed = [f"- `{member}`: {meaning}" for member, meaning in meanings.items()]
    return component(name, "string", "\n".join([description, *listed]), enum=[*members])


CARD = component(
    "Card",
    "string",
    "Rank, then suit. `T` is the ten.",
    pattern="^[2-9TJQKA][SHDC]$",
    examples=["AS", "TH", "2C"],
)
CARD_INPUT = component(
    "CardInput",
    "string",
    "Rank and suit in either order and case, with `T` or `10`, and a letter or symbol.",
    pattern=CARD_PATTERN,
    examples=["AS", "10h", "♣2"],
)
TARGET = component("Target", "integer", "The points that win a game.", enum=[*TARGETS])
HAND_COUNT = component("HandCount", "integer", "A fixed number of hands.", enum=[*HAND_COUNTS])
METADATA = component(
    "Metadata", "object", "Any JSON object of your own.", additionalProperties=True
)
PARAMS = component(
    "MessageParams", "object", "The values that translate a message.", additionalProperties=True
)

SEAT = enumeration("Seat", Seat, "Play goes clockwise: south, west, north, east. Never grows.")
TEAM = enumeration("Team", Team, "A partnership of two seats that face each other.")
SUIT = enumeration("Suit", Suit, "In a card, a suit is written as its first letter.")
TRUMP = enumeration("Trump", TrumpName, "The trump suit of a hand, or `no_trump`.")
PHASE = enumeration(
    "Phase",
    Phase,
    "Where a match stands. A pause does not change it. Never grows.",
    waiting="a seat is open.",
    playing="`to_play` must play a card.",
    trick_complete="four cards are down. Advance to gather them.",
    hand_complete="the hand is scored. Advance to deal the next.",
    finished="the match has an `outcome`.",
    abandoned="the match was ended with no winner.",
)
CONTROLLER = enumeration(
    "Controller",
    Controller,
    "Who plays a seat. Never grows.",
    client="whoever holds the seat's token.",
    computer="the server.",
    open="nobody, until the seat's invite is used.",
)
CONTROL = enumeration(
    "Control",
    Control,
    "Who runs a table.",
    standard="the host, or the only client seat.",
    shared="everyone seated. The host cannot end the match or remove someone who is playing.",
    host_only="no seat may pause, resume, abandon or restart.",
)
DIFFICULTY = enumeration(
    "Difficulty", Difficulty, "How well a computer plays. None of them cheats."
)
PRESET = enumeration("PresetName", Preset, "A named variant. `GET /v1/presets` describes each.")
TRUMP_RULE = enumeration(
    "TrumpRule",
    TrumpRule,
    "How each hand's trump is chosen.",
    turn_up="the last card dealt is shown, and names trump.",
    rotation="hearts, diamonds, spades, clubs, and round again.",
    rotation_no_trump="the same, with a no-trump hand after clubs.",
)
HONOURS_RULE = enumeration(
    "HonoursRule",
    HonoursRule,
    "A team dealt three of the top four trumps may score 2, or 4 for all of them.",
    none="honours are not counted.",
    traditional="not for a team that started the hand on 4. Five-point games only.",
    capped="the last point of a game must come from tricks.",
)
ADVANCE = enumeration(
    "AdvanceMode",
    Advance,
    "What follows a complete trick or a scored hand.",
    manual="the match waits until every client seat has advanced.",
    auto="play goes straight on.",
)
