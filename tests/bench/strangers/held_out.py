"""The habits of the strangers that are only for measuring. Nothing may be trained on them."""

from tests.bench.strangers.turn import highest, lowest, points
from whist_api.rules.cards import ACE, JACK, KING, QUEEN


def lead_as_at_bridge(turn):
    if turn.trumps and turn.is_master(turn.trumps[0]) and turn.opponents_may_ruff():
        return turn.trumps[0]
    for cards in turn.suits:
        if len(cards) > 1 and cards[1].rank + 1 == cards[0].rank >= QUEEN:
            return cards[0]
    cards = max(turn.led_by(turn.seat.partner) or turn.suits, key=lambda c: len(c) + points(c) / 2)
    return cards[0] if turn.is_master(cards[0]) or len(cards) < 3 else cards[2]


def lead_for_ruffs(turn):
    partner, last = turn.seat.partner, turn.hand.gathered[-1:]
    if masters := turn.masters():
        again = [card for card in masters if last and card.suit is last[0].led_suit]
        return (again or masters)[0]
    for cards in turn.suits:
        if turn.lacks(partner, cards[0].suit) and not turn.lacks(partner, turn.hand.trump):
            return cards[-1]
    cards = min(turn.suits, key=len)
    return cards[len(cards) // 2]


def lead_aces_and_new_suits(turn):
    if aces := [cards for cards in turn.suits if cards[0].rank == ACE]:
        return min(aces, key=len)[0]
    if len(turn.trumps) > len(turn.out(turn.hand.trump)) / 2 and turn.opponents_may_ruff():
        return turn.trumps[0]
    theirs = turn.led_by(*turn.opponents())
    fresh = [cards for cards in turn.suits if cards not in theirs] or turn.suits
    return lowest(turn.masters() or [max(fresh, key=len)[:4][-1]])


def follow_as_at_bridge(turn):
    legal, winners = turn.legal, turn.winners
    if not winners or (turn.partner_leads and (turn.place == 3 or turn.best.rank >= QUEEN)):
        return legal[-1]
    if turn.place == 1:
        return winners[-1] if turn.best.rank >= JACK else legal[-1]
    top = [card for below, card in enumerate(winners) if card.rank + below == winners[0].rank]
    return top[-1] if turn.place == 2 else winners[-1]


def follow_with_honours(turn):
    if not turn.winners or (turn.partner_leads and turn.best.rank > 9):
        return turn.legal[-1]
    if turn.place == 3:
        return turn.legal[-1] if turn.partner_leads else turn.winners[-1]
    if turn.place == 1:
        return turn.legal[0] if turn.legal[0].rank >= KING else turn.legal[-1]
    honours = [card for card in turn.winners if card.rank >= JACK]
    return honours[-1] if honours else turn.winners[0]


def follow_by_counting(turn):
    threats = turn.out(turn.trick.led_suit) if turn.place < 3 else []
    higher = sum(card.rank > turn.best.rank for card in threats)
    if not turn.winners or (turn.partner_leads and higher <= 1):
        return turn.legal[-1]
    good = [card for card in turn.winners if not threats or card.rank > threats[0].rank]
    return good[-1] if good else turn.winners[0] if turn.place == 2 else turn.legal[-1]


def ruff_late_or_keep_guards(turn):
    leaves_it = turn.partner_leads or (turn.place == 1 and turn.best.rank < 9)
    if turn.winners and not leaves_it:
        return turn.winners[-1]
    spare = [cards for cards in turn.suits if len(cards) > ACE - cards[0].rank + 1]
    return lowest(cards[-1] for cards in spare or turn.suits)


def ruff_high_or_make_a_void(turn):
    if turn.winners and not (turn.partner_leads and turn.best.rank >= JACK):
        may_be_overruffed = turn.place < 3 and turn.lacks(turn.seat.left, turn.trick.led_suit)
        return highest(turn.winners) if may_be_overruffed else lowest(turn.winners)
    losers = [cards for cards in turn.suits if not turn.is_master(cards[-1])]
    return min(losers or turn.suits, key=len)[-1]


def ruff_or_throw_their_suit(turn):
    if turn.winners and not turn.partner_leads:
        return turn.winners[-1]
    theirs = [cards for cards in turn.led_by(*turn.opponents()) if not turn.is_master(cards[-1])]
    return lowest(cards[-1] for cards in theirs or turn.suits)
