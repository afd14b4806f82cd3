"""The Idempotency-Key header, which every POST takes."""

import orjson
from flask import Response, after_this_request

from whist_api.api.auth import bearer_token
from whist_api.api.body import current_request
from whist_api.rules.reasons import Invalid, Reason
from whist_api.service.idempotency import IdempotentRequest

KEY_LENGTHS = range(16, 256)


def checked_key() -> str | None:
    key: str | None = current_request().environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is not None and len(key) not in KEY_LENGTHS:
        reason = Reason("wrong_length", min=KEY_LENGTHS[0], max=KEY_LENGTHS[-1])
        raise Invalid.field("invalid_request", "Idempotency-Key", reason)
    return key


def idempotent_request() -> IdempotentRequest:
    request, key = current_request(), checked_key()
    if key is None:
        return IdempotentRequest()
    content = orjson.dumps([request.path, request.body_json], option=orjson.OPT_SORT_KEYS)
    idempotent = IdempotentRequest(key, bearer_token(), content)

    @after_this_request
    def mark_replay(response: Response) -> Response:
        if idempotent.replayed and response.status_code < 400:
            response.headers["Idempotent-Replayed"] = "true"
        return response

    return idempotent
