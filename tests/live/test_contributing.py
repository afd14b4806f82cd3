"""Adding a feature, or removing one, takes what the contributor's guide says."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.client import Api, ok
from tests.support.deals import one_suit_each
from tests.support.server import run_command

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/contributing.md").read_text()
LAST_FEATURE = '    "whist_api.features.deals",\n'


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / "checkout"
    for folder in ("whist_api", "docs"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "pyproject.toml", copy)
    return copy


def edit_features(checkout, old, new):
    app = checkout / "whist_api/app.py"
    assert old in app.read_text()
    app.write_text(app.read_text().replace(old, new))


def play_a_slam(api):
    token = api.new_player()["token"]
    setup = {"deals": [one_suit_each(trump="spades")]}
    api.create(token, settings={"advance": "auto"}, setup=setup).finish()
    return token


def test_the_worked_example_adds_a_feature(checkout, start_server, database_url):
    migrations = checkout.glob("whist_api/db/migrations/versions/v*.py")
    head = max(int(file.name[1:5]) for file in migrations)
    for name, source in re.findall(r"```python\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL):
        numbered = re.sub(r'(?m)^revision = ".*"', f'revision = "{head + 1:04}"', source)
        numbered = re.sub(r'down_revision = ".*"', f'down_revision = "{head:04}"', numbered)
        (checkout / name).parent.mkdir(exist_ok=True)
        (checkout / name).write_text(numbered)
    edit_features(checkout, LAST_FEATURE, f'{LAST_FEATURE}    "whist_api.features.slams",\n')
    server = start_server(PYTHONPATH=checkout, WHIST_DATABASE_URL=database_url)

    with Api(server.url) as api:
        token = play_a_slam(api)
        api.event_hooks = {}  # the checkout's contract does not have the new route
        [shown] = re.findall(r"```json\n(.*?)```", GUIDE, re.DOTALL)
        assert ok(api.send_as("GET", "/v1/players/me/slams", token)) == json.loads(shown)
        described = ok(api.get("/openapi.json"))["paths"]["/v1/players/me/slams"]["get"]
        assert {"200", "401", "403"} <= described["responses"].keys()
        assert api.send_as("DELETE", "/v1/players/me", token).status_code == 204


def test_tournaments_and_their_series_each_go_with_a_folder_and_a_line(checkout, start_server):
    for feature in ("series", "tournaments"):
        shutil.rmtree(checkout / "whist_api/features" / feature)
        edit_features(checkout, f'    "whist_api.features.{feature}",\n', "")
    server = start_server(PYTHONPATH=checkout)

    with Api(server.url) as api:
        assert api.send_as("DELETE", "/v1/players/me", play_a_slam(api)).status_code == 204
        contract = ok(api.get("/openapi.json"))
    assert [name for name in (*contract["paths"], *contract["webhooks"]) if "tourna" in name] == []
    assert [line for line in server.log_lines if line["level"] != "info"] == []
    status = json.loads(
        run_command("status", "--json", cwd=server.folder, PYTHONPATH=checkout).stdout
    )
    assert (status["matches"]["finished"], "tournaments" in status) == (1, False)
