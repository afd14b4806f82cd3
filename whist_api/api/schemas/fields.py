"""Fields that take exactly what the contract says. The stock ones take "5", 5.7, "yes" and NUL."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from whist_api.rules.cards import CARD_PATTERN, NO_TRUMP, Card, Suit, parse_card
from whist_api.rules.seats import SEATS

LARGEST_VERSION = 2**30


def about(description: str, **more: object) -> dict[str, Any]:
    """Keyword arguments that put a description, and any other keywords, into the contract."""
    return {"metadata": {"description": description, **more}}


class Whole(fields.Integer):
    """A JSON number with no fraction: 5 or 5.0."""

    def __init__(self, least: int, most: int, **options: Any) -> None:
        super().__init__(validate=validate.Range(least, most), **options)

    def _validated(self, value: Any) -> int:
        if type(value) is int or (type(value) is float and value.is_integer()):
            return int(value)
        raise ValidationError("Must be a whole number.")


class OneOfWhole(Whole):
    def __init__(self, choices: Iterable[int], **options: Any) -> None:
        fields.Integer.__init__(self, validate=validate.OneOf([*choices]), **options)


class QueryWhole(Whole):
    def _validated(self, value: Any) -> int:
        return super()._validated(int(value) if re.fullmatch("-?[0-9]{1,20}", value) else None)


class QuerySeconds(fields.Float):
    def _validated(self, value: Any) -> float:
        if not re.fullmatch(r"-?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?", value):
            raise ValidationError("Must be a number of seconds.")
        return float(value)


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if isinstance(value, bool):
            return value
        raise ValidationError("Must be true or false.")


class QueryFlag(Flag):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        return super()._deserialize({"true": True, "false": False}.get(value.lower()))


class Text(fields.String):
    """Text in any script. Only NUL is refused, as PostgreSQL cannot hold it."""

    def __init__(self, longest: int, **options: Any) -> None:
        no_nul = validate.Regexp(r"^[^\u0000]*$", error="Must not contain NUL.")
        super().__init__(validate=[validate.Length(1, longest), no_nul], **options)


class CardInput(fields.Field[Card]):
    def __init__(self, **options: Any) -> None:
        spelling = "Rank and suit in either order and case, with T or 10, and a letter or symbol."
        metadata = {"type": "string", "pattern": CARD_PATTERN, "description": spelling}
        super().__init__(metadata=metadata | options.pop("metadata", {}), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Card:
        if not isinstance(value, str):
            raise ValidationError('Must be a card, such as "AS".')
        try:
            return parse_card(value)
        except ValueError as fault:
            raise ValidationError(str(fault)) from None


class CardCode(fields.String):
    def __init__(self, **options: Any) -> None:
        super().__init__(validate=validate.Regexp("^[2-9TJQKA][SHDC]$"), **options)


class Choice(fields.Field[Any]):
    """A member of an enumeration, which the contract names as a component."""

    def __init__(self, choices: type[StrEnum], **options: Any) -> None:
        super().__init__(**options)
        self.choices = choices

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> StrEnum:
        if isinstance(value, str) and value in tuple(self.choices):
            return self.choices(value)
        raise ValidationError(f"Must be one of: {', '.join(self.choices)}.")


Trump = StrEnum("Trump", [*(suit.value for suit in Suit), NO_TRUMP])  # type: ignore[misc]


class ShortList(fields.List[Any]):
    """A list whose length is checked first, so that a huge one is refused at once."""

    def __init__(self, item: fields.Field[Any], most: int, **options: Any) -> None:
        super().__init__(item, metadata={"maxItems": most} | options.pop("metadata", {}), **options)
        self.most = most

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> list[Any]:
        if isinstance(value, list) and len(value) > self.most:
            raise ValidationError(f"Must have at most {self.most} items.")
        return super()._deserialize(value, *args, **options)


def by_seat(name: str, base: type[Schema], field: Any) -> type[Schema]:
    """A schema with the field that `field()` makes under each seat's name."""
    return base.from_dict({seat.value: field() for seat in SEATS}, name=name)
