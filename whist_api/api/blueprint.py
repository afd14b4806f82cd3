"""Extend flask-smorest's blueprint with our parser, error codes and OpenAPI links."""

from collections.abc import Callable
from typing import Any, ClassVar

import flask_smorest
from flask import Response
from marshmallow import Schema

from whist_api.api.parser import parser
from whist_api.rules.types import Json

View = Callable[..., Response]
Decorator = Callable[[View], View]

SAME_TOKEN = {"header.Authorization": "$request.header.Authorization"}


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
    doc: ClassVar[Callable[..., Decorator]]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.links: dict[str, Json] = {}  # for each operation, those that can follow it

    def add_url_rule(self, rule: str, endpoint: str | None, view: View, **options: Any) -> None:
        """Add a route whose operation id is the name of its view."""
        super().add_url_rule(
            rule, endpoint, Blueprint.doc(operationId=view.__name__)(view), **options
        )

    def arguments(self, schema: type[Schema], location: str = "json", **options: Any) -> Decorator:
        instance = schema()  # given a class, webargs would build one for every request
        if location == "json":
            examples = getattr(schema, "examples", {})
            options["examples"] = {name: {"value": body} for name, body in examples.items()}
            options["required"] = any(field.required for field in instance.fields.values())
        decorator: Decorator = super().arguments(instance, location=location, **options)
        return decorator

    def errors(self, *codes: str) -> Decorator:
        """Document an operation's own error codes. Those of its token and input are added."""
        return Blueprint.doc(**{"x-errors": codes})


def declared_locations(view: View) -> set[str]:
    """Return the parts of a request from which the view takes `arguments`."""
    arguments = getattr(view, "_apidoc", {}).get("arguments", {})
    return {parameter["in"] for parameter in arguments.get("parameters", ())}


def link(targets: str, parameters: Json) -> Json:
    """Make an OpenAPI link to each operation named in `targets`."""
    return {name: {"operationId": name, "parameters": parameters} for name in targets.split()}


def from_body(pointer: str) -> str:
    return f"$response.body#/{pointer}"


def bearer(pointer: str) -> Json:
    return {"header.Authorization": f"Bearer {{{from_body(pointer)}}}"}
