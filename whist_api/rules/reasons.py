"""How the rules explain themselves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Reason:
    """A stable code, a sentence for a player, and the values needed to translate it."""

    code: str
    message: str
    params: Mapping[str, object] = field(default_factory=dict)


class Refused(Exception):
    """A well-formed request that cannot be granted now."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.message)
        self.reason = reason


class Invalid(Exception):
    """A request that could never be granted. `faults` says what is wrong with each field."""

    def __init__(self, code: str, faults: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {fault}" for name, fault in faults.items()))
        self.code = code
        self.faults = faults


def refuse_if(reason: Reason | None) -> None:
    if reason is not None:
        raise Refused(reason)
