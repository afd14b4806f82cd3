import importlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.contract.document import operations
from tests.support.contract import SPEC, SPEC_FILE

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
PYTHON_TOOLS = Path(sys.executable).parent
NODE_TOOLS = HERE.parent / "node" / "node_modules" / ".bin"


def build(*command, cwd):
    # The Python generator formats its output with ruff, and warns if that is not on the PATH.
    path = f"{PYTHON_TOOLS}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    output = done.stdout + done.stderr
    assert done.returncode == 0, output
    assert not done.stderr, output
    assert "warn" not in output.lower(), output


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """Imports a module of a newly generated Python client."""
    folder = tmp_path_factory.mktemp("client")
    options = ["--meta=none", "--output-path=whist_client", "--fail-on-warning"]
    build("openapi-python-client", "generate", "--path", SPEC_FILE, *options, cwd=folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name: importlib.import_module(f"whist_client.{name}")


@pytest.fixture
def call(generated, server):
    """Calls an operation by its id through the generated client, and gives its parsed answer."""
    modules = {
        name: generated(f"api.{operation['tags'][0]}.{name}")
        for name, operation in operations(SPEC).items()
    }
    with generated("client").Client(server.url, raise_on_unexpected_status=True) as client:

        def call(name, *path, token=None, **options):
            headers = client.get_httpx_client().headers
            headers.pop("Authorization", None)
            headers.update({"Authorization": f"Bearer {token}"} if token else {})
            return modules[name].sync(*path, client=client, **options)

        yield call


def test_the_python_client_plays_a_whole_match(generated, call):
    models = generated("models")
    settings = models.SettingsRequest(honours=models.HonoursRule.CAPPED, target=models.Target(5))
    request = models.MatchRequest(settings=settings, setup=models.SetupRequest(seed=1))
    created = call("create_match", body=request)
    seat, token = (created.id, models.Seat.SOUTH), created.seat_tokens.south

    view = call("get_seat_view", *seat, token=token)
    while view.phase is not models.Phase.FINISHED:
        if view.phase is models.Phase.PLAYING:
            assert isinstance(view.trick, models.Trick)
            play = models.PlayRequest(view.legal_cards[0], expected_version=view.version)
            view = call("play_card", *seat, token=token, body=play)
        else:
            view = call("advance", *seat, token=token)

    assert view.score.to_dict()[view.outcome.winner] >= 5
    last_hand = call("get_hand", created.id, view.hand_number, token=token)
    assert len(last_hand.played_tricks) == 13
    assert last_hand.score_after == view.score


def test_the_python_client_reads_an_event_of_a_type_added_later(generated):
    event = generated("models").Event.from_dict({"version": 9, "type": "card_dropped", "height": 3})
    assert (event.type_, event["height"]) == ("card_dropped", 3)


def test_the_python_client_reads_a_refusal_as_a_problem(generated, call):
    models = generated("models")
    created = call("create_match")
    problem = call("undo_play", created.id, models.Seat.SOUTH, token=created.seat_tokens.south)
    assert isinstance(problem, models.Problem)
    assert problem.code == "nothing_to_undo"


@pytest.fixture
def node():
    if not (shutil.which("node") and NODE_TOOLS.exists()):
        pytest.skip("This needs Node.js, and `npm ci --prefix tests/node`.")


@pytest.fixture
def openapi_generator(tmp_path):
    """Runs OpenAPI Generator, which also validates the document, and gives the client's folder."""
    if not shutil.which("java"):
        pytest.skip("OpenAPI Generator needs Java.")

    def generate(language):
        command = [PYTHON_TOOLS / "openapi-generator-cli", "generate", "-i", SPEC_FILE]
        options = ["-g", language, "-o", tmp_path / "client"]
        # So short a run never repays Java's optimising compiler.
        env = os.environ | {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1"}
        done = subprocess.run([*command, *options], env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert "ERROR" not in done.stdout + done.stderr
        return tmp_path / "client"

    return generate


@pytest.mark.parametrize(
    ("language", "suffix"), [("kotlin", "kt"), ("java", "java"), ("swift6", "swift")]
)
def test_openapi_generator_makes_every_operation_and_event(openapi_generator, language, suffix):
    files = {file.stem: file for file in openapi_generator(language).rglob(f"*.{suffix}")}
    assert {name for name in SPEC["components"]["schemas"] if name.endswith("Event")} <= {*files}
    calls = "".join(file.read_text() for name, file in files.items() if name[-3:].lower() == "api")
    assert [name for name in operations(SPEC) if name.replace("_", "") not in calls.lower()] == []


def test_the_typescript_fetch_client_plays_a_match_and_narrows_its_events(
    openapi_generator, node, server, tmp_path
):
    openapi_generator("typescript-fetch")
    shutil.copy(HERE / "play_match.ts", tmp_path)
    options = ["--strict", "--target", "es2022", "--module", "commonjs", "--outDir", "built"]
    build(NODE_TOOLS / "tsc", *options, "play_match.ts", cwd=tmp_path)
    program = tmp_path / "built" / "play_match.js"
    told = json.loads(subprocess.check_output(["node", program, server.url]))

    assert (len(set(told["cards"])), told["tricks"], told["unknown"]) == (52, 13, 1)
    assert told["winner"] == told["outcome"] in ("north_south", "east_west")


def test_the_typescript_client_builds_and_has_the_right_types(node, tmp_path):
    build(NODE_TOOLS / "openapi-typescript", SPEC_FILE, "--output", "whist.ts", cwd=tmp_path)
    shutil.copy(HERE / "typed_client.ts", tmp_path)
    strict = ["--strict", "--exactOptionalPropertyTypes", "--noImplicitReturns", "--lib", "es2022"]
    build(NODE_TOOLS / "tsc", "--noEmit", *strict, "typed_client.ts", cwd=tmp_path)
