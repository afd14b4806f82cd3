"""Add to each operation who may call it, and its errors, examples, links and headers."""

from whist_api.api.guards import Guard
from whist_api.api.openapi.converter import reference
from whist_api.api.openapi.problems import error_responses, header
from whist_api.api.request import KEY_LENGTHS
from whist_api.rules.types import Json

_BODY_ERRORS = [
    "malformed_json",
    "malformed_request",
    "request_timeout",
    "body_too_large",
    "unsupported_media_type",
]
_IDEMPOTENCY_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "description": "Unguessable, such as a UUID. A repeat with the same key has no second effect.",
    "schema": {"type": "string", "minLength": KEY_LENGTHS[0], "maxLength": KEY_LENGTHS[-1]},
}


_ACCEPT_LANGUAGE = {
    "in": "header",
    "name": "Accept-Language",
    "description": "The language of sentences and labels: `en`, `es`, `ja`, or one that the "
    "operator has added. Any other gets English. `Content-Language` says which was used.",
    "schema": {"type": "string"},
}


def complete_operation(path: str, method: str, operation: Json, links: Json) -> list[str]:
    """Fill in the operation that flask-smorest has described, and return its error codes."""
    guard: Guard = operation.pop("x-guard")
    codes = ["invalid_request", *operation.pop("x-errors", ()), *_usual_errors(path, method, guard)]
    successes = {status: one for status, one in operation["responses"].items() if status[0] == "2"}
    operation["responses"] = {**successes, **error_responses(codes)}
    operation["security"] = _security(guard)
    # The decorators list them from the innermost out.
    operation["parameters"] = sorted(
        operation.get("parameters", ()), key=lambda parameter: parameter["in"] != "query"
    )

    if method == "post":
        operation["parameters"].append(_IDEMPOTENCY_KEY)
    operation["parameters"].append(_ACCEPT_LANGUAGE)
    for success in successes.values():
        _complete_success(success, method, guard, links)
    return codes


def _complete_success(success: Json, method: str, guard: Guard, links: Json) -> None:
    success["description"] += f", for {guard.who}."
    if links:
        success["links"] = links
    for content in success.get("content", {}).values():
        if "$ref" in content["schema"]:
            name = content["schema"]["$ref"].rpartition("/")[2]
            content["examples"] = {name: reference(name, "examples")}
    if method == "post":
        replayed = header("`true` if this key had already succeeded.")
        success["headers"] = {"Idempotent-Replayed": replayed, **success.get("headers", {})}


def _security(guard: Guard) -> list[Json]:
    if guard.check is None:
        return []
    return [{}, {"token": []}] if guard.token_optional else [{"token": []}]


def _usual_errors(path: str, method: str, guard: Guard) -> list[str]:
    codes = ["uri_too_long", "headers_too_large"]
    if guard.check:
        codes += ["invalid_token", "suspended", "rate_limited", "unavailable"]
    if guard.may_forbid:
        codes.append("forbidden")
    if "{" in path:
        codes.append("not_found")
    if method in ("post", "put", "patch"):
        codes += _BODY_ERRORS
    if method == "post":
        codes.append("idempotency_key_reused")
    return codes
