"""What every use case is given."""

from collections.abc import Callable
from dataclasses import dataclass

from whist_api.config import Config
from whist_api.now import system_time
from whist_api.rules.table import Millis
from whist_api.service.waiters import Waiters
from whist_api.storage.database import Database


@dataclass(frozen=True, slots=True)
class Context:
    config: Config
    database: Database
    waiters: Waiters
    now: Callable[[], Millis] = system_time
