"""Fields that take exactly what the contract says. The stock ones take "5", 5.7, "yes" and NUL."""

import re
from copy import copy
from enum import StrEnum
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from whist_api.api.schemas.terms import CARD, CARD_INPUT, ENUMERATIONS, Term
from whist_api.rules.cards import Card, parse_card

LARGEST_VERSION = 2**30


def about(description: str, **more: object) -> dict[str, Any]:
    """Keyword arguments that put a description, and any other keywords, into the contract."""
    return {"metadata": {"description": description, **more}}


class Named:
    """A field that the contract shows as a reference to its term."""

    term: Term


class _Integer(fields.Integer):
    """A JSON number with no fraction: 5 or 5.0."""

    def _validated(self, value: Any) -> int:
        if type(value) is int or (type(value) is float and value.is_integer()):
            return int(value)
        raise ValidationError("Must be a whole number.")


class Whole(_Integer):
    def __init__(self, least: int, most: int, **options: Any) -> None:
        super().__init__(validate=validate.Range(least, most), **options)


class OneOfWhole(Named, _Integer):
    def __init__(self, term: Term, **options: Any) -> None:
        super().__init__(validate=validate.OneOf(term.schema["enum"]), **options)
        self.term = term


class QueryWhole(Whole):
    def _validated(self, value: Any) -> int:
        return super()._validated(int(value) if re.fullmatch("-?[0-9]{1,20}", value) else None)


class QuerySeconds(fields.Float):
    def _validated(self, value: Any) -> float:
        if not re.fullmatch(r"-?([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?", value):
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


class CardInput(Named, fields.Field[Card]):
    term = CARD_INPUT

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Card:
        if not isinstance(value, str):
            raise ValidationError('Must be a card, such as "AS".')
        try:
            return parse_card(value)
        except ValueError as fault:
            raise ValidationError(str(fault)) from None


class CardCode(Named, fields.String):
    term = CARD


class AnyObject(Named, fields.Dict):
    def __init__(self, term: Term, **options: Any) -> None:
        super().__init__(**options)
        self.term = term


class Choice(Named, fields.Field[Any]):
    def __init__(self, choices: type[StrEnum], **options: Any) -> None:
        super().__init__(**options)
        self.choices, self.term = choices, ENUMERATIONS[choices]

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> StrEnum:
        if isinstance(value, str) and value in tuple(self.choices):
            return self.choices(value)
        raise ValidationError(f"Must be one of: {', '.join(self.choices)}.")


class ShortList(fields.List[Any]):
    """A list whose length is checked first, so that a huge one is refused at once."""

    def __init__(self, item: fields.Field[Any], most: int, **options: Any) -> None:
        super().__init__(item, metadata={"maxItems": most} | options.pop("metadata", {}), **options)
        self.most = most

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> list[Any]:
        if isinstance(value, list) and len(value) > self.most:
            raise ValidationError(f"Must have at most {self.most} items.")
        return super()._deserialize(value, *args, **options)


def keyed(
    base: type[Schema], name: str, description: str, keys: type[StrEnum], field: fields.Field[Any]
) -> type[Schema]:
    """A schema with the same field under each key."""
    schema = base.from_dict({key.value: copy(field) for key in keys}, name=name)
    schema.__doc__ = description
    return schema
