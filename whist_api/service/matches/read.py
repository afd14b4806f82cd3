"""Reading a match as it is now."""

from whist_api import bots
from whist_api.rules import refusals
from whist_api.rules.cards import Card
from whist_api.rules.reasons import Reason, Refused, refuse_if
from whist_api.rules.scored_hand import ScoredHand
from whist_api.service.auth import MatchAccess, authorize
from whist_api.service.context import Context
from whist_api.service.tokens import is_id
from whist_api.storage import matches
from whist_api.storage.stored import StoredMatch

EVENTS_IN_A_VIEW = 500


class MatchNotFound(Refused):
    def __init__(self) -> None:
        super().__init__(Reason("not_found", variant="match"))


def load_match(context: Context, match_id: str) -> StoredMatch:
    stored = matches.find(context.database, match_id) if is_id(match_id) else None
    if stored is None:
        raise MatchNotFound
    return stored


def reload_with_events(
    context: Context, access: MatchAccess, after: int, limit: int = EVENTS_IN_A_VIEW
) -> MatchAccess:
    """The match as it is now, with the events past `after`, if the token still opens it."""
    match_id = access.stored.table.id
    stored, events = matches.find_with_events(context.database, match_id, after, limit)
    if stored is None:
        raise MatchNotFound
    return authorize(context, stored, access.token, access.permission, events)


def get_hint(access: MatchAccess) -> tuple[Card, Reason]:
    refuse_if(refusals.hint(access.stored.table, access.seat))
    return bots.hint(access.stored.match.knowledge(access.seat))


def list_scored_hands(context: Context, access: MatchAccess) -> list[ScoredHand]:
    return matches.list_hands(context.database, access.stored.table.id)


def get_scored_hand(context: Context, access: MatchAccess, number: int) -> ScoredHand:
    scored = matches.find_hand(context.database, access.stored.table.id, number)
    if scored is None:
        raise Refused(Reason("not_found", variant="hand", number=number))
    return scored
