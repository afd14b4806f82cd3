import pytest

from tests.support.client import ok, refusal
from tests.support.clocks import delete_expired
from tests.support.platforms import new_key
from whist_api.api import limits
from whist_api.features.matches.tables import events, listings

DAY = 24 * 3600


def statuses(api, count, **headers):
    return [api.post("/v1/players", headers=headers).status_code for _ in range(count)]


def test_creating_is_limited_by_address_until_the_minute_ends(start_app, monkeypatch):
    api = start_app(WHIST_CREATIONS_PER_MINUTE="2")
    game = api.create()
    assert statuses(api, 2) == [201, 429]
    for response in (api.post("/v1/matches"), game.post("/restart")):
        assert refusal(response) == (429, "rate_limited")
        assert 1 <= int(response.headers["Retry-After"]) <= 60
    key = new_key(api)
    hosted = api.create(key)
    assert [hosted.post("/restart", by).status_code for by in (hosted.host, key)] == [429, 201]
    game.step()

    later = limits.time.monotonic() + 60
    monkeypatch.setattr(limits.time, "monotonic", lambda: later)
    assert statuses(api, 1) == [201]


def test_a_create_that_is_refused_counts_too(start_app):
    api = start_app(WHIST_CREATIONS_PER_MINUTE="2")
    sent = [api.post("/v1/matches", json={"colour": "green"}).status_code for _ in range(3)]
    assert sent == [422, 422, 429]


def test_each_token_is_limited_apart(start_app):
    game = start_app(WHIST_REQUESTS_PER_MINUTE="3").create()
    assert [game.get().status_code for _ in range(4)] == [200, 200, 200, 429]
    assert game.get("", game.spectator).status_code == 200


def test_rate_limits_can_be_turned_off(start_app):
    api = start_app(WHIST_CREATIONS_PER_MINUTE="1", WHIST_RATE_LIMIT="off")
    assert statuses(api, 3) == [201] * 3


@pytest.mark.parametrize(
    ("proxies", "first", "second", "status"),
    [
        ("0", "192.0.2.1", "192.0.2.2", 429),
        ("1", "192.0.2.1", "192.0.2.2", 201),
        ("1", "198.51.100.1, 192.0.2.1", "198.51.100.2, 192.0.2.1", 429),
        ("2", "198.51.100.1, 192.0.2.1", "198.51.100.2, 192.0.2.1", 201),
        ("1", "2001:db8::1", "2001:db8::2", 429),
        ("1", "192.0.2.1:50001", "192.0.2.1:50002", 429),
        ("1", "192.0.2.1:50001", "192.0.2.2:50001", 201),
        ("1", "[2001:db8::1]:50001", "[2001:db8::2]:50002", 429),
    ],
)
def test_an_address_is_believed_only_from_the_configured_proxies(
    start_app, proxies, first, second, status
):
    api = start_app(WHIST_CREATIONS_PER_MINUTE="1", WHIST_PROXIES=proxies)
    assert statuses(api, 1, **{"X-Forwarded-For": first}) == [201]
    assert statuses(api, 1, **{"X-Forwarded-For": second}) == [status]


def test_only_the_configured_origins_may_call_from_a_browser(start_app):
    api, app = (
        start_app(WHIST_CORS_ORIGINS="https://app.example, http://[::1]:3000"),
        "https://app.example",
    )
    sent = "authorization, content-type, idempotency-key, last-event-id"
    asking = {"Access-Control-Request-Method": "PUT", "Access-Control-Request-Headers": sent}
    allowed = api.options(
        f"{api.create().path}/seats/west", headers={"Origin": app, **asking}
    ).headers
    assert (allowed["Access-Control-Allow-Origin"], allowed["Access-Control-Allow-Headers"]) == (
        app,
        sent,
    )
    assert "PUT" in allowed["Access-Control-Allow-Methods"]
    readable = api.get("/v1/matches", headers={"Origin": app}).headers[
        "Access-Control-Expose-Headers"
    ]
    assert {"Idempotent-Replayed", "Location", "Retry-After"} <= set(readable.split(", "))

    def lets_in(client, origin):
        return (
            "Access-Control-Allow-Origin"
            in client.get("/healthz", headers={"Origin": origin}).headers
        )

    assert lets_in(api, "http://[::1]:3000")
    assert lets_in(start_app(WHIST_CORS_ORIGINS="*"), app)
    assert not lets_in(start_app(), app)
    for origin in ("https://app.example.evil.test", "https://appxexample", "http://1:3000"):
        assert not lets_in(api, origin)


def test_the_front_door_leads_to_the_table_or_with_that_off_to_the_docs(start_app):
    on, off = start_app(), start_app(WHIST_PLAY_PAGE="off")
    assert on.get("/", follow_redirects=True).url.path == "/play"
    assert "default-src 'none'" in on.get("/play").headers["Content-Security-Policy"]
    assert off.get("/", follow_redirects=True).url.path == "/docs"
    assert refusal(off.get("/play")) == refusal(on.get("/play/..%2Fapp.py")) == (404, "not_found")


def test_a_request_id_is_kept_if_it_is_plain_and_replaced_if_not(api):
    def answered(given):
        return api.get("/healthz", headers={"X-Request-Id": given}).headers["X-Request-Id"]

    assert answered("abc-123") == "abc-123"
    assert answered('"}<b>').isalnum()


def test_old_matches_expire_only_when_asked_and_records_outlive_them(
    start_app, database_url, clock
):
    keeping = start_app(WHIST_DATABASE_URL=database_url)
    api = start_app(WHIST_DATABASE_URL=database_url, WHIST_RETENTION_DAYS="30")
    token = api.new_player()["token"]
    finished, idle, active = (api.create(token, settings={"hands": 1}) for _ in range(3))
    finished.finish()
    clock.skip(29.9 * DAY)
    delete_expired(api.context)
    assert len(api.matches(token)["items"]) == 3

    active.step()
    clock.skip(1.2 * DAY)
    delete_expired(keeping.context)
    ok(idle.get())
    delete_expired(api.context)
    assert [game.get().status_code for game in (finished, idle, active)] == [404, 404, 200]
    for table in (events, listings):
        assert {row.match_id for row in api.context.database.read(table.select())} == {active.id}
    assert api.me(token)["record"]["played"] == 1


def test_retention_spares_a_match_whose_clock_is_running(start_app, clock):
    api = start_app(WHIST_RETENTION_DAYS="1")
    running, paused = (api.create(settings={"turn_seconds": 7 * DAY}) for _ in range(2))
    ok(paused.post("/pause"))
    clock.skip(3 * DAY)
    delete_expired(api.context)
    assert [game.get().status_code for game in (running, paused)] == [200, 404]
