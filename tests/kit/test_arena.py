"""`whist-api arena`."""

import json
import os
import pty
import subprocess
import sys

import pytest

from tests.bots.positions import position
from whist_api.kit.baselines import greedy

FIRST_CARD = 'return view["legal_cards"][0]'


@pytest.fixture
def arena(command):
    return lambda *words: command("arena", *words)


def outcome(run):
    assert run.exit_code == 0, run.output
    report = json.loads(run.stdout)
    return report["edge"], report["margin"]


def test_the_guides_bot_is_20_lines_and_beats_random(arena, example):
    bot = example("my_bot.py")
    assert len(bot.read_text().splitlines()) <= 20
    for rules in ([], ["--no-trump"]):
        run = arena(f"{bot}:play", "random", "--deals", 10, "--seed", 1, "--json", *rules)
        edge, margin = outcome(run)
        assert edge > margin


def test_the_report_in_words_and_in_json(arena):
    words = arena("normal", "greedy", "--deals", 6, "--seed", 5).stdout
    report = json.loads(arena("normal", "greedy", "--deals", 6, "--seed", 5, "--json").stdout)
    assert f"normal against greedy: {report['edge']:+.3f} ± {report['margin']:.3f}" in words
    assert set(report) == {"a", "b", "deals", "seed", "no_trump", "edge", "margin"}
    assert (report["deals"], report["seed"], report["b"]["name"]) == (6, 5, "greedy")
    times = report["a"]["think_ms"]
    assert 0 < times["mean"] <= times["max"] >= times["p99"]


def test_duplicate_play_cancels_the_cards(arena):
    assert outcome(arena("normal", "normal", "--deals", 4, "--json")) == (0, 0)
    edge, margin = outcome(arena("normal", "random", "--deals", 4, "--seed", 1, "--json"))
    assert outcome(arena("random", "normal", "--deals", 4, "--seed", 1, "--json")) == (
        -edge,
        margin,
    )


def test_a_seed_repeats_a_run_on_any_number_of_cores(arena, write_bot):
    bot = write_bot('return random.choice(view["legal_cards"])', before="import random")
    words = (bot, "easy", "--deals", 6, "--seed", 9, "--json")
    assert outcome(arena(*words, "--jobs", 1)) == outcome(arena(*words, "--jobs", 3))


def test_a_bot_may_print_change_its_view_import_a_neighbour_and_spell_freely(
    arena, write_bot, tmp_path
):
    (tmp_path / "my_spelling.py").write_text("spell = lambda card: card.lower().replace('t', '10')")
    body = 'print("hm"); return spell(view.pop("legal_cards")[0])'
    bot = write_bot(body, before="from my_spelling import spell; print('loading')")
    assert json.loads(arena(bot, "easy", "--deals", 2, "--json").stdout)["deals"] == 2


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("return 1 / 0", "bot_raised", "ZeroDivisionError"),
        ("raise SystemExit(0)", "bot_raised", "SystemExit"),
        ('return view["hand"][0]["card"]', "illegal_card", "which is not a legal card"),
        ("return None", "illegal_card", "returned None, which is not a card"),
        ('return "ZZ"', "illegal_card", "returned 'ZZ', which is not a card"),
    ],
)
def test_a_failing_bot_is_reported_with_its_position(arena, write_bot, body, code, words):
    bot = write_bot(body)
    run = arena("easy", bot, "--deals", 50, "--seed", 3, "--json")
    error = json.loads(run.stdout)["error"]
    assert (run.exit_code, error["bot"], error["code"]) == (1, bot, code)
    assert words in run.stderr
    assert " ".join(held["card"] for held in error["view"]["hand"]) in run.stderr
    assert "deal 1 of --seed 3" in run.stderr
    assert "whist_api" not in run.stderr


def test_a_bot_that_kills_its_process_is_reported(arena, write_bot):
    run = arena(write_bot("os._exit(3)", before="import os"), "easy", "--deals", 2)
    assert (run.exit_code, run.stderr) == (
        1,
        "Error: A bot ended the process that it was playing in.\n",
    )


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("expert", "not one of random, greedy, easy, normal, hard"),
        ("{folder}/bot.py", "or a file.py:function"),
        ("{folder}/bot.py:", "Write file.py:function"),
        ("{folder}/bot.py:think", "has no function named 'think'"),
        ("{folder}/absent.py:play", "There is no file"),
        ("{folder}/broken.py:play", "SyntaxError"),
    ],
)
def test_a_name_that_is_no_bot_is_refused(arena, write_bot, tmp_path, name, words):
    write_bot(FIRST_CARD)
    (tmp_path / "broken.py").write_text("def play(:")
    run = arena("easy", name.format(folder=tmp_path))
    assert run.exit_code == 2
    assert words in run.stderr


def test_progress_is_shown_on_a_terminal_and_kept_out_of_the_answer():
    screen, terminal = pty.openpty()
    program = "from whist_api.cli import main; main()"
    run = subprocess.run(
        [sys.executable, "-c", program, "arena", "easy", "random", "--deals", "2", "--json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        check=True,
    )
    os.close(terminal)
    with os.fdopen(screen, "rb", buffering=0) as shown:
        assert b"Playing" in shown.read(4096)
    assert json.loads(run.stdout)["deals"] == 2


@pytest.mark.parametrize(
    ("plays", "card"),
    [("", "AC"), ("4H", "7H"), ("4H 3H", "2H"), ("AH", "2H"), ("4S", "3C"), ("4S 2S", "2H")],
)
def test_greedy(plays, card):
    assert greedy(position("KH QH 9H 7H 2H JD 8D 6D 5D AC 9C 6C 3C", plays)).code == card
