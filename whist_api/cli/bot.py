"""`whist-api bot` seats a bot at a running server."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from urllib.parse import urlsplit

import click

from whist_api.cli.bot_errors import exiting_on_sigterm, reporting_bot_errors, time_limit_option
from whist_api.kit import players
from whist_api.kit.connection import Connection, RequestFailed
from whist_api.kit.exec_bot import ExecBot, Program
from whist_api.kit.remote import RemoteEntry, RemoteSeat, knowledge_in
from whist_api.kit.user_bot import UserBot
from whist_api.rules.cards import Card
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty, Preset
from whist_api.rules.types import Json

_log = partial(click.echo, err=True)


def _choice(names: Iterable[str]) -> click.Choice[str]:
    return click.Choice([str(name) for name in names])


def _checked_url(_context: click.Context, _option: click.Parameter, url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise click.BadParameter("Give the server's address, such as http://127.0.0.1:8000.")


@click.command()
@click.argument("player")
@click.option(
    "--url",
    default="http://127.0.0.1:8000",
    show_default=True,
    callback=_checked_url,
    help="The server.",
)
@click.option("--match", "match_id", help="The id of a match to play in. A new one by default.")
@click.option("--tournament", "tournament_id", help="The id of a tournament to enter and play.")
@click.option("--seat", type=_choice(Seat), default="south", show_default=True)
@click.option(
    "--token",
    envvar="WHIST_SEAT_TOKEN",
    show_envvar=True,
    help="The seat's token, or in a tournament the player's.",
)
@click.option(
    "--invite", envvar="WHIST_INVITE", show_envvar=True, help="An invite to the seat or tournament."
)
@click.option("--name", help="The name to show, in a new match or on joining.")
@click.option("--preset", type=_choice(Preset), help="The rules of a new match.")
@click.option("--difficulty", type=_choice(Difficulty), help="The opponents in a new match.")
@click.option(
    "--retries",
    type=click.IntRange(0),
    default=12,
    show_default=True,
    help="How often to repeat a request that the server could not answer.",
)
@time_limit_option
@click.option("--json", "as_json", is_flag=True, help="Print the last view or standing as JSON.")
def bot(
    player: str,
    url: str,
    match_id: str | None,
    tournament_id: str | None,
    seat: str,
    token: str | None,
    invite: str | None,
    name: str | None,
    preset: str | None,
    difficulty: str | None,
    retries: int,
    time_limit: float | None,
    as_json: bool,
) -> None:
    """Play a match on a server with your own bot.

    PLAYER is a file.py:function, an exec:COMMAND, or easy, normal, hard, random or greedy.

    It starts a match against computers, or takes a seat in --match with a --token or an --invite,
    or enters a --tournament and plays every hand.
    """
    settings = {k: v for k, v in {"preset": preset, "difficulty": difficulty}.items() if v}
    if token and not (token.isascii() and token.isprintable()):
        raise click.UsageError("--token has characters that no token has.")
    if tournament_id:
        _check_entering(match_id, token, invite, settings)
    else:
        _check_seating(match_id, token, invite, settings)
    server = Connection(url, retries, _log)
    try:
        with reporting_bot_errors(as_json), _open_player(player, time_limit) as choose:
            if tournament_id:
                standing = _play_tournament(
                    _enter(server, tournament_id, token, invite, name), choose
                )
                click.echo(json.dumps(standing) if as_json else _format_standing(standing))
                return
            if not match_id:
                remote = RemoteSeat.create(server, seat, name, settings)
            elif invite:
                remote = RemoteSeat.join(server, match_id, seat, invite, name)
                # The invite is spent, so this is the only way back in after a stop.
                _log(f"Joined. To come back to this seat, set WHIST_SEAT_TOKEN={remote.token}")
            else:
                remote = RemoteSeat(server, match_id, seat, token or "")
            _log(f"Playing {seat} in match {remote.match_id}.")
            view = _print_results(remote.play(choose))
    except RequestFailed as failure:
        raise click.ClickException(str(failure)) from None
    click.echo(json.dumps(view) if as_json else _format_outcome(view))


@contextmanager
def _open_player(name: str, time_limit: float | None) -> Iterator[Callable[[bytes], Card]]:
    """Load the named player, and yield a function from a seat view's JSON to its card."""
    player = players.load(name)
    if isinstance(player, Program):
        with exiting_on_sigterm(), closing(ExecBot(player, time_limit, own_group=True)) as running:
            yield running.choose
    elif time_limit:
        raise click.UsageError("At a server, --time-limit is only for an exec: bot.")
    elif isinstance(player, UserBot):
        yield player.choose
    else:
        yield lambda view_json: player(knowledge_in(json.loads(view_json)))


def _check_seating(
    match_id: str | None, token: str | None, invite: str | None, settings: Json
) -> None:
    if not match_id and (token or invite):
        raise click.UsageError("A token or an invite needs --match, to say which match it is for.")
    if match_id and bool(token) == bool(invite):
        raise click.UsageError("--match needs either --token or --invite.")
    if match_id and settings:
        raise click.UsageError("--preset and --difficulty are for a new match, not for --match.")


def _check_entering(
    match_id: str | None, token: str | None, invite: str | None, settings: Json
) -> None:
    if match_id or settings:
        raise click.UsageError("--match, --preset and --difficulty are not for --tournament.")
    if not (token or invite):
        raise click.UsageError("--tournament needs --invite, or the --token of an entrant.")


def _enter(
    server: Connection, tournament_id: str, token: str | None, invite: str | None, name: str | None
) -> RemoteEntry:
    if token:
        entry = RemoteEntry(server, tournament_id, token)
    else:
        entry = RemoteEntry.as_new_player(server, tournament_id, name)
    if invite:
        entry.enter(invite)
    if not token:
        _log(f"Entered. To come back as this entrant, set WHIST_SEAT_TOKEN={entry.token}")
    return entry


def _play_tournament(entry: RemoteEntry, choose: Callable[[bytes], Card]) -> Json | None:
    for board, remote in entry.hands():
        *_, view = remote.play(choose)
        _log(f"Board {board}, as {remote.seat}: tricks {_format_tally(view['tricks'])}.")
    return entry.standing()


def _format_standing(standing: Json | None) -> str:
    if standing is None:
        return "The bot was withdrawn."
    rank, tricks, played = standing["rank"], standing["tricks"], standing["played"]
    return f"The bot ranks {rank}, with {tricks} tricks in {played} hands."


def _print_results(views: Iterable[Json]) -> Json:
    """Print each hand's result as it arrives, and return the last view."""
    printed = None
    for view in views:
        result = view["last_result"]
        if result != printed:
            tricks, score = _format_tally(result["tricks"]), _format_tally(result["score_after"])
            _log(f"Hand {result['number']}: tricks {tricks}; score {score}.")
            printed = result
    return view


def _format_outcome(view: Json) -> str:
    if not view["outcome"]:
        return "The match was abandoned."
    winner = view["outcome"]["winner"]
    verdict = "won" if winner == Seat(view["seat"]).team else "lost" if winner else "drew"
    return f"The bot {verdict}: {_format_tally(view['score'])}."


def _format_tally(tally: Json) -> str:
    return f"north-south {tally['north_south']}, east-west {tally['east_west']}"
