"""Serve the route that reads a PBN file."""

from dataclasses import replace

from flask import Response

from whist_api import pbn
from whist_api.api.blueprint import Blueprint, link
from whist_api.api.guards import public
from whist_api.api.request import idempotency_key, request
from whist_api.api.responses import json_response
from whist_api.core.fair_queue import COSTLY_WORK
from whist_api.features.deals.schemas import PbnDeals, file_json
from whist_api.features.matches.schemas.history import PBN_FILE_EXAMPLE
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.types import Json

blp = Blueprint("deals", __name__, description="Deals from the files of other card programs.")

_MAX_FILE_BYTES = 1024 * 1024
_FILE = {
    "schema": {"type": "string", "format": "binary"},
    "examples": {"Pbn": {"value": PBN_FILE_EXAMPLE}},
}
_takes_a_file = replace(public, max_file_bytes=_MAX_FILE_BYTES)


@blp.post("/v1/deals/from-pbn")
@_takes_a_file.creating()
@blp.doc(requestBody={"required": True, "content": {"application/octet-stream": _FILE}})
@blp.response(200, PbnDeals)
@blp.errors("invalid_pbn", "rate_limited", "unavailable")
def read_pbn_file() -> Response:
    """Read the deals of a PBN file

    Send the file's own bytes, up to 1 MiB and 1,000 boards, under any content type but JSON's.
    Nothing is stored.
    """
    idempotency_key()  # nothing changes, so a repeat needs no receipt
    if request.is_json:
        raise Refused(Reason("unsupported_media_type", variant="pbn"))
    body = request.body
    return json_response(COSTLY_WORK.share(("pbn", body), lambda job: job.step(_read, body)))


def _read(content: bytes) -> Json:
    return file_json(pbn.read_file(content))


blp.links = {"read_pbn_file": link("create_match", {})}
