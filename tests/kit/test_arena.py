"""`whist-api arena`."""

import json
import os
import pty
import subprocess
import sys

import pytest

from tests.bots.positions import position
from tests.support.client import FOUR_CLIENTS, ok
from tests.test_docs import blocks
from whist_api.kit.players import greedy

FIRST_CARD = 'return view["legal_cards"][0]'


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


def test_the_guides_node_bot_plays_as_its_python_one_does(arena, example, node_bot):
    words = ("random", "--deals", 4, "--seed", 1, "--jobs", 1, "--json")
    in_python = arena(f"{example('my_bot.py')}:play", *words)
    assert outcome(arena(node_bot, *words)) == outcome(in_python)


def test_the_guides_search_bot_is_30_lines_and_plays(arena, example):
    bot = example("search_bot.py")
    assert len(bot.read_text().splitlines()) <= 30
    edge, _ = outcome(arena(f"{bot}:play", "random", "--deals", 2, "--seed", 1, "--json"))
    assert edge > 0


def test_the_guides_bot_plays_itself_in_the_simulator(example):
    example("my_bot.py")
    printed = subprocess.check_output([sys.executable, example("self_play.py")], text=True)
    assert [printed] == blocks("docs/bots.md", "output")


@pytest.mark.slow
def test_the_guides_search_bot_beats_normal(arena, example):
    bot = f"{example('search_bot.py')}:play"
    edge, margin = outcome(arena(bot, "normal", "--deals", 80, "--seed", 1, "--json"))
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
        ("import os; os._exit(3)", "bot_exited", "exited with status 3"),
        ("import os; os.kill(os.getpid(), 9)", "bot_exited", "was ended by signal 9"),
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


def test_a_worker_that_ends_between_a_bots_turns_is_reported(arena, write_bot):
    sabotage = "import os; from whist_api.rules import moves; moves.play = lambda *_: os._exit(3)"
    run = arena(write_bot(f"{sabotage}; {FIRST_CARD}"), "easy", "--deals", 2)
    assert (run.exit_code, run.stderr) == (
        1,
        "Error: A bot ended the process that it was playing in.\n",
    )


@pytest.mark.parametrize(
    "body",
    [
        "return sum(range(10**15))",
        "while True:\n        try: time.sleep(600)\n        except BaseException: pass",
        "os.fork(); time.sleep(600)",
    ],
    ids=["in compiled code", "catching everything", "with a child"],
)
def test_a_function_that_hangs_is_stopped_at_the_time_limit(arena, write_bot, body):
    bot = write_bot(body, before="import os, time")
    run = arena("easy", bot, "--time-limit", 0.1, "--jobs", 1, "--json")
    error = json.loads(run.stdout)["error"]
    assert (run.exit_code, error["bot"], error["code"]) == (1, bot, "bot_timed_out")
    assert " ".join(error["view"]["legal_cards"]) in run.stderr


def test_a_time_limit_that_is_kept_changes_nothing(arena, write_bot):
    bot = write_bot('return random.choice(view["legal_cards"])', before="import random")
    words = (bot, "easy", "--deals", 3, "--seed", 9, "--json")
    assert outcome(arena(*words, "--time-limit", 600)) == outcome(arena(*words))


def logged(arena, path, *words):
    run = arena(*words, "--log", path, "--json")
    return outcome(run)[0], [json.loads(line) for line in path.read_text().splitlines()]


def test_the_log_has_every_hand_in_order_and_adds_up_to_the_edge(arena, tmp_path):
    words = ("normal", "random", "--deals", 3, "--seed", 4, "--jobs", 2)
    edge, hands = logged(arena, tmp_path / "log", *words)
    assert [hand["number"] for hand in hands] == [1, 1, 2, 2, 3, 3]
    assert [hand["seats"]["north"] for hand in hands] == ["normal", "random"] * 3
    assert hands[0]["deal"] == hands[1]["deal"] != hands[2]["deal"]
    tricks = [hand["seats"][seat] for hand in hands for seat in hand["winners"]].count("normal")
    assert edge == round(tricks / 6 - 6.5, 4)


@pytest.mark.parametrize("rules", [[], ["--no-trump"]])
def test_a_logged_hand_plays_the_same_at_a_server(arena, api, tmp_path, rules):
    _, [hand, *_] = logged(arena, tmp_path / "log", "easy", "random", "--deals", 2, *rules)
    setup = {"first_dealer": hand["deal"].pop("dealer"), "deals": [hand["deal"]]}
    game = api.create(seats=FOUR_CLIENTS, settings={"hands": 1}, setup=setup)
    view = game.table()
    for card in hand["plays"]:
        view = ok(game.play(view["to_play"], card))
    assert view["last_result"]["tricks"] == hand["tricks"]


def test_with_a_partner_each_contestant_holds_one_seat(arena, tmp_path):
    words = ("normal", "random", "--partner", "greedy", "--deals", 2, "--seed", 1)
    edge, hands = logged(arena, tmp_path / "log", *words)
    assert [hand["seats"] for hand in hands] == 2 * [
        {"south": "normal", "west": "random", "north": "greedy", "east": "greedy"},
        {"south": "random", "west": "normal", "north": "greedy", "east": "greedy"},
    ]
    teams = 2 * ["north_south", "east_west"]
    assert edge == sum(h["tricks"][team] for h, team in zip(hands, teams, strict=True)) / 4 - 6.5
    assert "beside greedy" in arena(*words).stdout


def test_a_partner_plays_its_own_cards(arena, write_bot):
    partner = write_bot("raise ValueError")
    error = json.loads(arena("easy", "easy", "--partner", partner, "--json").stdout)["error"]
    assert (error["bot"], error["view"]["seat"]) == (partner, "north")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--partner", "expert"], "not one of"),
        (["--time-limit", "0"], "not in the range"),
        (["--time-limit", "inf"], "not in the range"),
        (["--time-limit", "nan"], "Give a number of seconds"),
        (["--log", "{folder}/absent/log"], "No such file"),
    ],
)
def test_a_bad_option_is_refused(arena, tmp_path, options, words):
    run = arena("easy", "easy", *(word.format(folder=tmp_path) for word in options))
    assert run.exit_code == 2
    assert words in run.stderr


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("expert", "not one of random, greedy, easy, normal, hard"),
        ("{folder}/bot.py", "or a file.py:function"),
        ("{folder}/bot.py:", "Write file.py:function"),
        ("{folder}/bot.py:think", "has no function named 'think'"),
        ("{folder}/absent.py:play", "There is no file"),
        ("{folder}/broken.py:play", "SyntaxError"),
        ("exec: ", "Write exec:COMMAND"),
        ("exec:sh 'bot", "No closing quotation"),
        ("exec:{folder}/absent", "There is no program"),
        ("exec:{folder}/bot.py", "may not be run"),
        ("exec:{folder}/broken.py", "cannot be run: Exec format error"),
    ],
)
def test_a_name_that_is_no_bot_is_refused(arena, write_bot, tmp_path, name, words):
    write_bot(FIRST_CARD)
    (tmp_path / "broken.py").write_text("def play(:")
    (tmp_path / "broken.py").chmod(0o755)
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
