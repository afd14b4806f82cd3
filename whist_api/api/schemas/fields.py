"""Define fields that take just what the contract says. The stock ones take "5", "yes" and NUL."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Any

import orjson
from marshmallow import ValidationError, fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import doc
from whist_api.api.schemas.enums import Component
from whist_api.core.tokens import ID_PATTERN, is_id
from whist_api.rules.cards import Card, parse_card
from whist_api.rules.names import clean_name
from whist_api.rules.reasons import Reason
from whist_api.rules.types import Json, Millis

MAX_VERSION = 2**30
_METADATA_BYTES, _METADATA_DEPTH = 4096, 8


def invalid(code: str, /, **params: object) -> ValidationError:
    return ValidationError([Reason(code, **params)])


class Referenced:
    """Marks a field that the contract shows as a reference to its component."""

    component: Component


class Choice(Referenced, fields.Field[Any]):
    def __init__(self, component: Component, **options: Any) -> None:
        super().__init__(**options)
        self.component = component

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        for choice in self.component.choices:
            if value == choice and not isinstance(value, bool):
                return choice
        raise invalid("not_a_choice", choices=[*self.component.choices])


class Integer(fields.Integer):
    """Takes a JSON number with no fraction: 5 or 5.0."""

    def __init__(self, minimum: int, maximum: int, **options: Any) -> None:
        super().__init__(**options)
        self.metadata = {"minimum": minimum, "maximum": maximum, **self.metadata}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) is int or (type(value) is float and value.is_integer()):
            return int(_in_range(value, self))
        raise invalid("wrong_type", variant="integer")


class QueryInteger(Integer):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        return super()._deserialize(int(value) if re.fullmatch("-?[0-9]{1,20}", value) else None)


class QuerySeconds(fields.Float):
    def __init__(self, maximum: int, **options: Any) -> None:
        super().__init__(**options)
        self.metadata = {"minimum": 0, "maximum": maximum, **self.metadata}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> float:
        if not re.fullmatch(r"-?([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?", value):
            raise invalid("wrong_type", variant="seconds")
        return _in_range(float(value), self)


def _in_range(number: float, field: fields.Field[Any]) -> float:
    minimum, maximum = field.metadata["minimum"], field.metadata["maximum"]
    if not minimum <= number <= maximum:
        raise invalid("out_of_range", min=minimum, max=maximum)
    return number


class Boolean(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if isinstance(value, bool):
            return value
        raise invalid("wrong_type", variant="boolean")


class QueryBoolean(Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        return super()._deserialize({"true": True, "false": False}.get(value.lower()))


class Text(fields.String):
    """Takes text in any script. Only NUL is refused, as PostgreSQL cannot hold it."""

    def __init__(self, max_length: int, **options: Any) -> None:
        super().__init__(**options)
        limits = {"minLength": 1, "maxLength": max_length, "pattern": r"^[^\u0000]*$"}
        self.metadata = {**limits, **self.metadata}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not isinstance(value, str):
            raise invalid("wrong_type", variant="string")
        if not 1 <= len(value) <= self.metadata["maxLength"]:
            raise invalid("wrong_length", min=1, max=self.metadata["maxLength"])
        if "\0" in value:
            raise invalid("contains_nul")
        return value


class Name(Text):
    """Takes a name that others will see, and cleans it. One with nothing visible becomes null."""

    def __init__(self, max_length: int) -> None:
        cleaned = doc("Invisible characters are removed, and line breaks become spaces.")
        super().__init__(max_length, allow_none=True, metadata=cleaned)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        return clean_name(super()._deserialize(value))


class QueryId(fields.String):
    def __init__(self, what: str, **options: Any) -> None:
        super().__init__(**options)
        self.what, self.metadata = what, {"pattern": f"^{ID_PATTERN}$", **self.metadata}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not is_id(value):
            raise invalid("wrong_type", variant=self.what)
        return str(value)


class CursorField(fields.Field[tuple[Millis, str]]):
    """Takes the time and id of the last item on the page before."""

    def __init__(self, id_pattern: str = ID_PATTERN) -> None:
        description, pattern = "A page's `next_cursor`.", f"^[0-9]{{1,15}}-{id_pattern}$"
        super().__init__(metadata=doc(description, type="string", pattern=pattern))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> tuple[Millis, str]:
        if not re.fullmatch(self.metadata["pattern"], value):
            raise invalid("wrong_type", variant="cursor")
        time, last_id = value.split("-")
        return int(time), last_id


class Time(fields.Field[Millis]):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        types = ["string", "null"] if self.allow_none else "string"
        self.metadata = {"type": types, "format": "date-time", **self.metadata}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Millis:
        with suppress(TypeError, ValueError):
            time = datetime.fromisoformat(str.upper(value))
            if time.tzinfo:
                return round(1000 * time.timestamp())
        raise invalid("wrong_type", variant="time")


class CardInput(Referenced, fields.Field[Card]):
    component = enums.CARD_INPUT

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Card:
        if not isinstance(value, str):
            raise invalid("wrong_type", variant="card")
        try:
            return parse_card(value)
        except ValueError:
            raise invalid("not_a_card", text=value[:12]) from None


class CardCode(Referenced, fields.String):
    component = enums.CARD


class AnyObject(Referenced, fields.Field[dict[str, Any]]):
    def __init__(self, component: Component, **options: Any) -> None:
        super().__init__(**options)
        self.component = component

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dict[str, Any]:
        if isinstance(value, dict):
            return value
        raise invalid("wrong_type", variant="object")


class Metadata(AnyObject):
    """Takes null, or a small object that is the caller's own."""

    def __init__(self, who_sees_it: str) -> None:
        limits = doc(f"Up to {_METADATA_BYTES} bytes and {_METADATA_DEPTH} deep. {who_sees_it}")
        super().__init__(enums.METADATA, allow_none=True, validate=_check_size, metadata=limits)


def _check_size(metadata: Json) -> None:
    level: list[Any] = [metadata]
    for _ in range(_METADATA_DEPTH):
        parts = [part.values() if isinstance(part, dict) else part for part in level]
        level = [inner for part in parts for inner in part if isinstance(inner, dict | list)]
    if level:
        raise invalid("too_deep", max=_METADATA_DEPTH)
    if len(orjson.dumps(metadata)) > _METADATA_BYTES:
        raise invalid("too_many_bytes", max=_METADATA_BYTES)


class ShortList(fields.List[Any]):
    """Checks a list's length before its items, so that a huge one is refused at once."""

    def __init__(self, item: fields.Field[Any], maximum: int, **options: Any) -> None:
        super().__init__(item, **options)
        self.metadata = {"maxItems": maximum, **self.metadata}
        self.maximum = maximum

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> list[Any]:
        if not isinstance(value, list):
            raise invalid("wrong_type", variant="list")
        if len(value) > self.maximum:
            raise invalid("too_many_items", max=self.maximum)
        return super()._deserialize(value, *args, **options)
