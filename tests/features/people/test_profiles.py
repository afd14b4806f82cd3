"""Profiles, and the people with whom a player has played."""

from tests.support.client import ok, refusal
from tests.support.people import Person
from tests.support.platforms import new_key
from whist_api.features.people.service import profiles

RECENT = "players/me/recent"


def names(person, **params):
    return [item["name"] for item in person.items(RECENT, **params)]


def test_a_profile_has_only_what_is_public_under_a_handle_in_any_case(api):
    key = new_key(api)
    ada, grace = Person(api, "Ada", key, external_id="member-1"), Person(api, "Grace", key)
    ada.deal_with(grace).finish()
    public = {
        "handle": ada.handle,
        "name": "Ada",
        "bot": False,
        "record": api.me(ada.token)["record"],
    }
    public["rating"] = None
    assert public["record"]["played"] == 1
    assert ok(grace.send("GET", f"profiles/{ada.handle.lower()}")) == public | {"blocked": False}
    for_key = api.send_as("GET", f"/v1/profiles/{ada.handle}", key)
    assert ok(for_key) == public | {"player_id": ada.id}
    for unknown in ("BBBBBBBBBB", ada.id, "%00", "ß" * 5, "x" * 3000):
        response = grace.send("GET", f"profiles/{unknown}")
        assert refusal(response) == (404, "not_found")
        assert response.json()["detail"] == "No player has that handle."


def test_recent_players_are_those_dealt_in_once_each_and_the_latest_first(
    api_on_each_database, clock, monkeypatch
):
    api = api_on_each_database
    ada, grace, alan, edsger = (Person(api, name) for name in ("Ada", "Grace", "Alan", "Edsger"))
    for guest in (grace, alan, grace):
        clock.skip(1)
        latest = ada.deal_with(guest)
    seats = {"west": {"handle": edsger.handle}, "north": {"controller": "open"}}
    undealt = ada.deal_with(edsger, seats=seats)
    api.create(ada.token)
    assert names(ada) == names(ada, limit=1) == ["Grace", "Alan"]
    assert ada.items(RECENT)[0]["match_id"] == latest.id
    assert (names(grace), names(edsger)) == (["Ada"], [])

    clock.skip(1)
    ok(undealt.reassign("north", controller="computer"))
    ok(undealt.move("west", "leave"))
    assert (names(ada), names(edsger)) == (["Edsger", "Grace", "Alan"], ["Ada"])

    ada.block(grace)
    assert [item["blocked"] for item in ada.items(RECENT)] == [False, True, False]
    edsger.delete()
    assert names(ada) == ["Grace", "Alan"]
    monkeypatch.setattr(profiles, "MAX_RECENT", 1)
    assert names(ada) == ["Grace"]


def test_pages_part_those_of_one_table_and_give_away_no_id(api):
    key = new_key(api)
    people = {seat: Person(api, seat, key) for seat in ("south", "west", "north", "east")}
    api.create(key, seats={seat: {"player_id": person.id} for seat, person in people.items()})
    assert sorted(names(people["south"], limit=1)) == ["east", "north", "west"]
    first = people["south"].send("GET", RECENT, params={"limit": 1}).text
    assert [person for person in people.values() if person.id in first] == []


def test_a_guest_from_another_platform_is_not_a_recent_player(api, ada):
    outsider = Person(api, "Outsider", new_key(api))
    game = api.create(ada.token, seats={"west": {"controller": "open"}})
    ok(game.join("west", outsider.token))
    assert names(ada) == names(outsider) == []
