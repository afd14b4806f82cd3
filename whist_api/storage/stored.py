"""A match as it is kept: the game, who may open it, and the host's labels."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from whist_api.rules.match import Match
from whist_api.rules.reasons import Json
from whist_api.rules.seats import Seat
from whist_api.rules.table import Table


@dataclass(frozen=True, slots=True)
class Locks:
    """Digests of the tokens and invites, and ids of the players and key, that open a match."""

    host: str
    spectator: str
    seats: Mapping[Seat, str] = field(default_factory=dict)
    invites: Mapping[Seat, str] = field(default_factory=dict)
    players: Mapping[Seat, str] = field(default_factory=dict)
    host_player_id: str | None = None
    key_id: str | None = None

    @property
    def owners(self) -> dict[str, Seat | None]:
        """The players and key that list this match, each with its seat."""
        hosts = dict.fromkeys(filter(None, (self.key_id, self.host_player_id)))
        return hosts | {player_id: seat for seat, player_id in self.players.items()}

    def is_host(self, owner_id: str) -> bool:
        return owner_id in (self.key_id, self.host_player_id)


@dataclass(frozen=True, slots=True)
class StoredMatch:
    match: Match
    locks: Locks
    external_id: str | None = None
    metadata: Json | None = None

    @property
    def table(self) -> Table:
        return self.match.table

    def with_match(self, match: Match, locks: Locks | None = None) -> "StoredMatch":
        if match is self.match and locks is None:
            return self
        return StoredMatch(match, locks or self.locks, self.external_id, self.metadata)
