"""The OpenAPI document as a whole, and the routes that it describes."""

from functools import cache

import flask_smorest
import orjson
from flask import Flask, Response
from werkzeug.routing import BaseConverter

from whist_api.api import contract, examples, problems
from whist_api.api.routes import guests, health, history, matches, players, seats
from whist_api.api.schemas.converter import Plugin
from whist_api.api.schemas.terms import ENUMERATIONS
from whist_api.rules.seats import SEATS, Seat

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


class _SeatInPath(BaseConverter):
    regex = f"(?:{'|'.join(SEATS)})"

    def to_python(self, value: str) -> Seat:
        return Seat(value)


class Api(flask_smorest.Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None  # each operation lists its own

    def __init__(self, app: Flask) -> None:
        app.config.update(API_TITLE="whist-api", API_VERSION="1", OPENAPI_VERSION="3.1.0")
        app.url_map.converters["seat"] = _SeatInPath
        options = {"marshmallow_plugin": Plugin(), "info": {"description": _DESCRIPTION}}
        super().__init__(app, spec_kwargs=options)

        seat = self.ma_plugin.converter.refer_to(ENUMERATIONS[Seat])
        self.register_converter(_SeatInPath, lambda _: seat)
        bearer = {"type": "http", "scheme": "bearer", "description": _TOKENS}
        self.spec.components.security_scheme("token", bearer)
        for routes in (matches, seats, guests, history, players, health):
            self.register_blueprint(routes.resource)

        document = cache(self.document)
        app.add_url_rule(
            "/openapi.json", "get_spec", lambda: Response(document(), mimetype="application/json")
        )

    def document(self) -> bytes:
        made = self.spec.to_dict()
        for path in made["paths"].values():
            for parameter in path.get("parameters", ()):
                parameter |= contract.PATH_PARAMETERS[parameter["name"]]
        document = {key: made[key] for key in ("openapi", "info", "tags", "paths")}
        document["components"] = {
            **made["components"],
            "schemas": dict(sorted(made["components"]["schemas"].items())),
            "examples": examples.shared(),
        }
        options = orjson.OPT_INDENT_2 | orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE
        return orjson.dumps(document, option=options)

    def _register_error_handlers(self) -> None:
        problems.answer_errors(self._app)

    def _register_responses(self) -> None:
        """Errors are problem+json, so the stock error's schema is left out."""

    def _register_pagination_header(self) -> None:
        """Lists are paged by cursor, so the stock header's schema is left out."""
