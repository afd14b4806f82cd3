"""Read a request: its token, its Idempotency-Key, and its body within limits of size and time."""

import codecs
from functools import cached_property, lru_cache
from typing import Any, cast

import flask
import orjson
from gunicorn.http.errors import ParseException
from werkzeug.http import parse_options_header

from whist_api.config import SECONDS_TO_SEND
from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest
from whist_api.i18n import Language, load_languages
from whist_api.rules.reasons import Invalid, Reason, Refused

MAX_BODY_BYTES = 256 * 1024
KEY_LENGTHS = range(16, 256)
# curl -d sends a form's media type and fetch sends text/plain, and both mean JSON.
_FORM = "application/x-www-form-urlencoded"
_READ_AS_JSON = ("application/json", _FORM, "text/plain", "")
_CHARSETS = ("utf-8", "utf8", "utf-16", "us-ascii", "iso-8859-1")

_TOO_SLOW = Reason("request_timeout", seconds=SECONDS_TO_SEND)
_CUT_SHORT = Reason("malformed_request", variant="body")
_NOT_JSON = Reason("unsupported_media_type", variant="json")


class Request(flask.Request):
    body = b""  # until `read_body` is called

    @property
    def id(self) -> str:
        return str(self.environ["HTTP_X_REQUEST_ID"])  # `log_requests` has checked or made it

    @cached_property
    def token(self) -> str | None:
        if not (header := self.environ.get("HTTP_AUTHORIZATION")):
            return None
        scheme, _, token = header.partition(" ")
        # Any other scheme gives a token that opens nothing, and so a 401.
        return str(token.strip()) if scheme.lower() == "bearer" else ""

    @property
    def only_waits(self) -> bool:
        """Return True for a stream, or a read that may wait."""
        return self.method == "GET" and (
            b"wait=" in self.query_string or self.path.endswith("/stream")
        )

    def read_body(self, limit: int) -> None:
        declared = self.content_length
        if (declared or 0) > limit:
            raise Refused(Reason("body_too_large", limit=limit))
        # With no length a body is chunked, and only a server that finds its end may be read to it.
        chunked = declared is None and self.environ.get("wsgi.input_terminated")
        try:
            self.body = self.input_stream.read(limit + 1 if chunked else declared or 0)
        except TimeoutError:
            raise Refused(_TOO_SLOW) from None
        except (OSError, ParseException):
            raise Refused(_CUT_SHORT) from None
        if len(self.body) > limit:
            raise Refused(Reason("body_too_large", limit=limit))
        if len(self.body) < (declared or 0):
            raise Refused(_CUT_SHORT)

    @cached_property
    def body_json(self) -> Any:
        """Parse the body, and take an empty one for an empty object."""
        body = self.body
        if not body.strip():
            return {}
        charset = self._charset()
        try:
            return orjson.loads(body.decode(charset))
        except UnicodeDecodeError as error:
            reason = Reason("malformed_json", variant="encoding", charset=charset, byte=error.start)
            raise Refused(reason) from None
        except orjson.JSONDecodeError as error:
            looks_like_a_form = b"=" in body and not body.lstrip().startswith((b"{", b"["))
            if self.mimetype == _FORM and looks_like_a_form:
                raise Refused(_NOT_JSON) from None
            where = {"line": error.lineno, "column": error.colno}
            reason = Reason("malformed_json", variant="syntax", cause=error.msg, **where)
            raise Refused(reason) from None

    def _charset(self) -> str:
        environ = self.environ
        declared = _json_charset(environ.get("CONTENT_TYPE"), environ.get("HTTP_CONTENT_ENCODING"))
        if self.body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return "utf-16"  # as Windows PowerShell saves files
        return "utf-8-sig" if self.body.startswith(codecs.BOM_UTF8) else declared


@lru_cache(maxsize=64)
def _json_charset(content_type: str | None, content_encoding: str | None) -> str:
    media_type, parameters = parse_options_header(content_type)
    declared = parameters.get("charset", "utf-8").lower()
    is_json = media_type.lower() in _READ_AS_JSON or media_type.lower().endswith("+json")
    if not is_json or content_encoding not in (None, "identity") or declared not in _CHARSETS:
        raise Refused(_NOT_JSON)
    return declared


request = cast(Request, flask.request)


def current_context() -> Context:
    return cast(Context, flask.current_app.extensions["whist"])


def current_language() -> Language:
    config = current_context().config
    languages = load_languages(config.languages, config.locale_dir)
    return languages.negotiate(request.environ.get("HTTP_ACCEPT_LANGUAGE"))


def idempotency_key() -> str | None:
    key: str | None = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is not None and len(key) not in KEY_LENGTHS:
        reason = Reason("wrong_length", min=KEY_LENGTHS[0], max=KEY_LENGTHS[-1])
        raise Invalid.field("invalid_request", "Idempotency-Key", reason)
    return key


def idempotent_request() -> IdempotentRequest:
    """Describe the current request for a use case, and mark the response if it is a replay."""
    if (key := idempotency_key()) is None:
        return IdempotentRequest()
    content = orjson.dumps([request.path, request.body_json], option=orjson.OPT_SORT_KEYS)
    idempotent = IdempotentRequest(key, request.token, content)

    @flask.after_this_request
    def mark_replay(response: flask.Response) -> flask.Response:
        if idempotent.replayed and response.status_code < 400:
            response.headers["Idempotent-Replayed"] = "true"
        return response

    return idempotent
