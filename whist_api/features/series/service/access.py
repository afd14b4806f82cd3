"""Load a series, and decide who may see or run it."""

from enum import Enum, auto
from typing import NamedTuple

from whist_api.core.context import Context
from whist_api.core.tokens import TokenKind, digest, is_id
from whist_api.features.accounts.models import Caller
from whist_api.features.accounts.service import require_caller
from whist_api.features.series.models import Series
from whist_api.features.series.queries import members
from whist_api.features.series.queries import series as series_rows
from whist_api.features.series.service.events import daily_series
from whist_api.features.tournaments.models import DAILY
from whist_api.features.tournaments.service.access import is_host
from whist_api.rules.reasons import Reason, Refused
from whist_api.runtime.clock import DAY

NO_SUCH_SERIES = Reason("not_found", variant="series")
_NOT_THIS_SERIES = Reason("invalid_token", variant="series")


class Role(Enum):
    """Says what a route needs its caller to be in a series."""

    STRANGER = auto()  # any player or key
    INVITED = auto()  # or any of the next two
    MEMBER = auto()  # or the host
    HOST = auto()  # which the daily deal does not have


class SeriesAccess(NamedTuple):
    series: Series
    caller: Caller  # anonymous for one who has only the invite
    is_member: bool = False

    @property
    def is_host(self) -> bool:
        return is_host(self.series, self.caller)


def load_series(context: Context, series_id: str) -> Series:
    found = series_rows.find(context.database, series_id) if is_id(series_id) else None
    if found is None:
        raise Refused(NO_SUCH_SERIES)
    return found


def access_of(context: Context, series: Series, caller: Caller) -> SeriesAccess:
    if caller.player is None or series.is_daily:
        return SeriesAccess(series, caller, is_member=caller.player is not None)
    member = members.find(context.database, series.id, caller.player.id)
    return SeriesAccess(series, caller, is_member=member is not None and not member.removed)


def open_series(context: Context, series_id: str, token: str | None, role: Role) -> SeriesAccess:
    if series_id == DAILY:
        caller = require_caller(context, token)
        if role is Role.HOST:
            raise Refused(Reason("forbidden", variant="daily"))
        return access_of(context, daily_series(caller.key_id, context.now() // DAY), caller)

    series = load_series(context, series_id)
    if token and token.startswith(TokenKind.INVITE):
        if digest(token) != series.invite_digest or role is Role.STRANGER:
            raise Refused(_NOT_THIS_SERIES)
        if role is not Role.INVITED:
            raise Refused(Reason("forbidden", variant="series_member"))
        return SeriesAccess(series, Caller())

    access = access_of(context, series, require_caller(context, token))
    if role is not Role.STRANGER and not (access.is_host or access.is_member):
        raise Refused(_NOT_THIS_SERIES)
    if role is Role.HOST and not access.is_host:
        raise Refused(Reason("forbidden", variant="host"))
    return access
