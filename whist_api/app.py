"""All the wiring."""

import re
from collections.abc import Callable
from typing import Any

from flask import Flask
from flask_cors import CORS
from werkzeug.middleware.proxy_fix import ProxyFix

from whist_api.api.body import Request
from whist_api.api.limits import RateLimits
from whist_api.api.logging import log_requests
from whist_api.api.openapi import Api
from whist_api.api.pages import pages
from whist_api.config import Config
from whist_api.pages import docs, play
from whist_api.service.context import Context
from whist_api.service.matches.quick_match import close_quick_table
from whist_api.service.records import update_records
from whist_api.service.tournaments.hands import record_results
from whist_api.service.waiters import Waiters
from whist_api.service.webhooks import queue_webhooks
from whist_api.storage.factory import open_database
from whist_api.storage.listings import sync_listings

_HEADERS_SENT = [
    "Authorization",
    "Content-Type",
    "Idempotency-Key",
    "Last-Event-ID",
    "X-Request-Id",
]
_HEADERS_READ = [
    "Idempotent-Replayed",
    "Location",
    "Retry-After",
    "WWW-Authenticate",
    "X-Request-Id",
]


class Application(Flask):
    request_class = Request

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func  # no view is async, and Flask would look three times a request


def create_context(config: Config) -> Context:
    database = open_database(config)
    waiters = Waiters(config)
    write_hooks = (sync_listings, queue_webhooks, update_records, close_quick_table, record_results)
    return Context(config, database, waiters, write_hooks)


def create_app(context: Context) -> Flask:
    config = context.config
    app = Application(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    app.extensions["whist"] = context
    app.extensions["whist_limits"] = RateLimits(config)
    Api(app)
    app.register_blueprint(pages)
    app.register_blueprint(play.blp)
    app.register_blueprint(docs.blp)
    log_requests(app)
    if config.cors_origins:
        CORS(
            app,
            origins=[_exactly(origin) for origin in config.cors_origins],
            allow_headers=_HEADERS_SENT,
            expose_headers=_HEADERS_READ,
            always_send=False,
            max_age=7200,
        )
    if config.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=config.proxies, x_proto=0)  # type: ignore[method-assign]
    return app


def _exactly(origin: str) -> re.Pattern[str]:
    """Flask-Cors guesses whether a string is a pattern, and an IPv6 origin looks like one."""
    return re.compile(".*" if origin == "*" else re.escape(origin) + r"\Z", re.IGNORECASE)


def openapi_document() -> bytes:
    return Api(Flask(__name__)).document()
