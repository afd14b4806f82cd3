"""Which operations can follow which, and with what."""

from whist_api.rules.reasons import Json

_TOKEN = "header.Authorization"
_SAME_TOKEN = {_TOKEN: "$request.header.Authorization"}
_SAME_MATCH = {"match_id": "$request.path.match_id", **_SAME_TOKEN}
_SAME_SEAT = {"seat": "$request.path.seat", **_SAME_MATCH}


def _from_answer(pointer: str) -> str:
    return f"$response.body#/{pointer}"


def _bearer(pointer: str) -> Json:
    return {_TOKEN: f"Bearer {{{_from_answer(pointer)}}}"}


def _to(targets: str, parameters: Json, **body: str) -> Json:
    """A link to each operation named in `targets`."""
    more = {"requestBody": body} if body else {}
    return {to: {"operationId": to, "parameters": parameters, **more} for to in targets.split()}


_NEW_MATCH = {"match_id": _from_answer("id")}
_AS_SOUTH = {**_NEW_MATCH, "seat": "south", **_bearer("seat_tokens/south")}
_AS_HOST = {**_NEW_MATCH, **_bearer("host_token")}
_FROM_A_VIEW = {
    **_to("play_card", _SAME_SEAT, card=_from_answer("legal_cards/0")),
    **_to("get_seat_view get_hint undo_play advance", _SAME_SEAT),
}
_FROM_A_TABLE = _to("get_table list_events list_hands", _SAME_MATCH)
_FOR_A_PLAYER = "get_player edit_player delete_player list_matches create_match"

LINKS: dict[str, Json] = {
    "list_presets": _to("create_match", {}, settings=_from_answer("items/0/settings")),
    "create_match": {
        **_to("get_seat_view get_legal_moves get_hint return_to_seat", _AS_SOUTH),
        **_to("get_table list_events stream_events list_hands", _AS_HOST),
        **_to("pause_match abandon_match restart_match delete_match", _AS_HOST),
        **_to("reassign_seat", {**_AS_HOST, "seat": "north"}),
        **_to("join_seat", {**_NEW_MATCH, "seat": "north"}, invite=_from_answer("invites/north")),
    },
    "get_table": _FROM_A_TABLE,
    "delete_match": _to("create_match", {}),
    "pause_match": _to("resume_match", _SAME_MATCH),
    "resume_match": _FROM_A_TABLE,
    "abandon_match": _to("stream_events restart_match", _SAME_MATCH),
    "restart_match": _to("get_table", {**_NEW_MATCH, **_SAME_TOKEN}),
    "get_seat_view": _FROM_A_VIEW,
    "get_legal_moves": _FROM_A_VIEW,
    "get_hint": _to("play_card", _SAME_SEAT, card=_from_answer("card")),
    "play_card": _FROM_A_VIEW,
    "undo_play": _FROM_A_VIEW,
    "advance": _FROM_A_VIEW,
    "return_to_seat": _FROM_A_VIEW,
    "join_seat": _to("get_seat_view", {**_SAME_SEAT, **_bearer("token")}),
    "reassign_seat": _to(
        "join_seat",
        {"match_id": "$request.path.match_id", "seat": "$request.path.seat"},
        invite=_from_answer("invite"),
    ),
    "list_events": _to("get_table", _SAME_MATCH),
    "stream_events": _to("get_table", _SAME_MATCH),
    "list_hands": _to("get_hand", {**_SAME_MATCH, "number": _from_answer("items/0/number")}),
    "get_hand": _to("get_hand_as_pbn", {**_SAME_MATCH, "number": "$request.path.number"}),
    "get_hand_as_pbn": _to("list_hands", _SAME_MATCH),
    "create_player": _to(_FOR_A_PLAYER, _bearer("token")),
    "get_player": _to(_FOR_A_PLAYER, _SAME_TOKEN),
    "edit_player": _to(_FOR_A_PLAYER, _SAME_TOKEN),
    "delete_player": _to("create_player", {}),
    "list_matches": _to("get_table", {"match_id": _from_answer("items/0/id"), **_SAME_TOKEN}),
    "check_health": _to("check_readiness", {}),
    "check_readiness": _to("list_presets", {}),
}
