"""Trouble between a page and the server, for the requests that match a method and a URL."""

from contextlib import contextmanager


@contextmanager
def _intercepted(page, method, url, handle):
    being_handled, has_ended = [], False

    def choose(route):
        if has_ended or route.request.method != method:
            route.fallback()
            return
        being_handled.append(route)
        try:
            handle(route)
        finally:
            being_handled.remove(route)

    page.route(url, choose)
    yield
    has_ended = True
    while being_handled:  # unrouting would let it through, behind its handler's back
        page.wait_for_timeout(20)
    page.unroute(url, choose)


def dropped(page, method, url):
    """They never reach the server."""
    return _intercepted(page, method, url, lambda route: route.abort())


def unanswered(page, method, url):
    """The server acts on them, and its answers are lost."""

    def lose_the_answer(route):
        route.fetch()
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
