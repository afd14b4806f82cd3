from collections.abc import Callable

from flask import Response

from whist_api.api.answering import no_content, table_of
from whist_api.api.match_request import match_request
from whist_api.api.operation import MATCH, Who
from whist_api.api.resource import Call, Resource
from whist_api.api.routes.common import count_creation, created_match, looked_at
from whist_api.api.schemas import answers, requests
from whist_api.rules import hosting, view
from whist_api.rules.match import Match
from whist_api.rules.reasons import Json
from whist_api.rules.settings import PRESET_DESCRIPTIONS, PRESETS
from whist_api.service import acting, creating

resource = Resource("matches", "Create a match, read its table, and manage it.")
_HOSTING = {"query": requests.AfterQuery, "errors": ["match_over"]}


@resource.operation("GET", "/v1/presets", Who.ANYONE, answers.PresetList)
def list_presets(_: Call) -> Json:
    """List the presets"""
    items = [
        {"name": name, "description": PRESET_DESCRIPTIONS[name], "settings": view.settings(preset)}
        for name, preset in PRESETS.items()
    ]
    return {"items": items}


@resource.operation(
    "POST",
    "/v1/matches",
    Who.NEWCOMER,
    answers.Created,
    201,
    body=requests.MatchRequest,
    errors=["conflicting_settings", "invalid_deal", "not_found"],
)
def create_match(call: Call) -> Response:
    """Create a match

    Everything is optional: an empty request seats you south with three computers, who have
    already played up to your first turn. Keep the tokens, as they are not shown again.
    """
    creating.may_create(call.context, call.caller)
    count_creation(call.caller.token)
    request = match_request(call.body)
    tokens, visit = creating.create(call.context, call.caller, call.intent, request)
    return created_match(
        {
            "id": visit.stored.table.id,
            "host_token": tokens.host,
            "spectator_token": tokens.spectator,
            "seat_tokens": tokens.seats,
            "invites": tokens.invites,
            "table": table_of(visit),
        }
    )


@resource.operation("GET", MATCH, Who.ANY_TOKEN, answers.Table, query=requests.WaitQuery)
def get_table(call: Call) -> Json:
    """Read the table

    It holds only what all four seats know. With `after` and `wait`, the answer comes once
    `version` passes `after`, or when the time is up.
    """
    if "after" not in call.query:
        return table_of(call.visit)
    return table_of(looked_at(call))


@resource.operation("DELETE", MATCH, Who.HOST, status=204)
def delete_match(call: Call) -> Response:
    """Delete a match

    Its events and hands go with it. Players' records stay.
    """
    acting.delete(call.context, call.visit)
    return no_content()


@resource.operation("POST", f"{MATCH}/pause", Who.IN_CHARGE, answers.Table, **_HOSTING)
def pause_match(call: Call) -> Json:
    """Pause

    Hides every hand, and stops plays, computers and clocks. A repeat changes nothing.
    """
    return _host(call, hosting.pause)


@resource.operation("POST", f"{MATCH}/resume", Who.IN_CHARGE, answers.Table, **_HOSTING)
def resume_match(call: Call) -> Json:
    """Resume

    Whoever must act gets a full turn. A repeat changes nothing.
    """
    return _host(call, hosting.resume)


@resource.operation("POST", f"{MATCH}/abandon", Who.IN_CHARGE, answers.Table, **_HOSTING)
def abandon_match(call: Call) -> Json:
    """Abandon

    Ends the match with no winner. It counts in nobody's record. A repeat changes nothing.
    """
    return _host(call, hosting.abandon)


@resource.operation("POST", f"{MATCH}/restart", Who.IN_CHARGE, answers.Table, 201)
def restart_match(call: Call) -> Response:
    """Restart

    Starts a match with the same settings and seats and fresh cards, which the old tokens open.
    An unfinished match is abandoned. A second restart gives the same successor.
    """
    count_creation(call.visit.token)
    return created_match(table_of(creating.restart(call.context, call.visit, call.intent)))


def _host(call: Call, action: Callable[[Match], Match]) -> Json:
    after = call.query.get("after")
    visit = acting.act(call.context, call.visit, call.intent, action, after=after)
    return table_of(visit)
