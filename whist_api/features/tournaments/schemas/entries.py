"""Describe entering a tournament, and asking for the next hand."""

from marshmallow import fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import EXAMPLE_PLAYER_ID, RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import Choice, QueryBoolean, QuerySeconds, Text
from whist_api.core.tokens import TokenKind
from whist_api.features.accounts.models import is_bot
from whist_api.features.accounts.schemas import BOT, HANDLE
from whist_api.features.matches.schemas import samples
from whist_api.features.matches.schemas.table import MAX_WAIT_SECONDS
from whist_api.features.tournaments import models
from whist_api.features.tournaments.models import Side
from whist_api.features.tournaments.schemas.paging import NEXT_CURSOR, PlaceQuery
from whist_api.features.tournaments.service.entering import Entered
from whist_api.rules import view
from whist_api.rules.types import Json

EXAMPLE_ENTRY = models.Entry(
    "2b4d6f8a0c1e3579bdf02468", EXAMPLE_PLAYER_ID, "Ada", False, bytes([8, 7]), None, None
)
EXAMPLE_SIDE = Side([EXAMPLE_ENTRY])
INVITE_EXAMPLE = f"{TokenKind.INVITE}EXAMPLE"
LABEL = doc("What a club's hand records call the board. It is its number, unless one was given.")
_NAMES = doc("The entrant's name, or a pair's two with south's first.")
_WITH_PLAY = doc("Null unless the status is `play`.")


class Entrant(ResponseSchema):
    """A player in a tournament."""

    name = fields.String(
        allow_none=True, metadata=doc("Null if the player has none, or has been deleted.")
    )
    handle = fields.String(allow_none=True, metadata=doc("Null if the player has been deleted."))
    bot = fields.Boolean(metadata=BOT)


def entrant_json(entry: models.Entry) -> Json:
    return {"name": entry.name, "handle": entry.handle, "bot": is_bot(entry.player_id)}


class NamedEntry(Entrant):
    """An entry, under the name of its player, or for a pair of the one who sits south."""

    entry_id = fields.String()
    names = fields.List(fields.String(allow_none=True), metadata=_NAMES)
    partner = fields.Nested(Entrant, allow_none=True, metadata=doc("Who sits north in a pair."))


def side_json(side: Side) -> Json:
    partner = side.partner_of(side[0])
    return {
        "entry_id": side.id,
        **entrant_json(side[0]),
        "names": [entry.name for entry in side],
        "partner": partner and entrant_json(partner),
    }


class ListedEntry(NamedEntry):
    """An entry, as its host sees it."""

    withdrawn = fields.Boolean(metadata=doc("It plays no more. A pair is when both are."))
    removed = fields.Boolean(metadata=doc("It was the host who withdrew it."))


def listed_json(side: Side) -> Json:
    return {**side_json(side), "withdrawn": side.withdrawn, "removed": side.removed}


class EntryListQuery(PlaceQuery):
    removed = QueryBoolean(metadata=doc("True lists only those that the host has removed."))


class EntryPage(ResponseSchema):
    """A page of entries, the earliest first."""

    items = fields.List(fields.Nested(ListedEntry))
    next_cursor = fields.String(allow_none=True, metadata=NEXT_CURSOR)

    example = {"items": [listed_json(EXAMPLE_SIDE)], "next_cursor": None}


class Partner(Entrant):
    """The other one of the caller's pair."""

    withdrawn = fields.Boolean(metadata=doc("A computer plays in their place."))
    ready_until = fields.DateTime(
        allow_none=True, metadata=doc("They have asked for a board, and count as there until then.")
    )


class OwnEntry(ResponseSchema):
    """The caller's own entry."""

    id = fields.String()
    played = fields.Integer(metadata=doc("How many hands have counted."))
    withdrawn = fields.Boolean()
    removed = fields.Boolean(metadata=doc("Only the host can enter the caller again."))
    away = fields.Boolean(metadata=doc("A drive does not wait for the caller until they return."))
    match_id = fields.String(allow_none=True, metadata=doc("That of the entry's hand in play."))
    partner = fields.Nested(Partner, allow_none=True)


def own_entry_json(entry: models.Entry, side: Side) -> Json:
    partner = side.partner_of(entry)
    return {
        "id": side.id,
        "played": len(entry.scorecard),
        "withdrawn": entry.withdrawn,
        "removed": entry.removed,
        "away": entry.away,
        "match_id": entry.match_id,
        "partner": partner and _partner_json(partner),
    }


def _partner_json(partner: models.Entry) -> Json:
    ready_until = view.timestamp(partner.ready_until) if partner.ready_until else None
    return {**entrant_json(partner), "withdrawn": partner.withdrawn, "ready_until": ready_until}


class EntryRequest(RequestSchema):
    """A player gives `invite`, unless it is the host or a member of the tournament's series."""

    invite = Text(200, metadata=doc("The tournament's `invite`, or a pair's `partner_invite`."))
    player_id = Text(64, metadata=doc("The player whom the host's API key enters."))

    examples = {"invited": {"invite": INVITE_EXAMPLE}}


def entered_json(entered: Entered) -> Json:
    entry, side = entered.entry, entered.side
    return {
        "id": side.id,
        "player_id": entry.player_id,
        **entrant_json(entry),
        "names": [one.name for one in side],
        "partner_invite": entered.partner_invite,
    }


class Entry(ResponseSchema):
    """A player's place in a tournament. The two of a pair have the same `id`."""

    id = fields.String()
    player_id = fields.String()
    name = fields.String(allow_none=True)
    handle = fields.String(metadata=HANDLE)
    bot = fields.Boolean(metadata=BOT)
    names = fields.List(fields.String(allow_none=True), metadata=_NAMES)
    partner_invite = fields.String(
        allow_none=True,
        metadata=doc(
            "In pairs, the partner's `invite`. Entering again replaces it with a new one."
        ),
    )

    example = entered_json(Entered(EXAMPLE_ENTRY, EXAMPLE_SIDE, True, None))


class NextQuery(RequestSchema):
    wait = QuerySeconds(MAX_WAIT_SECONDS, metadata=doc("Wait up to this many seconds for a hand."))
    passive = QueryBoolean(
        metadata=doc("Only look: deal no board, and leave an entrant who is `away` as they are.")
    )
    alone = QueryBoolean(
        metadata=doc("In pairs, play this board with a computer if the partner is not ready.")
    )


class NextHand(ResponseSchema):
    """What an entrant is to do now."""

    status = fields.String(metadata=doc("`play`, `wait` or `done`. More may be added."))
    board = fields.Integer(allow_none=True, metadata=_WITH_PLAY)
    match_id = fields.String(allow_none=True, metadata=_WITH_PLAY)
    seat = Choice(enums.SEAT, allow_none=True, metadata=_WITH_PLAY)

    example = {"status": "play", "board": 1, "match_id": samples.MATCH_ID, "seat": "south"}


class TournamentHand(ResponseSchema):
    """Where a match stands in its tournament."""

    board = fields.Integer(metadata=doc("The board's place from 1, or a drive's round."))
    label = fields.String(metadata=LABEL)
    table = fields.Integer(allow_none=True, metadata=doc("Its table's number, in a drive."))

    example = {"board": 1, "label": "13", "table": None}


def hand_json(tournament: models.Tournament, hand: models.TournamentHand) -> Json:
    table = hand.table_number if tournament.is_drive else None
    return {"board": hand.board, "label": tournament.label_of(hand.board), "table": table}
