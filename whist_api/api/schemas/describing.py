"""The words in which answers are described.

Answer schemas describe; they do not dump. Answers are built by `rules.view`, which is several times
quicker, and the tests hold every answer to the schemas.
"""

from collections.abc import Callable
from typing import Any

from marshmallow import EXCLUDE, Schema, fields

from whist_api.api.schemas.fields import AnyObject, CardCode, Choice, about


class Answer(Schema):
    class Meta:
        unknown = EXCLUDE  # fields may be added, so the contract leaves every answer open


def _maker(kind: Callable[..., fields.Field[Any]]) -> Callable[..., Any]:
    """A field is always there unless `optional`, and never null unless `null`."""

    def make(*args: Any, says: str = "", null: bool = False, optional: bool = False) -> Any:
        return kind(*args, required=not optional, allow_none=null, **(about(says) if says else {}))

    return make


text = _maker(fields.String)
whole = _maker(fields.Integer)
flag = _maker(fields.Boolean)
time = _maker(fields.DateTime)
a_card = _maker(CardCode)
one_of = _maker(Choice)
an_object = _maker(fields.Nested)
any_object = _maker(AnyObject)
some = _maker(fields.List)
objects = _maker(lambda schema, **options: fields.List(fields.Nested(schema), **options))
