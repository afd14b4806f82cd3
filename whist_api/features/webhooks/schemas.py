"""Describe each type of webhook in the contract, from its class."""

from typing import Any

from marshmallow import fields

from whist_api.api.openapi import Api
from whist_api.api.openapi.converter import reference
from whist_api.api.schemas.base import ResponseSchema, make_schema
from whist_api.features.matches.schemas.events import fields_of, type_field
from whist_api.features.webhooks.models import WebhookData

_RESPONSES = {
    "200": {"description": "Any 2xx within 10 seconds takes it."},
    "410": {"description": "Stops all webhooks, until the server's operator turns them on again."},
    "429": {"description": "Slows all webhooks, as 502 and 504 do. `Retry-After` is heeded."},
}


def describe_webhooks(api: Api) -> None:
    webhooks = api.spec.options["webhooks"] = {}
    for name, data in api.registry.webhook_types.items():
        schema = _schema_of(data)
        api.spec.components.schema(schema.__name__, schema=schema)
        content = {"application/json": {"schema": reference(schema.__name__)}}
        webhooks[name] = {
            "post": {
                "operationId": name.replace(".", "_"),
                "description": f"{schema.__doc__} Signed as Standard Webhooks are.",
                "requestBody": {"required": True, "content": content},
                "responses": _RESPONSES,
            }
        }


def _schema_of(data: type[WebhookData]) -> Any:
    description = data.__doc__ or ""
    inner = make_schema(ResponseSchema, f"{data.__name__}Data", description, **fields_of(data))
    return make_schema(
        ResponseSchema,
        f"{data.__name__}Webhook",
        description,
        type=type_field(data.type),
        timestamp=fields.DateTime(),
        data=fields.Nested(inner),
    )
