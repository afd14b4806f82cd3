"""Build a seat's view of a simulated hand, with the code that builds the server's."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from whist_api.rules import flow, view
from whist_api.rules.cards import Card
from whist_api.rules.dealing import Deal
from whist_api.rules.hand import TRICKS_IN_HAND, Hand
from whist_api.rules.match import Match
from whist_api.rules.occupants import Controller, Occupant, default_name
from whist_api.rules.seats import SEATS, Seat, Tally, Team
from whist_api.rules.settings import SHARED, read_settings
from whist_api.rules.setup import Stock
from whist_api.rules.table import Table
from whist_api.rules.types import Json

_MATCH_ID = "0" * 24
_CLIENTS = {seat: Occupant(default_name(seat), Controller.CLIENT) for seat in SEATS}


class Stakes(NamedTuple):
    """The stakes are the rules of a match, and its score when the hand was dealt."""

    settings: tuple[tuple[str, Any], ...]  # the items of a view's, which only `view_of` converts
    score: Tally = Tally()
    games: Tally = Tally()
    game_number: int = 1
    hand_number: int = 1


NEW_GAME = Stakes(tuple(view.settings(SHARED).items()))


def stakes_in(shown: Mapping[str, Any]) -> Stakes:
    """Read a view's stakes. One that has only its cards is taken to be of a new game."""
    try:
        settings, score, games = shown["settings"], Tally(**shown["score"]), Tally(**shown["games"])
        numbers = shown["game_number"], shown["hand_number"]
    except KeyError:
        return NEW_GAME
    if shown["trick"] is None:  # the view already counts this hand, and any game that it won
        outcome, target = shown["outcome"], settings["target"]
        if winner := outcome["winner"] if outcome else target and score.team_at(target):
            games = games.plus(Team(winner), -1)
        score = Tally(**shown["last_result"]["score_before"])
    return Stakes(tuple(settings.items()), score, games, *numbers)


def view_of(seat: Seat, deal: Deal, dealer: Seat, played: Sequence[Card], stakes: Stakes) -> Json:
    gathered = min(len(played) // 4, TRICKS_IN_HAND - 1)  # the rules gather the last, and score
    hand = Hand.replay(dealer, deal.trump, deal.turn_up, played, gathered)
    assert hand.trick
    table = _table_for(stakes)._replace(
        hand=hand,
        own_plays=dict.fromkeys(who for who, _ in hand.trick.plays),
        # Creating and dealing are events, as is each card, and each trick's winning and gathering.
        version=2 + len(played) + len(played) // 4 + gathered,
    )
    match = Match(table, Stock(dealer.left, None, ()), deal)
    if hand.trick.complete:
        match = flow.move_on(match)
    # Views share their parts and hold enums, and a bot must get plain values that it may change.
    plain: Json = json.loads(json.dumps(view.seat_view(match.table, seat, match.held(seat))))
    return plain


@lru_cache(maxsize=64)
def _table_for(stakes: Stakes) -> Table:
    return Table(
        id=_MATCH_ID,
        created_at=0,
        settings=read_settings(dict(stakes.settings)),
        seats=_CLIENTS,
        prearranged=False,
        score=stakes.score,
        games=stakes.games,
        game_number=stakes.game_number,
        hand_number=stakes.hand_number,
    )
