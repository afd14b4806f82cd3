"""How one operation reads in the OpenAPI document."""

from collections import defaultdict
from http import HTTPStatus

from marshmallow import Schema

from whist_api.api import examples, problems
from whist_api.api.links import LINKS
from whist_api.api.operation import Operation, Who
from whist_api.api.parsing import KEY_LENGTHS
from whist_api.api.schemas import answers
from whist_api.api.schemas.fields import LARGEST_VERSION
from whist_api.api.schemas.requests import Request
from whist_api.rules.reasons import Json
from whist_api.service.tokens import ID_PATTERN

_WHO = {
    Who.ANYONE: "anyone",
    Who.NEWCOMER: "anyone, a player or an API key",
    Who.PLAYER_OR_KEY: "a player or an API key",
    Who.PLAYER: "a player",
    Who.ANY_TOKEN: "any token of the match",
    Who.SEAT: "the seat",
    Who.IN_CHARGE: "the host, or the only client seat",
    Who.HOST: "the host",
}
_BODY_ERRORS = [
    "malformed_json",
    "malformed_request",
    "request_timeout",
    "body_too_large",
    "unsupported_media_type",
]
# What Flask's rules cannot say about their own parameters.
PATH_PARAMETERS: dict[str, Json] = {
    "match_id": {
        "description": "The `id` that creating the match gave.",
        "schema": {"type": "string", "pattern": f"^{ID_PATTERN}$"},
    },
    "seat": {"description": "A seat at the table. In a solo match, yours is `south`."},
    "number": {"description": "The hand's number, from 1. It runs on through a rubber."},
}
_IDEMPOTENCY_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "description": "Unguessable, such as a UUID. A repeat with the same key has no second effect.",
    "schema": {"type": "string", "minLength": KEY_LENGTHS[0], "maxLength": KEY_LENGTHS[-1]},
}


def describe(name: str, operation: Operation) -> Json:
    described: Json = {
        "operationId": name,
        "security": _security(operation.who),
        "parameters": _parameters(operation),
        "responses": {str(operation.status): _success(name, operation), **_errors(operation)},
    }
    if operation.body is not Request:
        described["requestBody"] = _body(operation.body)
    return described


def _body(schema: type[Schema]) -> Json:
    bodies = {name: {"value": body} for name, body in examples.BODIES[schema].items()}
    return {
        "required": any(field.required for field in schema().fields.values()),
        "content": {"application/json": {"schema": schema, "examples": bodies}},
    }


def _security(who: Who) -> list[Json]:
    if who is Who.ANYONE:
        return []
    return [{}, {"token": []}] if who is Who.NEWCOMER else [{"token": []}]


def _parameters(operation: Operation) -> list[Json]:
    parameters: list[Json] = [{"in": "query", "schema": operation.query}]
    if operation.method == "POST":
        parameters.append(_IDEMPOTENCY_KEY)
    version = {"type": "integer", "minimum": 0, "maximum": LARGEST_VERSION}
    for name, description in operation.headers.items():
        parameters.append(
            {"in": "header", "name": name, "description": description, "schema": version}
        )
    return parameters


def _success(name: str, operation: Operation) -> Json:
    description = f"{HTTPStatus(operation.status).phrase}, for {_WHO[operation.who]}."
    success: Json = {"description": description, "links": LINKS[name]}
    if operation.status != 204:
        example = operation.answer.__name__ if operation.answer else "Pbn"
        content = {"schema": operation.answer or {"type": "string"}, "examples": _examples(example)}
        success["content"] = {operation.media_type: content}
    headers = {}
    if operation.method == "POST":
        headers["Idempotent-Replayed"] = _header("`true` if this key had already succeeded.")
    if operation.status == 201 and operation.answer is not answers.NewPlayer:
        headers["Location"] = _header("The new match.")
    return success | ({"headers": headers} if headers else {})


def _errors(operation: Operation) -> Json:
    codes = ["invalid_request", *operation.errors]
    if operation.who is not Who.ANYONE:
        codes += ["invalid_token", "rate_limited", "unavailable"]
    if operation.who in (Who.PLAYER, Who.SEAT, Who.IN_CHARGE, Who.HOST):
        codes.append("forbidden")
    if "<match_id>" in operation.path:
        codes.append("not_found")
    if operation.takes_body:
        codes += _BODY_ERRORS
    if operation.method == "POST":
        codes.append("idempotency_key_reused")

    by_status = defaultdict(list)
    for code in codes:
        by_status[problems.status_of(code)].append(code)
    return {str(status): _error(status, by_status[status]) for status in sorted(by_status)}


def _error(status: int, codes: list[str]) -> Json:
    content = {"schema": answers.Problem, "examples": _examples(*codes)}
    error: Json = {
        "description": ", ".join(f"`{code}`" for code in codes),
        "content": {problems.MEDIA_TYPE: content},
    }
    if status in (429, 503):
        error["headers"] = {"Retry-After": _header("Seconds to wait before a retry.")}
    return error


def _examples(*names: str) -> Json:
    return {name: {"$ref": f"#/components/examples/{name}"} for name in names}


def _header(description: str) -> Json:
    return {"description": description, "schema": {"type": "string"}}
