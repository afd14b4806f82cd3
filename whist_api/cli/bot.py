"""`whist-api bot` seats a bot at a running server."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import click

from whist_api.cli.bot_errors import exiting_on_sigterm, reporting_bot_errors, time_limit_option
from whist_api.cli.bot_ladder import Climb
from whist_api.cli.bot_options import BotOptions
from whist_api.cli.bot_output import (
    format_climb,
    format_outcome,
    format_standing,
    format_tally,
    log,
    log_results,
)
from whist_api.kit import players
from whist_api.kit.connection import Connection, RequestFailed
from whist_api.kit.exec_bot import ExecBot, Program
from whist_api.kit.ladder import RemotePlayer
from whist_api.kit.remote import RemoteEntry, RemoteSeat, knowledge_in
from whist_api.kit.user_bot import UserBot
from whist_api.rules.cards import Card
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty, Preset

Choose = Callable[[bytes], Card]

_RETRIES, _RETRIES_ON_A_LADDER = 12, 360  # over a minute, and about an hour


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
@click.option("--rated", is_flag=True, help="Play rated matches against computers.")
@click.option("--quick-match", is_flag=True, help="Play rated matches with other bots.")
@click.option(
    "--matches",
    type=click.IntRange(1),
    metavar="N",
    help="How many new matches to play. One by default.",
)
@click.option(
    "--player-token",
    envvar="WHIST_PLAYER_TOKEN",
    show_envvar=True,
    help="The token of the player to play as.",
)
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
@click.option("--name", help="The name to show, in a new match, on joining, or for a new player.")
@click.option("--preset", type=_choice(Preset), help="The rules of a new match.")
@click.option("--difficulty", type=_choice(Difficulty), help="The opponents in a new match.")
@click.option(
    "--retries",
    type=click.IntRange(0),
    help="How often to repeat a request that the server could not answer. "
    f"By default {_RETRIES}, or {_RETRIES_ON_A_LADDER} in rated play.",
)
@time_limit_option
@click.option(
    "--json", "as_json", is_flag=True, help="Print the last view, standing or rating as JSON."
)
def bot(player: str, url: str, retries: int | None, time_limit: float | None, **given: Any) -> None:
    """Play on a server with your own bot.

    PLAYER is a file.py:function, an exec:COMMAND, or easy, normal, hard, random or greedy.

    It starts a match against computers, or takes a seat in --match, or enters a --tournament and
    plays every hand. With --rated or --quick-match it plays for a place on the bots' leaderboard.
    """
    options = BotOptions(**given)
    options.check()
    server = Connection(url, _RETRIES if retries is None else retries, log)
    try:
        with reporting_bot_errors(options.as_json), _open_player(player, time_limit) as choose:
            if options.tournament_id:
                _play_tournament(_enter(server, options.tournament_id, options), choose, options)
            elif options.is_for_a_rating:
                _climb(
                    server, _RETRIES_ON_A_LADDER if retries is None else retries, choose, options
                )
            else:
                for _ in range(options.matches or 1):
                    _play_match(_take_seat(server, options), choose, options)
    except RequestFailed as failure:
        raise click.ClickException(str(failure)) from None


@contextmanager
def _open_player(name: str, time_limit: float | None) -> Iterator[Choose]:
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


def _take_seat(server: Connection, options: BotOptions) -> RemoteSeat:
    match_id, seat, name = options.match_id, options.seat, options.name
    if not match_id:
        return RemoteSeat.create(server, seat, name, options.settings, options.player_token)
    if options.invite:
        remote = RemoteSeat.join(server, match_id, seat, options.invite, name, options.player_token)
        # The invite is spent, so this is the only way back in after a stop.
        log(f"Joined. To come back to this seat, set WHIST_SEAT_TOKEN={remote.token}")
        return remote
    if options.token:
        return RemoteSeat(server, match_id, seat, options.token)
    assert options.player_token
    return RemoteSeat.claim(server, match_id, seat, name, options.player_token)


def _play_match(remote: RemoteSeat, choose: Choose, options: BotOptions) -> None:
    log(f"Playing {remote.seat} in match {remote.match_id}.")
    view = log_results(remote.play(choose))
    click.echo(json.dumps(view) if options.as_json else format_outcome(view))


def _climb(server: Connection, retries: int, choose: Choose, options: BotOptions) -> None:
    if options.player_token:
        player = RemotePlayer(server, options.player_token)
    else:
        player = RemotePlayer.as_new_bot(server, options.name)
        log(f"This is a new bot. To play as it again, set WHIST_PLAYER_TOKEN={player.token}")
    profile = player.profile()
    if not profile["bot"]:
        log("Warning: this player is not a bot, so it meets people and is ranked among them.")
    # The address has proved right, so an outage is now worth waiting out.
    player = replace(player, server=replace(server, retries=retries))

    def find_match() -> RemoteSeat:
        if options.quick_match:
            return player.quick_match(options.settings)
        seat, name, settings = options.seat, options.name, options.settings
        return RemoteSeat.create(player.server, seat, name, settings, player.token, rated=True)

    report = Climb(player, choose, find_match).run(options.matches or 1, profile)
    click.echo(json.dumps(report) if options.as_json else format_climb(report))


def _enter(server: Connection, tournament_id: str, options: BotOptions) -> RemoteEntry:
    if token := options.token or options.player_token:
        entry = RemoteEntry(server, tournament_id, token)
    else:
        entry = RemoteEntry.as_new_player(server, tournament_id, options.name)
    if options.invite:
        entry.enter(options.invite)
    if not token:
        log(f"Entered. To come back as this entrant, set WHIST_SEAT_TOKEN={entry.token}")
    return entry


def _play_tournament(entry: RemoteEntry, choose: Choose, options: BotOptions) -> None:
    for board, remote in entry.hands():
        *_, view = remote.play(choose)
        log(f"Board {board}, as {remote.seat}: tricks {format_tally(view['tricks'])}.")
    standing = entry.standing()
    click.echo(json.dumps(standing) if options.as_json else format_standing(standing))
