"""The steps that every operation takes before its handler: limit, admit, and read the input."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

import flask
import orjson
from flask import Response
from flask_smorest import Blueprint
from marshmallow import Schema

from whist_api.api import contract, parsing
from whist_api.api.answering import current_context, json_response
from whist_api.api.limits import current_limits
from whist_api.api.operation import Operation, Who
from whist_api.rules.reasons import Json, Reason, Refused
from whist_api.service import access
from whist_api.service.access import Caller, Need, Visit
from whist_api.service.context import Context
from whist_api.service.once import Intent
from whist_api.storage.stored import StoredMatch

_NEEDS = {Who.ANY_TOKEN: Need.ANY_TOKEN, Who.IN_CHARGE: Need.IN_CHARGE, Who.HOST: Need.HOST}
_PLAYERS_ONLY = Reason("forbidden", "This takes a player's token, not an API key.")


@dataclass(slots=True)
class Call:
    """A request that has been let in and understood."""

    context: Context
    path: Json
    stored: StoredMatch = field(init=False)  # the match that the path names
    # `visit` is set for operations that take a match's token, and `caller` for the others.
    visit: Visit = field(init=False)
    caller: Caller = field(init=False)
    query: Mapping[str, Any] = field(init=False)
    body: Json = field(default_factory=dict)
    intent: Intent = field(default_factory=Intent)


Handler = Callable[[Call], Json | Response]


class Resource(Blueprint):  # type: ignore[misc]
    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, description=description)

    def operation(self, *args: Any, **options: Any) -> Callable[[Handler], Handler]:
        """Declare an `Operation`. The handler's name is its id, and its docstring its summary."""
        operation = Operation(*args, **options)
        schemas = operation.query(), operation.body()

        def declare(handler: Handler) -> Handler:
            @wraps(handler)
            def route(**path: Any) -> Response:
                call = _receive(operation, path, *schemas)
                answer = handler(call)
                if not isinstance(answer, Response):
                    answer = json_response(answer, operation.status)
                if call.intent.replayed:
                    answer.headers["Idempotent-Replayed"] = "true"
                return answer

            documented = self.doc(**contract.describe(handler.__name__, operation))(route)
            self.route(operation.path, methods=[operation.method])(documented)
            return handler

        return declare


def _receive(operation: Operation, path: Json, query: Schema, body: Schema) -> Call:
    request: flask.Request = flask.request._get_current_object()  # type: ignore[attr-defined]
    call = Call(current_context(), path)
    token = None if operation.who is Who.ANYONE else parsing.bearer_token(request)
    if token is not None:
        current_limits().count_request(token, path.get("match_id"))
    # A slow body is read before the match is, so that the match is fresh when it is judged.
    sent = parsing.body_bytes(request) if operation.takes_body else b""
    _admit(call, operation.who, token)

    call.query = parsing.query(request.query_string, query)
    if operation.takes_body:
        data = parsing.decode(request, sent)
        call.body = parsing.load(body, data)
        if operation.method == "POST" and (key := parsing.idempotency_key(request)):
            same_request = orjson.dumps([request.path, data], option=orjson.OPT_SORT_KEYS)
            call.intent = Intent(key, token, same_request)
    return call


def _admit(call: Call, who: Who, token: str | None) -> None:
    # An unknown match is a 404 whatever the token.
    if "match_id" in call.path:
        call.stored = access.load(call.context, call.path["match_id"])
    if who is Who.SEAT or who in _NEEDS:
        need = call.path["seat"] if who is Who.SEAT else _NEEDS[who]
        call.visit = access.admit(call.context, call.stored, token, need)
        return
    if token is None and who in (Who.PLAYER, Who.PLAYER_OR_KEY):
        raise Refused(access.NO_TOKEN)
    call.caller = access.identify(call.context, token)
    if who is Who.PLAYER and call.caller.is_key:
        raise Refused(_PLAYERS_ONLY)
