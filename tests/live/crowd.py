"""Tables of four clients and a spectator, who retry as the contract says and lose nothing."""

import random
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress
from functools import partial
from uuid import uuid4

import httpx

from tests.live.replica import LONGEST_WAIT, at_once, in_background
from tests.live.stream import HEARTBEAT, Stream
from tests.support.client import SEATS, Api, Game, ok
from tests.support.server import eventually

# These only keep a broken test from hanging.
_RETRY_SECONDS = 180
_MATCH_SECONDS = 900


class Client:
    """Picks a replica at random for each request, and repeats it until it is answered."""

    def __init__(self, apis, note, called_off):
        self._apis, self._note, self._called_off = apis, note, called_off

    def _attempts(self):
        give_up_at = time.monotonic() + _RETRY_SECONDS
        while time.monotonic() < give_up_at and not self._called_off.is_set():
            yield random.choice(self._apis)
            time.sleep(random.uniform(0, 0.2))

    def send(self, method, path, token=None, **options):
        key = str(uuid4()) if method == "POST" else None
        for api in self._attempts():
            began = time.monotonic()
            try:
                response = api.send_as(method, path, token, key, **options)
            except httpx.TransportError:
                self._note("lost connections")
                continue
            if response.status_code == 503:
                self._note("503s")
                continue
            self._note("replays", "Idempotent-Replayed" in response.headers)
            self._note("waits that ran out", time.monotonic() - began >= LONGEST_WAIT)
            if method == "DELETE" and response.status_code in (204, 404):
                return None  # it is gone, by this try or by one whose response was lost
            return ok(response)
        raise AssertionError(f"no replica answered {method} {path}")

    def sit(self, game, seat):
        """Play a seat to the end. Gives the plays that were answered."""
        path, played = f"{game.path}/seats/{seat}", []
        if invite := game.invites.get(seat):
            token = self.send("POST", f"{path}/join", json={"invite": invite})["token"]
        else:
            token = game.tokens[seat]
        send = partial(self.send, token=token, params={"wait": LONGEST_WAIT})
        view = send("GET", path)
        while view["phase"] != "finished":
            seen = {"expected_version": view["version"]}
            if view["legal_cards"]:
                card, hand_number = random.choice(view["legal_cards"]), view["hand_number"]
                time.sleep(random.uniform(0, 0.05))
                view = send("POST", f"{path}/plays", json={"card": card, **seen})
                played.append((hand_number, seat, card))
                self._note("cards")
            elif seat in view["waiting_for"]:
                view = send("POST", f"{path}/advance", json=seen)
            else:
                view = send("GET", path)
            assert view["version"] >= seen["expected_version"], "the match went backwards"
        return played

    def watch(self, game):
        """Follow the stream to the end. Gives every event that came, repeats too."""
        events = []
        while not events or events[-1]["type"] != "match_finished":
            events += self._more_events(game, after=events[-1]["version"] if events else 0)
        return events

    def record(self, game, after=0):
        page = self.send("GET", f"{game.path}/events", game.host, params={"after": after})
        more = self.record(game, page["items"][-1]["version"]) if page["has_more"] else []
        return page["items"] + more

    def _more_events(self, game, after):
        events = []
        for api in self._attempts():
            self._note("streams opened")
            with suppress(httpx.TransportError), Stream(game.through(api), None, after) as stream:
                if stream.response.status_code != 503:
                    for message in stream.messages():
                        if message != HEARTBEAT:
                            events.append(message)
            if events:
                return events
        raise AssertionError(f"no replica streamed {game.path}")


class Crowd:
    """Each table plays match after match, so that every fault falls on all of them."""

    def __init__(self, replicas, tables, settings, checks_answers=True, rated_tables=0):
        self._checks_answers = checks_answers
        self.figures = Counter()
        self._urls, self._settings = [replica.url for replica in replicas], settings
        self._counting = threading.Lock()
        self._last_match, self._called_off = threading.Event(), threading.Event()
        self._tables = [in_background(partial(self._table, number)) for number in range(tables)]
        self._tables += [in_background(self._rated_table) for _ in range(rated_tables)]

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        """Let every table finish its match, and raise what any of them found wrong."""
        self._last_match.set()
        try:
            if not failure:
                for table in self._tables:
                    table.result(_MATCH_SECONDS)
        finally:
            self._called_off.set()

    def play_a_while(self, at_least=0):
        """Until the tables have played about two more tricks each, and `at_least` cards in all."""
        self._play_two_tricks()
        while self.figures["cards"] < at_least:
            self._play_two_tricks()

    def _play_two_tricks(self):
        enough = self.figures["cards"] + 8 * len(self._tables)

        def got_on():
            for table in self._tables:
                if table.done():
                    table.result()
            return self.figures["cards"] >= enough

        eventually(got_on, _RETRY_SECONDS)

    def _note(self, what, count=1):
        with self._counting:
            self.figures[what] += count

    def _table(self, number):
        settings = self._settings | {"advance": "manual" if number % 4 == 0 else "auto"}
        body = {"settings": settings, "seats": {seat: {"controller": "open"} for seat in SEATS[1:]}}
        with ExitStack() as stack:
            apis = [stack.enter_context(Api(url, self._checks_answers)) for url in self._urls]
            client = Client(apis, self._note, self._called_off)
            while not self._last_match.is_set():
                game = Game(None, client.send("POST", "/v1/matches", json=body))
                seats = [partial(client.sit, game, seat) for seat in SEATS]
                streamed, *answered = at_once([partial(client.watch, game), *seats])
                _check(
                    client.record(game), streamed, [play for plays in answered for play in plays]
                )
                self._note("matches")
                self._note("events", len(streamed))

    def _rated_table(self):
        """One player, who finishes a match and quits the next, and deletes both at once."""
        body = {"rated": True, "settings": self._settings | {"advance": "auto"}}
        with ExitStack() as stack:
            apis = [stack.enter_context(Api(url, self._checks_answers)) for url in self._urls]
            client, hands = Client(apis, self._note, self._called_off), 0
            send = partial(client.send, token=client.send("POST", "/v1/players")["token"])
            while not self._last_match.is_set():
                game = Game(None, send("POST", "/v1/matches", json=body))
                hands += client.sit(game, "south")[-1][0]
                send("DELETE", game.path)
                game = Game(None, send("POST", "/v1/matches", json=body))
                card = send("GET", f"{game.path}/seats/south")["legal_cards"][0]
                send("POST", f"{game.path}/seats/south/plays", json={"card": card})
                send("DELETE", game.path)
                hands += 1
            eventually(
                lambda: send("GET", "/v1/players/me/stats")["hands"] >= hands, _RETRY_SECONDS
            )
            assert send("GET", "/v1/players/me")["rating"]["hands"] == hands
            self._note("rated hands", hands)


def _check(record, streamed, answered):
    recorded, hand_number = [], 0
    for event in record:
        if event["type"] == "hand_dealt":
            hand_number = event["hand_number"]
        elif event["type"] == "card_played":
            recorded.append((hand_number, event["seat"], event["card"]))
    assert [event["version"] for event in record] == [*range(1, len(record) + 1)], "a gap"
    assert len(recorded) == 52 * hand_number, "a hand was not played out"
    assert sorted(recorded) == sorted(answered), "the record is not the plays that were answered"
    assert streamed == record, "the stream is not the record"
