"""Define the base schemas. A schema's docstring is its description in the contract."""

from collections.abc import Iterable
from copy import copy
from typing import Any, ClassVar

from marshmallow import EXCLUDE, Schema, fields

from whist_api.rules.reasons import Reason
from whist_api.rules.types import Json

EXAMPLE_PLAYER_ID = "9d8c7b6a5f4e3d2c1b0a9f8e"


class RequestSchema(Schema):
    """Unknown fields are refused by name."""

    # The first is the one that "Try it out" starts from.
    examples: ClassVar[dict[str, Json]] = {}
    error_messages: dict[str, Any] = {
        "type": Reason("wrong_type", variant="object"),
        "unknown": Reason("unknown_field"),
    }

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        """Have marshmallow's own checks give reasons, as ours do, in place of English."""
        errors: Any = {"required": [Reason("missing_field")], "null": [Reason("null_field")]}
        field_obj.error_messages.update(errors)
        if isinstance(field_obj, fields.List):
            field_obj.inner.error_messages.update(errors)


class ResponseSchema(Schema):
    """Every field is always there, unless it is named in `optional`."""

    example: ClassVar[object] = None  # for a schema that is a whole response
    optional: ClassVar[Iterable[str]] = ()

    class Meta:
        unknown = EXCLUDE  # fields may be added, so the contract leaves every response open

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = field_name not in self.optional


def doc(description: str, **keywords: object) -> Json:
    """Build a field's `metadata` from its description and any other keywords for the contract."""
    return {"description": description, **keywords}


def make_schema(base: type[Schema], name: str, description: str, /, **attributes: Any) -> Any:
    return type(name, (base,), {"__doc__": description, **attributes})


def for_each(keys: Iterable[str], field: fields.Field[Any]) -> Json:
    """Return a copy of the field under each key."""
    return {str(key): copy(field) for key in keys}
