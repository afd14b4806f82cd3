"""Every error, as RFC 9457 problem+json with a stable code."""

from http import HTTPStatus
from itertools import islice

from flask import Flask, Response, g
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from whist_api.api.answering import json_response
from whist_api.logs import log
from whist_api.rules.reasons import Invalid, Json, Reason, Refused
from whist_api.storage.database import Unavailable

MEDIA_TYPE = "application/problem+json"
# Any other refusal is one of the rules, and a 409.
STATUSES = {
    "malformed_json": 400,
    "malformed_request": 400,
    "invalid_token": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "request_timeout": 408,
    "body_too_large": 413,
    "unsupported_media_type": 415,
    "invalid_request": 422,
    "conflicting_settings": 422,
    "invalid_deal": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "unavailable": 503,
}
DATABASE_DOWN = Reason("unavailable", "The database is not answering. Send the request again.")
_MOST_FAULTS = 20


def status_of(code: str) -> int:
    return STATUSES.get(code, 409)


def problem_body(reason: Reason) -> Json:
    status = status_of(reason.code)
    return {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": reason.code,
        "detail": reason.message,
        "params": reason.params,
    }


def problem(reason: Reason, **more: object) -> Response:
    status = status_of(reason.code)
    response = json_response(problem_body(reason) | more, status, MEDIA_TYPE)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        response.headers["Retry-After"] = str(reason.params.get("retry_after", 1))
    return response


def answer_errors(app: Flask) -> None:
    app.register_error_handler(Refused, lambda refusal: problem(refusal.reason))
    app.register_error_handler(Invalid, _invalid)
    app.register_error_handler(Unavailable, _unavailable)
    app.register_error_handler(HTTPException, _from_framework)
    app.register_error_handler(Exception, _unexpected)


def _invalid(invalid: Invalid) -> Response:
    faults = dict(islice(invalid.faults.items(), _MOST_FAULTS))
    errors = [{"field": field, "message": message} for field, message in faults.items()]
    detail = " ".join(f"{field}: {message}" for field, message in faults.items())
    return problem(Reason(invalid.code, detail), errors=errors)


def _unavailable(outage: Unavailable) -> Response:
    log.warning("database unavailable", request_id=g.get("request_id"), cause=str(outage))
    return problem(DATABASE_DOWN)


def _from_framework(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = problem(Reason("method_not_allowed", f"This route takes {allowed}."))
        response.headers["Allow"] = allowed
        return response
    if error.code == HTTPStatus.NOT_FOUND:
        return problem(Reason("not_found", "There is no such route. They are listed at /docs."))
    return problem(Reason("malformed_request", error.description or error.name))


def _unexpected(error: Exception) -> Response:
    log.error("request failed", request_id=g.get("request_id"), exc_info=error)
    return problem(Reason("internal_error", "The server failed. Quote X-Request-Id to report it."))
