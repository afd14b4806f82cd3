"""These guards admit a tournament's host, entrants and invite, and give the view `access` to it."""

from functools import partial
from typing import Any

from whist_api.api.guards import Arguments, Guard
from whist_api.api.request import current_context
from whist_api.features.accounts.guards import check_player_or_key
from whist_api.features.tournaments.service.access import Role, load_tournament, open_tournament


def _check(role: Role, token: str | None, /, tournament_id: str, **path: Any) -> Arguments:
    return {"access": open_tournament(current_context(), tournament_id, token, role), **path}


def _newcomer(token: str | None, tournament_id: str) -> Arguments:
    tournament = load_tournament(current_context(), tournament_id)
    return {"tournament": tournament, **check_player_or_key(token)}


_guard = partial(Guard, limited_by="tournament_id", may_forbid=True)

may_enter = _guard("a player, or the host's API key", _newcomer)
tournament_token_required = _guard(
    "anyone who may read its standings, or an invite",
    partial(_check, Role.INVITED),
    may_forbid=False,
)
reader_required = _guard(
    "the host, an entrant, a member of its series or the spectator token",
    partial(_check, Role.READER),
)
member_required = _guard("the host or an entrant", partial(_check, Role.MEMBER))
entrant_required = _guard("an entrant", partial(_check, Role.ENTRANT))
tournament_host_required = _guard("the host", partial(_check, Role.HOST))
director_required = _guard("the host", partial(_check, Role.DIRECTOR))
