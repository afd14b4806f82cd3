import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import DESKTOP, PHONE, Visitor, one_suit_each
from tests.support.clocks import fire_deadlines


@pytest.fixture(scope="module")
def browser(request):
    """Not for the session: Playwright's event loop must be gone before other tests run."""
    # The shell has no windows to draw, which saves a third of Chromium's work.
    program = getattr(request, "param", "chromium-headless-shell")
    chromium = shutil.which(program) or shutil.which("chromium")
    if not chromium:
        pytest.skip("Chromium is not on PATH, so the table page is not tested.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium,
            args=["--disable-gpu"],
            ignore_default_args=["--disable-back-forward-cache"],
        )


@pytest.fixture
def new_visitor(browser, server):
    """Makes visitors, and fails the test if the console of any shows an error."""
    visitors = []

    def new(viewport=PHONE, url=server.url, **options):
        context = browser.new_context(viewport=viewport, **{"reduced_motion": "reduce", **options})
        visitors.append(Visitor(context, url))
        return visitors[-1]

    yield new
    for visitor in visitors:
        visitor.page.context.close()
        visitor.api.close()
    assert [error for visitor in visitors for error in visitor.unforgiven_errors()] == []


@pytest.fixture
def ada(new_visitor):
    return new_visitor()


@pytest.fixture
def bo(new_visitor):
    return new_visitor(DESKTOP)


@pytest.fixture
def seat_both(ada, bo):
    """Ada is the host and leads. Bo sits on her left and holds the trumps."""

    def seat_both(name="Bo", control="shared", **settings):
        seats = {"south": {"name": "Ada"}, "west": {"controller": "open"}}
        setup = one_suit_each("hearts")
        bo.take_seat(
            ada.sit(control=control, seats=seats, settings=settings, setup=setup), "west", name
        )
        expect(bo.cards).to_have_count(13)
        expect(ada.playable).to_have_count(13)

    return seat_both


@pytest.fixture
def let_time_pass(server, start_app, clock):
    """A replica whose clock runs fast deals with the deadlines that then fall due."""
    replica = start_app(WHIST_DATABASE_URL=f"sqlite:///{server.folder}/whist.db")

    def let_pass(seconds):
        clock.skip(seconds)
        fire_deadlines(replica.context)

    return let_pass
