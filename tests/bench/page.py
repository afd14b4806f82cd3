"""How soon the page's start screen can be used, over a slow network."""

import asyncio
import statistics
import tempfile
import threading
from contextlib import contextmanager, suppress

from playwright.sync_api import sync_playwright

from tests.bench.measuring import report, report_ratio
from tests.bench.release import LAST_RELEASE, unpack_release
from tests.support.programs import find_program
from tests.support.server import Server, free_port

ROUND_TRIP = 0.150
ROUNDS = 7

# The page's own clock, from the start of the navigation until New match is shown and wired.
NOTE_WHEN_USABLE = """
    window.usable = new Promise((resolve) => {
        new MutationObserver(() => {
            const button = document.getElementById("new-match");
            if (button?.onclick && button.checkVisibility()) resolve(performance.now());
        }).observe(document, { subtree: true, attributeFilter: ["hidden"] });
    });
"""


def loading(folder, _postgres):
    """Time until the start screen is usable, with a round trip of 150 ms"""
    with (
        Server(
            tempfile.mkdtemp(dir=folder), PYTHONPATH=unpack_release(folder, LAST_RELEASE)
        ) as release,
        Server(tempfile.mkdtemp(dir=folder)) as server,
        _far_away(release.port) as release_url,
        _far_away(server.port) as url,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_program("chromium"))
        rounds = [
            (_two_visits(browser, release, release_url), _two_visits(browser, server, url))
            for _ in range(1 + ROUNDS)
        ][1:]  # the first is the warm-up

    for name, side in zip((LAST_RELEASE, "this checkout"), zip(*rounds, strict=True), strict=True):
        for visit, results in zip(("first", "second"), zip(*side, strict=True), strict=True):
            times, files = zip(*results, strict=True)
            report(
                f"{name}, {visit} visit", f"{statistics.median(times):.0f} ms, {max(files)} files"
            )
    ratios = sorted(now[0][0] / then[0][0] for then, now in rounds)
    report_ratio(f"first visit, this checkout / {LAST_RELEASE}", statistics.median(ratios), 0.5)
    report("  lowest and highest round", f"{ratios[0]:.2f}, {ratios[-1]:.2f}")
    report_ratio("files asked for on a second visit", max(now[1][1] for _, now in rounds), 3)


def _two_visits(browser, server, url):
    """Give the milliseconds and the number of files of each visit, from an empty cache."""

    def files_served():
        return sum(line.get("operation") == "play" for line in server.log_lines)

    visits = []
    with browser.new_context(locale="en-GB") as context:
        context.add_init_script(NOTE_WHEN_USABLE)
        for _ in range(2):
            before, page = files_served(), context.new_page()
            page.goto(f"{url}/play", wait_until="commit")
            milliseconds = page.evaluate("usable")
            page.wait_for_load_state("networkidle")  # what is fetched ahead counts too
            page.close()
            visits.append((milliseconds, files_served() - before))
    return visits


@contextmanager
def _far_away(port):
    """Relay a port with half a round trip's delay each way, and a whole one to connect."""

    async def carry(reader, writer, not_before):
        with suppress(OSError):
            while data := await reader.read(1 << 20):
                loop.call_at(max(loop.time(), not_before) + ROUND_TRIP / 2, writer.write, data)
        loop.call_later(2 * ROUND_TRIP, writer.close)

    async def relay(near_reader, near_writer):
        connected_at = loop.time() + ROUND_TRIP
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(
            carry(near_reader, far_writer, connected_at), carry(far_reader, near_writer, 0)
        )

    loop, near_port = asyncio.new_event_loop(), free_port()
    listener = loop.run_until_complete(asyncio.start_server(relay, "127.0.0.1", near_port))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{near_port}"
    finally:
        loop.call_soon_threadsafe(listener.close)
