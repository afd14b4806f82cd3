"""Safari's engine. Playwright cannot drive Debian's WebKitGTK, so Selenium does."""

import os
import subprocess

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.ui import WebDriverWait

from tests.support.client import Api
from tests.support.programs import find_program, listening
from tests.support.server import free_port

# WebDriver has no way to read WebKit's console.
NOTE_ERRORS = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""
# Its driver cannot click an option of this list.
CHOOSE = """
    const [list, value] = arguments;
    list.value = value;
    list.dispatchEvent(new Event("change", { bubbles: true }));
"""


@pytest.fixture
def display():
    """WebKitGTK has no headless mode."""
    command = [find_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def webkit(display, tmp_path):
    port = free_port()
    command = [find_program("WebKitWebDriver"), f"--port={port}"]
    settings = {"DISPLAY": display, "HOME": str(tmp_path), "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}
    # With no graphics card, compositing costs more than all the rest.
    settings |= {"PATH": os.environ["PATH"], "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    options = webdriver.WebKitGTKOptions()
    with (
        listening(command, port, tmp_path / "webkit.log", env=settings),
        webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver,
    ):
        yield driver


def test_a_hand_is_played_and_reviewed_in_webkit(server, webkit):
    wait = WebDriverWait(webkit, 120, 0.1, [StaleElementReferenceException])

    def find_all(selector):
        return webkit.find_elements("xpath" if selector[0] == "/" else "css selector", selector)

    def shown(selector):
        return wait.until(lambda _: next((p for p in find_all(selector) if p.is_displayed()), None))

    def tap(selector):
        """The page takes no tap for a moment after anything new appears."""
        shown(selector)
        wait.until(lambda _: not find_all(".gated"))
        shown(selector).click()

    webkit.set_window_size(480, 800)
    webkit.get(f"{server.url}/play")
    webkit.execute_script(NOTE_ERRORS + "localStorage['whist.speed'] = 'fast';")
    tap("#edit-settings")
    webkit.execute_script(CHOOSE, shown("//label[starts-with(., 'Length')]/select"), "hands 1")
    tap("//label[starts-with(., 'Wait after')]")
    tap("#settings-save")
    wait.until(lambda _: not find_all("dialog[open]"))
    tap("#new-match")
    for left in reversed(range(13)):
        tap("#hand .playable")
        wait.until(lambda _, left=left: len(find_all("#hand button")) == left)

    shown("#panel a[href*=review]")
    verdict = shown("#panel h2").text
    tap("#panel a[href*=review]")
    shown("#review .holding")

    assert len(find_all(".holding [role=img]")) == 52
    assert webkit.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    assert webkit.execute_script("return errors") == []
    with Api(server.url) as api:
        record = api.me(webkit.execute_script("return localStorage['whist.player']"))["record"]
    assert (record["played"], verdict) == (1, "You win!" if record["won"] else "You lose")
