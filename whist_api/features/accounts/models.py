"""Define players, API keys, and the caller that a token stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.settings import Difficulty, Settings
from whist_api.rules.types import Millis

DEFAULT_WEBHOOK_EVENTS = ("seat.must_act", "match.ended")


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    key_id: str | None  # None as well once that key is revoked
    name: str | None
    settings: Settings
    external_id: str | None = None
    friends_settings: Settings | None = None


class Record(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0


Records = dict[Difficulty | None, Record]  # None is against people


class ApiKey(NamedTuple):
    id: str
    name: str
    webhook_url: str | None
    created_at: Millis
    revoked_at: Millis | None
    events: Sequence[str] = DEFAULT_WEBHOOK_EVENTS


@dataclass(frozen=True, slots=True)
class Caller:
    """Stands for someone who is not yet at a table: a player, an API key, or nobody known."""

    token: str | None = None
    player: Player | None = None
    key_id: str | None = None  # the caller's own key, or the one that its player belongs to

    @property
    def owner_id(self) -> str | None:
        return self.player.id if self.player else self.key_id

    @property
    def is_key(self) -> bool:
        return self.key_id is not None and self.player is None


class PlayerDeleted(Refused):
    def __init__(self) -> None:
        super().__init__(Reason("not_found", variant="deleted_player"))
