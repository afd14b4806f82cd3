"""Fields that take exactly what the contract says. The stock ones take "5", 5.7, "yes" and NUL."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Any

from marshmallow import ValidationError, fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.enums import Component
from whist_api.rules.cards import Card, parse_card
from whist_api.rules.reasons import Reason
from whist_api.rules.types import Millis
from whist_api.service.tokens import ID_PATTERN, is_id

LARGEST_VERSION = 2**30


def invalid(code: str, /, **params: object) -> ValidationError:
    return ValidationError([Reason(code, **params)])


class Referenced:
    """A field that the contract shows as a reference to its component."""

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
    """A JSON number with no fraction: 5 or 5.0."""

    def __init__(self, least: int, most: int, **options: Any) -> None:
        super().__init__(**options)
        self.metadata = {"minimum": least, "maximum": most, **self.metadata}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) is int or (type(value) is float and value.is_integer()):
            return int(_in_range(value, self))
        raise invalid("wrong_type", variant="integer")


class QueryInteger(Integer):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        return super()._deserialize(int(value) if re.fullmatch("-?[0-9]{1,20}", value) else None)


class QuerySeconds(fields.Float):
    def __init__(self, most: int, **options: Any) -> None:
        super().__init__(**options)
        self.metadata = {"minimum": 0, "maximum": most, **self.metadata}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> float:
        if not re.fullmatch(r"-?([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?", value):
            raise invalid("wrong_type", variant="seconds")
        return _in_range(float(value), self)


def _in_range(number: float, field: fields.Field[Any]) -> float:
    least, most = field.metadata["minimum"], field.metadata["maximum"]
    if not least <= number <= most:
        raise invalid("out_of_range", min=least, max=most)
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
    """Text in any script. Only NUL is refused, as PostgreSQL cannot hold it."""

    def __init__(self, longest: int, **options: Any) -> None:
        super().__init__(**options)
        limits = {"minLength": 1, "maxLength": longest, "pattern": r"^[^\u0000]*$"}
        self.metadata = {**limits, **self.metadata}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not isinstance(value, str):
            raise invalid("wrong_type", variant="string")
        if not 1 <= len(value) <= self.metadata["maxLength"]:
            raise invalid("wrong_length", min=1, max=self.metadata["maxLength"])
        if "\0" in value:
            raise invalid("contains_nul")
        return value


class QueryId(fields.String):
    def __init__(self, what: str, **options: Any) -> None:
        super().__init__(**options)
        self.what, self.metadata = what, {"pattern": f"^{ID_PATTERN}$", **self.metadata}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not is_id(value):
            raise invalid("wrong_type", variant=self.what)
        return str(value)


class Time(fields.Field[Millis]):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.metadata = {"type": "string", "format": "date-time", **self.metadata}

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


class ShortList(fields.List[Any]):
    """A list whose length is checked first, so that a huge one is refused at once."""

    def __init__(self, item: fields.Field[Any], most: int, **options: Any) -> None:
        super().__init__(item, **options)
        self.metadata = {"maxItems": most, **self.metadata}
        self.most = most

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> list[Any]:
        if not isinstance(value, list):
            raise invalid("wrong_type", variant="list")
        if len(value) > self.most:
            raise invalid("too_many_items", max=self.most)
        return super()._deserialize(value, *args, **options)
