"""Tell other workers that something has changed. A notice is only a hint to go and look."""

import sys
from typing import NamedTuple

from whist_api.rules.seats import SEATS

MATCH = "match"
REVOKED = "revoked"  # a token of this player or API key has stopped working
EVERYONE = "*"
_SEAT_LISTS = {*SEATS, EVERYONE, ""}  # how a match's last field can start


class Notice(NamedTuple):
    kind: str  # what `id` names: MATCH, REVOKED, or another feature's word
    id: str
    version: int = sys.maxsize  # by default later than any, as for a deletion
    seats: str = EVERYONE  # in a match, those that must act, joined by commas

    def __str__(self) -> str:
        # Replicas of every release read exactly three fields, so the kind shares the last.
        return f"{self.id} {self.version} {self.seats if self.kind == MATCH else self.kind}"

    @classmethod
    def parse(cls, text: str) -> "Notice":
        subject_id, version, last = text.split(" ")
        if last.partition(",")[0] in _SEAT_LISTS:
            return cls(MATCH, subject_id, int(version), last)
        return cls(last, subject_id, int(version))
