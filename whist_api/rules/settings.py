"""Define the variants and their presets, and fill in omitted settings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from whist_api.rules.reasons import Invalid, Reason
from whist_api.rules.types import typed_fields

TARGETS = (5, 7, 10)
HAND_COUNTS = (1, 4, 8)
SHORT_GAME = 5


class Preset(StrEnum):
    STANDARD = "standard"
    TRADITIONAL_HONOURS = "traditional_honours"
    CAPPED_HONOURS = "capped_honours"
    ROTATION_4_HANDS = "rotation_4_hands"
    RUBBER = "rubber"


class TrumpRule(StrEnum):
    TURN_UP = "turn_up"
    ROTATION = "rotation"
    ROTATION_NO_TRUMP = "rotation_no_trump"


class HonoursRule(StrEnum):
    NONE = "none"
    TRADITIONAL = "traditional"
    CAPPED = "capped"


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Advance(StrEnum):
    MANUAL = "manual"
    AUTO = "auto"


@dataclass(frozen=True, slots=True)
class Settings:
    preset: Preset = Preset.STANDARD
    trump: TrumpRule = TrumpRule.TURN_UP
    target: int | None = SHORT_GAME
    hands: int | None = None
    honours: HonoursRule = HonoursRule.NONE
    rubber: bool = False
    difficulty: Difficulty = Difficulty.NORMAL
    advance: Advance = Advance.MANUAL
    undo: bool = True
    turn_seconds: int | None = None
    hints: bool = True


SOLO = Settings()
SHARED = Settings(advance=Advance.AUTO, undo=False, hints=False)

PRESETS = {
    settings.preset: settings
    for settings in (
        Settings(Preset.STANDARD),
        Settings(Preset.TRADITIONAL_HONOURS, honours=HonoursRule.TRADITIONAL),
        Settings(Preset.CAPPED_HONOURS, honours=HonoursRule.CAPPED),
        Settings(Preset.ROTATION_4_HANDS, trump=TrumpRule.ROTATION, target=None, hands=4),
        Settings(Preset.RUBBER, rubber=True),
    )
}
PRESET_DESCRIPTIONS = {
    Preset.STANDARD: "The last card dealt names trump. The first team to five points wins.",
    Preset.TRADITIONAL_HONOURS: "Five points, with honours for a team that is not already on four.",
    Preset.CAPPED_HONOURS: "Five points, with honours, but the last point must come from tricks.",
    Preset.ROTATION_4_HANDS: "Four hands, one with each suit as trump. The higher total wins.",
    Preset.RUBBER: "The first team to win two five-point games wins, with a bonus of two.",
}
_SET_BY_PRESET = ("trump", "target", "hands", "honours", "rubber")


def read_settings(shown: Mapping[str, Any]) -> Settings:
    """Convert the settings that a view shows."""
    values: dict[str, Any] = {}
    for field in typed_fields(Settings):
        value = shown[field.name]
        values[field.name] = None if value is None else field.type(value)
    return Settings(**values)


def fill_in(
    given: Mapping[str, Any], defaults: Settings = SOLO, field: str = "settings"
) -> Settings:
    """Complete `given` from its preset or `defaults`. Raise Invalid at `field` on a conflict."""
    base = defaults
    if "preset" in given:
        base = replace(
            base, **{key: getattr(PRESETS[given["preset"]], key) for key in _SET_BY_PRESET}
        )
    if given.get("hands"):
        base = replace(base, target=None, honours=HonoursRule.NONE, rubber=False)
    elif "hands" in given or _needing_a_target(given):
        base = replace(base, hands=None, target=base.target or SHORT_GAME)
    if given.get("advance") is Advance.AUTO:
        base = replace(base, undo=False)

    settings = replace(base, **given)
    if reasons := _contradictions(settings, given):
        errors = [(f"{field}.{name}", reason) for name, reason in reasons.items()]
        raise Invalid("conflicting_settings", errors)
    return settings


def _needing_a_target(given: Mapping[str, Any]) -> list[str]:
    return [key for key in ("target", "honours", "rubber") if given.get(key) not in _OFF]


_OFF = (None, False, HonoursRule.NONE)


def _contradictions(settings: Settings, given: Mapping[str, Any]) -> dict[str, Reason]:
    if settings.hands and (clashes := _needing_a_target(given)):
        reasons = {"hands": Reason("not_with_fixed_hands", variant="hands", settings=clashes)}
        for name in clashes:
            reasons[name] = Reason("not_with_fixed_hands", variant="other", setting=name)
        return reasons
    if not settings.hands and not settings.target:
        return {"target": Reason("target_required")}
    if settings.honours is HonoursRule.TRADITIONAL and settings.target != SHORT_GAME:
        return {name: Reason("honours_need_five", variant=name) for name in ("honours", "target")}
    return {}
