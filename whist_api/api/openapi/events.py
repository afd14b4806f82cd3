"""Each type of event and of webhook, in the contract."""

from apispec import APISpec

from whist_api.api.openapi.converter import reference
from whist_api.api.schemas.events import EVENT_SCHEMAS, WEBHOOK_SCHEMAS
from whist_api.rules.types import Json


def add_known_events(spec: APISpec) -> None:
    """Answers hold the open `Event`, since generated unions fail on a type that is added later."""
    members = {}
    for name, schema in EVENT_SCHEMAS.items():
        spec.components.schema(schema.__name__, schema=schema)
        members[name] = reference(schema.__name__)
    mapping = {name: member["$ref"] for name, member in members.items()}
    known_event = {
        "description": "An `Event` of one of today's types, told apart by `type`.",
        "oneOf": [*members.values()],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    spec.components.schema("KnownEvent", known_event)
    is_known = {"properties": {"type": {"enum": [*members]}}}
    spec.components.schemas["Event"] |= {"if": is_known, "then": reference("KnownEvent")}


def describe_webhooks(spec: APISpec) -> Json:
    webhooks = {}
    for name, schema in WEBHOOK_SCHEMAS.items():
        spec.components.schema(schema.__name__, schema=schema)
        content = {"application/json": {"schema": reference(schema.__name__)}}
        webhooks[name] = {
            "post": {
                "operationId": name.replace(".", "_"),
                "description": f"{schema.__doc__} Signed as Standard Webhooks are.",
                "requestBody": {"required": True, "content": content},
                "responses": {"200": {"description": "Any 2xx within 10 seconds takes it."}},
            }
        }
    return webhooks
