"""Describe the pages of a list whose cursor is a place in it."""

import re
from typing import Any

from marshmallow import fields

from whist_api.api.schemas.base import RequestSchema, doc
from whist_api.api.schemas.fields import QueryInteger, invalid

PAGE = 100
NEXT_CURSOR = doc("The `cursor` of the next page, or null on the last.")
_CURSOR_PATTERN = "^[0-9]{1,9}$"


class PlaceCursor(fields.Field[int]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if not re.fullmatch(_CURSOR_PATTERN, value):
            raise invalid("wrong_type", variant="cursor")
        return int(value)


class PlaceQuery(RequestSchema):
    cursor = PlaceCursor(
        metadata=doc("A page's `next_cursor`.", type="string", pattern=_CURSOR_PATTERN)
    )
    limit = QueryInteger(1, 1000, metadata=doc(f"The most to give; {PAGE} unless set."))


def next_cursor(end: int, count: int) -> str | None:
    return str(end) if end < count else None
