"""The README's commands work, and the reference pages are complete."""

import dataclasses
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from whist_api.api import openapi
from whist_api.config import Config, read_config
from whist_api.rules.catalogue import game, pbn, requests, tournaments
from whist_api.rules.events import EVENT_TYPES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def missing_from(page, names):
    assert names
    return {name for name in names if f"`{name}`" not in (ROOT / page).read_text()}


def test_the_readmes_commands_play_undo_and_advance(server):
    if not (shutil.which("curl") and shutil.which("jq")):
        pytest.skip("The README's commands need curl and jq.")
    script = "".join(blocks("README.md", "bash")).replace("http://127.0.0.1:8000", server.url)
    printed = subprocess.check_output(["bash", "-euo", "pipefail", "-c", script], text=True)
    plays, hand, tricks, trick_number = map(json.loads, printed.splitlines())
    assert (len(plays), len(hand), sum(tricks.values()), trick_number) == (4, 13, 1, 2)
    assert [play["seat"] for play in plays if play["card"] in hand] == ["south"]


def test_the_guides_example_creates_a_match(api):
    [body] = blocks("docs/api.md", "json")
    assert api.create(**json.loads(body)).table()["phase"] == "waiting"


def test_every_setting_is_documented_with_its_default():
    page = (ROOT / "docs/configuration.md").read_text()
    defaults = dict(re.findall(r"^\| `(WHIST_\w+)` \| (?:`(.*?)`|none)", page, re.MULTILINE))
    assert {*defaults} == {f"WHIST_{field.name.upper()}" for field in dataclasses.fields(Config)}
    assert read_config(defaults) == Config()


def test_every_code_and_event_is_documented():
    codes = {message.code for part in (game, requests) for message in part.MESSAGES}
    assert missing_from("docs/errors.md", codes) == set()
    more_codes = {message.code for part in (tournaments, pbn) for message in part.MESSAGES}
    assert missing_from("docs/tournaments.md", more_codes - codes) == set()
    assert missing_from("docs/api.md", EVENT_TYPES) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", at).lower().replace(" ", "-") for at in headings
            ]


def test_the_example_of_a_new_resource_is_served_and_described(start_app, monkeypatch):
    resource = {"__name__": "leader"}
    exec(blocks("docs/architecture.md", "python")[-1], resource)
    monkeypatch.setattr(openapi, "BLUEPRINTS", [*openapi.BLUEPRINTS, resource["blp"]])
    api = start_app()
    game = api.create(setup={"score": {"east_west": 2}})
    assert game.get("/leader").json() == {"team": "east_west"}
    described = api.get("/openapi.json").json()["paths"]["/v1/matches/{match_id}/leader"]["get"]
    assert {"200", "401", "404"} <= described["responses"].keys()
