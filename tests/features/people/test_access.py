"""Who may call each route, and how often."""

import pytest

from tests.contract.document import operations
from tests.support.client import ok, refusal
from tests.support.contract import SPEC
from tests.support.people import Person
from tests.support.platforms import new_key
from tests.support.tournaments import Club

OPERATIONS = {name: at for name, at in operations(SPEC).items() if at["tags"] == ["people"]}
FOR_A_KEY, FOR_BOTH = {"list_reports"}, {"get_profile"}


@pytest.mark.parametrize("name", OPERATIONS)
def test_each_kind_of_token_opens_only_what_it_should(api, name):
    key = new_key(api)
    ada, grace, gone, suspended = (Person(api, key=key) for _ in range(4))
    seats = {"west": {"handle": ada.handle}, "east": {"controller": "open"}}
    game = grace.invite(ada, seats=seats)
    [invitation] = ada.items("invitations")
    gone.delete()
    ok(api.send_as("PATCH", f"/v1/players/{suspended.id}", key, json={"suspended": True}))

    def ask(token):
        method, path = OPERATIONS[name]["method"], OPERATIONS[name]["path"]
        path = path.format(handle=grace.handle, invitation_id=invitation["id"])
        body = {"handle": grace.handle, "reason": "name"} if method == "POST" else None
        response = api.send_as(method, path, token, json=body)
        return "ok" if response.is_success else response.json()["code"]

    strangers = [
        *(None, "nonsense", "whist_player_x", "whist_key_x", gone.token),
        *(game.host, game.spectator, game.tokens["south"], game.invites["east"]),
        Club(api, key, format="drive", boards=2).invite,
    ]
    assert {ask(token) for token in strangers} == {"invalid_token"}
    assert ask(suspended.token) == "suspended"
    assert ask(key) == ("ok" if name in FOR_A_KEY | FOR_BOTH else "forbidden")
    assert ask(ada.token) == ("forbidden" if name in FOR_A_KEY else "ok")


def ways_to_name(caller):
    """Every request that takes a handle, as a function of that handle."""
    game = caller.api.create(caller.token)
    seat = f"{game.path}/seats/west"

    def kept(handle):
        return {"controller": "open", "handle": handle}

    return [
        lambda handle: caller.send("GET", f"profiles/{handle}"),
        lambda handle: caller.send("PUT", f"players/me/blocks/{handle}"),
        lambda handle: caller.send("DELETE", f"players/me/blocks/{handle}"),
        lambda handle: caller.send("POST", "reports", json={"handle": handle, "reason": "name"}),
        lambda handle: caller.send("POST", "matches", json={"seats": {"west": kept(handle)}}),
        lambda handle: caller.api.send_as("PUT", seat, caller.token, json=kept(handle)),
        lambda handle: caller.api.send_as("PUT", seat, game.host, json=kept(handle)),
    ]


def test_another_platforms_handle_is_as_unknown_as_any(start_app):
    api = start_app(WHIST_RATE_LIMIT="off")
    keys = [None, new_key(api), new_key(api)]
    people = [Person(api, key=key) for key in keys]
    for caller, key in zip(people, keys, strict=True):
        others = [other.handle for other in people if other is not caller]
        for ask in ways_to_name(caller):
            unknown = ask("BBBBBBBBBB")
            assert (unknown.status_code, unknown.json()["params"]) == (404, {"variant": "handle"})
            assert [ask(handle).json() for handle in others] == [unknown.json()] * 2
        for handle in others if key else []:
            assert api.send_as("GET", f"/v1/profiles/{handle}", key).json() == unknown.json()
            body = {"seats": {"west": {"handle": handle}}}
            assert api.send_as("POST", "/v1/matches", key, json=body).json() == unknown.json()


def test_guesses_are_limited_on_every_route_for_a_player_an_address_and_a_key(start_app):
    api = start_app(WHIST_UNKNOWN_HANDLES_PER_MINUTE="1")
    known = Person(api)
    for place in range(7):
        ways = ways_to_name(Person(api))
        assert ways[place](known.handle).is_success  # which is no guess
        assert ways[place]("BBBBBBBBBB").status_code == 404
        refused = ways[place](known.handle)
        assert refusal(refused) == (429, "rate_limited")
        assert 1 <= int(refused.headers["Retry-After"]) <= 60
    guesses = [Person(api).send("GET", "profiles/BBBBBBBBBB").status_code for _ in range(4)]
    assert guesses == [404, 404, 404, 429]

    key = new_key(api)
    guesses = [api.send_as("GET", "/v1/profiles/BBBBBBBBBB", key).status_code for _ in range(11)]
    assert guesses == [404] * 10 + [429]


def test_a_player_sends_only_so_many_invitations_a_minute(start_app):
    api = start_app(WHIST_INVITATIONS_PER_MINUTE="3")
    ada, grace, alan = (Person(api) for _ in range(3))
    game = ada.invite(
        grace, seats={"west": {"handle": grace.handle}, "east": {"handle": alan.handle}}
    )
    ok(game.reassign("north", controller="open", handle=grace.handle))
    assert game.reassign("west", controller="open", handle=alan.handle).status_code == 429
    body = {"seats": {"west": {"handle": grace.handle}}}
    assert ada.send("POST", "matches", json=body).status_code == 429
    ok(game.reassign("west", controller="open"))
    alan.invite(grace)
