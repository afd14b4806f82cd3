"""Word what `whist-api bot` prints. Progress goes to standard error, and the result to output."""

from collections.abc import Iterable
from functools import partial

import click

from whist_api.rules.seats import Seat
from whist_api.rules.types import Json

log = partial(click.echo, err=True)


def log_results(views: Iterable[Json]) -> Json:
    """Log each hand's result as it arrives, and return the last view."""
    logged = None
    for view in views:
        if view["last_result"] != logged:
            log(format_result(logged := view["last_result"]))
    return view


def format_result(result: Json) -> str:
    tricks, score = format_tally(result["tricks"]), format_tally(result["score_after"])
    return f"Hand {result['number']}: tricks {tricks}; score {score}."


def verdict_of(view: Json) -> str:
    winner = view["outcome"]["winner"]
    return "won" if winner == Seat(view["seat"]).team else "lost" if winner else "drew"


def format_outcome(view: Json) -> str:
    if not view["outcome"]:
        return "The match was abandoned."
    return f"The bot {verdict_of(view)}: {format_tally(view['score'])}."


def format_standing(standing: Json | None) -> str:
    if standing is None:
        return "The bot was withdrawn."
    rank, tricks, played = standing["rank"], standing["tricks"], standing["played"]
    return f"The bot ranks {rank}, with {tricks} tricks in {played} hands."


def format_climb(report: Json) -> str:
    results = f"The bot won {report['won']}, lost {report['lost']} and drew {report['drawn']}."
    return f"{results} {format_rating(report['rating'], report['rank'])}"


def format_rating(rating: Json | None, rank: int | None = None) -> str:
    if rating is None:
        return "It has no rating yet."
    hands = "1 hand" if rating["hands"] == 1 else f"{rating['hands']} hands"
    text = f"Its rating is {rating['value']} ± {rating['deviation']} after {hands}"
    if rating["provisional"]:
        return f"{text}, and is provisional."
    return f"{text}, which ranks {rank}." if rank else f"{text}."


def format_tally(tally: Json) -> str:
    return f"north-south {tally['north_south']}, east-west {tally['east_west']}"
