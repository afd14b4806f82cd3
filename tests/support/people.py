"""Players who find, invite, block and report one another."""

from tests.support.client import ok

ONE_HAND = {"hands": 1, "advance": "auto"}


class Person:
    """Methods named for a request give the raw response."""

    def __init__(self, api, name=None, key=None, **body):
        made = api.new_player(key, name=name, **body)
        self.api, self.id, self.handle, self.token = api, made["id"], made["handle"], made["token"]

    def send(self, method, route, **options):
        return self.api.send_as(method, f"/v1/{route}", self.token, **options)

    def items(self, route, **params):
        """Those of every page."""
        page = ok(self.send("GET", route, params=params))
        cursor = page["next_cursor"]
        return page["items"] + (self.items(route, **params | {"cursor": cursor}) if cursor else [])

    def invite(self, guest, **body):
        """Create a match that keeps west for the guest."""
        seats = {"west": {"controller": "open", "handle": guest.handle}}
        return self.api.create(self.token, **{"seats": seats, "settings": ONE_HAND, **body})

    def join(self, game, seat="west", **options):
        response = self.send("POST", f"matches/{game.id}/seats/{seat}/join", **options)
        if response.is_success:
            game.tokens[seat] = response.json()["token"]
        return response

    def deal_with(self, guest, **body):
        game = self.invite(guest, **body)
        ok(guest.join(game))
        return game

    def decline(self, invitation):
        return self.send("DELETE", f"invitations/{invitation['id']}")

    def block(self, other):
        self.send("PUT", f"players/me/blocks/{other.handle}").raise_for_status()

    def unblock(self, other):
        self.send("DELETE", f"players/me/blocks/{other.handle}").raise_for_status()

    def report(self, other, reason="name", key=None, **body):
        body = {"handle": other.handle, "reason": reason, **body}
        return self.send("POST", "reports", key=key, json=body)

    def delete(self):
        self.send("DELETE", "players/me").raise_for_status()
