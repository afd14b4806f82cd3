from tests.support.client import ok, refusal
from tests.support.database import tables_in_use
from tests.support.platforms import new_key
from tests.support.tournaments import Series, run_jobs
from whist_api.features.series.service import hosting, members

FORBIDDEN, INVALID_TOKEN = (403, "forbidden"), (401, "invalid_token")
KEY = "a-key-that-is-sent-twice"


def listed(api, token):
    return [at["id"] for at in ok(api.send_as("GET", "/v1/series", token))["items"]]


def test_a_player_joins_once_and_enters_each_event_with_no_invite(api_on_each_database):
    api = api_on_each_database
    series, ada = Series(api), api.new_player(name="Ada")["token"]
    assert refusal(series.get(token=ada)) == refusal(series.post("/members", ada)) == INVALID_TOKEN
    assert refusal(series.event().post("/entries", ada)) == INVALID_TOKEN
    assert [series.join(ada, key=KEY).status_code for _ in range(2)] == [201, 201]
    assert series.join(ada).status_code == 200
    assert listed(api, ada) == listed(api, series.host) == [series.id]
    for _ in range(2):
        event = series.event()
        assert ok(event.get("/standings", ada))["items"] == []
        event.member(ada)
        ok(event.post("/close"))
        series.advance()


def test_each_token_opens_only_what_it_should(api):
    series = Series(api)
    ada, bob = series.member(), series.member()
    assert not ok(series.get(token=series.invite))["is_member"]
    for route in ("/standings", "/tournaments", "/members"):
        assert refusal(series.get(route, series.invite)) == FORBIDDEN
    token = ada["token"]
    for response in (
        series.get("/members", token),
        series.edit(token, name="Mine"),
        series.post("/invite", token),
        series.delete("", token),
        series.delete(f"/members/{bob['handle']}", token),
        series.post("/members", token, json={"handle": bob["handle"]}),
        series.event().post("/close", token),
    ):
        assert refusal(response) == FORBIDDEN
    stranger = api.new_player()
    assert refusal(series.post("/members", json={"handle": stranger["handle"]}))[0] == 404
    assert refusal(api.send_as("GET", "/v1/series/weekly", token)) == (404, "not_found")

    new = ok(series.post("/invite"))["invite"]
    assert refusal(series.join(stranger["token"])) == INVALID_TOKEN
    ok(series.post("/members", stranger["token"], json={"invite": new}))


def test_a_series_stays_within_its_platform(api):
    key = new_key(api)
    series, ours = Series(api, key), api.new_player(key)
    event = series.event()
    body = {"invite": ok(event.post("/invite"))["invite"]}
    for outsider in (api.new_player(), api.new_player(new_key(api))):
        assert refusal(series.join(outsider["token"])) == INVALID_TOKEN
        assert refusal(event.post("/entries", outsider["token"], json=body)) == INVALID_TOKEN
        assert refusal(series.post("/members", json={"player_id": outsider["id"]}))[0] == 422
    ok(series.post("/members", json={"player_id": ours["id"]}))
    event.member(ours["token"])


def test_one_who_leaves_can_come_back_and_one_who_is_removed_cannot(api_on_each_database):
    series = Series(api_on_each_database)
    ada = series.member()
    token, own = ada["token"], f"/members/{ada['handle'].lower()}"
    assert series.delete(own, token).status_code == 204
    assert listed(series.api, token) == []
    ok(series.join(token))
    series.event().member(token)

    assert series.delete(own).status_code == 204
    assert (
        refusal(series.join(token)) == refusal(series.event().post("/entries", token)) == FORBIDDEN
    )
    assert [at["removed"] for at in ok(series.get("/members"))["items"]] == [True]
    assert series.post("/members", json={"handle": ada["handle"]}).status_code == 201
    assert ok(series.get(token=token))["is_member"]


def test_members_and_series_are_limited(api, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 1)
    monkeypatch.setattr(hosting, "MAX_FOR_A_PLAYER", 1)
    series = Series(api)
    series.member()
    assert refusal(series.join(series.host)) == (409, "series_full")
    body = {name: series.created[name] for name in ("format", "boards", "every", "time_zone")}
    body["starts_at"] = series.created["upcoming"][0]
    assert refusal(api.send_as("POST", "/v1/series", series.host, json=body)) == (
        409,
        "too_many_series",
    )


def test_deleting_a_series_leaves_only_its_tournaments(api_on_each_database):
    series = Series(api_on_each_database)
    played = series.event()
    ok(played.post("/start"))
    played.member(series.member()["token"]).play_board()
    ok(played.post("/close"))
    series.advance()
    coming = series.event()

    assert series.delete().status_code == 204
    run_jobs(series.api.context)
    assert refusal(series.get()) == (404, "not_found")
    assert [table for table in tables_in_use(series.api) if table.startswith("series")] == []
    assert (ok(coming.get())["status"], ok(played.get())["series_id"]) == ("closed", None)
    assert len(played.standings()) == 1


def test_a_removed_member_cannot_come_as_a_partner_until_let_back_in(api):
    series = Series(api, format="pairs")
    ada, bob, cy = (series.member() for _ in range(3))
    event = series.event()
    invite = {"invite": ok(event.post("/entries", ada["token"]))["partner_invite"]}
    ok(event.post("/entries", cy["token"]))
    for player in (bob, cy):
        series.delete(f"/members/{player['handle']}")
        assert refusal(event.post("/entries", player["token"], json=invite)) == (403, "forbidden")

    ok(series.post("/members", json={"handle": cy["handle"]}))

    assert event.post("/entries", cy["token"], json=invite).status_code == 201
