"""A tournament as its host and entrants reach it."""

from tests.support.client import Game, ok
from whist_api.features.tournaments.service.jobs import advance_tournaments, clear_up_tournaments

OF_TOURNAMENTS = ("tournaments", "boards", "entries", "tournament_hands")


class Club:
    """Methods named for a request give the raw response."""

    def __init__(self, api, host=None, **body):
        self.api, self.host = api, host or api.new_player(name="Host")["token"]
        self.created = ok(api.send_as("POST", "/v1/tournaments", self.host, json=body))
        self.id, self.invite = self.created["id"], self.created["invite"]
        self.path = f"/v1/tournaments/{self.id}"

    def get(self, route="", token=None, headers=(), **params):
        path = self.path + route
        return self.api.send_as("GET", path, token or self.host, headers=headers, params=params)

    def post(self, route, token=None, **options):
        return self.api.send_as("POST", self.path + route, token or self.host, **options)

    def delete(self, route="", token=None):
        return self.api.send_as("DELETE", self.path + route, token or self.host)

    def enter(self, token, **options):
        return self.post("/entries", token, json={"invite": self.invite}, **options)

    def entrant(self, name=None):
        token = self.api.new_player(name=name)["token"]
        return Entrant(self, token, ok(self.enter(token))["id"])

    def entrants(self, count):
        return [self.entrant(f"Entrant {number}") for number in range(count)]

    def standings(self, token=None):
        """By entry."""
        return {at["entry_id"]: at for at in ok(self.get("/standings", token))["items"]}

    def tables(self):
        return ok(self.get("/tables"))["items"]

    def advance(self):
        """Do the background jobs' work, for an application in this process."""
        advance_tournaments(self.api.context)
        clear_up_tournaments(self.api.context)
        return ok(self.get())


class Entrant:
    def __init__(self, club, token, entry_id):
        self.club, self.token, self.id = club, token, entry_id

    def next(self, **params):
        return ok(self.club.post("/next", self.token, params=params))

    def game(self):
        return game_of([self])

    def play_board(self):
        """Gives the tricks taken."""
        return self.game().finish()["last_result"]["tricks"]["north_south"]

    def withdraw(self):
        return self.club.delete(f"/entries/{self.id}", self.token)


def game_of(entrants):
    """The hand in which all of them sit."""
    return game_at(entrants[0].club.api, {entrant.token: entrant.next() for entrant in entrants})


def game_at(api, hands):
    """From each token's answer to `next`."""
    [match_id] = {hand["match_id"] for hand in hands.values()}
    tokens = {hand["seat"]: token for token, hand in hands.items()}
    reader = next(iter(hands))
    created = {"id": match_id, "host_token": reader, "spectator_token": reader, "invites": {}}
    return Game(api, {**created, "seat_tokens": tokens})
