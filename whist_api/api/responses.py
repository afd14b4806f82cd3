"""Make JSON responses, and turn every error into RFC 9457 problem+json with a stable code.

`blp.response` passes a ready `Response` through. That keeps marshmallow's `dump`, which is several
times slower than `rules.view`, off the hot path. The tests hold every response to its schema.
"""

import random
from http import HTTPStatus

import orjson
from flask import Flask, Response
from werkzeug.exceptions import (
    HTTPException,
    MethodNotAllowed,
    NotFound,
    RequestedRangeNotSatisfiable,
)

from whist_api.api.request import current_language, request
from whist_api.api.translation import translate
from whist_api.db.database import Unavailable
from whist_api.i18n import Language
from whist_api.rules.reasons import Invalid, Reason, Refused
from whist_api.rules.types import Json
from whist_api.runtime.logs import log

PROBLEM_TYPE = "application/problem+json"
# Any other refusal is one of the rules, and a 409.
_STATUSES = {
    "malformed_json": 400,
    "malformed_request": 400,
    "invalid_token": 401,
    "forbidden": 403,
    "suspended": 403,
    "name_locked": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "request_timeout": 408,
    "body_too_large": 413,
    "uri_too_long": 414,
    "unsupported_media_type": 415,
    "range_not_satisfiable": 416,
    "invalid_request": 422,
    "conflicting_settings": 422,
    "invalid_deal": 422,
    "invalid_pbn": 422,
    "rate_limited": 429,
    "headers_too_large": 431,
    "internal_error": 500,
    "unavailable": 503,
}
TITLES = {status: HTTPStatus(status).phrase for status in (409, *_STATUSES.values())} | {
    # Python 3.13 renamed these, and a title must not depend on the interpreter.
    413: "Request Entity Too Large",
    414: "URI Too Long",
    416: "Range Not Satisfiable",
    422: "Unprocessable Entity",
}


def json_response(body: Json, status: int = 200, media_type: str = "application/json") -> Response:
    language, options = current_language(), orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE
    content = orjson.dumps(translate(body, language), option=options)
    return Response(content, status, language_headers(language), content_type=media_type)


def language_headers(language: Language) -> list[tuple[str, str]]:
    return [("Content-Language", language.tag), ("Vary", "Accept-Language")]


def created(collection: str, body: Json) -> Response:
    response = json_response(body, 201)
    response.headers["Location"] = f"{request.script_root}{collection}/{body['id']}"
    return response


def no_content() -> Response:
    response = Response(status=204)
    del response.headers["Content-Type"]
    return response


def status_of(code: str) -> int:
    return _STATUSES.get(code, 409)


def problem_json(refusal: Refused) -> Json:
    reason = refusal.reason
    status = status_of(reason.code)
    problem = {
        "type": "about:blank",
        "title": TITLES[status],
        "status": status,
        "code": reason.code,
        "detail": reason.message,
        "params": reason.params,
    }
    if isinstance(refusal, Invalid):
        problem["errors"] = [
            {"field": field, "code": why.code, "message": why.message, "params": why.params}
            for field, why in refusal.errors
        ]
    return problem


def register_error_handlers(app: Flask) -> None:
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(Unavailable, _unavailable)
    app.register_error_handler(HTTPException, _from_framework)
    app.register_error_handler(Exception, _unexpected)


def _refused(refusal: Refused) -> Response:
    status = status_of(refusal.reason.code)
    response = json_response(problem_json(refusal), status, PROBLEM_TYPE)
    if status in (401, 403):
        response.headers["WWW-Authenticate"] = _challenge(refusal.reason)
    if status in (429, 503):
        # Spread out, or all who were refused together would come back together.
        response.headers["Retry-After"] = str(
            refusal.reason.params.get("retry_after") or random.randint(1, 3)
        )
    return response


def _challenge(reason: Reason) -> str:
    """Build the challenge of RFC 6750, which names no error to a caller who sent no token."""
    challenge = 'Bearer realm="whist-api"'
    if status_of(reason.code) == 403:
        return f'{challenge}, error="insufficient_scope"'
    return challenge if request.authorization is None else f'{challenge}, error="invalid_token"'


def _unavailable(outage: Unavailable) -> Response:
    log.warning("database unavailable", request_id=request.id, cause=str(outage))
    return _refused(Refused(Reason("unavailable", variant="database")))


def _from_framework(error: HTTPException) -> Response:
    match error:
        case NotFound():
            reason = Reason("not_found", variant="route")
        case MethodNotAllowed():
            error.valid_methods = sorted(error.valid_methods or ())
            reason = Reason("method_not_allowed", methods=error.valid_methods)
        case RequestedRangeNotSatisfiable():
            reason = Reason("range_not_satisfiable")
        case _ if (error.code or 500) >= 500:
            return _unexpected(getattr(error, "original_exception", None) or error)
        case _:
            reason = Reason("malformed_request", variant="http", cause=type(error).__name__)
    response = _refused(Refused(reason))
    for name, value in error.get_headers():  # Allow, or Content-Range
        response.headers.setdefault(name, value)
    return response


def _unexpected(error: Exception) -> Response:
    log.error("request failed", request_id=request.id, exc_info=error)
    return _refused(Refused(Reason("internal_error")))
