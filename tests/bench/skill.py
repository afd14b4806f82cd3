"""How well the rating finds the known strength of simulated players. Every figure is seeded."""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from math import sqrt
from random import Random
from statistics import correlation, mean, stdev

from openskill.models import PlackettLuce

from tests.bench.measuring import report, report_ratio
from tests.bench.simulated_players import Simulated, play_hand, rate
from whist_api.features.ratings.service.model import AT_PAR, COMPUTERS, POINTS_FOR_A_TRICK
from whist_api.features.ratings.service.par import par_of
from whist_api.rules.hand import Hand
from whist_api.rules.seats import Team
from whist_api.rules.settings import Difficulty

EASY, NORMAL, HARD = Difficulty
SLIPS = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1)
PLAYERS = [Simulated(f"{slips} {twin}", slips) for slips in SLIPS for twin in range(6)]
HANDS = 500
# Of every five hands, how many each player plays alone with computers.
SEASONS = {"solo": 5, "four people": 0, "one hand in five solo": 1}
# From the tricks that each side has won: whether the player leaves this card to a computer.
WAYS_TO_PLAY = {
    "staying": lambda _ours, _theirs: False,
    "quitting when two tricks down": lambda ours, theirs: theirs >= ours + 2,
    "quitting at the seventh lost trick": lambda _ours, theirs: theirs >= 7,
    "leaving six cards to the clock": lambda ours, theirs: 1 <= ours + theirs <= 6,
}


def computers(_folder, _postgres):
    """The computers' ratings, from what a pair of each costs two Normals against par"""
    for level, hands in ((EASY, 20_000), (HARD, 2000)):
        with ProcessPoolExecutor(2) as pool:
            gains = [*pool.map(_over_par, range(hands), [level] * hands, chunksize=50)]
        points = [-POINTS_FOR_A_TRICK * gain / 2 for gain in gains]
        figure = f"{AT_PAR + mean(points):.0f} ± {1.96 * stdev(points) / sqrt(hands):.0f}"
        report(f"{level}, over {hands} hands", f"{figure}  (fixed at {COMPUTERS[level].value})")


def _over_par(seed, level):
    hand, tricks = play_hand(seed, [NORMAL, level, NORMAL, level])
    return tricks - par_of(hand.deal, hand.dealer)[Team.NORTH_SOUTH]


def ranking(_folder, _postgres):
    """Ranking 60 players beside OpenSkill, and how often the deviation holds their true rating"""
    with ProcessPoolExecutor(2) as pool:
        seasons = dict(zip(SEASONS, pool.map(_season, SEASONS.values()), strict=True))
    over_par = seasons["solo"][2]
    long_run = {slips: AT_PAR + POINTS_FOR_A_TRICK * mean(over_par[slips]) for slips in SLIPS}
    report("long-run ratings", ", ".join(f"{value:.0f}" for value in long_run.values()))

    for name, (rounds, by_openskill, _) in seasons.items():
        theirs = _agreement(by_openskill)
        ours = [_agreement({one: found.value for one, found in then.items()}) for then in rounds]
        needed = 1 + max(place for place, figure in enumerate(ours, 1) if figure < theirs)
        report(f"{name}: OpenSkill's rho after {HANDS}", f"{theirs:.3f}")
        report(
            f"  ours after {HANDS // 5} and {HANDS}", f"{ours[HANDS // 5 - 1]:.3f}, {ours[-1]:.3f}"
        )
        report_ratio(f"  hands to stay level with it: {needed}", needed / HANDS, 0.2)
        for hands in (10, 30, 100, HANDS):
            then = rounds[hands - 1]
            inside = mean(
                abs(then[one.id].value - long_run[one.slips]) <= 2 * then[one.id].deviation
                for one in PLAYERS
            )
            deviation = mean(rating.deviation for rating in then.values())
            label = f"  within two deviations of {deviation:.0f}, after {hands}"
            report_ratio(label, inside, least=0.9)


def _season(solo_hands):
    """Gives our ratings after each round, OpenSkill's at the end, and the tricks over par."""
    rng, seeds, openskill = Random(1), count(10**6 * (10 + solo_hands)), PlackettLuce()
    theirs = {one.id: openskill.rating() for one in PLAYERS}
    ours, rounds, over_par = {}, [], defaultdict(list)
    for number in range(HANDS):
        four_people = number % 5 >= solo_hands
        order = rng.sample(PLAYERS, len(PLAYERS))
        at_fours = [order[start : start + 4] for start in range(0, len(order), 4)]
        for table in at_fours if four_people else [[one, *[NORMAL] * 3] for one in order]:
            hand, tricks = play_hand(next(seeds), table)
            totals = rate(hand, ours)[table[0].id].totals
            over_par[table[0].slips].append(totals.tricks - totals.par)
            # OpenSkill too is told that a computer's skill is known.
            skills = [
                openskill.rating(sigma=0.01) if one is NORMAL else theirs[one.id] for one in table
            ]
            south, west = openskill.rate(
                [skills[::2], skills[1::2]], scores=[tricks > 6, tricks < 7]
            )
            for one, skill in zip([*table[::2], *table[1::2]], [*south, *west], strict=True):
                if one is not NORMAL:
                    theirs[one.id] = skill
        rounds.append(dict(ours))
    return rounds, {one: skill.mu for one, skill in theirs.items()}, over_par


def _agreement(values):
    strengths = [-one.slips for one in PLAYERS]
    return correlation(_ranks(strengths), _ranks([values[one.id] for one in PLAYERS]))


def _ranks(values):
    return [sum((other < value) + (other == value) / 2 for other in values) for value in values]


def fairness(_folder, _postgres):
    """One player's rating against each level, and when they quit or let the clock play"""
    with ProcessPoolExecutor(2) as pool:
        cases = [(slips, level) for level in (HARD, NORMAL, EASY) for slips in (0.1, 0.6)]
        rated = dict(zip(cases, pool.map(_settled_ratings, cases), strict=True))
    for slips in (0.1, 0.6):
        print(f"  Slipping on {slips:.0%} of cards, against Easy, Normal and Hard:")
        staying = [rated[slips, level]["staying"] for level in Difficulty]
        for way in WAYS_TO_PLAY:
            report(f"  {way}", ", ".join(f"{rated[slips, level][way]:.0f}" for level in Difficulty))
        report_ratio("  widest gap between levels", max(staying) - min(staying), 50)
        best_dodge = max(
            rated[slips, level][way] - rated[slips, level]["staying"]
            for level in Difficulty
            for way in [*WAYS_TO_PLAY][1:]
        )
        report_ratio("  most gained by not staying", best_dodge, 0)


def _settled_ratings(case):
    """The mean of a rating after its first 100 hands, for each way to play the same deals."""
    slips, level = case
    ratings, values = {}, defaultdict(list)
    for seed in range(3 * 10**6, 3 * 10**6 + (1000 if level is HARD else 4000)):
        hand, _ = play_hand(seed, [Simulated("", slips), level, NORMAL, level])
        for way, is_absent in WAYS_TO_PLAY.items():
            rate(_as_played(hand, way, is_absent), ratings)
            values[way].append(ratings[way].value)
    return {way: mean(found[100:]) for way, found in values.items()}


def _as_played(hand, way, is_absent):
    """No card counts from the first that is played for a player, so one hand serves every way."""
    deal, [seat] = hand.deal, hand.to_rate
    winners = Hand.replay(hand.dealer, deal.trump, deal.turn_up, hand.played, 13).winners
    ours = [sum(one.team is seat.team for one in winners[:done]) for done in range(13)]
    chosen = [
        card
        for done, card in enumerate(hand.chosen)
        if not is_absent(ours[done], done - ours[done])
    ]
    return hand._replace(chosen=tuple(chosen), player_ids={seat: way})
