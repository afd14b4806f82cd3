"""Describe an operation's error responses, with an example of each code."""

from collections import defaultdict
from collections.abc import Iterable

from whist_api.api.openapi.converter import reference
from whist_api.api.responses import PROBLEM_TYPE, problem_json, status_of
from whist_api.rules.catalogue import CATALOGUE
from whist_api.rules.reasons import Invalid, Reason, Refused
from whist_api.rules.types import Json

_SAMPLE_PARAMS = {
    "card": "AS",
    "cause": "unexpected end of data",
    "column": 2,
    "expected_version": 7,
    "format": "drive",
    "limit": 262144,
    "line": 1,
    "max": 50,
    "retry_after": 12,
    "seat": "west",
    "seats": ["north"],
    "seconds": 10,
    "suit": "spades",
    "to_play": "west",
    "version": 9,
}
# A code's example is its first sentence, unless it is named here.
_SAMPLE_VARIANTS = {"not_found": "match", "unsupported_media_type": "json"}
_SAMPLE_ERRORS = {
    "invalid_request": ("colour", Reason("unknown_field")),
    "conflicting_settings": ("settings.target", Reason("honours_need_five", variant="target")),
    "invalid_deal": ("setup.deals.0", Reason("hands_or_pbn")),
    "invalid_pbn": ("body", Reason("no_whole_deal")),
}


def error_responses(codes: Iterable[str]) -> Json:
    by_status = defaultdict(list)
    for code in codes:
        by_status[status_of(code)].append(code)
    return {str(status): _response(status, by_status[status]) for status in sorted(by_status)}


def problem_example(code: str) -> Json:
    if code in _SAMPLE_ERRORS:
        return problem_json(Invalid(code, [_SAMPLE_ERRORS[code]]))
    first = next(message for message in CATALOGUE.values() if message.code == code)
    message = CATALOGUE[code, _SAMPLE_VARIANTS.get(code, first.variant)]
    names = [name for name in message.params if name in _SAMPLE_PARAMS or name not in message.extra]
    params = {name: _SAMPLE_PARAMS.get(name, name) for name in names}
    if message.variant:
        params["variant"] = message.variant
    return problem_json(Refused(Reason(code, **params)))


def header(description: str) -> Json:
    return {"description": description, "schema": {"type": "string"}}


def _response(status: int, codes: list[str]) -> Json:
    examples = {code: reference(code, "examples") for code in codes}
    response: Json = {
        "description": ", ".join(f"`{code}`" for code in codes),
        "content": {PROBLEM_TYPE: {"schema": reference("Problem"), "examples": examples}},
    }
    if status in (429, 503):
        response["headers"] = {"Retry-After": header("Seconds to wait before a retry.")}
    return response
