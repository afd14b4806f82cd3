"""People who leave, stall, pause, are replaced or deleted, and ask for or decline rematches."""

import random
from collections import Counter

import pytest

from tests.support.client import SEATS, ok
from tests.support.clocks import fire_deadlines

CONTROLS = ("standard", "shared", "host_only")
DAY = 24 * 3600
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))]


class Evening:
    """Five players and one table, through all its rematches. The first of them is the host."""

    def __init__(self, api, clock, control, rng):
        self.api, self.clock, self.rng = api, clock, rng
        self.players = [api.new_player()["token"] for _ in range(5)]
        self.host = self.players[0]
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
        self.chose_a_card = set()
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
            if name == "play" and not view["seats"][seat]["reseated"]:
                self.chose_a_card.add((self.path, seat, token))

    def cost_of_leaving(self, seat):
        path = f"{self.path}/seats/{seat}/leaving-cost"
        return ok(self.api.send_as("GET", path, self.seated[seat]))["cost"]

    def leave(self, seat):
        """It must cost what was said, and one who has played cannot slip away from a live game."""
        token, table, cost = self.seated[seat], self.table(), self.cost_of_leaving(seat)
        others = [at for at in self.seated if at != seat and not table["seats"][at]["away"]]
        is_live = table["to_play"] and not table["paused"] and others
        if is_live and (self.path, seat, token) in self.chose_a_card:
            assert cost == "loss"

        before = self.api.me(token)["record"]
        self.act(seat, "leave")
        after = self.api.me(token)["record"]
        assert [after[count] - before[count] for count in ("played", "lost")] == [
            cost == "loss"
        ] * 2
        if table["dealer"] and not table["ended_at"]:
            self.chose_a_card = {at for at in self.chose_a_card if at[2] != token}
            listed = self.api.matches(token, include_left="true")["items"]
            [item] = [at for at in listed if at["id"] == table["id"]]
            assert item["left"]
            assert item["result"] == "lost" or cost == "nothing"

    def delete_a_player(self):
        self.check_records()
        gone, newcomer = self.rng.choice(self.players), self.api.new_player()["token"]
        assert self.api.send_as("DELETE", "/v1/players/me", gone).status_code == 204
        self.players[self.players.index(gone)] = newcomer
        self.records[newcomer] = 0
        self.seated = {seat: token for seat, token in self.seated.items() if token != gone}

    def give_open_seats_to_computers(self, token):
        for seat, sitting in self.table()["seats"].items():
            if sitting["controller"] == "open":
                path, body = f"{self.path}/seats/{seat}", {"controller": "computer"}
                self.api.send_as("PUT", path, token, json=body)

    def actions(self, seat):
        path = f"{self.path}/seats/{seat}"
        return ok(self.api.send_as("GET", path, self.seated[seat]))["actions"]

    def let_time_pass(self):
        self.clock.skip(61)
        fire_deadlines(self.api.context)

    def reseat(self):
        seat, controller = self.rng.choice(SEATS), self.rng.choice(["open", "computer"])
        path, body = f"{self.path}/seats/{seat}", {"controller": controller}
        response = self.api.send_as("PUT", path, self.host, json=body)
        if response.is_success:
            self.seated.pop(seat, None)
            self.invites[seat] = response.json()["invite"]

    def restart(self):
        token = self.rng.choice([self.host, *self.seated.values()])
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
            if self.rng.random() < 0.7:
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
            names = ["hurry", "pause", "resume", "play", "advance", "abandon"]
            if rng.random() < (0.4 if table["ended_at"] else 0.1):  # that declines the rematch
                self.leave(seat)
            else:
                self.act(seat, rng.choices(names, [8, 2, 8, 1, 1, 0.5])[0])
        else:
            others = [self.let_time_pass, self.fill_seats, self.reseat, self.delete_a_player]
            weights = [8, 6, 2, 0.7, 20 if table["ended_at"] else 0.6]
            rng.choices([*others, self.restart], weights)[0]()

    def check_records(self):
        for player in self.players:
            played = self.api.me(player)["record"]["played"]
            self.changes[self.path, player] += played - self.records[player]
            self.records[player] = played
        assert set(self.changes.values()) <= {0, 1}

    def finish_alone(self, seat):
        """With nothing but that seat's token, and patience. Gives the table at which it stops."""
        self.give_open_seats_to_computers(self.seated[seat])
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
            if self.table()["version"] == table["version"]:
                break
        return table


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("control", CONTROLS)
def test_records_change_once_and_whoever_stays_can_finish_or_go_free(api, clock, control, seed):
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

    if evening.seated and not evening.table()["ended_at"]:
        seat = rng.choice([*evening.seated])
        if evening.finish_alone(seat)["phase"] != "finished":
            assert control != "shared"
            clock.skip(DAY)
            if evening.seated[seat] == evening.host:
                ok(evening.post("/abandon", evening.host))
            assert evening.cost_of_leaving(seat) == "nothing"
    evening.check_records()
