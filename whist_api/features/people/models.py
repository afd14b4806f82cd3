"""Define invitations, reports, lists of other players, and the webhooks about them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from whist_api.features.accounts.models import Player, PlayerDetails
from whist_api.features.matches.models import StoredMatch
from whist_api.features.webhooks.models import AboutAMatch, WebhookData
from whist_api.rules.seats import Seat
from whist_api.rules.types import Millis

Cursor = tuple[Millis, str]  # an item's place in a list: its time, and its id or handle


class Profile(NamedTuple):
    details: PlayerDetails
    blocked: bool  # by whoever reads it


class RecentPlayer(NamedTuple):
    player: Player
    played_at: Millis
    match_id: str
    blocked: bool


class Block(NamedTuple):
    player: Player
    created_at: Millis


class InvitationRow(NamedTuple):
    id: str
    match_id: str
    player_id: str
    sender_id: str | None
    created_at: Millis
    waiting: bool


class Invitation(NamedTuple):
    id: str
    stored: StoredMatch
    seat: Seat
    sender: Player | None
    created_at: Millis


class ReportReason(StrEnum):
    NAME = "name"
    CHEATING = "cheating"
    STALLING = "stalling"
    OTHER = "other"


class Report(NamedTuple):
    id: str
    key_id: str | None
    player_id: str
    name: str | None
    reason: str
    match_id: str | None
    reporter_id: str | None
    created_at: Millis


@dataclass(frozen=True)
class SeatInvited(AboutAMatch):
    """A seat is kept for a player, who has not blocked the sender."""

    type = "seat.invited"
    invitation_id: str
    seat: Seat
    player_id: str
    player_external_id: str | None
    from_player_id: str | None


@dataclass(frozen=True)
class PlayerReported(WebhookData):
    """One of the key's players has reported another."""

    type = "player.reported"
    report_id: str
    player_id: str
    player_external_id: str | None
    handle: str
    name: str | None
    bot: bool
    reason: str
    match_id: str | None
    reporter_id: str
