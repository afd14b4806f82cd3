"""These sentences say why any request may be refused."""

from whist_api.rules.catalogue.message import Message

MESSAGES = (
    Message(
        "malformed_json",
        "The body is not JSON: {cause}, at line {line}, column {column}.",
        "syntax",
    ),
    Message("malformed_json", "The body is not {charset} text, at byte {byte}.", "encoding"),
    Message("malformed_request", "The body was cut short or wrongly framed.", "body"),
    Message("malformed_request", "The request is not acceptable HTTP: {cause}.", "http"),
    Message(
        "invalid_token", "Send a token, as the header Authorization: Bearer <token>.", "missing"
    ),
    Message("not_found", "There is no such route. They are listed at /docs.", "route"),
    Message("method_not_allowed", "This route takes {methods}."),
    Message(
        "request_timeout", "The body did not arrive within {seconds} seconds.", counts="seconds"
    ),
    Message(
        "idempotency_key_reused", "This Idempotency-Key was already used for a different request."
    ),
    Message("body_too_large", "The body is over {limit} bytes.", counts="limit"),
    Message("uri_too_long", "The URL is too long."),
    Message(
        "unsupported_media_type",
        "Send uncompressed JSON in UTF-8, as Content-Type: application/json.",
        "json",
    ),
    Message("range_not_satisfiable", "The file has no such range of bytes."),
    Message("rate_limited", "Too many requests. Try again in {retry_after} s.", "requests"),
    Message("rate_limited", "This token has too many open waits and streams.", "waits"),
    Message("rate_limited", "This address has too many open waits and streams.", "address"),
    Message("rate_limited", "You have too many costly requests under way. Try again.", "queue"),
    Message("headers_too_large", "The headers are too many or too long."),
    Message("internal_error", "The server failed. Quote X-Request-Id to report it."),
    Message("unavailable", "The database is not answering. Send the request again.", "database"),
    Message("unavailable", "This server has no room for another wait. Try again.", "waits"),
    Message("unavailable", "This server has too much work queued. Try again.", "queue"),
    Message("unavailable", "The Hard computer is not ready. Send the request again.", "hard"),
)
