"""Register the routes, and build the OpenAPI document that describes them."""

from copy import deepcopy
from functools import cache
from typing import cast

import flask_smorest
import orjson
from flask import Flask, Response
from werkzeug.routing import BaseConverter

from whist_api.api.blueprint import Blueprint
from whist_api.api.caching import unchanging
from whist_api.api.openapi.converter import Plugin
from whist_api.api.openapi.operations import complete_operation
from whist_api.api.openapi.problems import problem_example
from whist_api.api.responses import register_error_handlers
from whist_api.api.schemas import enums
from whist_api.api.schemas.reasons import Problem
from whist_api.core.context import Registry
from whist_api.core.tokens import ID_PATTERN
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.types import Json

_DESCRIPTION = """\
Classic Whist, with computers in the seats that you do not fill.

### Play a card from this page
1. Open **Create a match**, then *Try it out* and *Execute*. The first example deals a set hand.
2. Paste `seat_tokens.south` from the answer into *Authorize*.
3. Open **Play a card**, give the match's `id` and the seat `south`, and lead the ace of spades.
4. The computers have replied. **Advance** to gather the trick, then play one of `legal_cards`.

A seat's token opens only its own match, so log out under *Authorize* before you create another.

### Conventions
- Routes, fields, event types and codes may be added, so ignore those that you do not know.
- Unknown body fields and query parameters are refused by name.
- Every error is `application/problem+json` with a stable `code`.
- After a 503 or a lost answer, send the same request with the same `Idempotency-Key`.
"""
_TOKENS = """\
- A **seat token** reads and acts for its seat.
- The **host token** manages the match, and reads no hand.
- The **spectator token** reads what is public.
- A **player's token** stands for that player's seat in each match, and hosts those it created.
- An **API key** hosts the matches created with it.
"""
# What Flask's rules cannot say about the parameters that many paths share.
_PATH_PARAMETERS: dict[str, Json] = {
    "seat": {"description": "A seat at the table. In a solo match, yours is `south`."},
    "handle": {"description": "A player's handle, in any case."},
    "number": {"description": "The hand's or board's number, from 1. It runs on through a rubber."},
}


def _id_schema(word: str | None) -> Json:
    pattern = f"({word}|{ID_PATTERN})" if word else ID_PATTERN
    return {"type": "string", "pattern": f"^{pattern}$"}


class _SeatInPath(BaseConverter):
    regex = f"(?:{'|'.join(SEATS)})"

    def to_python(self, value: str) -> Seat:
        return Seat(value)


class Api(flask_smorest.Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None  # each operation lists its own

    def __init__(self, app: Flask, registry: Registry) -> None:
        self.registry = registry
        app.config.update(API_TITLE="whist-api", API_VERSION="1", OPENAPI_VERSION="3.1.0")
        app.url_map.converters["seat"] = _SeatInPath
        options = {"marshmallow_plugin": Plugin(), "info": {"description": _DESCRIPTION}}
        super().__init__(app, spec_kwargs=options)

        seat = self.ma_plugin.converter.refer_to(enums.SEAT)
        self.register_converter(_SeatInPath, lambda _: seat)
        bearer = {"type": "http", "scheme": "bearer", "description": _TOKENS}
        self.spec.components.security_scheme("token", bearer)
        self.spec.components.schema("Problem", schema=Problem)
        for blueprint in registry.blueprints:
            self.register_blueprint(blueprint)
        for hook in registry.contract_hooks:
            hook(self)

        document = cache(self.document)

        @app.get("/openapi.json")
        @unchanging
        def get_spec() -> Response:
            return Response(document(), mimetype="application/json")

    def document(self) -> bytes:
        stock = deepcopy(self.spec.to_dict())
        path_parameters = _PATH_PARAMETERS | {
            name: {
                "description": description,
                "schema": _id_schema(self.registry.named_ids.get(name)),
            }
            for name, description in self.registry.path_ids.items()
        }
        operations = {}
        for path, item in stock["paths"].items():
            for parameter in item.get("parameters", ()):
                parameter |= path_parameters.get(parameter["name"], {})
            for method in item.keys() - {"parameters"}:
                operations[item[method]["operationId"]] = path, method, item[method]

        blueprints = cast(list[Blueprint], self.registry.blueprints)
        links = {name: links for blp in blueprints for name, links in blp.links.items()}
        codes = set()
        for name, operation in operations.items():
            # A link may lead to a feature that is not installed.
            following = {to: link for to, link in links.get(name, {}).items() if to in operations}
            codes.update(complete_operation(*operation, following))

        # A blueprint with no description puts its routes under another's tag.
        stock["tags"] = [tag for tag in stock["tags"] if tag["description"]]
        components = stock["components"]
        components["schemas"] = dict(sorted(components["schemas"].items()))
        components["examples"] |= {code: {"value": problem_example(code)} for code in sorted(codes)}
        order = ("openapi", "info", "tags", "paths", "webhooks", "components")
        document = {key: stock[key] for key in order if key in stock}
        options = orjson.OPT_INDENT_2 | orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE
        return orjson.dumps(document, option=options)

    def _register_error_handlers(self) -> None:
        register_error_handlers(self._app)

    def _register_responses(self) -> None:
        """Errors are problem+json, so the stock error's schema is left out."""

    def _register_pagination_header(self) -> None:
        """Lists are paged by cursor, so the stock header's schema is left out."""
