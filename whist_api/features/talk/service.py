"""Say a phrase. The limits are counted in the database, so they hold across replicas."""

import math
from collections.abc import Sequence
from functools import partial

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.service.access import MatchAccess
from whist_api.features.matches.service.update import Change, update_match, with_events
from whist_api.features.talk import queries
from whist_api.features.talk.models import PhraseSaid
from whist_api.rules import events, refusals
from whist_api.rules.reasons import Reason, Refused, refuse_if
from whist_api.rules.types import Millis

MAX_IN_A_MATCH = 100
MAX_IN_A_WINDOW, WINDOW_SECONDS = 5, 30


def say(
    context: Context,
    access: MatchAccess,
    request: IdempotentRequest,
    phrase: str,
    after: int | None = None,
) -> MatchAccess:
    def change(stored: StoredMatch) -> Change:
        table, seat, now = stored.table, access.seat, context.now()
        player_id = stored.credentials.players.get(seat)
        refuse_if(refusals.too_long(table))
        earlier = queries.list_times(context.database, table.id, seat, player_id)
        if len(earlier) >= MAX_IN_A_MATCH:
            raise Refused(Reason("too_many_phrases", max=MAX_IN_A_MATCH))
        if context.config.rate_limit:
            _check_rate(earlier, now)
        match = stored.match.changed(table, events.Said(seat, phrase))
        said = PhraseSaid(table.id, match.table.version, seat.value, player_id, phrase, now)
        return Change(stored.with_match(match), [partial(queries.insert_phrase, said=said)])

    updated = update_match(context, access.stored, change, access, request, is_aside=True)
    return with_events(context, access, updated, after)


def _check_rate(latest_first: Sequence[Millis], now: Millis) -> None:
    if len(latest_first) >= MAX_IN_A_WINDOW:
        seconds = math.ceil((latest_first[MAX_IN_A_WINDOW - 1] - now) / 1000) + WINDOW_SECONDS
        if seconds > 0:
            raise Refused(Reason("rate_limited", variant="talk", retry_after=seconds))
