"""Trouble between a page and the server, for the requests that match a method and a URL."""

from contextlib import contextmanager, suppress

from playwright.sync_api import Error


@contextmanager
def _intercepted(page, method, url, handle):
    def choose(route):
        handle(route) if route.request.method == method else route.fallback()

    page.route(url, choose)
    yield
    page.unroute(url, choose)


def dropped(page, method, url):
    """They never reach the server."""
    return _intercepted(page, method, url, lambda route: route.abort())


def unanswered(page, method, url):
    """The server acts on them, and its answers are lost."""

    def lose_the_answer(route):
        route.fetch()
        with suppress(Error):  # the trouble ended meanwhile, and the request was let through
            route.abort()

    return _intercepted(page, method, url, lose_the_answer)


@contextmanager
def delayed(page, method, url):
    """They wait until the block ends."""
    waiting = []
    with _intercepted(page, method, url, lambda route: waiting.append(route)):
        yield waiting
        while waiting:
            waiting.pop().continue_()
