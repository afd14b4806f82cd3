"""Describe reasons, problems, and the catalogue of their sentences."""

from marshmallow import fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import ResponseSchema, doc
from whist_api.api.schemas.fields import AnyObject
from whist_api.rules.catalogue import CATALOGUE
from whist_api.rules.catalogue.message import Message
from whist_api.rules.types import Json

_CODE = doc("Stable. New codes may be added.")


class Reason(ResponseSchema):
    """Why something is so, for a program and for a player."""

    code = fields.String(metadata=_CODE)
    message = fields.String(metadata=doc("A sentence for a player."))
    params = AnyObject(enums.PARAMS)


class FieldError(ResponseSchema):
    """What is wrong with one field."""

    field = fields.String(
        metadata=doc("A path such as `settings.target`, or a query parameter or header.")
    )
    code = fields.String(metadata=_CODE)
    message = fields.String()
    params = AnyObject(enums.PARAMS)


class Problem(ResponseSchema):
    """An error, as RFC 9457 defines it. A refused request changes nothing."""

    type = fields.String(metadata=doc("Tell errors apart by `code`, not by this."))
    title = fields.String(metadata=doc("The status, in words."))
    status = fields.Integer()
    code = fields.String(metadata=_CODE)
    detail = fields.String(metadata=doc("A sentence that names the cause."))
    params = AnyObject(enums.PARAMS)
    errors = fields.List(
        fields.Nested(FieldError), metadata=doc("With a 422: each field and its fault.")
    )

    optional = ("errors",)


class ReasonTemplate(ResponseSchema):
    """One sentence of a code."""

    code = fields.String()
    variant = fields.String(
        allow_none=True, metadata=doc("As in a reason's `params`. Null if the code has only one.")
    )
    template = fields.String(metadata=doc("It has a `{name}` for each param that it uses."))
    params = fields.List(fields.String(), metadata=doc("The names of those that may come with it."))


def template_json(message: Message) -> Json:
    return {
        "code": message.code,
        "variant": message.variant,
        "template": message.template,
        "params": message.params,
    }


class ReasonCatalogue(ResponseSchema):
    """Every sentence that the service says."""

    items = fields.List(fields.Nested(ReasonTemplate))

    example = {"items": [template_json(CATALOGUE["card_not_held", None])]}
