"""A tournament as its host and entrants reach it."""

from tests.support.client import Game, ok
from whist_api.features.series.service.counting import count_closed_events
from whist_api.features.tournaments.service.jobs import advance_tournaments, clear_up_tournaments
from whist_api.rules import view
from whist_api.runtime.clock import system_time

OF_TOURNAMENTS = ("tournaments", "boards", "entries", "tournament_hands")


def run_jobs(context):
    """Do the background jobs' work, for an application in this process."""
    advance_tournaments(context).join()
    count_closed_events(context)
    clear_up_tournaments(context)


def in_seconds(clock, seconds):
    return view.timestamp(clock() + 1000 * seconds)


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

    def edit(self, token=None, **body):
        return self.api.send_as("PATCH", self.path, token or self.host, json=body)

    def delete(self, route="", token=None):
        return self.api.send_as("DELETE", self.path + route, token or self.host)

    def enter(self, token, **options):
        return self.post("/entries", token, json={"invite": self.invite}, **options)

    def entrant(self, name=None):
        token = self.api.new_player(name=name)["token"]
        return Entrant(self, token, ok(self.enter(token))["id"])

    def entrants(self, count):
        return [self.entrant(f"Entrant {number}") for number in range(count)]

    def pair(self, *names):
        """Two entrants who are partners, south first."""
        south, north = (self.api.new_player(name=name)["token"] for name in names or (None, None))
        entered = ok(self.enter(south))
        ok(self.post("/entries", north, json={"invite": entered["partner_invite"]}))
        return Entrant(self, south, entered["id"]), Entrant(self, north, entered["id"])

    def standings(self, token=None):
        """By entry."""
        return {at["entry_id"]: at for at in ok(self.get("/standings", token))["items"]}

    def tables(self, **params):
        return ok(self.get("/tables", **params))["items"]

    def advance(self):
        run_jobs(self.api.context)
        return ok(self.get())


class Event(Club):
    """A tournament that a series made."""

    def __init__(self, api, host, tournament_id):
        self.api, self.host, self.id = api, host, tournament_id
        self.path = f"/v1/tournaments/{tournament_id}"

    def member(self, token):
        return Entrant(self, token, ok(self.post("/entries", token))["id"])


class Series(Club):
    """A series as its host reaches it. It starts in an hour, unless told when."""

    def __init__(self, api, host=None, **body):
        self.api, self.host = api, host or api.new_player(name="Host")["token"]
        if "starts_at" not in body:
            body["starts_at"] = in_seconds(
                api.context.now if hasattr(api, "context") else system_time, 3600
            )
        usual = {"format": "duplicate", "boards": 1, "every": "day", "time_zone": "UTC"}
        self.created = ok(api.send_as("POST", "/v1/series", self.host, json=usual | body))
        self.id, self.invite = self.created["id"], self.created["invite"]
        self.path = f"/v1/series/{self.id}"

    def join(self, token, **options):
        return self.post("/members", token, json={"invite": self.invite}, **options)

    def member(self, name=None, key=None):
        player = self.api.new_player(key, name=name)
        ok(self.join(player["token"]))
        return player

    def event(self):
        return Event(self.api, self.host, ok(self.get())["current_tournament_id"])

    def table(self, **params):
        return ok(self.get("/standings", **params))["items"]


class DailyDeal(Series):
    def __init__(self, api, token):
        self.api, self.host, self.path = api, token, "/v1/series/daily"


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
