"""What the tests of tournaments and series do on the page."""

import re
from pathlib import Path

from playwright.sync_api import expect


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name)


def rows(visitor):
    return visitor.page.locator(".results tbody tr")


def says(visitor, text):
    expect(visitor.page.get_by_text(text)).to_be_visible()


def play_out(*visitors):
    """Play the hand that these are looking at, as other tabs of their browsers might."""
    seats = {}
    for visitor in visitors:
        expect(visitor.page.locator("#table")).to_be_visible()
        match_id, seat = re.search(r"match=(\w+)&seat=(\w+)", visitor.page.url).groups()
        seats[seat] = visitor
    view = visitors[0].call("GET", f"matches/{match_id}")
    while seat := view["to_play"]:
        path, visitor = f"matches/{match_id}/seats/{seat}", seats[seat]
        if view.get("seat") != seat:
            view = visitor.call("GET", path)
        view = visitor.call("POST", f"{path}/plays", json={"card": view["legal_cards"][0]})
    assert view["phase"] == "finished"
    return view


def downloaded(visitor, label):
    with visitor.page.expect_download() as download:
        visitor.press(label)
    return Path(download.value.path()).read_bytes().decode()
