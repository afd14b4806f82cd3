"""What holds for the way in which every route is built."""

import re

import pytest

from tests.contract.document import operations
from tests.contract.fuzzing.stages import STAGES
from tests.support.client import refusal
from tests.support.contract import SPEC
from tests.support.platforms import new_key
from whist_api.api.guards import Guard
from whist_api.app import create_app

OPERATIONS = operations(SPEC)


def test_every_route_says_who_may_call_it_before_it_reads_its_input(api):
    views = create_app(api.context).view_functions
    routes = {name.rpartition(".")[2]: view for name, view in views.items()}
    for name in OPERATIONS:
        wrappers = [routes[name]]
        while hasattr(wrappers[-1], "__wrapped__"):
            wrappers.append(wrappers[-1].__wrapped__)
        made_by = [wrapper.__code__.co_qualname.partition(".<")[0] for wrapper in wrappers]
        assert made_by.count(Guard.__call__.__qualname__) == 1, name
        assert "Parser.use_args" not in made_by[: made_by.index(Guard.__call__.__qualname__)], name


@pytest.mark.parametrize("name", OPERATIONS)
def test_a_route_refuses_what_it_does_not_know_once_the_token_is_good(api, name, monkeypatch):
    monkeypatch.setenv("FUZZING_KEY", new_key(api))
    stage, operation = STAGES[name](api), OPERATIONS[name]
    values = vars(stage) | {"seat": stage.seat or "north", "number": 1}
    path = re.sub(r"{(\w+)}", lambda found: str(values[found[1]]), operation["path"])
    mistakes = [{"params": {"wiat": 3}}]
    if operation["method"] in ("POST", "PUT", "PATCH") and name != "read_pbn_file":
        mistakes.append({"json": {"wiat": 3}})
    for mistake in mistakes:
        problem = api.send_as(operation["method"], path, stage.token, **mistake).json()
        assert ("wiat", "unknown_field") in [(at["field"], at["code"]) for at in problem["errors"]]
        if operation["security"]:
            stranger = api.send_as(operation["method"], path, "wrong", **mistake)
            assert refusal(stranger) == (401, "invalid_token")


def test_a_blank_body_counts_as_none(api):
    headers = {"Content-Type": "application/json"}
    assert api.send_as("POST", "/v1/players", headers=headers, content=b" \n").status_code == 201
