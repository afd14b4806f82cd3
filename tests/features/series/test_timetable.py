"""When a series' events are held."""

from datetime import datetime

import pytest

from tests.support.client import ok, refusal
from tests.support.platforms import new_key, revoke
from tests.support.tournaments import Series, in_seconds, run_jobs
from whist_api.features.series.service import counting

HOUR, DAY = 3600, 24 * 3600
LONDON = {"time_zone": "Europe/London"}


def go_to(clock, time):
    clock.stop()
    clock.skip(datetime.fromisoformat(time).timestamp() - clock() / 1000)


@pytest.fixture(autouse=True)
def in_march(clock):
    go_to(clock, "2031-03-20T12:00Z")


def upcoming(series):
    return [time[5:16] for time in series.advance()["upcoming"]]


@pytest.mark.parametrize("first", ["2031-03-21T19:30", "2031-03-21T20:30:00+01:00"])
def test_events_keep_their_local_time_across_a_clock_change(api, first):
    series = Series(api, every="week", starts_at=first, **LONDON)
    assert upcoming(series)[:3] == ["03-21T19:30", "03-28T19:30", "04-04T18:30"]
    assert len(upcoming(series)) == 10


@pytest.mark.parametrize(
    ("first", "starts"),
    [
        ("2031-03-29T01:30", ["03-29T01:30", "03-30T01:30", "03-31T00:30"]),  # skipped: 02:30
        ("2031-10-25T01:30", ["10-25T00:30", "10-26T00:30", "10-27T01:30"]),  # twice: the first
    ],
)
def test_a_time_that_does_not_exist_or_comes_twice(api, first, starts):
    assert upcoming(Series(api, starts_at=first, events=3, **LONDON)) == starts


@pytest.mark.parametrize(
    ("change", "field", "code"),
    [
        ({"time_zone": "Europe/Londres"}, "time_zone", "unknown_time_zone"),
        ({"time_zone": "../../etc/passwd"}, "time_zone", "unknown_time_zone"),
        ({"time_zone": "Europe"}, "time_zone", "unknown_time_zone"),
        ({"starts_at": "2031-03-20T11:59"}, "starts_at", "wrong_starting_time"),
        ({"starts_at": "2999-12-31T23:59-23:00"}, "starts_at", "wrong_starting_time"),
        ({"starts_at": "2031-02-30T19:30"}, "starts_at", "wrong_type"),
        ({"starts_at": "2031-04-01"}, "starts_at", "wrong_type"),
        ({"every": "month"}, "every", "not_a_choice"),
        ({"best_of": 0}, "best_of", "out_of_range"),
    ],
)
def test_a_wrong_timetable_is_refused_by_name(api, change, field, code):
    series = Series(api)
    body = {"format": "drive", "boards": 1, "every": "day", "starts_at": "2031-04-01T19:30"}
    created = api.send_as("POST", "/v1/series", series.host, json=body | LONDON | change)
    for response in (created, series.edit(**change)):
        [error] = response.json()["errors"]
        assert (response.status_code, error["field"], error["code"]) == (422, field, code)


def test_a_duplicate_runs_until_the_next_and_the_series_ends_with_its_last(
    api_on_each_database, clock
):
    series = Series(api_on_each_database, events=2)
    first = series.event()
    clock.skip(HOUR)
    assert first.advance()["status"] == "running"
    clock.skip(DAY)
    assert (first.advance()["status"], series.event().advance()["status"]) == ("closed", "running")
    assert upcoming(series) == []
    clock.skip(DAY)
    assert series.advance()["current_tournament_id"] is None
    assert len(ok(series.get("/tournaments"))["items"]) == 2
    for change in ({"events": 3}, {"every": "week"}):
        assert refusal(series.edit(**change)) == (409, "series_ended")


def test_after_an_outage_the_missed_drives_are_skipped(api, clock):
    series = Series(api, format="drive")
    first = series.event()
    first.member(series.member()["token"])
    clock.skip(3 * HOUR)
    assert [first.advance()[name] for name in ("status", "round", "movement")] == [
        "closed",
        0,
        "balanced",
    ]
    clock.skip(3 * DAY)
    assert (series.advance()["event_number"], upcoming(series)[0]) == (5, "03-24T13:00")
    assert len(ok(series.get("/tournaments"))["items"]) == 3


def test_a_new_timetable_moves_the_first_event_that_has_not_started(api_on_each_database, clock):
    series = Series(api_on_each_database, name="Old")
    ok(series.edit(name="New", starts_at="2031-03-21T09:00", time_zone="Asia/Tokyo"))
    event = series.event()
    assert [event.advance()[name] for name in ("name", "starts_at")] == [
        "New",
        "2031-03-21T00:00:00.000Z",
    ]

    go_to(clock, "2031-03-21T06:00Z")
    assert event.advance()["status"] == "running"
    ok(series.edit(starts_at="2031-03-25T10:00", every="week"))
    assert upcoming(series)[:2] == ["03-25T01:00", "04-01T01:00"]
    go_to(clock, "2031-03-25T01:00Z")
    assert (series.advance()["event_number"], event.advance()["status"]) == (2, "closed")
    assert refusal(series.edit(events=1)) == (422, "conflicting_settings")


def test_the_host_can_put_off_or_cancel_one_event(api, clock):
    series = Series(api)
    ok(series.event().edit(starts_at=in_seconds(clock, 2 * HOUR)))
    assert upcoming(series)[:2] == ["03-20T14:00", "03-21T13:00"]
    assert series.event().delete().status_code == 204
    assert upcoming(series)[0] == "03-21T13:00"


@pytest.mark.parametrize("cause", ["deleted host", "revoked key", "nobody plays"])
def test_a_series_that_nobody_runs_or_plays_ends(api, clock, monkeypatch, cause):
    key = new_key(api) if cause == "revoked key" else None
    series = Series(api, api.new_player(key)["token"])
    member = series.member(key=key)["token"]
    if cause == "deleted host":
        api.send_as("DELETE", "/v1/players/me", series.host)
    elif key:
        revoke(api, key)
    else:
        monkeypatch.setattr(counting, "MAX_EMPTY_IN_A_ROW", 1)
    series.host = member
    assert series.advance()["current_tournament_id"]
    clock.skip(HOUR + DAY)
    assert (series.advance()["current_tournament_id"], upcoming(series)) == (None, [])


def test_a_drive_that_is_never_started_does_not_cost_the_next_its_evening(api, clock):
    series = Series(api, format="drive")
    ok(series.event().edit(starts_at=None))
    clock.skip(24 * 3600 + 1)
    run_jobs(api.context)
    assert ok(series.get())["event_number"] == 2
