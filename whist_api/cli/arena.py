"""`whist-api arena` measures one player against another."""

import json
import secrets
from collections.abc import Iterable, Iterator
from typing import TextIO

import click

from whist_api.cli.bot_errors import exiting_on_sigterm, reporting_bot_errors, time_limit_option
from whist_api.kit.duplicate import Played
from whist_api.rules.types import Json


@click.command()
@click.argument("a")
@click.argument("b")
@click.option(
    "--deals",
    type=click.IntRange(2, 1_000_000),
    default=1000,
    show_default=True,
    help="How many deals. Each is played twice.",
)
@click.option("--seed", type=int, help="Fixes the deals. Fresh ones by default.")
@click.option("--no-trump", is_flag=True, help="Play every deal without trumps.")
@click.option("--partner", metavar="NAME", help="A player to sit opposite each of A and B.")
@click.option(
    "--log",
    type=click.File("w", lazy=False),
    metavar="FILE",
    help="Write each hand there, as a line of JSON.",
)
@time_limit_option
@click.option("--jobs", type=click.IntRange(1), help="Processes to use. One a core by default.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def arena(
    a: str,
    b: str,
    deals: int,
    seed: int | None,
    no_trump: bool,
    partner: str | None,
    log: TextIO | None,
    time_limit: float | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play A against B on duplicate deals.

    Each is easy, normal, hard, random, greedy, or your own file.py:function or exec:COMMAND.
    """
    from rich.console import Console
    from rich.progress import track

    from whist_api.kit.arena import Contest
    from whist_api.kit.workers import WorkerDied

    seed = secrets.randbelow(10**9) if seed is None else seed
    contest = Contest(a, b, deals, seed, no_trump, partner=partner, time_limit=time_limit)
    console = Console(stderr=True)
    try:
        with reporting_bot_errors(as_json), exiting_on_sigterm(), contest.running(jobs) as played:
            if log:
                played = _logged(played, log)
            if console.is_terminal:
                played = track(played, "Playing", total=deals, console=console, transient=True)
            report = contest.report(played)
    except WorkerDied:
        raise click.ClickException("A bot ended the process that it was playing in.") from None
    click.echo(json.dumps(report) if as_json else _format_report(report, partner))


def _logged(deals: Iterable[Played], log: TextIO) -> Iterator[Played]:
    for deal in deals:
        try:
            print(*map(json.dumps, deal.hands), sep="\n", file=log, flush=True)
        except OSError as error:
            raise click.ClickException(f"Cannot write to {log.name}: {error.strerror}.") from None
        yield deal


def _format_report(report: Json, partner: str | None) -> str:
    a, b = report["a"], report["b"]
    width = max(len(a["name"]), len(b["name"]), len("Think time, ms"))
    kind = "no-trump deals" if report["no_trump"] else "deals"
    beside = f" beside {partner}" if partner else ""
    lines = [
        f"{a['name']} against {b['name']}: {report['edge']:+.3f} ± {report['margin']:.3f} "
        "tricks a hand (95% interval)",
        f"{report['deals']} {kind}, each played from both sides{beside}, --seed {report['seed']}",
        "",
        f"{'Think time, ms':<{width}}" + "".join(f"{name:>10}" for name in a["think_ms"]),
    ]
    lines += [
        f"{side['name']:<{width}}" + "".join(f"{ms:>10.3f}" for ms in side["think_ms"].values())
        for side in (a, b)
    ]
    return "\n".join(lines)
