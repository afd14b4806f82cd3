"""Name the plain value types, and inspect the types of a dataclass's fields."""

from dataclasses import fields
from types import NoneType
from typing import Any, NamedTuple, NewType, get_args

Json = dict[str, Any]
Millis = int  # since the Unix epoch
Timestamp = NewType("Timestamp", str)  # RFC 3339


class TypedField(NamedTuple):
    name: str
    type: Any
    nullable: bool


def typed_fields(dataclass: Any) -> list[TypedField]:
    """List the fields from which an event's or webhook's schema and stored form are made."""
    typed = []
    for field in fields(dataclass):
        nullable = NoneType in get_args(field.type)
        kind = get_args(field.type)[0] if nullable else field.type
        typed.append(TypedField(field.name, kind, nullable))
    return typed
