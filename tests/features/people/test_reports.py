import json

from click.testing import CliRunner

from tests.support.client import ok, refusal
from tests.support.people import Person
from tests.support.platforms import new_key
from whist_api.cli import main
from whist_api.features.people.service.reports import REPORTS_PER_DAY

ONCE = "an-unguessable-idempotency-key"


def reports_of(api, key, **params):
    return ok(api.send_as("GET", "/v1/reports", key, params=params))


def test_a_key_reads_its_own_players_reports_with_the_name_of_that_time(
    api_on_each_database, clock
):
    api = api_on_each_database
    key, other_key = new_key(api), new_key(api)
    ada, grace = Person(api, "Ada", key), Person(api, "Rude", key)
    game = ada.deal_with(grace)
    first, repeat = (ada.report(grace, "stalling", ONCE, match_id=game.id) for _ in range(2))
    assert (first.status_code, ok(repeat)) == (201, ok(first))
    ok(grace.send("PATCH", "players/me", json={"name": "Grace"}))
    clock.skip(1)
    ok(grace.report(ada))

    page = reports_of(api, key, limit=1)
    assert [item["name"] for item in page["items"]] == ["Ada"]
    [report] = reports_of(api, key, cursor=page["next_cursor"])["items"]
    reporter = {"handle": ada.handle, "name": "Ada", "bot": False, "player_id": ada.id}
    assert report == ok(first) | {"player_id": grace.id, "reporter": reporter}
    assert (report["name"], report["reason"], report["match_id"]) == ("Rude", "stalling", game.id)
    assert reports_of(api, key, player_id=grace.id)["items"] == [report]
    assert reports_of(api, other_key, player_id=grace.id)["items"] == []
    assert reports_of(api, other_key)["items"] == []


def test_a_report_is_of_someone_else_and_names_only_a_match_of_ones_own(api, ada, grace):
    assert (
        refusal(ada.report(ada)) == refusal(ada.report(grace, "rude")) == (422, "invalid_request")
    )
    for match_id in (api.create(grace.token).id, "0" * 24, "not an id"):
        assert refusal(ada.report(grace, match_id=match_id)) == (404, "not_found")


def test_a_player_sends_only_so_many_a_day(ada, grace, clock):
    clock.stop()
    for _ in range(REPORTS_PER_DAY - 1):
        ok(ada.report(grace))
    clock.skip(3600)
    ok(ada.report(grace, key=ONCE))
    ok(ada.report(grace, key=ONCE))
    refused = ada.report(grace)
    assert (refusal(refused), refused.headers["Retry-After"]) == ((429, "rate_limited"), "82800")
    ok(grace.report(ada))
    clock.skip(82800)
    ok(ada.report(grace))


def test_only_a_key_that_asks_for_it_gets_the_webhook(api, queued):
    for events in (["match.ended"], ["player.reported"]):
        key = new_key(api, "http://receiver.test/", events)
        ada, grace = Person(api, "Ada", key), Person(api, "Grace", key, external_id="member-2")
        report = ok(ada.report(grace, "cheating"))
    assert queued("player.reported") == [
        {
            **{"report_id": report["id"], "player_id": grace.id, "player_external_id": "member-2"},
            **{"handle": grace.handle, "name": "Grace", "reason": "cheating", "match_id": None},
            "bot": False,
            "reporter_id": ada.id,
        }
    ]


def test_the_operator_lists_every_platforms_reports(api, ada, grace, clock, monkeypatch):
    monkeypatch.setattr("whist_api.features.people.service.reports._BATCH", 1)

    def run(*options):
        settings = {"WHIST_DATABASE_URL": api.context.config.database_url}
        return CliRunner().invoke(main, ["reports", "list", *options], env=settings)

    ok(ada.report(grace))
    clock.skip(1)
    key = new_key(api)
    ok(Person(api, key=key).report(Person(api, key=key), "other"))
    keyed, keyless = json.loads(run("--json").stdout)["items"]
    assert (keyed["reason"], bool(keyed["key_id"]), keyless["key_id"]) == ("other", True, None)
    _, line = run("--handle", grace.handle.lower()).stdout.splitlines()
    assert line.split()[2:] == [grace.handle, "name", ada.handle, "-", "Grace"]
    assert "No player has that handle" in run("--handle", "nobody").stderr
