"""These guards admit the tokens of a match, and give the view `access` to it."""

from functools import partial
from typing import Any

from whist_api.api.guards import Arguments, Guard, or_repeat
from whist_api.api.request import current_context
from whist_api.features.accounts.guards import check_anyone
from whist_api.features.matches.service.access import Permission, authorize, load_match
from whist_api.rules.seats import Seat


def _check(
    permission: Permission | Seat, token: str | None, /, match_id: str, **path: Any
) -> Arguments:
    context = current_context()
    stored = load_match(context, match_id)  # first, so an unknown match is a 404 whatever the token
    return {"access": authorize(context, stored, token, permission), **path}


def _seat(token: str | None, match_id: str, seat: Seat) -> Arguments:
    return _check(seat, token, match_id)


def _guest(token: str | None, match_id: str, **path: Any) -> Arguments:
    return {"stored": load_match(current_context(), match_id), **check_anyone(token, **path)}


# A token is limited for each match, since one API key hosts thousands of tables.
_guard = partial(Guard, limited_by="match_id")


def permission_required(permission: Permission, who: str) -> Guard:
    """Make a guard for something that a table's `control` decides."""
    return _guard(who, partial(_check, permission), may_forbid=True)


guest_allowed = _guard("anyone, a player or an API key", _guest, token_optional=True)
match_token_required = _guard("any token of the match", partial(_check, Permission.READ))
invite_allowed = _guard(
    "any token of the match, or an unused invite", partial(_check, Permission.PREVIEW)
)
seat_token_required = _guard("the seat", _seat, may_forbid=True)
seat_or_repeat_required = _guard("the seat", or_repeat(_seat), may_forbid=True)
host_required = permission_required(Permission.RESEAT, "the host, or a seat as `control` allows")
