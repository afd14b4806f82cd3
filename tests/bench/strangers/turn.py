"""What a club player notices on their turn."""

from operator import attrgetter

from whist_api.rules.cards import JACK, PACK, Suit
from whist_api.rules.trick import beats

RANK = attrgetter("rank")


def lowest(cards):
    return min(cards, key=RANK)


def highest(cards):
    return max(cards, key=RANK)


def points(cards):
    """Four for an ace, down to one for a jack."""
    return sum(max(card.rank - JACK + 1, 0) for card in cards)


class Turn:
    """Every list of cards here has the highest of each suit first."""

    def __init__(self, knowledge):
        self.seat, self.hand, self.trick = knowledge.seat, knowledge.hand, knowledge.trick
        self.held, self.legal = knowledge.held, knowledge.legal_cards
        self.place, trump = len(self.trick.cards), self.hand.trump
        holdings = {suit: [card for card in self.held if card.suit is suit] for suit in Suit}
        self.trumps = holdings.pop(trump, [])
        self.suits = [cards for cards in holdings.values() if cards] or [self.trumps]
        self.gone = {*self.held, *self.hand.played}
        if self.place:
            self.best = self.trick.winning_card
            self.winners = [card for card in self.legal if beats(card, self.best, trump)]
            self.partner_leads = self.trick.winner is self.seat.partner

    def out(self, suit):
        return [card for card in PACK if card.suit is suit and card not in self.gone]

    def is_master(self, card):
        return all(other.rank < card.rank for other in self.out(card.suit))

    def masters(self):
        return [cards[0] for cards in self.suits if self.is_master(cards[0])]

    def led_by(self, *seats):
        """The plain holdings in the suits that these seats have led."""
        led = {trick.led_suit for trick in self.hand.gathered if trick.leader in seats}
        return [cards for cards in self.suits if cards[0].suit in led]

    def opponents(self):
        return self.seat.left, self.seat.partner.left

    def lacks(self, seat, suit):
        return suit in self.hand.voids[seat]

    def opponents_may_ruff(self):
        trump = self.hand.trump
        return self.out(trump) and not all(self.lacks(seat, trump) for seat in self.opponents())
