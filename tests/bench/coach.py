"""How often the coach's explanations are specific and right, and what a review costs."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.bench.measuring import CpuMeter, report, report_ratio
from tests.bench.release import LAST_RELEASE, unpack_release
from tests.bots.explained import coached, is_true, points_the_same_way, reviewed
from tests.support.client import Api, ok
from tests.support.server import Server
from whist_api import bots
from whist_api.kit.players import any_card
from whist_api.rules.settings import Difficulty

PLAYERS = {
    "random": any_card,
    "easy": partial(bots.choose, Difficulty.EASY),
    "normal": partial(bots.choose, Difficulty.NORMAL),
}
FIRST_DEAL, HANDS, COACHED_HANDS, LAYOUTS = 10_000, 201, 100, 200
REVIEWS = 60


def explanations(_folder, _postgres):
    """The explanations of south's cards in 201 hands of random, Easy and Normal play"""
    bots.warm_up()
    with ProcessPoolExecutor(2) as pool:
        found = sum(pool.map(_judge_hand, range(FIRST_DEAL, FIRST_DEAL + HANDS)), Counter())
        faulted = sum(pool.map(_faults_when_coached, range(FIRST_DEAL, FIRST_DEAL + COACHED_HANDS)))
    report("verdicts", ", ".join(f"{found[verdict]} {verdict}" for verdict in bots.Verdict))
    for verdict, least in ((bots.Verdict.MISTAKE, 0.85), (bots.Verdict.INACCURACY, None)):
        specific = found[verdict, "specific"]
        name, share = f"a specific cause: {specific} of {found[verdict]}", specific / found[verdict]
        report_ratio(name, share, least=least) if least else report(name, f"{share:.2f}")
    true, same = found["true"], found["same way"]
    report_ratio(f"true of the position: {true} of {found['all']}", true / found["all"], least=1)
    name = f"the same way on {LAYOUTS} fresh layouts: {same} of {found['specific']}"
    report_ratio(name, same / found["specific"], least=0.95)
    report_ratio(f"cards faulted in {COACHED_HANDS} hands of the coach's hints", faulted, 0)


def _judge_hand(number):
    found = Counter()
    for knowledge, play in reviewed([number], [*PLAYERS.values()][number % len(PLAYERS)]):
        found[play.verdict] += 1
        if play.explanation:
            found["all"] += 1
            found["true"] += is_true(knowledge, play)
            if play.explanation.code != "no_single_cause":
                found.update(["specific", (play.verdict, "specific")])
                found["same way"] += points_the_same_way(knowledge, play, LAYOUTS)
    return found


def _faults_when_coached(number):
    return sum(play.explanation is not None for _, play in reviewed([number], coached))


def beside_the_release(folder, postgres):
    """CPU time for a review of a badly played hand, beside the last release's"""
    settings = {"WHIST_RATE_LIMIT": "off"}
    released = {"PYTHONPATH": unpack_release(folder, LAST_RELEASE), **settings}
    with (
        Server(folder, WHIST_DATABASE_URL=postgres.new_database(), **released) as release,
        Server(folder, WHIST_DATABASE_URL=postgres.new_database(), **settings) as server,
        Api(release.url, checks_answers=False) as old_api,
        Api(server.url, checks_answers=False) as new_api,
    ):
        pairs = [[_played(api, seed) for api in (old_api, new_api)] for seed in range(1 + REVIEWS)]
        _review_in_turn(pairs[:1])  # the warm-up
        meters = [CpuMeter(each.process.pid) for each in (release, server)]
        _review_in_turn(pairs[1:])
        then, now = (meter.ms_each(REVIEWS)[0] for meter in meters)
    report_ratio(f"{LAST_RELEASE} {then:.0f} ms, this checkout {now:.0f} ms", now / then, 1.5)


def _played(api, seed):
    """South plays its first legal card, so both servers review the same hands."""
    game = api.create(settings={"hands": 1, "advance": "auto"}, setup={"seed": seed})
    game.finish()
    return game


def _review_in_turn(pairs):
    """The servers take turns hand by hand, so that the machine's drift meets both."""
    for pair in pairs:
        for game in pair:
            ok(game.get("/hands/1/review", seat="south"))
