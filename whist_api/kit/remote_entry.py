"""An entry in a tournament at a running server."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from whist_api.kit.connection import WAIT_SECONDS, Connection
from whist_api.kit.remote_seat import RemoteSeat
from whist_api.rules.types import Json


@dataclass(frozen=True, slots=True)
class RemoteEntry:
    server: Connection
    tournament_id: str
    token: str  # the player's

    @classmethod
    def as_new_player(
        cls, server: Connection, tournament_id: str, name: str | None
    ) -> "RemoteEntry":
        return cls(server, tournament_id, server.post("/v1/players", None, {"name": name})["token"])

    def enter(self, invite: str) -> None:
        self.server.post(f"{self._path}/entries", self.token, {"invite": invite})

    def hands(self) -> Iterator[tuple[int, RemoteSeat]]:
        """Each board's number and seat, as it comes. Play one before asking for the next."""
        while True:
            hand = self.server.post(f"{self._path}/next?wait={WAIT_SECONDS}", self.token, {})
            if hand["status"] == "done":
                return
            if hand["status"] == "play":
                yield (
                    hand["board"],
                    RemoteSeat(self.server, hand["match_id"], hand["seat"], self.token),
                )

    def standing(self) -> Json | None:
        """None for one who was withdrawn before any hand counted."""
        own: Json | None = self.server.get(f"{self._path}/standings?limit=1", self.token)["you"]
        return own

    @property
    def _path(self) -> str:
        return f"/v1/tournaments/{quote(self.tournament_id, safe='')}"
