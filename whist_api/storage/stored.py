"""A match as it is kept: the game, who may open it, and the host's labels."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from whist_api.rules.match import Match
from whist_api.rules.seats import Seat
from whist_api.rules.table import Table
from whist_api.rules.types import Json


@dataclass(frozen=True, slots=True)
class Credentials:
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

    def without_seat(self, seat: Seat) -> "Credentials":
        """With the seat's token, invite and player all gone."""
        return replace(
            self,
            seats={at: token for at, token in self.seats.items() if at is not seat},
            invites={at: invite for at, invite in self.invites.items() if at is not seat},
            players={at: player for at, player in self.players.items() if at is not seat},
        )

    def without_player(self, player_id: str) -> "Credentials":
        return replace(
            self,
            players={at: player for at, player in self.players.items() if player != player_id},
            host_player_id=None if self.host_player_id == player_id else self.host_player_id,
        )


@dataclass(frozen=True, slots=True)
class StoredMatch:
    match: Match
    credentials: Credentials
    external_id: str | None = None
    metadata: Json | None = None

    @property
    def table(self) -> Table:
        return self.match.table

    def with_match(self, match: Match, credentials: Credentials | None = None) -> "StoredMatch":
        return StoredMatch(match, credentials or self.credentials, self.external_id, self.metadata)
