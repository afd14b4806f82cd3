"""People who leave, hurry, stall, pause, are replaced and ask for rematches, at random."""

import random
from collections import Counter

import pytest

from tests.support.client import SEATS, ok
from tests.support.clocks import fire_deadlines

CONTROLS = ("standard", "shared", "host_only")
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))]


class Evening:
    """Five players and one table, through all its rematches. The first of them is the host."""

    def __init__(self, api, clock, control, rng):
        self.api, self.clock, self.rng = api, clock, rng
        self.players = [api.new_player()["token"] for _ in range(5)]
        settings = {
            "hands": 1,
            "advance": rng.choice(["auto", "manual"]),
            "turn_seconds": rng.choice([None, 60]),
        }
        seats = {seat: {"controller": "open"} for seat in rng.sample(SEATS[1:], rng.randint(1, 3))}
        game = api.create(self.players[0], control=control, settings=settings, seats=seats)
        self.path, self.spectator, self.invites = game.path, game.spectator, game.invites
        self.seated = {"south": self.players[0]}
        self.records = dict.fromkeys(self.players, 0)
        self.changes = Counter()
        self.fill_seats()

    def table(self):
        return ok(self.api.send_as("GET", self.path, self.spectator))

    def post(self, route, token, **body):
        return self.api.send_as("POST", self.path + route, token, json=body)

    def fill_seats(self):
        for seat, sitting in self.table()["seats"].items():
            if sitting["controller"] == "open":
                player = self.rng.choice(
                    [at for at in self.players if at not in self.seated.values()]
                )
                if self.post(f"/seats/{seat}/join", player, invite=self.invites[seat]).is_success:
                    self.seated[seat] = player

    def act(self, seat, name):
        """It must be refused exactly when the seat's view gave a reason, and for that one."""
        token, own = self.seated[seat], f"/seats/{seat}"
        view = ok(self.api.send_as("GET", self.path + own, token))
        route = {"play": f"{own}/plays"} | {at: f"/{at}" for at in ("pause", "resume", "abandon")}
        body = {"card": (view["legal_cards"] or ["AS"])[0]} if name == "play" else {}
        response = self.post(route.get(name, f"{own}/{name}"), token, **body)
        reason = view["actions"][name]["reason"]
        if response.is_error:
            assert (response.json()["code"], response.json()["detail"]) == (
                reason["code"],
                reason["message"],
            )
        else:
            assert (response.json()["version"] > view["version"]) == (reason is None)
            if name == "leave" and not view["ended_at"]:
                del self.seated[seat]

    def actions(self, seat):
        path = f"{self.path}/seats/{seat}"
        return ok(self.api.send_as("GET", path, self.seated[seat]))["actions"]

    def let_time_pass(self):
        self.clock.skip(61)
        fire_deadlines(self.api.context)

    def reseat(self):
        seat, controller = self.rng.choice(SEATS), self.rng.choice(["open", "computer"])
        path, body = f"{self.path}/seats/{seat}", {"controller": controller}
        response = self.api.send_as("PUT", path, self.players[0], json=body)
        if response.is_success:
            self.seated.pop(seat, None)
            self.invites[seat] = response.json()["invite"]

    def restart(self):
        token = self.rng.choice([self.players[0], *self.seated.values()])
        shown = [self.actions(seat)["restart"] for seat, at in self.seated.items() if at == token]
        response = self.post("/restart", token)
        assert all(action["allowed"] == response.is_success for action in shown)
        if response.is_success:
            seats = response.json()["seats"]
            self.path = f"/v1/matches/{response.json()['id']}"
            self.seated = {
                at: token
                for at, token in self.seated.items()
                if seats[at]["controller"] == "client"
            }
            self.fill_seats()

    def anything(self):
        table, rng = self.table(), self.rng
        awaited = [seat for seat in table["waiting_for"] if seat in self.seated]
        if awaited and rng.random() < 0.7:
            self.act(rng.choice(awaited), "play" if table["to_play"] else "advance")
        elif self.seated and rng.random() < 0.5:
            seat = rng.choice([*self.seated])
            if table["seats"][seat]["away"] and not table["ended_at"]:
                ok(self.post(f"/seats/{seat}/return", self.seated[seat]))
            names = ["hurry", "pause", "resume", "play", "advance", "leave", "abandon"]
            self.act(seat, rng.choices(names, [8, 2, 8, 1, 1, 1, 0.5])[0])
        else:
            others = [self.let_time_pass, self.fill_seats, self.reseat, self.restart]
            rng.choices(others, [8, 6, 2, 20 if table["ended_at"] else 0.3])[0]()

    def check_records(self):
        for player in self.players:
            played = self.api.me(player)["record"]["played"]
            self.changes[self.path, player] += played - self.records[player]
            self.records[player] = played
        assert set(self.changes.values()) <= {0, 1}

    def finish_alone(self, seat):
        """With nothing but that seat's token, and patience."""
        for _ in range(200):
            table = self.table()
            if table["ended_at"]:
                break
            if table["seats"][seat]["away"]:
                ok(self.post(f"/seats/{seat}/return", self.seated[seat]))
            elif table["paused"]:
                self.act(seat, "resume")
            elif seat in table["waiting_for"]:
                self.act(seat, "play" if table["to_play"] else "advance")
            else:
                self.act(seat, "hurry")
                self.let_time_pass()
        return table


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("control", CONTROLS)
def test_records_change_once_and_whoever_stays_can_finish_a_shared_match(api, clock, control, seed):
    rng = random.Random(f"{control} {seed}")
    evening = Evening(api, clock, control, rng)
    for step in range(rng.randint(60, 160)):
        path = evening.path
        if step % 10 == 0 or evening.table()["ended_at"]:
            evening.check_records()
        evening.anything()
        if evening.path != path:  # what changed since the last look was the old match's doing
            new_path, evening.path = evening.path, path
            evening.check_records()
            evening.path = new_path

    table = evening.table()
    if control == "shared" and evening.seated and table["dealer"] and not table["ended_at"]:
        assert evening.finish_alone(rng.choice([*evening.seated]))["phase"] == "finished"
    evening.check_records()
