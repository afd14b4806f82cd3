"""`make bench`: real matches against real gunicorn and PostgreSQL, on loopback."""

import os
import platform
import tempfile

import click

from tests.bench import (
    cards,
    coach,
    commits,
    compression,
    crowds,
    environments,
    export,
    fairness,
    growth,
    kit,
    page,
    people,
    ratings,
    skill,
    standby,
    standings,
    starting,
    tournaments,
    waiters,
)
from tests.support.postgres import Postgres, find_programs

BENCHMARKS = {
    "peer": cards.beside_the_peer,
    "release": cards.beside_the_release,
    "gzip": compression.with_and_without_gzip,
    "rubber": cards.through_a_rubber,
    "latency": cards.latency,
    "commits": commits.slow_commits,
    "standby": standby.without_the_standby,
    "fairness": fairness.beside_trouble,
    "turns": fairness.taking_turns,
    "queue": crowds.beside_costly_requests,
    "quick": crowds.quick_matches,
    "waiters": waiters.holding,
    "waking": waiters.waking,
    "scale": growth.many_matches,
    "people": people.many_players,
    "rated": ratings.rated_hands,
    "leaderboard": ratings.leaderboard,
    "anchors": skill.computers,
    "ranking": skill.ranking,
    "dodging": skill.fairness,
    "explanations": coach.explanations,
    "review": coach.beside_the_release,
    "tournaments": tournaments.tournaments,
    "empty": tournaments.beside_empty_tables,
    "standings": standings.pages,
    "screens": standings.open_screens,
    "daily": standings.full_daily_deal,
    "export": export.exporting,
    "sim": kit.playing_out,
    "env": environments.stepping,
    "exec": kit.exec_cards,
    "page": page.loading,
    "start": starting.cold_and_warm,
    "footprint": growth.footprint,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*BENCHMARKS]))
def main(names):
    """Run the named benchmarks, or all of them."""
    if not find_programs():
        raise click.ClickException("The benchmarks need PostgreSQL to be installed.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in names or BENCHMARKS:
        print(f"\n{BENCHMARKS[name].__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
            BENCHMARKS[name](folder, postgres)


main()
