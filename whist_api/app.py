"""Assemble the service from its features."""

import re
from importlib import import_module

from flask import Flask
from flask_cors import CORS
from werkzeug.middleware.proxy_fix import ProxyFix

from whist_api.api import messages, routes
from whist_api.api.compression import compress
from whist_api.api.openapi import Api
from whist_api.api.request import Request
from whist_api.api.request_log import log_requests
from whist_api.config import Config
from whist_api.core.context import Context, Registry
from whist_api.core.jobs import CORE_JOBS
from whist_api.core.waiters import Waiters
from whist_api.db import open_database
from whist_api.pages import docs, play

# In the order in which the API reference shows them.
FEATURES = [
    "whist_api.features.matches",
    "whist_api.features.coach",
    "whist_api.features.talk",
    "whist_api.features.accounts",
    "whist_api.features.people",
    "whist_api.features.ratings",
    "whist_api.features.webhooks",
    "whist_api.features.tournaments",
    "whist_api.features.series",
    "whist_api.features.deals",
]

_REQUEST_HEADERS = [
    "Authorization",
    "Content-Type",
    "Idempotency-Key",
    "If-None-Match",
    "Last-Event-ID",
    "X-Request-Id",
]
_RESPONSE_HEADERS = [
    "ETag",
    "Idempotent-Replayed",
    "Location",
    "Retry-After",
    "WWW-Authenticate",
    "X-Request-Id",
]


def load_features() -> Registry:
    registry = Registry(jobs=[*CORE_JOBS])
    registry.add_messages(messages.MESSAGES)
    for name in FEATURES:
        import_module(name).register(registry)
    registry.blueprints += [routes.reasons, routes.health]
    return registry


def create_context(config: Config) -> Context:
    return Context(config, open_database(config), Waiters(config), load_features())


def create_app(context: Context) -> Flask:
    config = context.config
    app = Flask(__name__, static_folder=None)
    app.request_class = Request
    app.url_map.merge_slashes = False
    app.extensions["whist"] = context
    Api(app, context.registry)
    for blueprint in (routes.monitoring, play.blp, docs.blp):
        app.register_blueprint(blueprint)
    app.after_request(compress)
    app.wsgi_app = log_requests(app.wsgi_app)  # type: ignore[method-assign,assignment]
    if config.cors_origins:
        CORS(
            app,
            origins=[_exact_pattern(origin) for origin in config.cors_origins],
            allow_headers=_REQUEST_HEADERS,
            expose_headers=_RESPONSE_HEADERS,
            always_send=False,
            max_age=7200,
        )
    if config.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=config.proxies, x_proto=0)  # type: ignore[method-assign]
    return app


def _exact_pattern(origin: str) -> re.Pattern[str]:
    # Flask-Cors guesses whether a string is a pattern, and an IPv6 origin looks like one.
    return re.compile(".*" if origin == "*" else re.escape(origin) + r"\Z", re.IGNORECASE)


def openapi_document() -> bytes:
    return Api(Flask(__name__), load_features()).document()
