"""Make a page of a large tournament once for the crowd that reads it at the same moment."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import TTLCache

from whist_api.core.context import Context
from whist_api.features.tournaments.models import Tournament

T = TypeVar("T")

MOST_WITHOUT_SHARING = 50
_SECONDS_KEPT = 1  # so that a deleted player's name goes within that


class _Pages(TTLCache[Hashable, Any]):
    def __init__(self) -> None:
        super().__init__(maxsize=100, ttl=_SECONDS_KEPT)


def shared(context: Context, tournament: Tournament, key: Hashable, make: Callable[[], T]) -> T:
    """Return what `make` gives, or gave a moment ago for this key."""
    if tournament.entrants <= MOST_WITHOUT_SHARING:
        return make()
    pages = context.instance(_Pages)
    page: T | None = pages.get((tournament.id, key))
    if page is None:
        page = pages[tournament.id, key] = make()
    return page
