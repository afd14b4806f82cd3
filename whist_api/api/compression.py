"""Compress a response with gzip, if the client takes that and the body holds no secret.

A compressed body's length can betray a secret in it to someone who chooses the text beside it.
Bodies are searched for tokens, so no route has to say that it returns one.
"""

import gzip
from functools import lru_cache

from flask import Response
from werkzeug.http import parse_accept_header

from whist_api.api.request import request
from whist_api.core.tokens import holds_token
from whist_api.runtime.concurrency import NativeThread

MIN_BYTES = 1024
_MAX_BYTES_ON_THE_LOOP = 64 * 1024
_LEVEL = 5  # a view is no smaller at a higher one
_THREAD = NativeThread()


def compress(response: Response) -> Response:
    accepted = request.environ.get("HTTP_ACCEPT_ENCODING")
    if not accepted or not _takes_gzip(accepted):
        return response
    headers = response.headers
    if etag := headers.get("ETag"):
        headers["ETag"] = f"W/{etag}"  # it stands for the content, and not for these bytes
        headers.remove("Accept-Ranges")
    # A stream has no length, and a range is of the plain bytes.
    if (response.content_length or 0) <= MIN_BYTES or response.status_code in (206, 304):
        return response

    response.direct_passthrough = False  # so that a file is read
    body = response.get_data()
    if packed := _pack_unchanging(body) if etag else _pack(body):
        response.set_data(packed)
        headers.add("Content-Encoding", "gzip")
        if not etag:  # one that may be kept has this in either encoding
            headers["Vary"] = ", ".join([*headers.getlist("Vary"), "Accept-Encoding"])
    return response


@lru_cache(maxsize=64)
def _takes_gzip(accept_encoding: str) -> bool:
    return parse_accept_header(accept_encoding).quality("gzip") > 0


def _pack(body: bytes) -> bytes | None:
    if holds_token(body):
        return None
    if len(body) > _MAX_BYTES_ON_THE_LOOP:
        return _THREAD.run(gzip.compress, body, _LEVEL)
    return gzip.compress(body, _LEVEL)


_pack_unchanging = lru_cache(maxsize=512)(_pack)
