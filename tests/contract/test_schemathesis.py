"""Requests generated from the committed document, sent to a real server."""

import json
import os
import subprocess
import sys
from base64 import b64decode
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.contract.document import operations
from tests.contract.fuzzing.overlay import with_overlay
from tests.support.contract import SPEC
from tests.support.server import run_command

HERE = Path(__file__).parent
SCHEMATHESIS = Path(sys.executable).with_name("schemathesis")
OPERATION_IDS = {(at["method"], at["path"]): name for name, at in operations(SPEC).items()}


class Call(NamedTuple):
    operation: str
    phase: str
    is_valid: bool
    by_link: bool
    status: int
    content: bytes


def run_schemathesis(config, server, folder, *options):
    """Its calls to the operations, once all of its checks have passed."""
    report, document = folder / "report.ndjson", folder / "openapi.json"
    document.write_text(json.dumps(with_overlay(SPEC)))
    key = json.loads(run_command("keys", "create", "--json", cwd=server.folder).stdout)["key"]
    command = [SCHEMATHESIS, "--config-file", HERE / "fuzzing" / config, "run", document]
    done = subprocess.run(
        [*command, *options, "--url", server.url, "--report-ndjson-path", report],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(HERE.parents[1]), "FUZZING_KEY": key},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    events = map(json.loads, report.read_text().splitlines())
    scenarios = [event["ScenarioFinished"] for event in events if "ScenarioFinished" in event]
    return [call for scenario in scenarios for call in calls_in(scenario["recorder"])]


def calls_in(recorder):
    for case_id, exchange in recorder.get("interactions", {}).items():
        node, response = recorder["cases"][case_id], exchange["response"]
        case = node["value"]
        if name := OPERATION_IDS.get((case["method"], case["path"])):
            yield Call(
                operation=name,
                phase=case["meta"]["phase"]["name"],
                is_valid=case["meta"]["generation"]["mode"] == "positive",
                by_link=node["is_transition_applied"],
                status=response["status_code"],
                content=b64decode(response.get("content", {}).get("$base64", "")),
            )


def refused_for_their_shape(calls):
    """The fields of valid requests that were refused for something that a schema could have said.

    No schema can say how big `metadata` is, whose a `player_id` is, who needs no `invite`, or which
    time zones a server knows.
    """
    problems = [json.loads(call.content) for call in calls if call.is_valid and call.status == 422]
    return [
        error
        for problem in problems
        for error in problem["errors"]
        if problem["code"] == "invalid_request"
        and not error["field"].endswith(("metadata", "player_id"))
        and (error["field"], error["code"]) != ("invite", "missing_field")
        and error["code"] != "unknown_time_zone"
    ]


def test_a_few_requests_to_every_operation_keep_to_the_contract(server, tmp_path):
    options = ["--phases", "examples,fuzzing", "--max-examples", "2"]
    calls = run_schemathesis("alone.toml", server, tmp_path, *options)

    assert {call.operation for call in calls} == {*OPERATION_IDS.values()}
    assert refused_for_their_shape(calls) == []


@pytest.mark.slow
def test_every_operation_keeps_to_the_contract_and_succeeds(server, tmp_path):
    calls = run_schemathesis("alone.toml", server, tmp_path)

    assert {call.phase for call in calls} == {"examples", "coverage", "fuzzing"}
    assert {call.operation for call in calls if call.status < 300} == {*OPERATION_IDS.values()}
    assert refused_for_their_shape(calls) == []


@pytest.mark.slow
def test_chains_of_linked_operations_keep_to_the_contract(server, tmp_path):
    calls = run_schemathesis("linked.toml", server, tmp_path)

    reached = {call.operation for call in calls if call.by_link and call.status < 300}
    assert len(reached) > len(OPERATION_IDS) / 2
    assert refused_for_their_shape(calls) == []
