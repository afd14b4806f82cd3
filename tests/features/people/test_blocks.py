import re

import pytest

from tests.support.client import ok, refusal
from tests.support.people import Person
from whist_api.features.people.service import blocks

BLOCKS = "players/me/blocks"


def test_blocks_are_listed_undone_and_limited(api_on_each_database, clock, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 2)
    ada, *others = (Person(api_on_each_database, name) for name in ("Ada", "B", "C", "D"))
    for other in (others[0], others[1], others[0]):
        clock.skip(1)
        ada.block(other)
    assert [item["name"] for item in ada.items(BLOCKS, limit=1)] == ["C", "B"]
    assert ok(ada.send("GET", f"profiles/{others[0].handle}"))["blocked"]
    assert refusal(ada.send("PUT", f"{BLOCKS}/{others[2].handle}")) == (409, "too_many_blocks")
    assert refusal(ada.send("PUT", f"{BLOCKS}/{ada.handle}")) == (422, "invalid_request")
    for _ in range(2):
        ada.unblock(others[1])
    ada.block(others[2])
    assert [item["name"] for item in ada.items(BLOCKS)] == ["D", "B"]


def test_a_blocked_players_invitations_never_arrive(api, ada, grace):
    earlier = grace.invite(ada)
    [arrived] = ada.items("invitations")
    ada.block(grace)
    grace.invite(ada)
    ok(api.create(grace.token).reassign("west", controller="open", handle=ada.handle))
    ok(earlier.post("/restart"))
    assert ada.items("invitations") == []
    assert ada.decline(arrived).is_client_error

    ada.unblock(grace)
    assert ada.items("invitations") == []
    grace.invite(ada)
    assert len(ada.items("invitations")) == 1


@pytest.mark.parametrize("blocker_is_first", [True, False])
def test_quick_match_never_seats_the_two_together(api, ada, grace, blocker_is_first):
    ada.block(grace)
    askers = [ada, grace] if blocker_is_first else [grace, ada]
    first, second, third = (
        ok(asker.send("POST", "quick-match"))["match_id"] for asker in (*askers, Person(api))
    )
    assert first != second
    assert third in (first, second)


def everything_grace_hears(api, meanwhile):
    ada, grace = Person(api, "Ada"), Person(api, "Grace")
    played = ada.deal_with(grace, setup={"seed": 1})
    earlier = grace.invite(ada)
    meanwhile(ada, grace, played)
    later = grace.invite(ada)
    routes = [
        *("players/me", "players/me/recent", BLOCKS, "players/me/export", "invitations", "matches"),
        f"profiles/{ada.handle}",
        *(f"matches/{game.id}?after=0" for game in (played, earlier, later)),
    ]
    heard = [grace.send("GET", route).text for route in routes]
    heard += [repr(later.created["table"]), grace.report(ada).text]
    heard.append(later.reassign("east", controller="open", handle=ada.handle).text)
    varying = rf"\b[0-9a-f]{{16,}}\b|\d{{4}}-[\d-]+T[\d:.]+Z|{ada.handle}|{grace.handle}"
    return [re.sub(varying, "", text) for text in heard]


def test_nothing_tells_a_player_that_they_are_blocked_or_reported(api):
    def block_and_report(ada, grace, played):
        ada.block(grace)
        ok(ada.report(grace, match_id=played.id))

    plain = everything_grace_hears(api, lambda *_: None)
    assert everything_grace_hears(api, block_and_report) == plain
