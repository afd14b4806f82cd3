"""`status`, `matches` and `backup`, beside an application that uses the same database."""

import json
import re
from contextlib import closing

import pytest
from click.testing import CliRunner
from sqlalchemy import func, inspect, update

from tests.db.fixtures import RELEASED, connect, restore
from tests.support.client import ok
from tests.support.database import dump_of
from tests.support.deals import one_suit_each
from tests.support.platforms import new_key
from tests.support.tournaments import Club, game_of
from whist_api.cli import main
from whist_api.db.migrate import read_schema
from whist_api.db.notices import EVERYONE, MATCH, Notice
from whist_api.features.matches.tables import matches

HOUR, DAY = 3600, 24 * 3600


def run_on(url, *words):
    return CliRunner().invoke(main, [*map(str, words)], env={"WHIST_DATABASE_URL": url})


def printed(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def error(result):
    [line] = result.output.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    return line


def test_status_and_list_cover_every_match(whist_api, api_on_each_database, clock, monkeypatch):
    monkeypatch.setattr("whist_api.features.matches.queries.census._PAGE", 2)
    api = api_on_each_database
    clock.skip(-HOUR)
    keyless = api.create(metadata={"abandoned": True, "outcome": "only a label"})
    key = new_key(api, "https://club.example/in")
    overdue = api.create(key, settings={"turn_seconds": 60})
    setup = {"deals": [one_suit_each(trump="spades")]}
    finished = api.create(settings={"advance": "auto"}, setup=setup)
    finished.finish()
    abandoned, being_deleted = api.create(), api.create()
    ok(abandoned.post("/abandon"))
    with api.context.database.transaction() as tx:
        tx.execute(update(matches).filter_by(id=being_deleted.id).values(version=0))
    Club(api, format="duplicate", boards=1)

    assert printed(whist_api("status", "--json")) == {
        "schema": max(file.name.split("-")[1] for file in RELEASED.glob("schema-*")),
        "players": 1,
        "matches": {"active": 2, "finished": 1, "abandoned": 1},
        "tournaments": 1,
        "overdue_deadlines": 1,
        "webhook_backlog": 1,
    }
    assert "active 2, finished 1, abandoned 1\n" in whist_api("status").stdout
    items = printed(whist_api("matches", "list", "--json"))["items"]
    assert {item["id"]: item["status"] for item in items} == {
        keyless.id: "active",
        overdue.id: "active",
        finished.id: "finished",
        abandoned.id: "abandoned",
    }
    [_, row] = whist_api("matches", "list", "--status", "finished").stdout.splitlines()
    assert row.split()[:2] == [finished.id, "finished"]
    assert error(whist_api("matches", "abandon", finished.id)) == "Error: The match is over."


def test_a_match_is_called_idle_only_if_it_surely_is(whist_api, api_on_each_database, clock):
    api = api_on_each_database

    def idle(minutes):
        listed = printed(whist_api("matches", "list", "--json", "--idle-minutes", str(minutes)))
        return {item["id"] for item in listed["items"]}

    assert idle(0) == set()
    clock.skip(-3 * DAY)
    player = api.new_player()["token"]
    forgotten, resumed, listed = api.create(), api.create(), api.create(player)
    forgotten.step()
    ok(api.create().post("/abandon"))
    clock.skip(3 * DAY - HOUR)
    untouched = api.create()
    listed.step()
    clock.skip(HOUR)
    resumed.step()

    assert idle(0) == {forgotten.id, resumed.id, listed.id, untouched.id}
    assert idle(59) == {forgotten.id, listed.id, untouched.id}
    assert idle(70) == {forgotten.id}


def test_show_gives_a_spectators_view_and_no_hidden_card(api, sqlite_url):
    game = api.create()
    game.step()
    seen = ok(game.get(token=game.spectator))
    shown = printed(run_on(sqlite_url, "matches", "show", game.id, "--json"))
    assert shown.items() >= seen.items()
    for words in (["show", game.id], ["show", game.id, "--json"], ["list"], ["list", "--json"]):
        text = run_on(sqlite_url, "matches", *words).stdout
        assert game.id in text
        assert {*re.findall(r"\b[2-9TJQKA][SHDC]\b", text)} <= {*re.findall(r"\w+", str(seen))}
    for wrong in ("0" * 24, "nothing", "\udcff"):
        assert "No match has that id" in error(run_on(sqlite_url, "matches", "show", wrong))


def test_users_text_stays_text(api, sqlite_url):
    game = api.create(new_key(api), external_id="label", seats={"south": {"name": "Zoë NAME"}})
    with api.context.database.transaction() as tx:  # whatever a release has let through
        text = matches.c.state
        for word in ("label", "NAME"):
            text = func.replace(text, word, r"\u001b]0;x\u0007\n\u009b\u202e{0}")
        tx.execute(update(matches).values(state=text))
    cleaned, escaped = "Zoë ]0;x {0}", r"\x1b]0;x\x07\n\x9b\u202e{0}"
    for words, shown in [(["list"], [cleaned]), (["show", game.id], [cleaned, escaped])]:
        text = run_on(sqlite_url, "matches", *words).stdout
        assert all(part in text for part in shown)
        assert all(line.isprintable() for line in text.split("\n"))


def test_abandoning_sends_a_notice_and_runs_the_hooks(whist_api, api_on_each_database):
    api = api_on_each_database
    key = new_key(api, "https://club.example/in", events=["match.ended"])
    game = api.create(key)
    with closing(api.context.database.listen()) as notices:
        next(notices)
        done = printed(whist_api("matches", "abandon", game.id, "--json"))
        assert done == {"id": game.id, "status": "abandoned"}
        assert next(notices) == Notice(MATCH, game.id, game.table()["version"], EVERYONE)
    assert game.event_types()[-1] == "abandoned"
    assert [item["id"] for item in api.matches(key, status="abandoned")["items"]] == [game.id]

    before = dump_of(api)
    assert "match.ended" in before.partition("msg_")[2]
    assert printed(whist_api("matches", "abandon", game.id, "--json")) == done
    assert dump_of(api) == before


def test_a_drive_goes_on_after_one_of_its_hands_is_abandoned(api, sqlite_url):
    club = Club(api, format="drive", boards=2)
    entrants = club.entrants(4)
    ok(club.post("/start"))
    first = game_of(entrants)
    assert run_on(sqlite_url, "matches", "abandon", first.id).exit_code == 0
    assert club.advance()["round"] == 2
    assert game_of(entrants).id != first.id
    assert {standing["tricks"] for standing in club.standings().values()} == {0}


NEED_A_DATABASE = [
    *("status", "backup copy.db", "matches list", "matches show ID", "matches abandon ID"),
    *("keys list", "keys rotate ID", "keys revoke ID", "keys webhook ID --off"),
]


@pytest.mark.parametrize("command", NEED_A_DATABASE)
def test_a_missing_file_is_named_and_not_created(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert f" at {tmp_path}/whist.db. " in error(run_on(None, *command.split()))
    assert [*tmp_path.iterdir()] == []


def test_an_empty_database_is_left_empty(whist_api, database_url):
    with closing(connect(database_url)) as database, database.connect() as connection:
        for command in (["status"], ["keys", "list"]):
            assert "no whist-api tables" in error(whist_api(*command))
        assert inspect(connection).get_table_names() == []


def test_a_file_that_a_uri_names_is_found(migrated_sqlite_url):
    url = migrated_sqlite_url.replace("sqlite:///", "sqlite:///file:") + "?uri=true"
    assert printed(run_on(url, "keys", "list", "--json")) == []


def test_an_older_database_is_backed_up_as_it_is_and_counted_once_migrated(sqlite_url, tmp_path):
    restore(json.loads((RELEASED / "schema-0001-format-1.json").read_text()), sqlite_url)
    assert error(run_on(sqlite_url, "status")).endswith("run: whist-api migrate")
    assert run_on(sqlite_url, "backup", tmp_path / "copy.db").exit_code == 0
    with closing(connect(f"sqlite:///{tmp_path}/copy.db")) as copy:
        assert read_schema(copy) == "0001"

    run_on(sqlite_url, "migrate")
    counts = printed(run_on(sqlite_url, "status", "--json"))["matches"]
    items = printed(run_on(sqlite_url, "matches", "list", "--json"))["items"]
    assert counts == {name: sum(item["status"] == name for item in items) for name in counts}
    assert min(counts["active"], counts["finished"]) > 0


def test_a_backup_is_whole_and_private_and_replaces_nothing(api, sqlite_url, tmp_path):
    api.create()
    folder = tmp_path / "backups"
    file = folder / "it's.db"
    assert "No such file" in error(run_on(sqlite_url, "backup", file))
    folder.mkdir()
    with api.context.database.transaction() as tx:  # a write under way is not in it, or in its way
        tx.execute(update(matches).values(version=0))
        done = printed(run_on(sqlite_url, "backup", file, "--json"))
    assert done == {"file": str(file), "bytes": file.stat().st_size}
    assert ([*folder.iterdir()], file.stat().st_mode & 0o777) == ([file], 0o600)

    written = file.read_bytes()
    assert "already exists" in error(run_on(sqlite_url, "backup", file))
    assert file.read_bytes() == written
    assert printed(run_on(f"sqlite:///{file}", "status", "--json"))["matches"]["active"] == 1


def test_a_backup_of_postgresql_names_the_command_and_no_password():
    line = error(run_on("postgresql://whist:hush@127.0.0.1:1/whist", "backup", "my whist.dump"))
    assert line.endswith("pg_dump --format=custom --file='my whist.dump' \"$WHIST_DATABASE_URL\"")
    assert "hush" not in line
