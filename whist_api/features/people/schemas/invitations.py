"""Describe invitations."""

from marshmallow import fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import ResponseSchema, doc
from whist_api.api.schemas.fields import Choice
from whist_api.api.schemas.settings import Settings
from whist_api.features.matches.models import Credentials, StoredMatch
from whist_api.features.matches.schemas import samples
from whist_api.features.matches.schemas.scoring import NamedSeats
from whist_api.features.people import models
from whist_api.features.people.schemas.people import ADA, EXAMPLE_ID, Person, page_of, person_json
from whist_api.rules import view
from whist_api.rules.seats import Seat
from whist_api.rules.types import Json


class Invitation(ResponseSchema):
    """A seat that is kept for you. Join it with your own token, and no invite."""

    id = fields.String()
    match_id = fields.String()
    seat = Choice(enums.SEAT)
    sender = fields.Nested(
        Person,
        data_key="from",
        allow_none=True,
        metadata=doc("The host. In an API key's match, the first player seated, or else null."),
    )
    created_at = fields.DateTime()
    settings = fields.Nested(Settings)
    seats = fields.Nested(NamedSeats)
    prearranged = fields.Boolean(metadata=doc("The host chose a seed, score or deals."))


def invitation_json(invitation: models.Invitation) -> Json:
    table = invitation.stored.table
    return {
        "id": invitation.id,
        "match_id": table.id,
        "seat": invitation.seat,
        "from": invitation.sender and person_json(invitation.sender),
        "created_at": view.timestamp(invitation.created_at),
        "settings": view.settings(table.settings),
        "seats": invitation.stored.named_seats(for_key=False),
        "prearranged": table.prearranged,
    }


_TABLE = StoredMatch(samples.MATCH, Credentials("", "", players={Seat.SOUTH: ADA.id}))
InvitationPage = page_of(
    Invitation,
    "A page of your invitations, the latest first.",
    invitation_json(models.Invitation(EXAMPLE_ID, _TABLE, Seat.NORTH, ADA, samples.NOW)),
)
