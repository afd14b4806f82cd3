"""Take the steps that need no player: deal, gather tricks, score, and finish the match."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from whist_api.rules import events
from whist_api.rules.cards import Card, TrumpName, trump_name
from whist_api.rules.dealing import shuffle_and_deal
from whist_api.rules.hand import Hand
from whist_api.rules.match import Match
from whist_api.rules.occupants import Controller, GivenSeat, controllers_for, occupant_for
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.scoring import (
    GAMES_IN_RUBBER,
    RUBBER_BONUS,
    Outcome,
    Result,
    honours_dealt,
    score_hand,
)
from whist_api.rules.seats import SEATS, Seat, Tally, Team
from whist_api.rules.settings import SHARED, SOLO, Advance, fill_in
from whist_api.rules.setup import Setup, Stock, starting_score, stock_for
from whist_api.rules.table import STOPS, Control, Pause, Table
from whist_api.rules.types import Millis


def new_match(
    match_id: str,
    now: Millis,
    settings: Mapping[str, Any],
    seats: Mapping[Seat, GivenSeat],
    setup: Setup,
    control: Control = Control.STANDARD,
    fill_after_seconds: int | None = None,
    rated: bool = False,
) -> Match:
    """Create the match that a client asked for, with defaults for whatever it left out."""
    controllers = controllers_for(seats)
    solo = list(controllers.values()).count(Controller.COMPUTER) == len(SEATS) - 1
    filled = fill_in(settings, SOLO if solo else SHARED)
    occupants = {
        seat: occupant_for(seat, seats.get(seat, GivenSeat()), controllers, filled)
        for seat in SEATS
    }
    score = starting_score(setup, filled)
    table = Table(
        match_id,
        now,
        filled,
        occupants,
        setup.prearranged,
        score,
        control=control,
        fill_after_seconds=fill_after_seconds,
        rated=rated,
        lesson=setup.lesson,
    )
    return begin(table, stock_for(setup, filled))


def begin(table: Table, stock: Stock) -> Match:
    return settle(Match(table, stock).changed(table, events.MatchCreated(table.score)))


def settle(match: Match) -> Match:
    """Take every step that needs no seat to act."""
    while not match.table.halted and _may_move_on(match.table):
        match = move_on(match)
    if not match.table.halted and not match.table.present and not match.table.plays_on:
        return stop_play(match, Pause.EVERYONE_AWAY)
    return match


def _may_move_on(table: Table) -> bool:
    if table.hand is None:
        return True
    if table.phase not in STOPS:
        return False
    return table.settings.advance is Advance.AUTO or (bool(table.present) and not table.waiting_for)


def stop_play(match: Match, cause: Pause, by: Seat | None = None) -> Match:
    return match.changed(match.table._replace(pause=cause, paused_by=by), events.Paused(cause))


def resume_play(match: Match) -> Match:
    return match.changed(match.table._replace(pause=None, paused_by=None), events.Resumed())


def abandon(match: Match) -> Match:
    table = match.table._replace(abandoned=True, pause=None, paused_by=None)
    return match.changed(table, events.Abandoned())


def put_down(match: Match, table: Table, seat: Seat, card: Card) -> Match:
    """Add a legal card to the trick. `table` carries whatever else the play changes."""
    assert table.hand
    trick = table.trick.with_card(card)
    hand = table.hand.with_trick(trick)
    match = match.changed(
        table._replace(hand=hand, deadline=None, hurried_by=None), events.CardPlayed(seat, card)
    )
    if not trick.complete:
        return match
    won = events.TrickWon(trick.winner, trick.winning_card, len(hand.tricks), hand.tricks_won)
    return match.changed(match.table, won)


def move_on(match: Match) -> Match:
    """Gather the complete trick, and score the hand if it was the last, or else deal."""
    table = match.table._replace(advanced=frozenset(), own_plays={}, deadline=None, hurried_by=None)
    if table.hand is None or table.hand.trick is None:
        return _deal(match, table)
    hand = table.hand.gather()
    gathered = events.TrickGathered(hand.gathered[-1].winner, trick_number=len(hand.gathered))
    match = match.changed(table._replace(hand=hand), gathered)
    return match if hand.trick else _score(match, hand)


def _deal(match: Match, table: Table) -> Match:
    if table.hand:
        table = table._replace(hand_number=table.hand_number + 1, chosen_cards=())
    if _game_winner(table):
        table = table._replace(game_number=table.game_number + 1, score=Tally())

    stock = match.stock
    if stock.deals:
        deal, dealer, plays = stock.deals[0]
    else:
        dealer, plays = stock.dealer, ()
        deal = shuffle_and_deal(dealer, table.settings.trump, table.hand_number, stock.seed)
    match = replace(match, deal=deal, stock=Stock(dealer.left, stock.seed, stock.deals[1:]))
    dealt = events.HandDealt(
        game_number=table.game_number,
        hand_number=table.hand_number,
        dealer=dealer,
        trump=TrumpName(trump_name(deal.trump)),
        turn_up=deal.turn_up,
        score=table.score,
    )
    hand = Hand.begin(dealer, deal.trump, deal.turn_up)
    match = match.changed(table._replace(hand=hand), dealt)
    for card in plays:  # a lesson starts from here. No seat chose them, so none can undo them.
        assert match.table.to_play
        match = put_down(match, match.table, match.table.to_play, card)
        if match.table.trick.complete:
            match = move_on(match)
    return match


def _score(match: Match, hand: Hand) -> Match:
    table, deal, tricks = match.table, match.deal, hand.tricks_won
    assert deal
    held = honours_dealt(deal.hands, deal.trump)
    trick_points, honours, score = score_hand(table.settings, table.score, tricks, held)
    result = Result(
        number=table.hand_number,
        game_number=table.game_number,
        dealer=hand.dealer,
        trump=hand.trump,
        tricks=tricks,
        trick_points=trick_points,
        honours=honours,
        score_before=table.score,
        score_after=score,
    )
    table = table._replace(score=score, last_result=result)
    scored = ScoredHand(result, deal, hand, table.chosen_cards)
    match = replace(match, scored=(*match.scored, scored))
    match = match.changed(table, events.HandScored(result))

    if table.hand_number == table.settings.hands:
        winner = score.leader
        return _finish(_win_game(match, winner) if winner else match, Outcome(winner, 0))
    if winner := _game_winner(table):
        match = _win_game(match, winner)
        if not table.settings.rubber:
            return _finish(match, Outcome(winner, 0))
        if match.table.games[winner] == GAMES_IN_RUBBER:
            return _finish(match, Outcome(winner, RUBBER_BONUS))
    return match


def _game_winner(table: Table) -> Team | None:
    return table.score.team_at(table.settings.target) if table.settings.target else None


def _win_game(match: Match, team: Team) -> Match:
    table = match.table._replace(games=match.table.games.plus(team, 1))
    return match.changed(table, events.GameWon(team, table.game_number, table.score, table.games))


def _finish(match: Match, outcome: Outcome) -> Match:
    table = match.table._replace(outcome=outcome)
    return match.changed(table, events.MatchFinished(outcome.winner, outcome.rubber_bonus))
