"""Define players, API keys, and the caller that a token stands for."""

import hashlib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from whist_api.core.tokens import digest
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.settings import Difficulty, Settings
from whist_api.rules.types import Json, Millis

DEFAULT_WEBHOOK_EVENTS = ("seat.must_act", "match.ended")
# No 0, 1, I, L or O, which are misread, and no other vowel, so that a handle spells no word.
_HANDLE_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXYZ"
_HANDLE_LENGTH = 10
# A bot is known by its id, so a match, which stores only ids, marks it whatever release writes it.
# This must never change. An id from before there were bots has it by a chance of 1 in 69 billion.
BOT_ID_PREFIX = "b07b07b07"


@lru_cache(maxsize=16384)
def handle_of(player_id: str) -> str:
    """Derive a player's public handle, which does not give the id away. This must never change."""
    number, handle = int.from_bytes(hashlib.sha256(f"handle {player_id}".encode()).digest()), ""
    for _ in range(_HANDLE_LENGTH):
        number, place = divmod(number, len(_HANDLE_ALPHABET))
        handle += _HANDLE_ALPHABET[place]
    return handle


def is_bot(player_id: str | None) -> bool:
    return player_id is not None and player_id.startswith(BOT_ID_PREFIX)


def normalize_handle(text: str) -> str:
    """Accept a handle as people type it: in lower case, with spaces, or in full-width letters."""
    return "".join(unicodedata.normalize("NFKC", text).split()).upper()


def is_handle(text: str) -> bool:
    return len(text) == _HANDLE_LENGTH and all(char in _HANDLE_ALPHABET for char in text)


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    key_id: str | None  # None as well once that key is revoked
    name: str | None
    settings: Settings
    external_id: str | None = None
    friends_settings: Settings | None = None
    suspended: bool = False
    name_locked: bool = False
    listed: bool = True

    @property
    def handle(self) -> str:
        return handle_of(self.id)

    @property
    def bot(self) -> bool:
        return is_bot(self.id)


class Record(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0


Records = dict[Difficulty | None, Record]  # None is against people


class PlayerDetails(NamedTuple):
    """Holds a player with what is read only when it is to be shown."""

    player: Player
    records: Records
    metadata: Json | None = None
    parts: Mapping[str, object] = {}  # what other features add


class Device(NamedTuple):
    """Stands for one of a player's tokens."""

    token_digest: str
    created_at: Millis | None = None  # None if an older release made it

    @property
    def id(self) -> str:
        return hashlib.sha256(self.token_digest.encode()).hexdigest()[:24]


def device_id_of(token: str) -> str:
    return Device(digest(token)).id


class ApiKey(NamedTuple):
    id: str
    name: str
    webhook_url: str | None
    created_at: Millis
    revoked_at: Millis | None
    events: Sequence[str] = DEFAULT_WEBHOOK_EVENTS
    key_creates_players: bool = False
    turn_notice_after: int = 0  # in seconds
    webhook_disabled_at: Millis | None = None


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
    def player_id(self) -> str | None:
        return self.player.id if self.player else None

    @property
    def device_id(self) -> str | None:
        return device_id_of(self.token) if self.player and self.token else None

    @property
    def is_key(self) -> bool:
        return self.key_id is not None and self.player is None


class PlayerDeleted(Refused):
    def __init__(self) -> None:
        super().__init__(Reason("not_found", variant="deleted_player"))


class HandleNotFound(Refused):
    def __init__(self) -> None:
        super().__init__(Reason("not_found", variant="handle"))


class PlayerSuspended(Refused):
    def __init__(self) -> None:
        super().__init__(Reason("suspended"))
