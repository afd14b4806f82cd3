"""The words in which a blueprint says which operations can follow its own, and with what."""

from whist_api.rules.types import Json

_TOKEN = "header.Authorization"
SAME_TOKEN = {_TOKEN: "$request.header.Authorization"}
SAME_MATCH = {"match_id": "$request.path.match_id", **SAME_TOKEN}
SAME_TOURNAMENT = {"tournament_id": "$request.path.tournament_id", **SAME_TOKEN}
SAME_SEAT = {"seat": "$request.path.seat", **SAME_MATCH}


def from_body(pointer: str) -> str:
    return f"$response.body#/{pointer}"


def bearer(pointer: str) -> Json:
    return {_TOKEN: f"Bearer {{{from_body(pointer)}}}"}


def link(targets: str, parameters: Json) -> Json:
    """A link to each operation named in `targets`."""
    return {to: {"operationId": to, "parameters": parameters} for to in targets.split()}
