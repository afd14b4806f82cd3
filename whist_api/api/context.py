"""The service's context, as the application that is handling the request holds it."""

from typing import cast

from flask import current_app

from whist_api.service.context import Context


def current_context() -> Context:
    return cast(Context, current_app.extensions["whist"])
