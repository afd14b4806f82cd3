from marshmallow import fields

from whist_api.api.schemas.base import ResponseSchema


class Health(ResponseSchema):
    """A check that passed."""

    status = fields.String()

    example = {"status": "ok"}
