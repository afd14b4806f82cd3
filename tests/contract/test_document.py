import json
import re

import jsonschema_rs
import pytest
import schemathesis

from tests.contract.document import error_codes, errors, operations, resolved, success
from tests.contract.fuzzing.overlay import with_overlay
from tests.support.client import ok
from tests.support.contract import SPEC, SPEC_FILE, validator
from whist_api.app import create_app, openapi_document
from whist_api.rules.events import EVENT_TYPES

OPERATIONS = operations(with_overlay(SPEC))
SCHEMAS = SPEC["components"]["schemas"]
each_operation = pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)


def examples_of(content):
    return [resolved(SPEC, example)["value"] for example in content["examples"].values()]


def request_examples(name):
    return examples_of(OPERATIONS[name]["requestBody"]["content"]["application/json"])


def references(node):
    if isinstance(node, dict):
        return {node["$ref"]} if "$ref" in node else references([*node.values()])
    return set().union(*map(references, node)) if isinstance(node, list) else set()


def schema_at(schema, pointer):
    """The schema of the value that a JSON pointer picks out, or KeyError."""
    for step in pointer.split("/"):
        schema = resolved(SPEC, schema)
        schema = schema["items"] if step.isdigit() else schema["properties"][step]
    return schema


def test_the_committed_document_is_not_stale():
    is_fresh = SPEC_FILE.read_bytes() == openapi_document()
    assert is_fresh, "openapi/openapi.json is stale. Run `make spec`."


def test_the_service_serves_the_committed_document(api):
    response = api.get("/openapi.json")
    assert response.headers["Content-Type"] == "application/json"
    assert ok(response) == SPEC


def test_the_document_is_valid_openapi_3_1():
    assert SPEC["openapi"] == "3.1.0"
    schemathesis.openapi.from_path(SPEC_FILE).validate()
    for schema in SCHEMAS.values():  # OpenAPI's own schema does not look inside these
        jsonschema_rs.meta.validate(schema)


def test_every_reference_leads_somewhere_and_every_component_is_used():
    components = SPEC["components"]
    assert references(SPEC) == {
        f"#/components/{kind}/{name}"
        for kind in ("schemas", "examples")
        for name in components[kind]
    }


def test_the_document_has_every_route_of_the_api_once(api):
    routes = [
        (method, re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule.rule))
        for rule in create_app(api.context).url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith(("/v1/", "/healthz", "/readyz"))
    ]
    assert sorted(routes) == sorted((at["method"], at["path"]) for at in OPERATIONS.values())


def test_every_schema_is_described():
    assert [name for name, schema in SCHEMAS.items() if not schema["description"]] == []


@each_operation
def test_an_operation_and_its_parameters_are_described(operation):
    assert re.fullmatch("[a-z]+(_[a-z]+)*", operation["operationId"])
    assert operation["summary"]
    assert [at["name"] for at in operation["parameters"] if not at.get("description")] == []


@each_operation
def test_every_body_has_examples_that_fit_its_schema(operation):
    for message in [operation.get("requestBody", {}), *operation["responses"].values()]:
        for content in message.get("content", {}).values():
            schema, examples = content["schema"], examples_of(content)
            assert examples
            for example in examples:
                if "$ref" in schema:
                    validator(schema["$ref"]).validate(example)
                else:
                    jsonschema_rs.validate(schema, example)


@each_operation
def test_an_operation_lists_its_errors_with_an_example_of_each_code(operation):
    assert 422 in errors(operation)  # any of them refuses an unknown query parameter
    assert (401 in errors(operation)) == bool(operation["security"])
    for status, response in errors(operation).items():
        examples = examples_of(response["content"]["application/problem+json"])
        shown = [(example["status"], example["code"]) for example in examples]
        assert shown == [(status, code) for code in error_codes(response)]


@each_operation
def test_an_operation_links_to_real_operations_and_gives_them_what_they_need(operation):
    for link in success(operation).get("links", {}).values():
        target = OPERATIONS[link["operationId"]]
        given = set(link["parameters"])
        assert given - {"header.Authorization"} == set(re.findall(r"{(\w+)}", target["path"]))
        assert "header.Authorization" in given or target["security"] != [{"token": []}]
        for field in link.get("requestBody", ()):
            assert schema_at(target["requestBody"]["content"]["application/json"]["schema"], field)


@each_operation
def test_links_take_only_values_that_the_operation_has(operation):
    links = json.dumps(success(operation).get("links", {}))
    for name in re.findall(r"\$request\.path\.(\w+)", links):
        assert f"{{{name}}}" in operation["path"]
    for pointer in re.findall(r"\$response\.body#/([\w/]+)", links):
        assert schema_at(success(operation)["content"]["application/json"]["schema"], pointer)


def test_a_streamed_message_says_that_its_data_is_an_event():
    data = SCHEMAS["StreamedEvent"]["properties"]["data"]
    assert data["contentMediaType"] == "application/json"
    assert resolved(SPEC, data["contentSchema"]) is SCHEMAS["Event"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Event", {"version": 9, "type": "card_dropped", "height": 3}),
        ("Event", {"version": 9, "type": "paused", "cause": "tea"}),
        ("Reason", {"code": "new_code", "message": "New.", "params": {"new": 1}, "new": 1}),
        ("Problem", {**SPEC["components"]["examples"]["paused"]["value"], "code": "new_code"}),
        ("Table", {**SPEC["components"]["examples"]["Table"]["value"], "new_field": 1}),
    ],
)
def test_answers_leave_room_for_new_fields_event_types_and_codes(name, value):
    jsonschema_rs.validate({"$ref": f"#/components/schemas/{name}", **SPEC}, value)


def test_events_have_the_fields_that_the_document_lists_for_their_type(api):
    mapping = SCHEMAS["KnownEvent"]["discriminator"]["mapping"]
    listed = {kind: resolved(SPEC, {"$ref": at})["required"] for kind, at in mapping.items()}
    assert listed.keys() == EVENT_TYPES.keys()
    game = api.create(setup={"score": {"north_south": 4, "east_west": 4}})
    game.step()
    ok(game.move("south", "undo"))
    ok(game.reassign("north", controller="open"))
    ok(game.join("north"))
    ok(game.post("/pause"))
    ok(game.post("/resume"))
    game.finish()
    ok(game.post("/restart"))
    for event in game.events():
        assert set(event) == set(listed[event["type"]])


def test_an_event_of_a_known_type_is_held_to_that_types_schema():
    event = validator("#/components/schemas/Event")
    assert event.is_valid({"version": 9, "type": "turn_timed_out", "seat": "west"})
    assert not event.is_valid({"version": 9, "type": "turn_timed_out"})
    assert not event.is_valid({"version": 9, "type": "resumed", "seat": "west"})


@pytest.mark.parametrize("body", request_examples("create_match"))
def test_each_example_creates_a_match(api, body):
    assert api.post("/v1/matches", json=body).status_code == 201


@pytest.mark.parametrize("play", request_examples("play_card"))
def test_the_examples_that_the_docs_page_starts_from_play_a_trick(api, play):
    game = api.create(**request_examples("create_match")[0])
    assert ok(game.move("south", "plays", **play))["phase"] == "trick_complete"
    advanced = ok(game.move("south", "advance", **request_examples("advance")[0]))
    assert advanced["legal_cards"]
