"""A seat at a running server, and a bot's play in it."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from urllib.parse import quote

import orjson

from whist_api.kit.connection import WAIT_SECONDS, Connection, RequestFailed
from whist_api.rules.cards import Card
from whist_api.rules.table import Phase
from whist_api.rules.types import Json

# The table changed while the bot was thinking. It only has to look again.
_OVERTAKEN = {
    "stale_version",
    "match_over",
    "paused",
    "waiting_for_players",
    "awaiting_advance",
    "not_your_turn",
    "nothing_to_advance",
}
_IDLE_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class RemoteSeat:
    server: Connection
    match_id: str
    seat: str
    token: str

    @classmethod
    def create(
        cls, server: Connection, seat: str, name: str | None, settings: Json
    ) -> "RemoteSeat":
        """A seat in a new match with three computers."""
        seats = {
            "south": {"controller": "computer"},
            seat: {"controller": "client", **_named(name)},
        }
        body = {"settings": {**settings, "advance": "auto"}, "seats": seats}
        created = server.post("/v1/matches", None, body)
        return cls(server, created["id"], seat, created["seat_tokens"][seat])

    @classmethod
    def join(
        cls, server: Connection, match_id: str, seat: str, invite: str, name: str | None
    ) -> "RemoteSeat":
        body = {"invite": invite, **_named(name)}
        joined = server.post(f"{_path(match_id, seat)}/join", None, body)
        return cls(server, match_id, seat, joined["token"])

    def play(self, choose: Callable[[bytes], Card]) -> Iterator[Json]:
        """Play to the end of the match, giving each view on the way."""
        view = self._look()
        yield view
        while view["phase"] not in (Phase.FINISHED, Phase.ABANDONED):
            try:
                view = self._step(choose, view)
            except RequestFailed as failure:
                if failure.code not in _OVERTAKEN:
                    raise
                view = self._look()
            yield view

    def _step(self, choose: Callable[[bytes], Card], view: Json) -> Json:
        actions, wait = view["actions"], f"wait={WAIT_SECONDS}"
        expected = {"expected_version": view["version"]}
        if view["seats"][self.seat]["away"]:
            return self._post("return", {})
        if actions["play"]["allowed"]:
            card = choose(orjson.dumps(view))
            return self._post(f"plays?{wait}", {"card": card.code, **expected})
        if actions["advance"]["allowed"]:
            return self._post(f"advance?{wait}", expected)
        later = self._look(f"?after={view['version']}&{wait}")
        if later["version"] == view["version"]:
            time.sleep(_IDLE_SECONDS)  # a server with no room to wait answers at once
        return later

    def _look(self, query: str = "") -> Json:
        return self.server.get(_path(self.match_id, self.seat) + query, self.token)

    def _post(self, action: str, body: Json) -> Json:
        return self.server.post(f"{_path(self.match_id, self.seat)}/{action}", self.token, body)


def _path(match_id: str, seat: str) -> str:
    return f"/v1/matches/{quote(match_id, safe='')}/seats/{seat}"


def _named(name: str | None) -> Json:
    return {"name": name} if name else {}
