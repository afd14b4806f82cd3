import json

import pytest

from tests.contract.breaking import breaking_changes
from tests.support.contract import SPEC, SPEC_FILE

BASELINE_TEXT = SPEC_FILE.with_name("baseline.json").read_text()
BASELINE = json.loads(BASELINE_TEXT)
GONE = object()
NULL = {"type": "null"}
TEXT = {"type": "string"}
PLACES = {
    "matches": ["paths", "/v1/matches"],
    "presets": ["paths", "/v1/presets", "get"],
    "play": ["paths", "/v1/matches/{match_id}/seats/{seat}/plays", "post"],
    "events": ["paths", "/v1/matches/{match_id}/events", "get"],
    "paths": ["paths"],
    "schemes": ["components", "securitySchemes"],
}


def reference(name):
    return {"$ref": f"#/components/schemas/{name}"}


def changed(place, change):
    """The baseline with a new value, or a function of the old, at a schema or one of PLACES."""
    first, *rest = place.split()
    *steps, last = [*PLACES.get(first, ["components", "schemas", first]), *rest]
    node = document = json.loads(BASELINE_TEXT)
    for step in steps:
        node = node[int(step) if isinstance(node, list) else step]
    if change is GONE:
        del node[last]
    else:
        node[last] = change(node[last]) if callable(change) else change
    return document


def plus(*items):
    return lambda old: [*old, *items]


def minus(item):
    return lambda old: [other for other in old if other != item]


def renamed(old, new):
    return lambda node: json.loads(json.dumps(node).replace(old, new))


def query(name, **more):
    return {"in": "query", "name": name, "schema": TEXT, **more}


BREAKING = [
    ("matches get", GONE, "list_matches: operation removed"),
    ("play operationId", "play", "play_card: operation removed"),
    ("paths", renamed("/plays", "/cards"), "play_card: path changed"),
    ("matches", renamed('"post"', '"put"'), "create_match: method changed"),
    ("play tags", ["cards"], "play_card: tags changed"),
    ("presets security", [{"token": []}], "list_presets: security changed"),
    ("matches post security", minus({}), "create_match: security changed"),
    ("schemes token scheme", "basic", "token: security scheme changed"),
    ("events parameters", [], "list_events query after: parameter removed"),
    ("events parameters", renamed("limit", "most"), "list_events query limit: parameter removed"),
    ("events parameters", plus(query("x", required=True)), "list_events query x: newly required"),
    ("events parameters 0 required", True, "list_events query after: newly required"),
    ("events parameters 1 schema maximum", 10, "list_events query limit: maximum narrowed"),
    ("matches post requestBody required", True, "create_match body: newly required"),
    ("play requestBody", GONE, "play_card body: application/json removed"),
    ("play responses 409", GONE, "play_card 409: status removed"),
    ("play responses 202", {"description": "Later."}, "play_card 202: new success status"),
    ("play responses 409", renamed("paused", "held"), "play_card 409: error code paused removed"),
    ("play responses 429 headers", {}, "play_card 429: header Retry-After removed"),
    ("play responses 200 content", {}, "play_card 200: application/json removed"),
    ("play responses 200", renamed("SeatView", "Table"), "play_card 200: type changed"),
    (
        "PlayRequest properties expected_version",
        GONE,
        "PlayRequest.expected_version: field removed",
    ),
    ("JoinRequest required", plus("name"), "JoinRequest.name: newly required"),
    ("JoinRequest properties name type", "string", "JoinRequest.name: no longer nullable"),
    ("JoinRequest properties name minLength", 2, "JoinRequest.name: minLength narrowed"),
    ("JoinRequest properties invite enum", ["please"], "JoinRequest.invite: enum narrowed"),
    ("JoinRequest not", {"required": ["name"]}, "JoinRequest: not narrowed"),
    ("JoinRequest if", {"required": ["name"]}, "JoinRequest: if changed"),
    ("SetupRequest properties deals maxItems", 1, "SetupRequest.deals: maxItems narrowed"),
    (
        "StartingScore properties east_west multipleOf",
        2,
        "StartingScore.east_west: multipleOf changed",
    ),
    ("CardInput pattern", "^AS$", "CardInput: pattern narrowed"),
    ("MatchStatus enum", minus("active"), "MatchStatus: value active removed"),
    ("Phase enum", minus("waiting"), "Phase: value waiting removed"),
    ("Phase enum", plus("bidding"), "Phase: enum widened"),
    ("Card pattern", GONE, "Card: pattern widened"),
    ("Trick properties", renamed("leader", "first"), "Trick.leader: field removed"),
    ("Trick required", minus("leader"), "Trick.leader: no longer required"),
    ("Trick properties leader", lambda old: {"anyOf": [old, NULL]}, "Trick.leader: newly nullable"),
    ("Trick properties complete type", ["boolean", "null"], "Trick.complete: newly nullable"),
    ("Trick properties complete type", "string", "Trick.complete: type changed"),
    ("Trick properties plays items", reference("Card"), "Trick.plays: type changed"),
    ("Trick additionalProperties", False, "Trick: closed to other fields"),
    ("Table properties created_at format", GONE, "Table.created_at: format widened"),
    ("StreamedEvent properties data contentSchema", GONE, "StreamedEvent.data: type changed"),
    ("Event if properties type enum", minus("paused"), "Event: type paused removed"),
    ("Event if required", ["seat"], "Event: type hand_dealt removed"),
    ("Event then", GONE, "Event: type card_played removed"),
    ("KnownEvent oneOf", minus(reference("ResumedEvent")), "Event: type resumed removed"),
    ("KnownEvent discriminator mapping hurried", GONE, "Event: type hurried removed"),
    ("CardPlayedEvent properties card", GONE, "CardPlayedEvent.card: field removed"),
]

HARMLESS = [
    ("paths /v1/new", {"get": {"operationId": "new"}}),
    ("play summary", "Other words"),
    ("play security", plus({})),
    ("play requestBody required", False),
    ("play responses 409 description", lambda old: f"{old}, `new_code`"),
    ("play responses 410", {"description": "`gone`"}),
    ("play responses 200 headers New", {"schema": TEXT}),
    ("events parameters", plus(query("x"))),
    ("events parameters 1 schema maximum", 5000),
    ("schemes token description", "Other words"),
    ("New", TEXT),
    ("JoinRequest properties new", TEXT),
    ("JoinRequest required", []),
    ("JoinRequest properties invite type", ["string", "null"]),
    ("JoinRequest properties name pattern", GONE),
    ("MatchStatus enum", plus("paused")),
    ("Trick description", "Other words"),
    ("Trick properties new", TEXT),
    ("Event required", plus("seat")),
    ("Trick if", {"required": ["leader"]}),
    ("Trick properties led_suit", reference("Suit")),
]


def test_nothing_that_was_released_has_been_broken():
    assert breaking_changes(BASELINE, SPEC) == []


@pytest.mark.parametrize(("place", "change", "found"), BREAKING, ids=[at[2] for at in BREAKING])
def test_a_breaking_change_is_found_and_named(place, change, found):
    assert found in breaking_changes(BASELINE, changed(place, change))


def test_renaming_a_schema_is_breaking_though_the_json_is_the_same():
    document = renamed("Tally", "Pair")(BASELINE)
    assert "Tally: schema removed" in breaking_changes(BASELINE, document)


@pytest.mark.parametrize(("place", "change"), HARMLESS, ids=[at[0] for at in HARMLESS])
def test_an_addition_or_a_rewording_passes(place, change):
    document = changed(place, change)
    assert document != BASELINE
    assert breaking_changes(BASELINE, document) == []


def test_a_new_type_of_event_passes():
    document = changed("Event if properties type enum", plus("card_dropped"))
    schemas, dropped = document["components"]["schemas"], reference("CardDroppedEvent")
    schemas["CardDroppedEvent"] = {"type": "object", "properties": {"height": TEXT}}
    schemas["KnownEvent"]["oneOf"].append(dropped)
    schemas["KnownEvent"]["discriminator"]["mapping"]["card_dropped"] = dropped["$ref"]
    assert breaking_changes(BASELINE, document) == []
