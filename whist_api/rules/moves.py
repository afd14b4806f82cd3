"""Apply a seat's moves: play, undo and advance."""

from dataclasses import replace

from whist_api.rules import events, flow, refusals
from whist_api.rules.cards import Card
from whist_api.rules.match import Match
from whist_api.rules.reasons import refuse_if
from whist_api.rules.seats import Seat
from whist_api.rules.table import Table


def play(match: Match, seat: Seat, card: Card) -> Match:
    """Play the card that a client chose."""
    table = match.table
    refuse_if(refusals.play(table, seat, match.held(seat), card))
    if seat not in table.chose_a_card and not table.seats[seat].reseated:
        table = table._replace(chose_a_card=table.chose_a_card | {seat})
    if table.rated:
        table = table._replace(chosen_cards=(*table.chosen_cards, card))
    table = _reset_missed_turns(table, seat)._replace(
        own_plays={**table.own_plays, seat: table.deadline}
    )
    return flow.settle(flow.put_down(match, table, seat, card))


def play_for(match: Match, seat: Seat, card: Card) -> Match:
    """Play the card that a computer chose, for its own seat or an absent client's."""
    refuse_if(refusals.play(match.table, seat, match.held(seat), card))
    return flow.settle(flow.put_down(match, match.table, seat, card))


def undo(match: Match, seat: Seat) -> Match:
    table = match.table
    refuse_if(refusals.undo(table, seat))
    assert table.hand
    kept = table.trick.before(seat)
    taken_back = tuple(table.trick.plays[len(kept.cards) :])
    hand = table.hand.with_trick(kept)
    table = table._replace(
        hand=hand,
        advanced=frozenset(),
        own_plays={other: due for other, due in table.own_plays.items() if other is not seat},
        # The turn's own deadline comes back, or playing and undoing would stall for ever.
        deadline=table.own_plays[seat] or (table.deadline if table.settings.turn_seconds else None),
        hurried_by=None,
    )
    undone = events.PlayUndone(seat, taken_back, hand.tricks_won, hand.turn_up_on_show)
    return match.changed(table, undone)


def advance(match: Match, seat: Seat) -> Match:
    reason = refusals.advance(match.table, seat)
    if reason == refusals.ALREADY_ADVANCED:
        return match
    refuse_if(reason)
    table = _reset_missed_turns(match.table, seat)._replace(advanced=match.table.advanced | {seat})
    return flow.settle(match.changed(table, events.SeatAdvanced(seat)))


def _reset_missed_turns(table: Table, seat: Seat) -> Table:
    occupant = table.seats[seat]
    if not occupant.missed_turns:
        return table
    return table.with_occupant(seat, replace(occupant, missed_turns=0))
