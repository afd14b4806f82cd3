"""What only schemathesis needs of the contract. OpenAPI Generator aborts on both kinds."""

from copy import deepcopy

from tests.contract.document import operations, success

_HANDS, _LEVELS = [1, 4, 8], ["easy", "normal", "hard"]
# Values that the rules refuse together.
CONTRADICTIONS = {
    "SettingsRequest": [
        {"hands": _HANDS, "target": [5, 7, 10]},
        {"hands": _HANDS, "honours": ["traditional", "capped"]},
        {"hands": _HANDS, "rubber": [True]},
        {"hands": [None], "target": [None]},
        {"honours": ["traditional"], "target": [7, 10]},
    ],
    "SeatRequest": [{"controller": ["client", "open"], "difficulty": _LEVELS}],
    "ReassignRequest": [{"controller": ["open", "client"], "difficulty": _LEVELS}],
}

_VIEWS = ("get_seat_view", "get_legal_moves", "play_card", "undo_play", "advance", "return_to_seat")
# For a link from one operation to another: a field of its body, and where the answer has the value.
LINK_BODIES = {
    **{(view, "play_card"): ("card", "legal_cards/0") for view in _VIEWS},
    ("get_hint", "play_card"): ("card", "card"),
    ("list_presets", "create_match"): ("settings", "items/0/settings"),
    ("create_match", "join_seat"): ("invite", "invites/north"),
    ("reassign_seat", "join_seat"): ("invite", "invite"),
}


def with_overlay(document):
    document = deepcopy(document)
    for name, contradictions in CONTRADICTIONS.items():
        document["components"]["schemas"][name]["not"] = {"anyOf": [*map(_given, contradictions)]}
    by_id = operations(document)
    for (source, target), (field, pointer) in LINK_BODIES.items():
        link = success(by_id[source])["links"][target]
        link["requestBody"] = {field: f"$response.body#/{pointer}"}
    return document


def _given(values):
    properties = {name: {"enum": choices} for name, choices in values.items()}
    return {"properties": properties, "required": [*values]}
