"""Word that a match has changed. It is only a hint to go and look."""

import sys
from typing import NamedTuple

EVERYONE = "*"
REVOKED = "revoked"


class Notice(NamedTuple):
    match_id: str
    version: int
    seats: str  # those that must act, joined by commas, or EVERYONE, or REVOKED

    @classmethod
    def of_removal(cls, match_id: str) -> "Notice":
        return cls(match_id, sys.maxsize, EVERYONE)

    @classmethod
    def of_revocation(cls, owner_id: str) -> "Notice":
        """A token of this player or key has died. Its id stands in the place of a match's."""
        return cls(owner_id, 0, REVOKED)

    @classmethod
    def parse(cls, text: str) -> "Notice":
        match_id, version, seats = text.split(" ")
        return cls(match_id, int(version), seats)

    def __str__(self) -> str:
        return f"{self.match_id} {self.version} {self.seats}"
