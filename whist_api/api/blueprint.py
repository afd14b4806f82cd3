"""flask-smorest's blueprint, with our parser, and with what the contract needs to know."""

from collections.abc import Callable
from typing import Any, cast

import flask_smorest
from flask import Response
from marshmallow import Schema

from whist_api.api.parser import parser
from whist_api.rules.types import Json

View = Callable[..., Response]
Decorator = Callable[[View], View]

MATCH = "/v1/matches/<match_id>"
SEAT = f"{MATCH}/seats/<seat:seat>"
TOURNAMENT = "/v1/tournaments/<tournament_id>"


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = parser

    # flask-smorest has no type hints.
    get: Callable[..., Decorator]
    post: Callable[..., Decorator]
    put: Callable[..., Decorator]
    patch: Callable[..., Decorator]
    delete: Callable[..., Decorator]
    response: Callable[..., Decorator]
    alt_response: Callable[..., Decorator]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.links: dict[str, Json] = {}  # for each operation, those that can follow it

    def add_url_rule(self, rule: str, endpoint: str | None, view: View, **options: Any) -> None:
        """A view's name is its operation's id."""
        super().add_url_rule(rule, endpoint, self.doc(operationId=view.__name__)(view), **options)

    def arguments(self, schema: type[Schema], location: str = "json", **options: Any) -> Decorator:
        instance = schema()  # given a class, webargs would build one for every request
        if location == "json":
            examples = getattr(schema, "examples", {})
            options["examples"] = {name: {"value": body} for name, body in examples.items()}
            options["required"] = any(field.required for field in instance.fields.values())
        decorator: Decorator = super().arguments(instance, location=location, **options)
        return decorator

    @staticmethod
    def doc(**keywords: Any) -> Decorator:
        """As the stock one, but it does not wrap the view, which would cost every request."""

        def document(view: Any) -> View:
            docs = getattr(view, "_apidoc", {})
            view._apidoc = {**docs, "manual_doc": {**docs.get("manual_doc", {}), **keywords}}
            return cast(View, view)

        return document

    def errors(self, *codes: str) -> Decorator:
        """Document an operation's own error codes. Those of its token and input are added."""
        decorator: Decorator = self.doc(**{"x-errors": codes})
        return decorator


def declared_locations(view: View) -> set[str]:
    """Where the view takes `arguments` from."""
    arguments = getattr(view, "_apidoc", {}).get("arguments", {})
    return {parameter["in"] for parameter in arguments.get("parameters", ())}
