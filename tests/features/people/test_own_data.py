"""What export, suspension and deletion do with invitations, blocks and reports."""

from tests.support.client import ok
from tests.support.clocks import fire_deadlines
from tests.support.database import dump_of
from tests.support.people import Person
from tests.support.platforms import new_key


def test_a_deleted_player_leaves_only_the_reports_that_they_sent(api_on_each_database, clock):
    api = api_on_each_database
    key = new_key(api, "http://receiver.test/", ["seat.invited", "player.reported"])
    ada, alan = Person(api, "Ada", key), Person(api, "Alan", key)
    grace = Person(api, "Grace Hopper", key, external_id="member-hopper")
    declined = ada.invite(grace)
    grace.decline(grace.items("invitations")[0])
    ok(declined.post("/restart"))
    ada.invite(grace, fill_after_seconds=5)
    clock.skip(6)
    fire_deadlines(api.context)
    ok(ada.invite(grace).post("/abandon"))
    waiting = ada.invite(grace)
    grace.invite(ada)
    for one, other in ((grace, alan), (alan, grace)):
        one.block(other)
        one.invite(other)
        ok(one.report(other))

    grace.delete()
    stored = dump_of(api, but_for=("notices",))
    assert [trace for trace in (grace.id, grace.handle, "opper") if trace in stored] == []
    west = waiting.table()["seats"]["west"]
    assert (west["controller"], west.get("kept_for")) == ("open", None)
    assert ada.items("invitations") == alan.items("players/me/blocks") == []
    [report] = ok(api.send_as("GET", "/v1/reports", key))["items"]
    assert (report["handle"], report["reporter"]) == (alan.handle, None)


def test_an_export_has_what_the_player_did_and_was_sent(api, ada, grace):
    alan = Person(api, "Alan")
    ada.deal_with(grace)
    sent, received = ada.invite(alan), grace.invite(ada)
    ada.block(alan)
    report = ok(ada.report(alan))

    response = ada.send("GET", "players/me/export")
    export = ok(response)
    assert export["recent_players"] == ada.items("players/me/recent") != []
    assert export["blocks"] == ada.items("players/me/blocks") != []
    assert export["reports"] == [report]
    [invitation], [sent_invitation] = export["invitations"], export["sent_invitations"]
    assert (invitation["match_id"], invitation["from"]) == (received.id, grace.handle)
    assert (sent_invitation["match_id"], sent_invitation["to"]) == (sent.id, alan.handle)
    assert [other for other in (grace, alan) if other.id in response.text] == []


def test_a_suspended_players_invitations_end_and_they_can_still_be_blocked_and_reported(api):
    key = new_key(api)
    ada, grace, alan = (Person(api, key=key) for _ in range(3))
    # Alan keeps her table alive once she has gone.
    grace.deal_with(alan, seats={"west": {"handle": alan.handle}, "east": {"handle": ada.handle}})
    waiting = ada.invite(grace)
    ok(api.send_as("PATCH", f"/v1/players/{grace.id}", key, json={"suspended": True}))
    assert ada.items("invitations") == []
    assert waiting.table()["seats"]["west"]["kept_for"]["declined"]
    ada.block(grace)
    ok(ada.report(grace))
