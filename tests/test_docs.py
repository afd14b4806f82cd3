"""The manual's commands work, its reference pages are complete, and its links lead somewhere."""

import dataclasses
import json
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urldefrag, urljoin

import pytest

from tests.support.sentences import all_messages
from whist_api.config import Config, read_config
from whist_api.pages import markdown
from whist_api.rules.catalogue import coach
from whist_api.rules.events import EVENT_TYPES

ROOT = Path(__file__).parents[1]
GUIDES = sorted(file.stem for file in ROOT.glob("docs/*.md"))


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def missing_from(page, names):
    assert names
    return {name for name in names if f"`{name}`" not in (ROOT / page).read_text()}


def run_bash(page, server, folder):
    if not (shutil.which("curl") and shutil.which("jq")):
        pytest.skip("The manual's commands need curl and jq.")
    script = "".join(blocks(page, "bash")).replace("http://127.0.0.1:8000", server.url)
    command = ["bash", "-euo", "pipefail", "-c", script]
    return subprocess.check_output(command, cwd=folder, text=True)


class Html(HTMLParser):
    """Collects the ids of a page, and the URLs of its links, images, scripts and styles."""

    def __init__(self, text):
        super().__init__()
        self.ids, self.urls = set(), set()
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.ids |= {value for name, value in attrs if name == "id"}
        self.urls |= {value for name, value in attrs if name in ("href", "src")}


def test_the_readmes_commands_play_undo_and_advance(server, tmp_path):
    printed = run_bash("README.md", server, tmp_path)
    plays, hand, tricks, trick_number = map(json.loads, printed.splitlines())
    assert (len(plays), len(hand), sum(tricks.values()), trick_number) == (4, 13, 1, 2)
    assert [play["seat"] for play in plays if play["card"] in hand] == ["south"]


@pytest.mark.parametrize(
    "page",
    [
        "docs/api.md",
        "docs/coach.md",
        "docs/errors.md",
        "docs/languages.md",
        "docs/pbn.md",
        "docs/people.md",
        "docs/players.md",
        "docs/ratings.md",
        "docs/shared-tables.md",
    ],
)
def test_a_guides_commands_print_what_it_shows(page, server, tmp_path):
    shown = "".join(blocks(page, "output"))
    assert shown
    assert run_bash(page, server, tmp_path) == shown


def test_every_setting_is_documented_with_its_default():
    page = (ROOT / "docs/configuration.md").read_text()
    defaults = dict(re.findall(r"^\| `(WHIST_\w+)` \| (?:`(.*?)`|none)", page, re.MULTILINE))
    assert {*defaults} == {f"WHIST_{field.name.upper()}" for field in dataclasses.fields(Config)}
    assert read_config(defaults) == Config()


def test_every_code_and_event_is_documented():
    codes = {message.code for message in all_messages(but_for=("hints", "coach", "fields"))}
    of_fields = {"not_a_client", "not_open", "own_handle", "not_your_player", "player_seated_twice"}
    of_fields.add("not_with_rated")
    assert missing_from("docs/errors.md", codes - of_fields) == set()
    assert missing_from("docs/api.md", EVENT_TYPES) == set()
    assert missing_from("docs/coach.md", {message.code for message in coach.MESSAGES}) == set()


def test_every_guide_is_in_the_navigation(api):
    navigation = api.get("/docs/rules.html").text.partition('<nav class="contents"')[2]
    listed = {url for url in Html(navigation).urls if not url.startswith("#")}
    assert listed == {f"{name}.html" for name in GUIDES if name != "README"}


def test_every_rendered_link_is_relative_and_leads_somewhere(api):
    paths = ["/docs", *(f"/docs/{name}.html" for name in GUIDES)]
    pages = {path: Html(api.get(path).text) for path in paths}
    links = {(path, url) for path, page in pages.items() for url in page.urls}
    assert not [url for _, url in links if url.startswith("/")]  # a path prefix would break it
    targets = {urldefrag(urljoin(path, url)) for path, url in links if "://" not in url}
    for path, anchor in targets:
        if anchor:
            assert anchor in pages[path].ids, path
        else:
            assert api.get(path).status_code == 200, path


@pytest.mark.parametrize("page", ["README.md", *(f"docs/{name}.md" for name in GUIDES)])
def test_every_link_leads_somewhere_in_the_repository(page):
    for name, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", (ROOT / page).read_text()
    ):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), name
        assert not anchor or anchor in Html(markdown.render(target.read_text()).html).ids


def test_a_guide_is_served_as_markdown_and_as_a_locked_down_page(api):
    source, page = api.get("/docs/limits.md"), api.get("/docs/limits.html")
    assert source.text == (ROOT / "docs/limits.md").read_text()
    assert source.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert "<h1>Limits</h1>" in page.text
    assert "style-src 'self';" in page.headers["Content-Security-Policy"]
    assert "style=" not in page.text  # the policy would ignore it


@pytest.mark.parametrize("path", ["/docs/", "/docs/index.html"])
def test_the_folders_index_leads_to_the_reference(api, path):
    assert api.get(path, follow_redirects=True).url.path == "/docs"


@pytest.mark.parametrize("name", ["nothing.html", "nothing.md", "%00.html", "x" * 300 + ".html"])
def test_a_missing_guide_is_a_404(api, name):
    assert api.get(f"/docs/{name}").status_code == 404
