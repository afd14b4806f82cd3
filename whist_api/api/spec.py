"""The OpenAPI document as a whole, and the routes that it describes."""

from typing import Any

import flask_smorest
import orjson
from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Flask, Response
from marshmallow import fields
from werkzeug.routing import BaseConverter

from whist_api.api import examples, problems
from whist_api.api.routes import guests, health, history, matches, players, seats
from whist_api.api.schemas.fields import Choice
from whist_api.api.schemas.requests import CONTRADICTORY_SETTINGS
from whist_api.rules.reasons import Json
from whist_api.rules.seats import SEATS, Seat
from whist_api.service.tokens import ID_PATTERN

_DESCRIPTION = """Classic Whist, with computers in the seats that you do not fill.

Create a match, then send a token from the answer as `Authorization: Bearer <token>`.
Routes, fields, event types and codes may be added, so ignore those that you do not know."""


class _SeatInPath(BaseConverter):
    regex = f"(?:{'|'.join(SEATS)})"

    def to_python(self, value: str) -> Seat:
        return Seat(value)


class Api(flask_smorest.Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None  # each operation lists its own

    def __init__(self, app: Flask) -> None:
        app.config.update(API_TITLE="whist-api", API_VERSION="1", OPENAPI_VERSION="3.1.0")
        app.url_map.converters["seat"] = _SeatInPath
        plugin = MarshmallowPlugin(schema_name_resolver=_schema_name)
        info = {"description": _DESCRIPTION}
        super().__init__(app, spec_kwargs={"marshmallow_plugin": plugin, "info": info})

        self.ma_plugin.converter.add_attribute_function(
            lambda _, field, ret: self._refer_to_choices(field, ret)
        )
        self.register_converter(_SeatInPath, lambda _: self._enumeration(Seat))
        self.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
        for routes in (matches, seats, guests, history, players, health):
            self.register_blueprint(routes.resource)
        app.add_url_rule("/openapi.json", "get_spec", self._serve)

    def document(self) -> bytes:
        document = orjson.loads(orjson.dumps(self.spec.to_dict()))
        components = document["components"]
        components["schemas"]["SettingsRequest"]["not"] = {"anyOf": CONTRADICTORY_SETTINGS}
        errors = {
            f"Problem{at}": problems.problem_body(why) for at, why in examples.PROBLEMS.items()
        }
        values = examples.answers() | errors
        components["examples"] = {name: {"value": value} for name, value in values.items()}
        for path in document["paths"].values():
            for parameter in path.get("parameters", ()):
                if parameter["name"] == "match_id":
                    parameter["schema"] = {"type": "string", "pattern": f"^{ID_PATTERN}$"}
        options = orjson.OPT_INDENT_2 | orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE
        return orjson.dumps(document, option=options)

    def _serve(self) -> Response:
        return Response(self.document(), content_type="application/json")

    def _register_error_handlers(self) -> None:
        problems.answer_errors(self._app)

    def _register_pagination_header(self) -> None:
        """Lists are paged by cursor, so the stock header's schema is left out."""

    def _refer_to_choices(self, field: fields.Field[Any], ret: Json) -> Json:
        if not isinstance(field, Choice):
            return {}
        ret.pop("type", None)
        reference = self._enumeration(field.choices)
        return {"anyOf": [reference, {"type": "null"}]} if field.allow_none else reference

    def _enumeration(self, choices: Any) -> Json:
        name = choices.__name__
        if name not in self.spec.components.schemas:
            self.spec.components.schema(name, {"type": "string", "enum": [*map(str, choices)]})
        return {"$ref": f"#/components/schemas/{name}"}


def _schema_name(schema: Any) -> str:
    return str((schema if isinstance(schema, type) else type(schema)).__name__)
