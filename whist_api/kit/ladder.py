"""Find a player rated matches at a running server, and read how they stand."""

from dataclasses import dataclass
from time import sleep

from whist_api.kit.connection import Connection
from whist_api.kit.remote import RemoteSeat
from whist_api.rules.hand import TRICKS_IN_HAND
from whist_api.rules.table import Phase
from whist_api.rules.types import Json

_LOOKS, _SECONDS_BETWEEN_LOOKS = 120, 0.25


@dataclass(frozen=True, slots=True)
class RemotePlayer:
    server: Connection
    token: str

    @classmethod
    def as_new_bot(cls, server: Connection, name: str | None) -> "RemotePlayer":
        return cls(server, server.post("/v1/players", None, {"name": name, "bot": True})["token"])

    def profile(self) -> Json:
        return self.server.get("/v1/players/me", self.token)

    def unfinished_match(self) -> RemoteSeat | None:
        """Return the seat in a rated match that an earlier run left, if there is one."""
        query = "rated=true&status=active&seated=true&limit=1"
        for item in self.server.get(f"/v1/matches?{query}", self.token)["items"]:
            return RemoteSeat(self.server, item["id"], item["seat"], self.token)
        return None

    def quick_match(self, settings: Json) -> RemoteSeat:
        found = self.server.post("/v1/quick-match", self.token, settings)
        return RemoteSeat(self.server, found["match_id"], found["seat"], self.token)

    def standing(self, hands: int) -> Json:
        """Return the `rating` and `rank`, after a short wait for the server to count `hands`."""
        for _ in range(_LOOKS):
            if hands_rated(profile := self.profile()) >= hands:
                break
            sleep(_SECONDS_BETWEEN_LOOKS)
        bots = "true" if profile["bot"] else "false"
        place = self.server.get(f"/v1/leaderboard?bots={bots}&limit=1", self.token)["you"]
        return {"rating": profile["rating"], "rank": place and place["rank"]}


def hands_rated(profile: Json) -> int:
    return profile["rating"]["hands"] if profile["rating"] else 0


def is_mid_hand(view: Json) -> bool:
    """Return True if the seat has played a card in a hand that is not over."""
    is_live = view["phase"] in (Phase.PLAYING, Phase.TRICK_COMPLETE)
    return is_live and view["seats"][view["seat"]]["card_count"] < TRICKS_IN_HAND
