"""The page's files can be kept for good, and never under another release's name."""

import re
import shutil

from whist_api.i18n import load_languages
from whist_api.pages import site


def hashed_urls(api):
    return {*re.findall(r'"(?:\./)?(play/[^"]+\.[0-9a-f]{12}\.\w+)"', api.get("/play").text)}


def test_each_file_is_kept_for_good_under_its_hash_and_checked_under_its_plain_name(api):
    urls = hashed_urls(api)
    assert {url.rpartition(".")[2] for url in urls} >= {"js", "svg", "png", "webmanifest"}
    for url in urls:
        hashed, plain = api.get(f"/{url}"), api.get(f"/{site.without_hash(url)}")
        assert hashed.headers["Cache-Control"] == "public, max-age=31536000, immutable"
        assert (plain.headers["Cache-Control"], plain.content) == ("no-cache", hashed.content)


def test_the_page_itself_is_checked_on_each_visit(api):
    first = api.get("/play")
    assert first.headers["Cache-Control"] == "no-cache"
    assert api.get("/play", headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_another_releases_name_is_answered_but_never_kept(api):
    response = api.get("/play/main.0123456789ab.js")
    assert response.content == api.get("/play/main.js").content
    assert response.headers["Cache-Control"] == "no-store"
    gone = api.get("/play/gone.0123456789ab.js")
    assert (gone.status_code, gone.headers["Cache-Control"]) == (404, "no-store")


def test_a_change_renames_only_the_files_that_it_touches(tmp_path, monkeypatch):
    before = site.Site(load_languages()).hashes
    monkeypatch.setattr(site, "_WEB", shutil.copytree(site._WEB, tmp_path / "web"))
    for name in ("dom.js", "css/base.css"):
        with (tmp_path / "web" / name).open("a") as file:
            file.write("/* changed */")
    after = site.Site(load_languages()).hashes
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {"dom.js", "css/base.css", "index.html"}
