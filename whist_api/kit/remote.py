"""Play a bot's seat, or its entry in a tournament, at a running server."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from urllib.parse import quote

import orjson

from whist_api.kit.connection import WAIT_SECONDS, Connection, RequestFailed
from whist_api.rules.cards import CARDS, Card, parse_trump
from whist_api.rules.hand import Hand
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.seats import Seat, Tally
from whist_api.rules.settings import read_settings
from whist_api.rules.table import Phase
from whist_api.rules.types import Json

# The table changed while the bot was thinking. It only has to fetch the view again.
_STALE_VIEW_CODES = {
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
        cls,
        server: Connection,
        seat: str,
        name: str | None,
        settings: Json,
        player_token: str | None = None,
        rated: bool = False,
    ) -> "RemoteSeat":
        """Create a match with three computers, and return the remaining seat."""
        seats = {
            "south": {"controller": "computer"},
            seat: {"controller": "client", **_named(name)},
        }
        body: Json = {"settings": {**settings, "advance": "auto"}, "seats": seats}
        created = server.post(
            "/v1/matches", player_token, body | ({"rated": True} if rated else {})
        )
        return cls(server, created["id"], seat, player_token or created["seat_tokens"][seat])

    @classmethod
    def join(
        cls,
        server: Connection,
        match_id: str,
        seat: str,
        invite: str,
        name: str | None,
        player_token: str | None = None,
    ) -> "RemoteSeat":
        body = {"invite": invite, **_named(name)}
        joined = server.post(f"{_path(match_id, seat)}/join", player_token, body)
        return cls(server, match_id, seat, joined["token"])

    @classmethod
    def claim(
        cls, server: Connection, match_id: str, seat: str, name: str | None, player_token: str
    ) -> "RemoteSeat":
        """Return the seat that a player has, or take the one that is kept for them."""
        remote = cls(server, match_id, seat, player_token)
        try:
            remote._get()
        except RequestFailed as failure:
            if failure.code not in ("invalid_token", "forbidden"):
                raise
            remote._post("join", _named(name))
        return remote

    def leave(self) -> None:
        self._post("leave", {})

    def play(self, choose: Callable[[bytes], Card]) -> Iterator[Json]:
        """Play to the end of the match, yielding each view on the way."""
        view = self._get()
        yield view
        while view["phase"] not in (Phase.FINISHED, Phase.ABANDONED):
            try:
                view = self._step(choose, view)
            except RequestFailed as failure:
                if failure.code not in _STALE_VIEW_CODES:
                    raise
                view = self._get()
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
        later = self._get(f"?after={view['version']}&{wait}")
        if later["version"] == view["version"]:
            time.sleep(_IDLE_SECONDS)  # a server with too many long polls responds at once
        return later

    def _get(self, query: str = "") -> Json:
        return self.server.get(_path(self.match_id, self.seat) + query, self.token)

    def _post(self, action: str, body: Json) -> Json:
        return self.server.post(f"{_path(self.match_id, self.seat)}/{action}", self.token, body)


def _path(match_id: str, seat: str) -> str:
    return f"/v1/matches/{quote(match_id, safe='')}/seats/{seat}"


def _named(name: str | None) -> Json:
    return {"name": name} if name else {}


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
        """Yield each board's number and seat. Play one before asking for the next."""
        tournament = self.server.get(self._path, self.token)
        entry = tournament.get("your_entry")
        is_alone = tournament["format"] == "pairs" and entry and not entry["partner"]
        query = f"wait={WAIT_SECONDS}" + ("&alone=true" if is_alone else "")
        while True:
            hand = self.server.post(f"{self._path}/next?{query}", self.token, {})
            if hand["status"] == "done":
                return
            if hand["status"] == "play":
                seat = RemoteSeat(self.server, hand["match_id"], hand["seat"], self.token)
                yield hand["board"], seat

    def standing(self) -> Json | None:
        """Return the entrant's standing, or None if it was withdrawn before any hand counted."""
        own: Json | None = self.server.get(f"{self._path}/standings?limit=1", self.token)["you"]
        return own

    @property
    def _path(self) -> str:
        return f"/v1/tournaments/{quote(self.tournament_id, safe='')}"


def knowledge_in(view: Json) -> Knowledge:
    """Convert the view of a seat on turn to the Knowledge that a built-in player takes."""
    gathered = view["memory"]["tricks"]
    played = [CARDS[code] for trick in gathered for code in trick["cards"]]
    played += [CARDS[play["card"]] for play in view["trick"]["plays"]]
    trump, turn_up = parse_trump(view["trump"]), CARDS.get(view["memory"]["turn_up"])
    return Knowledge(
        seat=Seat(view["seat"]),
        held=tuple(CARDS[held["card"]] for held in view["hand"]),
        hand=Hand.replay(Seat(view["dealer"]), trump, turn_up, played, len(gathered)),
        settings=read_settings(view["settings"]),
        score=Tally(**view["score"]),
        hand_number=view["hand_number"],
    )
