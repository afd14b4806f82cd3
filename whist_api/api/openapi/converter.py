"""Convert marshmallow to JSON Schema, where apispec's own way falls short."""

from inspect import cleandoc
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields

from whist_api.api.schemas.enums import Component
from whist_api.api.schemas.fields import Referenced
from whist_api.rules.types import Json


def reference(name: str, kind: str = "schemas") -> Json:
    return {"$ref": f"#/components/{kind}/{name}"}


class Converter(OpenAPIConverter):
    def refer_to(self, component: Component) -> Json:
        if component.name not in self.spec.components.schemas:
            self.spec.components.schema(component.name, component.schema)
        return reference(component.name)

    def field2property(self, field: fields.Field[Any]) -> Json:
        # The metadata goes in whole, as apispec drops keywords that are new in OpenAPI 3.1.
        if not isinstance(field, Referenced):
            return {**super().field2property(field), **field.metadata}
        value = self.refer_to(field.component)
        if field.allow_none:
            value = {"anyOf": [value, {"type": "null"}]}
        return {**value, **field.metadata}

    def schema2jsonschema(self, schema: Schema) -> Json:
        described: Json = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        described["description"] = cleandoc(schema.__doc__ or "")
        if example := vars(type(schema)).get("example"):  # a parent's would not fit
            self.spec.components.example(type(schema).__name__, {"value": example})
        return described


class Plugin(MarshmallowPlugin):
    Converter = Converter
