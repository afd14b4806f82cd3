"""Let clients keep what does not change within a release, and ask only whether it has."""

from functools import wraps
from typing import Any

from flask import Response

from whist_api.api.blueprint import Blueprint, View
from whist_api.api.request import request

_ETAG = {
    "description": "Send it back as `If-None-Match` to get a 304 with no body, until it changes.",
    "schema": {"type": "string"},
}


def unchanging(view: View) -> View:
    """Decorate a GET whose response depends only on the release, the URL and the language."""

    @wraps(view)
    def conditional(**arguments: Any) -> Response:
        response = view(**arguments)
        response.add_etag()  # of the body, so each language has its own
        response.cache_control.no_cache = True
        response.vary.add("Accept-Encoding")
        # Not `make_conditional`, which also acts on dates and If-Match, and trips on a huge date.
        if request.if_none_match.contains_weak(str(response.get_etag()[0])):
            response.status_code = 304
        return response

    return Blueprint.doc(responses={200: {"headers": {"ETag": _ETAG}}})(conditional)
