"""These helpers send a static file with the headers that lock a page down."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath

from flask import Response, send_file, send_from_directory


def content_policy(*, scripts: str = "", styles: str = "", images: str = "") -> str:
    """Write a Content-Security-Policy that allows this site's own files, and the sources given."""
    sources = {"script": scripts, "style": styles, "img": images, "connect": "", "manifest": ""}
    allowed = [f"{kind}-src 'self' {more}".strip() for kind, more in sources.items()]
    closed = ["base-uri 'none'", "form-action 'none'", "frame-ancestors 'none'"]
    return "; ".join(["default-src 'none'", *allowed, *closed])


def send_static(folder: str, name: str, policy: str) -> Response:
    return _send(partial(send_from_directory, folder, name), policy)


def send_bytes(content: bytes, name: str, etag: str, policy: str) -> Response:
    filename = PurePosixPath(name).name
    return _send(partial(send_file, BytesIO(content), download_name=filename, etag=etag), policy)


def _send(send: Callable[..., Response], policy: str) -> Response:
    try:
        response = send()
    except OverflowError:
        # Werkzeug trips on a date with a huge year or zone. RFC 9110 has such a header ignored.
        response = send(conditional=False)
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    response.vary.add("Accept-Encoding")
    return response
