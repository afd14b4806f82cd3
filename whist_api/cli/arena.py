"""`whist-api arena`: measure one player against another."""

import json
import secrets
from concurrent.futures import BrokenExecutor

import click

from whist_api.cli.bot_errors import reporting_bot_errors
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
@click.option("--jobs", type=click.IntRange(1), help="Processes to use. One a core by default.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def arena(
    a: str, b: str, deals: int, seed: int | None, no_trump: bool, jobs: int | None, as_json: bool
) -> None:
    """Play A against B on duplicate deals.

    Each is easy, normal, hard, random, greedy, or your own file.py:function.
    """
    from rich.console import Console
    from rich.progress import track

    from whist_api.kit.arena import Contest

    contest = Contest(a, b, deals, secrets.randbelow(10**9) if seed is None else seed, no_trump)
    console = Console(stderr=True)
    try:
        with reporting_bot_errors(as_json), contest.running(jobs) as played:
            shown = track(played, "Playing", total=deals, console=console, transient=True)
            report = contest.report(shown if console.is_terminal else played)
    except BrokenExecutor:
        raise click.ClickException("A bot ended the process that it was playing in.") from None
    click.echo(json.dumps(report) if as_json else _in_words(report))


def _in_words(report: Json) -> str:
    a, b = report["a"], report["b"]
    width = max(len(a["name"]), len(b["name"]), len("Think time, ms"))
    kind = "no-trump deals" if report["no_trump"] else "deals"
    lines = [
        f"{a['name']} against {b['name']}: {report['edge']:+.3f} ± {report['margin']:.3f} "
        "tricks a hand (95% interval)",
        f"{report['deals']} {kind}, each played from both sides, --seed {report['seed']}",
        "",
        f"{'Think time, ms':<{width}}" + "".join(f"{name:>10}" for name in a["think_ms"]),
    ]
    lines += [
        f"{side['name']:<{width}}" + "".join(f"{ms:>10.3f}" for ms in side["think_ms"].values())
        for side in (a, b)
    ]
    return "\n".join(lines)
