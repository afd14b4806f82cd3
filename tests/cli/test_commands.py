import json
import re
import socket
import sqlite3
import subprocess
import sys

import pytest
from click.testing import CliRunner
from psycopg.conninfo import conninfo_to_dict

from tests.support.client import ok, refusal
from tests.support.server import free_port, run_command
from whist_api.cli import main
from whist_api.config import BadSetting, read_config


def test_a_key_is_shown_once_listed_and_revoked(whist_api, api_on_each_database):
    api = api_on_each_database
    made = json.loads(whist_api("keys", "create", "club", "--json").stdout)
    game = api.create(made["key"])
    listed = whist_api("keys", "list").stdout
    assert listed.split()[:2] == [made["id"], "live"]
    assert made["key"] not in listed + whist_api("keys", "list", "--json").stdout

    assert whist_api("keys", "revoke", made["id"]).exit_code == 0
    assert refusal(game.get("", made["key"])) == (401, "invalid_token")
    assert ok(game.get())["phase"] == "playing"
    assert "revoked" in whist_api("keys", "list").stdout
    assert "No key has that id" in whist_api("keys", "revoke", "nothing").stderr


def test_a_rotated_key_keeps_its_players_and_matches(whist_api, api_on_each_database, clock):
    api = api_on_each_database
    made = json.loads(whist_api("keys", "create", "--json").stdout)
    game, player = api.create(made["key"]), api.new_player(made["key"])

    def rotate(*options):
        return json.loads(whist_api("keys", "rotate", made["id"], "--json", *options).stdout)["key"]

    def statuses(*keys):
        return [game.get("", key).status_code for key in keys]

    second = rotate()
    assert statuses(made["key"], second) == [401, 200]
    third = rotate("--grace", "600")
    assert statuses(second, third) == [200, 200]
    clock.skip(601)
    assert statuses(second, third) == [401, 200]
    assert ok(api.send_as("GET", f"/v1/players/{player['id']}", third))["id"] == player["id"]

    whist_api("keys", "revoke", made["id"])
    assert "No live key" in whist_api("keys", "rotate", made["id"]).stderr


def test_the_operator_chooses_a_keys_events(whist_api):
    def events():
        return json.loads(whist_api("keys", "list", "--json").stdout)[0]["events"]

    made = json.loads(whist_api("keys", "create", "--events", "match.paused", "--json").stdout)
    assert events() == ["match.paused"]
    webhook = ["keys", "webhook", made["id"], "https://club.example/in"]
    whist_api(*webhook, "--events", "match.ended,match.paused")
    assert events() == ["match.ended", "match.paused"]
    for wrong in ("match.over", ""):
        assert re.search(
            "Give some of .*seat.must_act", whist_api(*webhook, "--events", wrong).stderr
        )
    whist_api(*webhook)
    assert events() == ["seat.must_act", "match.ended"]


def test_the_operator_sets_and_clears_a_keys_webhook(whist_api):
    made = json.loads(whist_api("keys", "create", "--json").stdout)
    assert "whsec_" in whist_api("keys", "webhook", made["id"], "https://club.example/in").stdout
    assert "https://club.example/in" in whist_api("keys", "list").stdout
    assert whist_api("keys", "webhook", made["id"], "--off").exit_code == 0
    assert "club.example" not in whist_api("keys", "list").stdout
    for wrong in ([], ["ftp://club.example"], ["https://"], ["http://a:b@club.example"]):
        assert whist_api("keys", "webhook", made["id"], *wrong).exit_code == 2


TWO_HOSTS = {"host": "a,b", "port": "1,2"}


@pytest.mark.parametrize(
    ("url", "read"),
    [
        ("postgres://u:p%40@db:5432/w?sslmode=require", {"password": "p@", "sslmode": "require"}),
        ("postgresql://u@a:1,b:2/w", TWO_HOSTS),
        ("postgresql://db/w?password=a+b", {"password": "a+b"}),
        ("postgresql://db:5432/w?user=a@b", {"host": "db", "user": "a@b"}),
        ("postgresql://[::1]:5432/w", {"host": "::1", "port": "5432"}),
        ("postgresql:///w?host=/run/postgresql", {"host": "/run/postgresql"}),
        ("postgresql+psycopg://u:1/b%c?d@db/w", {"password": "1/b%c?d", "host": "db"}),
        ("postgresql://u@/w?host=a:1&host=b:2&sslmode=allow", {**TWO_HOSTS, "sslmode": "allow"}),
    ],
)
def test_a_postgresql_url_is_read_as_libpq_and_earlier_releases_do(url, read):
    given = read_config({"WHIST_DATABASE_URL": url}).database_url
    assert conninfo_to_dict(given).items() >= {**read, "dbname": "w"}.items()


@pytest.mark.parametrize("url", ["postgres://u:hush@host:port/d", "postgres://u:hush@h/d?hush"])
def test_a_url_that_libpq_refuses_is_named_without_giving_away_a_password(url):
    refused = CliRunner().invoke(main, ["migrate"], env={"WHIST_DATABASE_URL": url})
    assert (refused.exit_code, "hush" in refused.output) == (1, False)
    assert "WHIST_DATABASE_URL" in refused.output


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_cannot_hold_every_name_is_refused(postgres, encoding):
    url = postgres.new_database(f"ENCODING '{encoding}' TEMPLATE template0")
    refused = CliRunner().invoke(main, ["migrate"], env={"WHIST_DATABASE_URL": url})
    assert (
        refused.output == f"Error: The database's encoding is {encoding}. whist-api needs UTF8.\n"
    )


def test_a_sqlite_that_is_too_old_is_refused(sqlite_url, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    refused = CliRunner().invoke(main, ["migrate"], env={"WHIST_DATABASE_URL": sqlite_url})
    assert (refused.exit_code, "needs 3.35 or later" in refused.output) == (1, True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(
            ("WHIST_DATABASE_URL", url)
            for url in ("", "whist.db", "sqlite://", "mysql://u:hush@h/d")
        ),
        ("WHIST_DATABASE_LISTEN_URL", "mysql://u:hush@h/d"),
        ("WHIST_REQUIRE_POSTGRESQL", "on"),
        ("WHIST_RATE_LIMIT", "of"),
        ("WHIST_PROXIES", "-1"),
        ("WHIST_CORS_ORIGINS", "app.example"),
        ("WHIST_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_setting_is_named_without_giving_away_a_password(name, value):
    with pytest.raises(BadSetting, match=name) as raised:
        read_config({name: value})
    assert "hush" not in str(raised.value)


def only_line(done):
    [line] = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1
    return line


@pytest.mark.slow
def test_a_start_that_cannot_work_stops_with_one_clear_line(tmp_path):
    def start(port=None, **settings):
        return only_line(
            run_command("serve", "--port", port or free_port(), cwd=tmp_path, **settings)
        )

    assert "WHIST_RATE_LIMIT must be on or off" in start(WHIST_RATE_LIMIT="maybe")
    assert "unable to open" in start(WHIST_DATABASE_URL="sqlite:///no/such/folder.db")
    (tmp_path / "notes.txt").write_text("These are not the cards you are looking for.")
    assert "not a database" in start(WHIST_DATABASE_URL="sqlite:///notes.txt")
    refused = start(WHIST_DATABASE_URL=f"postgres://u:hush@127.0.0.1:{free_port()}/d")
    assert ("refused" in refused, "hush" in refused) == (True, False)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in start(taken.getsockname()[1])


def test_serve_loads_nothing_that_gevent_must_patch_first():
    modules = "whist_api.cli.serve, whist_api.core.commands, whist_api.server"
    program = f"import sys, {modules}; print({{'psycopg', 'urllib3'}} & {{*sys.modules}})"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
