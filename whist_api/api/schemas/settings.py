"""Describe a match's settings, as they are asked for and as they are shown, and their presets."""

from typing import Any

from marshmallow import fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import Boolean, Choice, Integer
from whist_api.i18n import Language
from whist_api.rules import settings, view
from whist_api.rules.types import Json

_WEEK = 7 * 24 * 3600


def setting_fields() -> dict[str, fields.Field[Any]]:
    return {
        "preset": Choice(enums.PRESET),
        "trump": Choice(enums.TRUMP_RULE),
        "target": Choice(enums.TARGET, allow_none=True, metadata=doc("Null when `hands` is set.")),
        "hands": Choice(
            enums.HAND_COUNT,
            allow_none=True,
            metadata=doc("Play this many, with no target, honours or rubber."),
        ),
        "honours": Choice(enums.HONOURS_RULE),
        "rubber": Boolean(metadata=doc("Play until a team has won two games.")),
        "difficulty": Choice(enums.DIFFICULTY, metadata=doc("That of the computer opponents.")),
        "advance": Choice(enums.ADVANCE),
        "undo": Boolean(metadata=doc("A seat may take back its card in the current trick.")),
        "turn_seconds": Integer(
            5, _WEEK, allow_none=True, metadata=doc("The time for each turn, or null for no limit.")
        ),
        "hints": Boolean(metadata=doc("The seat on turn may ask for a hint.")),
    }


class SettingsRequest(RequestSchema):
    """A setting that is given overrides the preset's. One that is left out is filled in to fit.

    A solo match defaults to `advance: manual` with undo and hints, and a shared one to `auto` with
    neither. `hands` cannot go with a target, honours or a rubber, and traditional honours need a
    target of 5.
    """

    class Meta:
        include = setting_fields()


class Settings(ResponseSchema):
    """Every setting, filled in. They can always be sent back unchanged."""

    class Meta(ResponseSchema.Meta):
        include = setting_fields()


class Preset(ResponseSchema):
    """A named variant, and the settings that it gives."""

    name = Choice(enums.PRESET)
    description = fields.String()
    settings = fields.Nested(Settings)


def preset_json(name: settings.Preset, language: Language | None = None) -> Json:
    english = settings.PRESET_DESCRIPTIONS[name]
    return {
        "name": name,
        "description": language.pgettext("preset", english) if language else english,
        "settings": view.settings(settings.PRESETS[name]),
    }


class PresetList(ResponseSchema):
    """Every preset."""

    items = fields.List(fields.Nested(Preset))

    example = {"items": [preset_json(settings.Preset.STANDARD)]}
