"""A player uses every feature and is deleted. A feature with a table must be used here."""

from uuid import uuid4

from tests.support.client import ok
from tests.support.database import tables_in_use
from tests.support.platforms import new_key
from tests.support.tournaments import Club, DailyDeal, Entrant, Series, run_jobs
from whist_api.db.tables import metadata
from whist_api.features.ratings.service.counting import count_pending

ME, ONE_HAND = "/v1/players/me", {"hands": 1, "advance": "auto"}
OPEN_WEST = {"west": {"controller": "open"}}
# These are the server's own housekeeping, and may be empty.
IMPERSONAL = {"heartbeat", "notices", "probes"}
# As docs/players.md says, these may keep the id for a while, and nothing else.
KEEP_THE_ID = {"receipts", "notices"}


def play_matches(api, key, zeb, friend):
    token = zeb["token"]
    api.create(token, settings=ONE_HAND, seats={"south": {"name": "Zebedee's alias"}}).finish()
    api.create(key, seats={"south": {"player_id": zeb["id"]}})

    rematched, left, replaced = (
        api.create(friend["token"], seats=OPEN_WEST, settings={"hands": 4, "advance": "auto"})
        for _ in range(3)
    )
    for game in (rematched, left, replaced):
        ok(game.join("west", token))
    ok(rematched.post("/restart"))
    left.play_until(lambda table: table["hand_number"] == 2)
    ok(left.move("west", "leave"))
    ok(replaced.reassign("west", controller="open"))

    for player in (zeb, friend):
        ok(api.send_as("POST", "/v1/quick-match", player["token"]))


def play_tournaments(api, key, zeb, friend):
    token = zeb["token"]
    duplicate = Club(api, token, format="duplicate", boards=2)
    Entrant(duplicate, token, ok(duplicate.enter(token))["id"]).play_board()
    drive = Club(api, key, format="drive", boards=2)
    for player in (zeb, friend):
        ok(drive.enter(player["token"]))
    ok(drive.post("/start"))


def play_series(api, key, zeb, friend):
    token = zeb["token"]
    series = Series(api, token)
    ok(series.join(token))
    event = series.event()
    ok(event.post("/start"))
    event.member(token).play_board()
    ok(event.post("/close"))
    run_jobs(api.context)
    DailyDeal(api, token).event().member(token).play_board()
    pairs = Club(api, key, format="pairs", boards=1)
    invite = ok(pairs.enter(friend["token"]))["partner_invite"]
    ok(pairs.post("/entries", token, json={"invite": invite}))


def use_devices(api, key, zeb, friend):
    spare, lost = (ok(api.send_as("POST", f"{ME}/tokens", zeb["token"])) for _ in range(2))
    for device in (spare, lost):
        api.create(device["token"])
    api.send_as("DELETE", f"{ME}/tokens/{lost['id']}", zeb["token"]).raise_for_status()
    zeb["devices"] = [spare["id"], lost["id"]]


def talk(api, key, zeb, friend):
    game = api.create(friend["token"], seats=OPEN_WEST)
    ok(game.join("west", zeb["token"]))
    ok(game.move("west", "say", phrase=ok(api.get("/v1/phrases"))["items"][0]["code"]))


def meet_people(api, key, zeb, friend):
    """Each does everything to the other, and leaves invitations waiting, declined and taken."""
    for one, other in [(zeb, friend), (friend, zeb)]:
        seats, token = {"west": {"controller": "open", "handle": other["handle"]}}, other["token"]
        api.create(one["token"], seats=seats)
        [declined] = ok(api.send_as("GET", "/v1/invitations", token))["items"]
        api.send_as("DELETE", f"/v1/invitations/{declined['id']}", token).raise_for_status()
        taken, abandoned, _waiting = (api.create(one["token"], seats=seats) for _ in range(3))
        ok(taken.post("/seats/west/join", token))
        ok(abandoned.post("/abandon"))
        report = {"handle": other["handle"], "reason": "name", "match_id": taken.id}
        ok(api.send_as("POST", "/v1/reports", one["token"], json=report))
    for one, other in [(zeb, friend), (friend, zeb)]:
        api.send_as("PUT", f"{ME}/blocks/{other['handle']}", one["token"]).raise_for_status()


def get_rated(api, key, zeb, friend):
    """One hand is counted, and another is still waiting to be."""
    api.create(zeb["token"], rated=True, settings=ONE_HAND).finish()
    count_pending(api.context)
    api.create(zeb["token"], rated=True, settings=ONE_HAND).finish()


def tables_holding(api, text):
    read = api.context.database.read
    return {
        table.name
        for table in metadata.sorted_tables
        if text in repr([tuple(row) for row in read(table.select())])
    }


def test_no_table_keeps_a_trace_of_a_deleted_player(api_on_each_database):
    api = api_on_each_database
    key = new_key(api, "https://club.example/in", [*api.context.registry.webhook_types])
    body = {"name": "Zebedee", "external_id": "zebs-number", "metadata": {"note": "zebs-note"}}
    zeb = ok(api.send_as("POST", "/v1/players", key, str(uuid4()), json=body))
    friend = api.new_player(key, name="Florence")
    playing = (play_matches, play_tournaments, play_series)
    for use in (*playing, use_devices, talk, meet_people, get_rated):
        use(api, key, zeb, friend)

    unused = metadata.tables.keys() - tables_in_use(api) - IMPERSONAL
    assert unused == set(), "Have the player use the feature, so that its erasure is tested."
    traces = ["Zebedee", "zebs-number", "zebs-note", zeb["handle"], *zeb["devices"]]
    assert all(tables_holding(api, trace) for trace in traces)

    exported = ok(api.send_as("GET", f"{ME}/export", zeb["token"]))
    assert [part for part in api.context.registry.export_parts if not exported[part]] == []

    assert api.send_as("DELETE", ME, zeb["token"]).status_code == 204
    assert {trace: at for trace in traces if (at := tables_holding(api, trace))} == {}
    assert tables_holding(api, zeb["id"]) <= KEEP_THE_ID
    assert {"players", "matches"} <= tables_holding(api, "Florence")


def test_a_keyless_hosts_labels_go_with_them(api):
    token = api.new_player()["token"]
    api.create(token, external_id="zebs-label", metadata={"note": "zebs-label"})
    Club(
        api,
        token,
        format="duplicate",
        boards=1,
        external_id="zebs-label",
        metadata={"note": "zebs-label"},
    )
    assert tables_holding(api, "zebs-label") == {"matches", "listings", "tournaments"}
    api.send_as("DELETE", ME, token)
    assert tables_holding(api, "zebs-label") == set()
