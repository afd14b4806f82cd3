"""Define the registry that features add themselves to, and the context that use cases get."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast

import click
from flask import Blueprint
from sqlalchemy import Connection

from whist_api.config import Config
from whist_api.core.waiters import Waiters
from whist_api.db.database import Database
from whist_api.db.writes import Write
from whist_api.rules.catalogue import CATALOGUE
from whist_api.rules.catalogue.message import Message
from whist_api.rules.types import Millis
from whist_api.runtime.clock import system_time

T = TypeVar("T")


class Job(NamedTuple):
    """Describes background work that every worker repeats."""

    name: str  # for the log
    run: Callable[["Context"], object]
    pause_seconds: float


class DatabaseGauge(NamedTuple):
    """Describes a metric that every worker reads from the database, in the background."""

    name: str
    meaning: str
    count: Callable[["Context"], int]
    pause_seconds: float


@dataclass
class Registry:
    """Collects what each feature adds to the service, in its `register` function."""

    blueprints: list[Blueprint] = field(default_factory=list)
    commands: list[click.Command] = field(default_factory=list)
    # For each line of `whist-api status`, the function that reads a count or a dict of counts.
    status_parts: dict[str, Callable[["Context"], object]] = field(default_factory=dict)
    jobs: list[Job] = field(default_factory=list)
    # From a stored match before a change (None if it is new) and after, the writes to add to it.
    write_hooks: list[Callable[[Any, Any, Millis], list[Write]]] = field(default_factory=list)
    webhook_types: dict[str, Any] = field(default_factory=dict)

    # Among some players' ids, the pairs that a quick match must never seat together.
    kept_apart: list[Callable[[Database, Collection[str]], Iterable[tuple[str, str]]]] = field(
        default_factory=list
    )

    # From a stored match and a caller who has no part in it, whether the caller may watch.
    match_spectators: list[Callable[["Context", Any, Any], bool]] = field(default_factory=list)
    # From a tournament and a player, how the player stands in its series.
    series_members: list[Callable[["Context", Any, Any], Any]] = field(default_factory=list)

    # A player's deletion first runs these, the last registered first, to take them out of play.
    before_player_deletion: list[Callable[["Context", str], None]] = field(default_factory=list)
    # These run in the transaction that deletes the player. A WriteConflict starts it all again.
    on_player_deletion: list[Callable[[Connection, str], None]] = field(default_factory=list)
    # These run, the last registered first, once a player is suspended. A repeat runs them again.
    on_player_suspension: list[Callable[["Context", str], None]] = field(default_factory=list)
    # These run when a key or the operator sets or locks a player's name.
    on_player_renaming: list[Callable[["Context", str], None]] = field(default_factory=list)
    # For each field of a player's export, the function that reads it for a player's id. It returns
    # JSON, or an iterator of JSON, which is sent as a list without being held in memory.
    export_parts: dict[str, Callable[["Context", str], object]] = field(default_factory=dict)
    # For each field that a feature adds to players and their public profiles, the function that
    # reads it for some players' ids. It is null for one who is left out.
    profile_parts: dict[str, Callable[["Context", Collection[str]], Mapping[str, object]]] = field(
        default_factory=dict
    )
    on_key_revocation: list[Callable[[Database, str], None]] = field(default_factory=list)

    # For each kind of notice, the function that reads the versions of some ids.
    version_finders: dict[str, Callable[[Database, Collection[str]], dict[str, int]]] = field(
        default_factory=dict
    )
    readiness_checks: list[Write] = field(default_factory=list)
    gauges: list[DatabaseGauge] = field(default_factory=list)

    # The contract's description of each id in a path, and functions that add to the contract.
    path_ids: dict[str, str] = field(default_factory=dict)
    named_ids: dict[str, str] = field(default_factory=dict)  # a word that may stand for such an id
    contract_hooks: list[Callable[[Any], None]] = field(default_factory=list)

    def add_messages(self, messages: Iterable[Message]) -> None:
        CATALOGUE.update({(message.code, message.variant): message for message in messages})


@dataclass(frozen=True, slots=True)
class Context:
    config: Config
    database: Database
    waiters: Waiters
    registry: Registry
    now: Callable[[], Millis] = system_time
    _instances: dict[type, Any] = field(default_factory=dict, init=False)

    def instance(self, cls: type[T]) -> T:
        """Return this worker's one instance of a class, for state that outlives a request."""
        if cls not in self._instances:
            self._instances[cls] = cls()
        return cast(T, self._instances[cls])
