"""A reader of server-sent events."""

import json
import time

from tests.live.replica import PATIENCE

HEARTBEAT = ": heartbeat"


class Stream:
    def __init__(self, game, token=None, last_event_id=None, **params):
        headers = {"Authorization": f"Bearer {token or game.spectator}"}
        if last_event_id is not None:
            headers["Last-Event-ID"] = str(last_event_id)
        path = f"{game.path}/stream"
        request = game.api.build_request("GET", path, headers=headers, params=params)
        self.response = game.api.send(request, stream=True)
        self._lines = self.response.iter_lines()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()

    def messages(self):
        """Each event, or HEARTBEAT, as it comes."""
        assert self.response.status_code == 200, self.response.read()
        fields = {}
        for line in self._lines:
            if line == HEARTBEAT:
                yield HEARTBEAT
            elif line:
                name, _, value = line.partition(": ")
                fields[name] = value
            elif fields:
                event = json.loads(fields["data"])
                assert fields["id"] == str(event["version"]), fields
                fields = {}
                yield event

    def read(self, up_to=None):
        """The events up to a version, or else until the server ends the stream."""
        events, give_up_at = [], time.monotonic() + PATIENCE
        for message in self.messages():
            if message == HEARTBEAT:
                assert time.monotonic() < give_up_at, f"the stream stalled after {events[-1:]}"
                continue
            events.append(message)
            if message["version"] == up_to:
                break
        return events
