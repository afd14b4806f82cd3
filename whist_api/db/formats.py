"""Read and write the stored JSON that features share.

Released data must always open. To change a shape, raise `FORMAT`, convert the older shape when it
is read, and add a fixture beside the old ones.
"""

from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import orjson

from whist_api.db.database import Unavailable
from whist_api.rules.settings import Advance, Difficulty, HonoursRule, Preset, Settings, TrumpRule
from whist_api.rules.types import Json

FORMAT = 2
# Format 1 stored settings as a list, in this order.
FORMAT_1_SETTINGS = (
    "preset trump honours difficulty advance target hands turn_seconds rubber undo hints"
)


def dump(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS).decode()


def parse(text: str, upgrade: Callable[[Json], Json] = dict) -> Json:
    """Parse a stored document, and pass it through `upgrade` if it is in format 1."""
    data: Json = orjson.loads(text)
    if data["format"] > FORMAT:
        # During an upgrade, a retry will reach a replica that can read it.
        raise Unavailable(f"Stored format {data['format']} is from a newer release of whist-api.")
    return upgrade(data) if data["format"] == 1 else data


def dump_settings(settings: Settings) -> str:
    return dump({"format": FORMAT, "settings": settings_to_json(settings)})


def load_settings(text: str) -> Settings:
    return settings_from_json(**parse(text, _upgrade_settings)["settings"])


@lru_cache(maxsize=256)
def settings_to_json(settings: Settings) -> Json:
    return asdict(settings)


@lru_cache(maxsize=256)
def settings_from_json(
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


def _upgrade_settings(old: Json) -> Json:
    return {"settings": dict(zip(FORMAT_1_SETTINGS.split(), old["settings"], strict=True))}
