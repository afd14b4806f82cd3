"""Say who may call a route. Each route has exactly one guard, above its `arguments`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

from flask import Response

from whist_api.api.blueprint import Blueprint, View, declared_locations
from whist_api.api.limits import count_creation, count_request, name_caller
from whist_api.api.parser import parser
from whist_api.api.request import MAX_BODY_BYTES, request
from whist_api.api.schemas.base import RequestSchema
from whist_api.db.pool import LOW_PRIORITY
from whist_api.rules.reasons import Refused

Arguments = dict[str, Any]

_NO_FIELDS = RequestSchema()


@dataclass(frozen=True)
class Guard:
    """Decorates a view: checks its token, applies limits, and passes on what the token opens."""

    who: str  # in the contract's words
    # From the token and the path's values, the view's arguments. None reads no token at all.
    check: Callable[..., Arguments] | None
    token_optional: bool = False
    may_forbid: bool = False  # some valid tokens are the wrong ones
    creates: bool = False  # it counts against the limit on creations
    limited_by: str = ""  # an id in the path, for each of which a token has its own rate limit
    max_file_bytes: int | None = None  # for a route whose body is a file, and not JSON

    def creating(self) -> "Guard":
        return replace(self, creates=True)

    def __call__(self, view: View) -> View:
        declared = declared_locations(view)

        @wraps(view)
        def guarded(**path: Any) -> Response:
            token = request.token if self.check else None
            if token is not None:
                count_request(token, path.get(self.limited_by))
            name_caller(token)
            # A slow body is read before the match is, so that the match is fresh when it is judged.
            if takes_body := request.method in ("POST", "PUT", "PATCH"):
                request.read_body(self.max_file_bytes or MAX_BODY_BYTES)

            LOW_PRIORITY.set(not takes_body and request.only_waits)
            arguments = self.check(token, **path) if self.check else path
            if self.creates:  # before the body is checked, which can cost as much as creating
                count_creation(token)

            # What a view does not ask for is refused by name too.
            if "query" not in declared and request.query_string:
                parser.parse(_NO_FIELDS, location="query")
            if takes_body and "json" not in declared and not self.max_file_bytes:
                parser.parse(_NO_FIELDS, location="json")
            return view(**arguments)

        return Blueprint.doc(**{"x-guard": self})(guarded)


public = Guard("anyone", None)


def or_repeat(check: Callable[..., Arguments]) -> Callable[..., Arguments]:
    """Relax a check for a request that can revoke its own token, so that a repeat still succeeds.

    The view gets the bare `token`, and its use case must check that or find the receipt.
    """

    def relaxed(token: str | None, **path: Any) -> Arguments:
        try:
            check(token, **path)
        except Refused as refusal:
            may_be_a_repeat = token and "Idempotency-Key" in request.headers
            if refusal.reason.code != "invalid_token" or not may_be_a_repeat:
                raise
        return {"token": token, **path}

    return relaxed
