"""Reading a request: its token, idempotency key, query string and body."""

import codecs
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

import gevent
import orjson
from flask import Request
from gunicorn.http.errors import ParseException
from marshmallow import Schema, ValidationError

from whist_api.rules.reasons import Invalid, Json, Reason, Refused

LARGEST_BODY = 256 * 1024
KEY_LENGTHS = range(16, 256)
_BODY_SECONDS = 10
# curl -d sends a form's media type and fetch sends text/plain, and both mean JSON.
_FORM = "application/x-www-form-urlencoded"
_READ_AS_JSON = ("application/json", _FORM, "text/plain", "")
_CHARSETS = ("utf-8", "utf8", "utf-16", "us-ascii", "iso-8859-1")

_TOO_LARGE = Reason("body_too_large", "The body is over 256 KiB.", {"limit": LARGEST_BODY})
_TOO_SLOW = Reason("request_timeout", f"The body did not arrive within {_BODY_SECONDS} seconds.")
_CUT_SHORT = Reason("malformed_request", "The body was cut short or wrongly framed.")
_NOT_JSON = Reason(
    "unsupported_media_type", "Send uncompressed JSON in UTF-8, as Content-Type: application/json."
)


def bearer_token(request: Request) -> str | None:
    header = request.environ.get("HTTP_AUTHORIZATION", "")
    if not header:
        return None
    scheme, _, token = header.partition(" ")
    # Any other scheme gives a token that opens nothing, and so a 401.
    return str(token.strip()) if scheme.lower() == "bearer" else ""


def idempotency_key(request: Request) -> str | None:
    key: str | None = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is not None and len(key) not in KEY_LENGTHS:
        raise Invalid("invalid_request", {"Idempotency-Key": "Must be 16 to 255 characters long."})
    return key


@lru_cache(maxsize=256)
def query(query_string: bytes, schema: Schema) -> Mapping[str, Any]:
    """Cached, since most requests repeat the same few, such as wait=30."""
    try:
        pairs = parse_qsl(query_string.decode(), keep_blank_values=True, errors="strict")
    except UnicodeDecodeError:
        raise Invalid("invalid_request", {"query": "Must be percent-encoded UTF-8."}) from None
    if twice := [name for name, count in Counter(name for name, _ in pairs).items() if count > 1]:
        raise Invalid("invalid_request", dict.fromkeys(twice, "Must be given only once."))
    return load(schema, dict(pairs))


def body_bytes(request: Request) -> bytes:
    declared = request.content_length
    if (declared or 0) > LARGEST_BODY:
        raise Refused(_TOO_LARGE)
    # Without a length, a body is chunked, and only a server that finds its end may be read to it.
    chunked = declared is None and request.environ.get("wsgi.input_terminated")
    most = LARGEST_BODY + 1 if chunked else declared or 0
    try:
        with gevent.Timeout(_BODY_SECONDS, Refused(_TOO_SLOW)):
            body: bytes = request.input_stream.read(most)
    except (OSError, ParseException):
        raise Refused(_CUT_SHORT) from None
    if len(body) > LARGEST_BODY:
        raise Refused(_TOO_LARGE)
    if len(body) < (declared or 0):
        raise Refused(_CUT_SHORT)
    return body


def decode(request: Request, body: bytes) -> Any:
    """The JSON of a body. An empty body is an empty object."""
    if not body.strip():
        return {}
    media_type = request.mimetype
    charset = request.mimetype_params.get("charset", "utf-8").lower()
    readable = media_type in _READ_AS_JSON or media_type.endswith("+json")
    if (
        not readable
        or charset not in _CHARSETS
        or request.content_encoding not in (None, "identity")
    ):
        raise Refused(_NOT_JSON)
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        charset = "utf-16"  # as Windows PowerShell saves files
    elif body.startswith(codecs.BOM_UTF8):
        charset = "utf-8-sig"
    try:
        return orjson.loads(body.decode(charset))
    except UnicodeDecodeError as error:
        message = f"The body is not {charset} text, at byte {error.start}."
        raise Refused(Reason("malformed_json", message)) from None
    except orjson.JSONDecodeError as error:
        if media_type == _FORM and b"=" in body and not body.lstrip().startswith((b"{", b"[")):
            raise Refused(_NOT_JSON) from None
        where = {"line": error.lineno, "column": error.colno}
        message = (
            f"The body is not JSON: {error.msg}, at line {error.lineno}, column {error.colno}."
        )
        raise Refused(Reason("malformed_json", message, where)) from None


def load(schema: Schema, data: Any) -> Json:
    try:
        loaded: Json = schema.load(data)
    except ValidationError as error:
        raise Invalid("invalid_request", dict(_faults(error.messages, ()))) from None
    return loaded


def _faults(messages: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if not isinstance(messages, dict):
        yield ".".join(path) or "body", " ".join(messages)
        return
    for name, inner in messages.items():
        # marshmallow files an object's own faults under a name that a client could also send.
        of_the_object = name == "_schema" and inner != ["Unknown field."]
        yield from _faults(inner, path if of_the_object else (*path, str(name)[:64]))
