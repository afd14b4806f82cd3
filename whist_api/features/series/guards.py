"""These guards admit a series' host, members and invite, and give the view `access` to it."""

from functools import partial
from typing import Any

from whist_api.api.guards import Arguments, Guard
from whist_api.api.request import current_context
from whist_api.features.series.service.access import Role, open_series


def _check(role: Role, token: str | None, /, series_id: str, **path: Any) -> Arguments:
    return {"access": open_series(current_context(), series_id, token, role), **path}


def _guard(who: str, role: Role) -> Guard:
    may_forbid = role is not Role.INVITED
    return Guard(who, partial(_check, role), limited_by="series_id", may_forbid=may_forbid)


may_join = _guard("a player, or the host's API key", Role.STRANGER)
series_token_required = _guard("the host, a member or the invite", Role.INVITED)
series_member_required = _guard("the host or a member", Role.MEMBER)
series_host_required = _guard("the host", Role.HOST)
