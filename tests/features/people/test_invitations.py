"""Seats that are kept for a handle."""

import json

import pytest

from tests.support.client import ok, refusal
from tests.support.clocks import fire_deadlines
from tests.support.people import Person
from tests.support.platforms import new_key
from whist_api.features.matches.tables import matches
from whist_api.features.people.service import invitations

FORBIDDEN, NOT_FOUND = (403, "forbidden"), (404, "not_found")
ONCE = "an-unguessable-idempotency-key"


def kept_for(game, seat="west"):
    return ok(game.get("", game.spectator))["seats"][seat].get("kept_for")


def test_only_the_invited_player_takes_the_seat_and_needs_no_invite(api_on_each_database):
    api = api_on_each_database
    ada, grace, alan = (Person(api, name) for name in ("Ada", "Grace", "Alan"))
    game = ada.invite(grace)
    assert game.invites == {}
    assert kept_for(game) == {
        "handle": grace.handle,
        "name": "Grace",
        "bot": False,
        "declined": False,
    }
    [invitation] = grace.items("invitations")
    assert (invitation["match_id"], invitation["seat"]) == (game.id, "west")
    assert invitation["from"] == {"handle": ada.handle, "name": "Ada", "bot": False}
    assert ada.items("invitations") == alan.items("invitations") == []

    assert refusal(alan.join(game)) == refusal(grace.join(game, "north")) == FORBIDDEN
    assert refusal(alan.join(game, json={"invite": grace.id})) == (401, "invalid_token")
    assert refusal(api.post(f"{game.path}/seats/west/join")) == (422, "invalid_request")
    assert refusal(alan.decline(invitation)) == NOT_FOUND

    first, repeat = (ok(grace.join(game, key=ONCE)) for _ in range(2))
    assert (len(first["view"]["hand"]), repeat["token"]) == (13, first["token"])
    assert refusal(grace.join(game)) == (409, "seat_taken")
    assert (kept_for(game), grace.items("invitations")) == (None, [])


def test_the_table_sees_a_refusal_and_the_host_can_ask_again(ada, grace):
    game = ada.invite(grace)
    before, [invitation] = game.table()["version"], grace.items("invitations")
    assert [grace.decline(invitation).status_code for _ in range(2)] == [204, 204]
    assert game.event_types(after=before) == ["seat_changed"]
    assert kept_for(game)["declined"]
    assert (grace.items("invitations"), refusal(grace.join(game))) == ([], FORBIDDEN)

    first, repeat = (
        ok(game.reassign("west", controller="open", handle=grace.handle)) for _ in "12"
    )
    assert (first["invite"], repeat["table"]["version"]) == (None, first["table"]["version"])
    [second] = grace.items("invitations")
    assert refusal(grace.decline(invitation)) == NOT_FOUND
    assert second["id"] != invitation["id"]
    ok(grace.join(game))


def test_keeping_a_seat_kills_its_invite_and_moves_a_guest_who_had_another(api, ada, grace):
    game = ada.invite(
        grace, seats={"west": {"handle": grace.handle}, "east": {"controller": "open"}}
    )
    ok(game.reassign("east", controller="open", handle=grace.handle.lower()))
    assert refusal(game.join("east")) == (401, "invalid_token")
    assert [item["seat"] for item in grace.items("invitations")] == ["east"]
    assert (kept_for(game), refusal(grace.join(game))) == (None, FORBIDDEN)


ENDINGS = {
    "a computer": lambda game, clock: ok(game.reassign("west", controller="computer")),
    "a link": lambda game, clock: ok(game.reassign("west", controller="open")),
    "abandoned": lambda game, clock: ok(game.post("/abandon")),
    "deleted": lambda game, clock: game.api.send_as("DELETE", game.path, game.host),
    "too late": lambda game, clock: (clock.skip(61), fire_deadlines(game.api.context)),
}


@pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)
def test_an_invitation_goes_when_its_seat_does(ada, grace, clock, end):
    game = ada.invite(grace, fill_after_seconds=60)
    end(game, clock)
    assert grace.items("invitations") == []
    assert grace.join(game).is_client_error


def test_a_restart_passes_an_invitation_on(ada, grace):
    game = ada.invite(grace)
    successor = ok(game.post("/restart"))["id"]
    assert [item["match_id"] for item in grace.items("invitations")] == [successor]
    assert grace.join(game).json()["params"]["next_match_id"] == successor
    ok(grace.send("POST", f"matches/{successor}/seats/west/join"))


def test_a_seat_is_kept_only_where_that_makes_sense(api, ada, grace):
    def create(token, **seats):
        return refusal(api.send_as("POST", "/v1/matches", token, json={"seats": seats}))

    guest, conflict = {"handle": grace.handle}, (422, "conflicting_settings")
    assert create(ada.token, west={"controller": "computer", **guest}) == conflict
    assert create(ada.token, west=guest, east=guest) == conflict
    assert create(ada.token, west={"handle": ada.handle}) == conflict
    assert create(ada.token, west={"player_id": ada.id, **guest}) == conflict
    assert create(None, west=guest) == FORBIDDEN
    assert refusal(api.create().reassign("west", controller="open", **guest)) == FORBIDDEN
    assert api.matches(ada.token)["items"] == grace.items("invitations") == []

    game = ada.deal_with(grace, control="shared")
    assert refusal(game.reassign("north", controller="computer", **guest)) == conflict
    assert refusal(game.reassign("north", controller="open", **guest)) == (409, "already_seated")
    body = {"controller": "open", "handle": Person(api).handle}
    assert refusal(grace.send("PUT", f"matches/{game.id}/seats/north", json=body)) == FORBIDDEN


def test_a_repeated_create_invites_once(ada, grace):
    body = {"seats": {"west": {"handle": grace.handle}}}
    first, repeat = (ok(ada.send("POST", "matches", key=ONCE, json=body)) for _ in range(2))
    assert (repeat, len(grace.items("invitations"))) == (first, 1)


def test_invitations_come_in_pages_and_only_so_many_can_wait(ada, grace, clock, monkeypatch):
    monkeypatch.setattr(invitations, "MAX_WAITING", 3)
    games = [clock.skip(1) or ada.invite(grace) for _ in range(3)]
    listed = grace.items("invitations", limit=2)
    assert [item["match_id"] for item in listed] == [game.id for game in reversed(games)]
    another = ada.send("POST", "matches", json={"seats": {"west": {"handle": grace.handle}}})
    assert refusal(another) == (409, "too_many_invitations")
    ok(games[0].post("/restart"))
    grace.decline(listed[0])
    ada.invite(grace)
    clock.skip(24 * 3600)
    ada.invite(grace)


def test_a_key_that_asks_for_it_hears_of_each_invitation_that_arrives(api, queued):
    key = new_key(api, "http://receiver.test/", ["seat.invited"])
    ada, grace = Person(api, "Ada", key), Person(api, "Grace", key, external_id="member-2")
    game = api.create(key, seats={"south": {"player_id": ada.id}, "west": {"handle": grace.handle}})
    [invitation], [data] = grace.items("invitations"), queued("seat.invited")
    assert invitation["from"]["handle"] == ada.handle
    assert data == {
        **{"match_id": game.id, "external_id": None, "version": 1, "phase": "waiting"},
        **{"invitation_id": invitation["id"], "seat": "west", "player_id": grace.id},
        **{"player_external_id": "member-2", "from_player_id": ada.id},
    }

    ok(game.post("/restart"))
    grace.block(ada)
    ada.invite(grace)
    unasked = new_key(api, "http://receiver.test/")
    Person(api, key=unasked).invite(Person(api, key=unasked))
    assert queued("seat.invited") == [data]

    api.create(key, seats={"west": {"handle": grace.handle}})
    assert [item["from"] for item in grace.items("invitations")] == [None]


def test_a_name_that_a_key_sets_reaches_the_seat_that_is_kept(api):
    key = new_key(api)
    host, guest = Person(api, "Ada", key), Person(api, "A rude name", key)
    game = host.invite(guest)
    ok(api.send_as("PATCH", f"/v1/players/{guest.id}", key, json={"name": "Guest"}))
    assert kept_for(game)["name"] == "Guest"
    ok(guest.join(game))


def test_a_kept_seat_is_stored_where_an_older_replica_keeps_or_drops_it_rightly(api, ada, grace):
    game, database = ada.invite(grace), api.context.database
    [(text,)] = database.read(matches.select().with_only_columns(matches.c.state))
    state = json.loads(text)
    assert grace.id not in text.replace(
        json.dumps(state["credentials"]["invites"], separators=",:"), ""
    )

    # As such a replica reopens the seat, with no thought of the invitation.
    state["credentials"]["invites"]["west"] = "the digest of a new invite"
    with database.transaction() as tx:
        tx.execute(matches.update().values(state=json.dumps(state)))
    assert (grace.items("invitations"), refusal(grace.join(game))) == ([], FORBIDDEN)
    ok(game.reassign("west", controller="open", handle=grace.handle))
    assert len(grace.items("invitations")) == 1
