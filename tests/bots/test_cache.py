"""Finding numba's cache, and telling quickly whether it has changed."""

import os
from pathlib import Path

import pytest

from whist_api import bots
from whist_api.bots.hard import cache, compiled


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A source file, and a cache of its code in a folder that another package shares."""
    for name in ("bots/hard/search.py", "numba/hard_1/compiled.entry.nbc", "numba/other_1/f.nbc"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("content")
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path / "bots/hard")
    monkeypatch.setenv("NUMBA_CACHE_DIR", f"{tmp_path}/numba")
    return tmp_path


def test_it_looks_where_numba_writes():
    bots.warm_up()
    assert Path(compiled._entry.stats.cache_path) in {file.parent for file in cache._files()}


@pytest.mark.parametrize("changed", ["bots/hard/search.py", "numba/hard_1/compiled.entry.nbc"])
def test_a_stamp_holds_until_the_source_or_the_cache_changes(package, changed):
    assert not cache.is_stamped()
    cache.stamp()
    assert cache.is_stamped()
    (package / changed).write_text("")
    assert not cache.is_stamped()


def test_clearing_spares_other_packages(package):
    cache.clear()
    assert [file.name for file in package.rglob("*.nbc")] == ["f.nbc"]


def test_a_folder_that_cannot_be_made_is_passed_over(package, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", f"{os.devnull}/numba")
    assert cache.folder() == package / "bots/hard/__pycache__"
