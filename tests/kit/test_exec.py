"""`exec:` bots: how they fail, and that none of their processes outlives the command."""

import json
import signal
import subprocess
import sys

import pytest

from tests.support.server import eventually
from whist_api.kit import exec_bot
from whist_api.kit.exec_bot import ExecBot, Program
from whist_api.kit.failures import BotFailed

HANG = "exec sleep 600"
FAILURES = [
    (HANG, "bot_timed_out", "gave no card within 0.3 s"),
    ("exit 3", "bot_exited", "exited with status 3"),
    ("kill -9 $$", "bot_exited", "was ended by signal 9"),
    (f"{HANG} >&-", "bot_exited", "closed its output"),
    ("exec cat /dev/zero", "bot_flooded", "printed over 1024 bytes"),
    (f"echo thinking; {HANG}", "illegal_card", "printed 'thinking', which is not a card"),
    (f"printf 'AS\\nKS\\n'; {HANG}", "illegal_card", "printed 'AS\\nKS', which is not a card"),
    (f"printf '\\377\\n'; {HANG}", "illegal_card", "which is not a card"),
    ("while read -r view; do echo AS; done", "illegal_card", "played AS, which is not a legal"),
]


@pytest.mark.parametrize(("script", "code", "words"), FAILURES)
def test_a_failure_stops_the_arena_and_leaves_no_process(arena, scripts, script, code, words):
    bot, limit = scripts.bot(script), 0.3 if code == "bot_timed_out" else 60
    run = arena(bot, "easy", "--seed", 3, "--jobs", 2, "--time-limit", limit, "--json")
    error = json.loads(run.stdout)["error"]
    assert (run.exit_code, error["bot"], error["code"]) == (1, bot, code)
    assert words in run.stderr
    assert " ".join(held["card"] for held in error["view"]["hand"]) in run.stderr
    assert "deal 1 of --seed 3" in run.stderr
    assert scripts.all_ended()


def test_a_failure_at_a_server_leaves_no_process(command, scripts, server):
    run = command("bot", scripts.bot(HANG), "--url", server.url, "--time-limit", 0.3, "--json")
    assert (run.exit_code, json.loads(run.stdout)["error"]["code"]) == (1, "bot_timed_out")
    assert scripts.all_ended()


def test_a_program_has_a_time_limit_by_default(arena, scripts, monkeypatch):
    monkeypatch.setattr(exec_bot, "_DEFAULT_TIME_LIMIT", 0.1)
    run = arena(scripts.bot(HANG), "easy", "--json")
    assert json.loads(run.stdout)["error"]["code"] == "bot_timed_out"


def test_a_program_that_never_reads_cannot_block_the_sender():
    bot = ExecBot(Program.load("exec:sleep 600"), 0.1, own_group=True)
    with pytest.raises(BotFailed) as failed:
        bot.choose(json.dumps({"more than a pipe holds": "x" * 2**21}).encode())
    bot.close()
    assert failed.value.code == "bot_timed_out"


def test_each_seat_has_one_process_which_sees_the_end_of_its_input(arena, scripts, tmp_path):
    bot = scripts.playing(afterwards=f"echo saved >> {tmp_path}/ends")
    run = arena(bot, "easy", "--deals", 3, "--jobs", 1)
    assert run.exit_code == 0, run.output
    assert len(scripts.started()) == 4
    assert (tmp_path / "ends").read_text() == 4 * "saved\n"
    assert scripts.all_ended()


def test_a_function_that_ends_its_worker_leaves_no_process(arena, scripts, write_bot):
    function = write_bot("os._exit(0)", before="import os")
    run = arena(scripts.playing(), function, "--jobs", 1, "--json")
    assert json.loads(run.stdout)["error"]["bot"] == function
    assert scripts.all_ended()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "stop"),
    [
        ("arena", signal.SIGINT),
        ("arena", signal.SIGTERM),
        ("arena", signal.SIGKILL),
        ("bot", signal.SIGTERM),
    ],
)
def test_stopping_the_command_leaves_no_process(scripts, server, name, stop):
    # A test run in the background inherits an ignored SIGINT.
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "from whist_api.cli import main; main()"
    )
    rest = ["easy", "--jobs", "1"] if name == "arena" else ["--url", server.url]
    with subprocess.Popen([sys.executable, "-c", program, name, scripts.bot(HANG), *rest]) as run:
        eventually(scripts.started)
        run.send_signal(stop)
    assert run.returncode != 0
    assert scripts.all_ended()
