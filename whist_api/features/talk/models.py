"""Define a phrase as it was said."""

from typing import NamedTuple

from whist_api.rules.types import Millis


class PhraseSaid(NamedTuple):
    match_id: str
    version: int
    seat: str
    player_id: str | None  # None for a guest who is no player
    phrase: str
    said_at: Millis
