"""The habits of the strangers that a computer may be trained on."""

from tests.bench.strangers.turn import highest, lowest, points
from whist_api.rules.cards import JACK, TEN


def lead_masters_then_singletons(turn):
    if masters := turn.masters():
        return highest(masters)
    singletons = [cards[0] for cards in turn.suits if len(cards) == 1]
    return lowest(singletons) if singletons and turn.trumps else max(turn.suits, key=len)[-1]


def lead_trumps_from_four_then_length(turn):
    draws = len(turn.trumps) >= 4 and turn.opponents_may_ruff()
    cards = turn.trumps if draws else max(turn.suits, key=len)
    is_sequence = len(cards) > 1 and cards[0].rank == cards[1].rank + 1 >= JACK
    return cards[0] if turn.is_master(cards[0]) or is_sequence else cards[-1]


def lead_partners_suit_then_shortness(turn):
    if returned := turn.led_by(turn.seat.partner):
        return returned[0][0]
    if turn.trumps and len(shortest := min(turn.suits, key=len)) <= 2:
        return shortest[0]
    return highest(turn.masters() or [max(turn.suits, key=points)[-1]])


def lead_safely(turn):
    safe = [
        cards
        for cards in turn.suits
        if not any(turn.lacks(seat, cards[0].suit) for seat in turn.opponents())
    ]
    if masters := [cards[0] for cards in safe if turn.is_master(cards[0])]:
        return masters[0]
    cards = min(safe or [turn.trumps or turn.suits[0]], key=points)
    return cards[-1] if points(cards) else cards[0]


def follow_second_low_third_high(turn):
    if turn.place == 1 or not turn.winners:
        return turn.legal[-1]
    if turn.partner_leads and (turn.place == 3 or turn.best.rank >= JACK):
        return turn.legal[-1]
    return turn.winners[0] if turn.place == 2 else turn.winners[-1]


def follow_just_high_enough(turn):
    if turn.partner_leads or not turn.winners:
        return turn.legal[-1]
    return turn.winners[0] if turn.place < 3 and turn.is_master(turn.legal[0]) else turn.winners[-1]


def follow_with_masters_and_covers(turn):
    if not turn.winners or (turn.partner_leads and (turn.place == 3 or turn.is_master(turn.best))):
        return turn.legal[-1]
    if sure := [card for card in turn.winners if turn.place == 3 or turn.is_master(card)]:
        return sure[-1]
    if turn.place == 2:
        return turn.winners[0]
    return turn.winners[-1] if turn.best.rank >= TEN else turn.legal[-1]


def ruff_or_throw_lowest(turn):
    if turn.winners and not turn.partner_leads:
        return turn.winners[-1]
    return lowest(cards[-1] for cards in turn.suits)


def ruff_unless_sure_or_throw_from_length(turn):
    is_sure = turn.partner_leads and (turn.place == 3 or turn.is_master(turn.best))
    return turn.winners[-1] if turn.winners and not is_sure else max(turn.suits, key=len)[-1]


def ruff_or_throw_from_weakness(turn):
    if turn.winners and not turn.partner_leads:
        return turn.winners[-1]
    return min(turn.suits, key=lambda cards: (points(cards), len(cards)))[-1]
