"""Steps that several routes share."""

from flask import Response, request

from whist_api.api.answering import json_response
from whist_api.api.limits import current_limits
from whist_api.api.resource import Call
from whist_api.rules.reasons import Json
from whist_api.service import reading
from whist_api.service.access import Visit
from whist_api.service.tokens import Kind


def count_creation(admitted_token: str | None) -> None:
    """A platform creates for all its users from one address, so a key has its token's limit."""
    if not (admitted_token and admitted_token.startswith(Kind.KEY)):
        current_limits().count_creation(request.remote_addr)


def created_match(body: Json) -> Response:
    response = json_response(body, 201)
    response.headers["Location"] = f"{request.script_root}/v1/matches/{body['id']}"
    return response


def looked_at(call: Call) -> Visit:
    after, wait = call.query.get("after"), call.query.get("wait", 0)
    return reading.look(call.context, call.visit, after, wait)
