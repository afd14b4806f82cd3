"""Schemathesis hooks that give each request a real id and token, unless a link already has.

Nothing can guess those, so every answer would otherwise be a 404 or a 401. Only well-formed values
are replaced: a request that was made to be invalid stays so.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from uuid import uuid4

import schemathesis

from tests.contract.fuzzing.stages import STAGES
from tests.support.client import SEATS, Api
from whist_api.api.request import KEY_LENGTHS
from whist_api.core.tokens import is_id
from whist_api.features.accounts.models import is_handle
from whist_api.features.matches.schemas.table import MAX_WAIT_SECONDS
from whist_api.features.tournaments.models import DAILY

SHORT_WAIT = 0.01
client = cache(Api)
ready = {}


@schemathesis.auth()
class RealTokens:
    """Tells `ignored_auth` that the tokens are real, so that it tries again without them."""

    def get(self, case, context):
        return "real"

    def set(self, case, data, context):
        """A case can be made long before it is sent, so `before_call` gives it its token."""


@schemathesis.hook
def before_call(context, case, kwargs):
    match case.body:
        # The examples' times must be within a year from now, which no document can arrange.
        case {"starts_at": str(), "time_zone": "Europe/London"} if (
            not case.meta.generation.mode.is_negative
        ):
            case.body["starts_at"] = (datetime.now(UTC) + timedelta(days=1)).isoformat()
        # Random bytes are meant to be bad JSON, but every release takes a blank body for none.
        case bytes(body) if body.isspace():
            case.body = body + b"x"
    with suppress(KeyError, TypeError, ValueError):
        if SHORT_WAIT < float(case.query["wait"]) <= MAX_WAIT_SECONDS:
            case.query["wait"] = SHORT_WAIT
    if len(str(case.headers.get("Idempotency-Key"))) in KEY_LENGTHS:
        case.headers["Idempotency-Key"] = str(uuid4())  # or a 409 would hide the real answer
    if not str(case.headers.get("Authorization")).startswith("Bearer whist_"):
        name = operation_id(case)
        if name not in ready:
            ready[name] = STAGES[name](client(case.operation.base_url))
        put_on(ready[name], case)


@schemathesis.hook
def after_call(context, case, response):
    if case.method != "GET" and response.status_code < 300:
        ready.pop(operation_id(case), None)  # its stage is used up


def operation_id(case):
    return case.operation.definition.raw["operationId"]


def put_on(stage, case):
    path = case.path_parameters
    case.headers.pop("Authorization", None)
    if stage.token:
        case.headers["Authorization"] = f"Bearer {stage.token}"
    for name, value in vars(stage).items():
        if name.endswith("_id") and is_id(str(path.get(name))):
            path[name] = value
    if stage.series_id and path.get("series_id") == DAILY:  # which nobody may change
        path["series_id"] = stage.series_id
    if stage.seat and path.get("seat") in SEATS:
        path["seat"] = stage.seat
    if stage.handle and "handle" in path:
        path["handle"] = stage.handle
    match case.body:
        case {"handle": str(handle)} if stage.handle and is_handle(handle):
            case.body["handle"] = stage.handle
        # Only the invites that look like one, so that wrong ones are tried too.
        case {"invite": str(invite)} if stage.invite and invite.startswith("whist_"):
            case.body["invite"] = stage.invite
