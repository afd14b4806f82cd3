"""Parse a request for `blp.arguments`.

The stock parser drops a body sent with curl's default type, and takes `?wiat=3` without a word.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, cast
from urllib.parse import parse_qsl

from marshmallow import Schema, ValidationError
from webargs.core import Parser

from whist_api.api.request import Request, request
from whist_api.core.fair_queue import COSTLY_WORK
from whist_api.rules.reasons import Invalid, Reason

_SMALL_BODY = 2048


class StrictParser(Parser[Request]):
    def get_default_request(self) -> Request:
        # Not Flask's proxy, which is unbound in the thread that parses a large body.
        return cast(Request, request._get_current_object())  # type: ignore[attr-defined]

    def parse(self, argmap: Any, req: Request | None = None, **options: Any) -> Any:
        req, location = req or self.get_default_request(), options["location"]
        if location == "query":
            return _parse_query(req.query_string, argmap)
        if location == "json" and len(req.body) > _SMALL_BODY:
            return COSTLY_WORK.run(self.load, req, argmap, location)
        return self.load(req, argmap, location)

    def load(self, req: Request, schema: Schema, location: str) -> Any:
        try:
            return schema.load(self._get_loader(location)(req, schema))
        except ValidationError as error:
            raise Invalid("invalid_request", _field_errors(error.messages, ())) from None

    def load_json(self, req: Request, schema: Schema) -> Any:
        return req.body_json

    def load_querystring(self, req: Request, schema: Schema) -> dict[str, str]:
        try:
            pairs = parse_qsl(req.query_string.decode(), keep_blank_values=True, errors="strict")
        except UnicodeDecodeError:
            raise Invalid.field("invalid_request", "query", Reason("wrong_encoding")) from None
        query = dict(pairs)
        if len(query) < len(pairs):
            counts = Counter(name for name, _ in pairs)
            errors = [(name, Reason("repeated_field")) for name in counts if counts[name] > 1]
            raise Invalid("invalid_request", errors)
        return query

    def load_headers(self, req: Request, schema: Schema) -> dict[str, str]:
        names = [field.data_key for field in schema.fields.values() if field.data_key]
        return {name: req.headers[name] for name in names if req.headers.get(name)}


@lru_cache(maxsize=256)
def _parse_query(_query_string: bytes, schema: Schema) -> Any:
    """Parse the current query. Most repeat, as wait=30 does, so a cache saves 3% of a card."""
    return parser.load(request, schema, "query")


def _field_errors(messages: Any, path: tuple[str, ...]) -> Iterator[tuple[str, Reason]]:
    if isinstance(messages, list):
        yield from ((".".join(path) or "body", reason) for reason in messages)
        return
    for name, inner in messages.items():
        # marshmallow files an object's own errors under a name that a client could also send.
        of_the_object = name == "_schema" and inner != [Reason("unknown_field")]
        yield from _field_errors(inner, path if of_the_object else (*path, str(name)[:64]))


parser = StrictParser()
