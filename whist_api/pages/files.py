"""These helpers send a static file with the headers that lock a page down."""

from flask import Response, send_from_directory

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'{}; img-src 'self'{}; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def send_static(folder: str, name: str, policy: str) -> Response:
    try:
        response = send_from_directory(folder, name)
    except OverflowError:
        # Werkzeug trips on a date with a huge year or zone. RFC 9110 has such a header ignored.
        response = send_from_directory(folder, name, conditional=False)
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
