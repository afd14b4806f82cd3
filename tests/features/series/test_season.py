"""A season's table, and the daily deal."""

import csv
import io
import random
from collections import defaultdict
from fractions import Fraction

import pytest

from tests.features.series.test_timetable import go_to
from tests.features.tournaments.recount import ranks
from tests.features.tournaments.test_fair_results import play_without
from tests.support.client import ok, refusal
from tests.support.database import tables_in_use
from tests.support.platforms import new_key
from tests.support.tournaments import DailyDeal, Entrant, Event, Series, game_of, run_jobs
from whist_api.features.series.service import counting
from whist_api.features.tournaments.service import entering

DAY = 24 * 3600


def play_at_random(entrant, rng):
    game = entrant.game()
    while (view := game.view())["phase"] != "finished":
        ok(game.play("south", rng.choice(view["legal_cards"])))
    return view["last_result"]["tricks"]["north_south"]


def percentage_beaten(own, others):
    halves = sum(2 if own > other else own == other for other in others)
    return Fraction(50 * halves, len(others)) if others else 50


def table_of(earned, best_of=None):
    """By handle: the rank, the events played and the points."""
    sums = {handle: sum(sorted(points)[::-1][:best_of]) for handle, points in earned.items()}
    return {
        handle: (rank, len(earned[handle]), pytest.approx(float(sums[handle]), abs=0.006))
        for handle, rank in zip(sums, ranks([*sums.values()]), strict=True)
    }


def shown(rows):
    return {row["handle"]: (row["rank"], row["played"], row["points"]) for row in rows}


def test_a_season_on_two_replicas_across_a_clock_change_and_an_outage(
    start_app, database_url, clock
):
    replicas = [start_app(WHIST_DATABASE_URL=database_url) for _ in range(2)]
    rng, earned = random.Random(7), defaultdict(list)
    go_to(clock, "2031-10-01T12:00Z")
    timetable = {"every": "week", "starts_at": "2031-10-10T19:30", "time_zone": "Europe/London"}
    series = Series(replicas[0], events=7, best_of=3, **timetable)
    players = [series.member(f"Member {number}") for number in range(5)]

    def run_both(time):
        go_to(clock, f"2031-{time}Z")
        for replica in rng.sample(replicas, 2):
            run_jobs(replica.context)

    # No replica runs from the evening of 31 October until 15 November, so 7 November is missed.
    evenings = ["10-10T18:30", "10-17T18:30", "10-24T18:30", "10-31T19:30", "11-15T09:00"]
    for evening, turnout in zip([*evenings, "11-21T19:30"], [5, 4, 1, 5, 3, 4], strict=True):
        run_both(evening)
        series.api = rng.choice(replicas)
        event = series.event()
        playing = rng.sample(players, turnout)
        tricks = {at["handle"]: play_at_random(event.member(at["token"]), rng) for at in playing}
        for handle, own in tricks.items():
            others = [taken for other, taken in tricks.items() if other != handle]
            earned[handle].append(percentage_beaten(own, others))
    run_both("11-28T19:30")

    events = ok(series.get("/tournaments"))["items"][::-1]
    assert [at["starts_at"][5:16] for at in events] == [*evenings[:4], "11-14T19:30", "11-21T19:30"]
    assert ok(series.get())["current_tournament_id"] is None
    assert shown(series.table()) == table_of(earned, 3)

    for event in events:
        assert Event(series.api, series.host, event["id"]).delete().status_code == 204
    ok(series.edit(best_of=None))
    pages = [row for start in range(0, 5, 2) for row in series.table(cursor=start, limit=2)]
    assert (shown(pages), pages) == (table_of(earned), series.table())
    for player in players:
        you = ok(series.get("/standings", player["token"], limit=1))["you"]
        assert (you in pages, you["handle"]) == (True, player["handle"])


def test_an_event_is_counted_once_even_if_a_worker_dies_or_it_is_deleted(api, clock, monkeypatch):
    series = Series(api)
    event = series.event()
    ok(event.post("/start"))
    event.member(series.member("=Zoë")["token"]).play_board()
    assert event.delete().status_code == 204
    with monkeypatch.context() as broken:
        broken.setattr(counting, "_move_on", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            run_jobs(api.context)
    clock.skip(60)
    assert series.advance()["event_number"] == 2
    text = series.get("/standings", headers={"Accept": "text/csv"}).text
    [row] = csv.DictReader(io.StringIO(text))
    assert [row[name] for name in ("rank", "name", "played", "points")] == [
        "1",
        "'=Zoë",
        "1",
        "50.0",
    ]
    assert "entries" not in tables_in_use(api)


def test_the_absent_earn_nothing(api, clock):
    series = Series(api, format="drive")
    event, ada, absentee = series.event(), series.member(), series.member()
    present, _ = event.member(ada["token"]), event.member(absentee["token"])
    ok(event.post("/start"))
    play_without(event, clock, [present])
    assert shown(series.table()) == {ada["handle"]: (1, 1, 100)}
    assert [ok(series.get(token=at["token"]))["your_streak"] for at in (ada, absentee)] == [1, 0]


def test_both_of_a_pair_earn_its_points(api):
    series = Series(api, format="pairs")
    event, ada, bob = series.event(), series.member(), series.member()
    entered = ok(event.post("/entries", ada["token"]))
    ok(event.post("/entries", bob["token"], json={"invite": entered["partner_invite"]}))
    ok(event.post("/start"))
    pair = [Entrant(event, at["token"], entered["id"]) for at in (ada, bob)]
    pair[1].next()
    game_of(pair).finish()
    ok(event.post("/close"))
    series.advance()
    assert shown(series.table()) == {at["handle"]: (1, 1, 50) for at in (ada, bob)}


def test_the_daily_deal_turns_at_midnight_and_keeps_a_streak(api_on_each_database, clock):
    api = api_on_each_database
    ada = api.new_player()
    daily, streaks, days = DailyDeal(api, ada["token"]), [], set()
    for day in ("01-30T23:59", "01-31T00:00", "02-01T12:00", "02-03T12:00"):
        go_to(clock, f"2031-{day}Z")
        before = ok(daily.get())["your_streak"]  # the day before is not counted yet
        assert daily.advance()["your_streak"] == before
        event = daily.event()
        event.member(ada["token"]).play_board()
        streaks.append((before, ok(daily.get())["your_streak"]))
        days.add(event.id)
    assert streaks == [(0, 1), (1, 2), (2, 3), (0, 1)]
    assert {at["id"] for at in ok(daily.get("/tournaments"))["items"]} == days
    assert shown(daily.table()) == {ada["handle"]: (1, 1, 50)}
    assert shown(daily.table(season="2031-01")) == {ada["handle"]: (1, 2, 100)}
    today = ok(daily.event().get())
    assert (today["boards"], today["closes_at"]) == (4, ok(daily.get())["upcoming"][0])


def test_each_platform_has_its_own_daily_deal_which_nobody_runs(api, clock, monkeypatch):
    go_to(clock, "2031-01-01T12:00Z")
    key = new_key(api)
    ours, theirs = api.new_player(key)["token"], api.new_player()["token"]
    run_jobs(api.context)
    assert "tournaments" not in tables_in_use(api)

    event = DailyDeal(api, key).event()
    assert DailyDeal(api, ours).event().id == event.id != DailyDeal(api, theirs).event().id
    assert refusal(event.get(token=theirs))[0] == refusal(event.post("/entries", theirs))[0] == 401
    assert refusal(event.get("/boards/1", ours)) == (403, "forbidden")
    daily = DailyDeal(api, key)
    for response in (event.post("/close"), event.delete(), daily.delete(), daily.edit(name="Ours")):
        assert refusal(response) == (403, "forbidden")

    monkeypatch.setattr(entering, "MAX_IN_THE_DAILY_DEAL", 1)
    event.member(ours)
    assert refusal(event.post("/entries", api.new_player(key)["token"])) == (409, "tournament_full")
