"""What an operation is: one declaration that both guards a route and puts it in the contract."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from marshmallow import Schema

from whist_api.api.schemas.requests import Request

MATCH = "/v1/matches/<match_id>"
SEAT = f"{MATCH}/seats/<seat:seat>"


class Who(Enum):
    ANYONE = auto()  # no token is read
    NEWCOMER = auto()  # anonymous, a player or an API key
    PLAYER_OR_KEY = auto()
    PLAYER = auto()
    ANY_TOKEN = auto()  # of the match
    SEAT = auto()
    IN_CHARGE = auto()  # the host, or the only client seat
    HOST = auto()


@dataclass(frozen=True, slots=True)
class Operation:
    method: str
    path: str
    who: Who
    answer: type[Schema] | None = None
    status: int = 200
    media_type: str = "application/json"
    body: type[Schema] = Request
    query: type[Schema] = Request
    # The error codes of its own. Those that follow from the other fields are added.
    errors: Sequence[str] = ()
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def takes_body(self) -> bool:
        return self.method in ("POST", "PUT", "PATCH")
