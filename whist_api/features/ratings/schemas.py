"""Describe par."""

from marshmallow import fields

from whist_api.api.schemas.base import ResponseSchema


class Par(ResponseSchema):
    """The tricks that ordinary play takes with each team's cards. They add up to 13."""

    north_south = fields.Float()
    east_west = fields.Float()

    example = {"north_south": 5.25, "east_west": 7.75}
