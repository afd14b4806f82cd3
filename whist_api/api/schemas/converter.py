"""From marshmallow to JSON Schema, where apispec's own way falls short."""

from inspect import cleandoc
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields

from whist_api.api.schemas.fields import Named
from whist_api.api.schemas.terms import Term
from whist_api.rules.reasons import Json


class Converter(OpenAPIConverter):
    def refer_to(self, term: Term) -> Json:
        if term.name not in self.spec.components.schemas:
            self.spec.components.schema(term.name, term.schema)
        return {"$ref": f"#/components/schemas/{term.name}"}

    def field2property(self, field: fields.Field[Any]) -> Json:
        # The metadata goes in whole, as apispec drops keywords that are new in OpenAPI 3.1.
        if not isinstance(field, Named):
            return {**super().field2property(field), **field.metadata}
        value = self.refer_to(field.term)
        if field.allow_none:
            value = {"anyOf": [value, {"type": "null"}]}
        return {**value, **field.metadata}

    def schema2jsonschema(self, schema: Schema) -> Json:
        described: Json = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        described["description"] = cleandoc(schema.__doc__ or "")
        if contradictions := getattr(schema, "contradictions", ()):
            described["not"] = {"anyOf": [_all_given(values) for values in contradictions]}
        return described


class Plugin(MarshmallowPlugin):
    Converter = Converter


def _all_given(values: Json) -> Json:
    properties = {name: {"enum": [*choices]} for name, choices in values.items()}
    return {"properties": properties, "required": [*values]}
