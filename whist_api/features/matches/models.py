"""Define a match as it is stored: the game, who may open it, and the host's labels."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, NewType, TypeVar

from whist_api.core.tokens import NOBODY
from whist_api.features.accounts.models import handle_of, is_bot
from whist_api.rules.match import Match
from whist_api.rules.seats import Seat
from whist_api.rules.table import Table
from whist_api.rules.types import Json

K = TypeVar("K")
V = TypeVar("V")
HOST = "host"
NamedSeats = NewType("NamedSeats", Json)


class MatchStatus(StrEnum):
    ACTIVE = "active"
    FINISHED = "finished"
    ABANDONED = "abandoned"


def status_of(table: Table) -> MatchStatus:
    if table.abandoned:
        return MatchStatus.ABANDONED
    return MatchStatus.FINISHED if table.outcome else MatchStatus.ACTIVE


class DepartureCause(StrEnum):
    LEFT = "left"
    FORFEITED = "forfeited"  # left, and took a loss for it
    REPLACED = "replaced"


class Departure(NamedTuple):
    """A departure says which seat a player lost after the first deal, and how."""

    seat: Seat | None  # None if that was not stored
    cause: DepartureCause


class KeptSeat(NamedTuple):
    """A kept seat is an open one that only one player can take. It has no invite."""

    player_id: str
    name: str | None  # as it was when they were invited, unless a moderator has changed it
    declined: bool = False


@dataclass(frozen=True, slots=True)
class Credentials:
    """Holds the digests of the tokens, and the ids of the players and key, that open a match."""

    host: str
    spectator: str
    seats: Mapping[Seat, str] = field(default_factory=dict)
    invites: Mapping[Seat, str] = field(default_factory=dict)
    kept: Mapping[Seat, KeptSeat] = field(default_factory=dict)
    players: Mapping[Seat, str] = field(default_factory=dict)
    host_player_id: str | None = None
    key_id: str | None = None
    host_seat: Seat | None = None  # where a host who is no player is taken to sit
    # Players who have lost their seat since the first deal. Each has the seat in which they were
    # dealt in, if the result is still to count for them.
    former_players: Mapping[str, Seat | None] = field(default_factory=dict)
    substitutes: frozenset[str] = frozenset()  # players who sat down after the first deal
    departures: Mapping[str, Departure] = field(default_factory=dict)  # of the former players
    # For a seat or HOST, the id of the player's device that was given its token.
    devices: Mapping[str, str] = field(default_factory=dict)

    @property
    def owners(self) -> dict[str, Seat | None]:
        """Map each player and key that opens this match to its seat."""
        hosts = dict.fromkeys(filter(None, (self.key_id, self.host_player_id)))
        return hosts | {player_id: seat for seat, player_id in self.players.items()}

    @property
    def starters(self) -> dict[str, Seat]:
        """Map each player who sat at the first deal, and has not walked out, to that seat."""
        seats = {player: seat for seat, player in self.players.items()}
        stayed = {player: seat for player, seat in seats.items() if player not in self.substitutes}
        return stayed | {player: seat for player, seat in self.former_players.items() if seat}

    def is_host(self, owner_id: str) -> bool:
        return owner_id in (self.key_id, self.host_player_id)

    def given_to(self, device_id: str | None, holders: Iterable[str]) -> "Credentials":
        """Tie the tokens of some seats, or of HOST, to a device, so that they die with it."""
        tied = dict.fromkeys(holders, device_id) if device_id else {}
        return replace(self, devices={**self.devices, **tied})

    def departure_of(self, player_id: str) -> Departure | None:
        """Say how a player lost their seat, unless they never did or have sat down again."""
        if player_id not in self.former_players or player_id in self.players.values():
            return None
        # An older replica stores no departure, and drops those that it finds.
        seat = self.former_players[player_id]
        likely = Departure(seat, DepartureCause.REPLACED if seat else DepartureCause.LEFT)
        return self.departures.get(player_id, likely)

    def with_player(self, seat: Seat, player_id: str, is_dealt: bool) -> "Credentials":
        substitutes = self.substitutes | {player_id} if is_dealt else self.substitutes
        players = {**self.players, seat: player_id}
        return replace(self.without_guest(player_id), players=players, substitutes=substitutes)

    def without_guest(self, player_id: str) -> "Credentials":
        """Stop keeping any seat for the player."""
        others = {seat: kept for seat, kept in self.kept.items() if kept.player_id != player_id}
        return replace(self, kept=others)

    def without_seat(
        self, seat: Seat, is_dealt: bool, cause: DepartureCause = DepartureCause.REPLACED
    ) -> "Credentials":
        """Remove the seat's token, invite and player."""
        former, departures = {**self.former_players}, {**self.departures}
        if is_dealt and (player_id := self.players.get(seat)):
            # For one who leaves, the match is settled now, however it ends.
            was_replaced = cause is DepartureCause.REPLACED
            former[player_id] = self.starters.get(player_id) if was_replaced else None
            earlier = departures.get(player_id)
            if not earlier or earlier.cause is not DepartureCause.FORFEITED:
                departures[player_id] = Departure(seat, cause)
        return replace(
            self,
            seats=_without(self.seats, seat),
            invites=_without(self.invites, seat),
            kept=_without(self.kept, seat),
            players=_without(self.players, seat),
            host_seat=None if self.host_seat is seat else self.host_seat,
            former_players=former,
            devices=_without(self.devices, seat),
            departures=departures,
        )

    def without_player(self, player_id: str) -> "Credentials":
        """Remove every trace of the player, and the token of their seat."""
        seat, was_host = self.owners.get(player_id), self.host_player_id == player_id
        return replace(
            self,
            seats=_without(self.seats, seat),
            players=_without(self.players, seat),
            host_player_id=None if was_host else self.host_player_id,
            devices=_without(_without(self.devices, seat), HOST if was_host else None),
            former_players=_without(self.former_players, player_id),
            substitutes=self.substitutes - {player_id},
            departures=_without(self.departures, player_id),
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

    @property
    def is_quick(self) -> bool:
        """Return True if quick match made the table."""
        return self.credentials.host == NOBODY and self.table.organiser_id is None

    @property
    def is_rated_solo(self) -> bool:
        return self.table.rated and not self.is_quick

    @property
    def rated_players(self) -> dict[Seat, str]:
        """Map seats to the players whose hands are rated there. A substitute's are not."""
        seated = self.credentials.players.items() if self.table.rated else ()
        return {seat: one for seat, one in seated if one not in self.credentials.substitutes}

    def with_match(self, match: Match, credentials: Credentials | None = None) -> "StoredMatch":
        return StoredMatch(match, credentials or self.credentials, self.external_id, self.metadata)

    def named_seats(self, for_key: bool) -> NamedSeats:
        """Say who sits where, as lists and webhooks show it."""
        seats: Json = {}
        for seat, occupant in self.table.seats.items():
            player_id = self.credentials.players.get(seat)
            seats[seat] = {
                "name": occupant.name,
                "handle": player_id and handle_of(player_id),
                "bot": is_bot(player_id),
                "controller": occupant.controller,
            }
            if for_key:
                seats[seat]["player_id"] = player_id
        return NamedSeats(seats)


def _without(mapping: Mapping[K, V], key: K | None) -> dict[K, V]:
    return {other: value for other, value in mapping.items() if other != key}
