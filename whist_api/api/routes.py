"""Serve the routes that belong to no feature: the sentences, the probes and the metrics."""

import flask
from flask import Response
from marshmallow import fields
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from whist_api.api.blueprint import Blueprint
from whist_api.api.caching import unchanging
from whist_api.api.guards import public
from whist_api.api.request import current_context, current_language
from whist_api.api.responses import json_response
from whist_api.api.schemas.base import ResponseSchema
from whist_api.api.schemas.reasons import ReasonCatalogue, template_json
from whist_api.api.translation import template_of
from whist_api.core.gauges import latest_readings
from whist_api.rules.catalogue import CATALOGUE
from whist_api.runtime import metrics

reasons = Blueprint("reasons", __name__, description="Every sentence, for translators.")
health = Blueprint("health", __name__, description="Probes for load balancers and orchestrators.")
monitoring = flask.Blueprint("monitoring", __name__)  # not part of the contract


class Health(ResponseSchema):
    """A check that passed."""

    status = fields.String()

    example = {"status": "ok"}  # noqa: RUF012


@reasons.get("/v1/reasons")
@public
@unchanging
@reasons.response(200, ReasonCatalogue)
def list_reasons() -> Response:
    """List the sentences

    The template of each code that a reason, hint or problem can carry, in the language of
    `Accept-Language`. Where a code has several, `params.variant` says which applies.
    """
    language = current_language()
    items = [
        template_json(message) | {"template": template_of(message, language)}
        for message in CATALOGUE.values()
    ]
    return json_response({"items": items})


@health.get("/healthz")
@public
@health.response(200, Health)
def check_health() -> Response:
    """Check that the process is alive

    It does not touch the database.
    """
    return json_response({"status": "ok"})


@health.get("/readyz")
@public
@health.response(200, Health)
@health.errors("unavailable")
def check_readiness() -> Response:
    """Check that the database takes writes"""
    context = current_context()
    context.database.check_writable(context.now(), context.registry.readiness_checks)
    return json_response({"status": "ok"})


@monitoring.get("/metrics")
def get_metrics() -> Response:
    text = metrics.render(latest_readings(current_context()))
    return Response(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)
