"""What a seat can work out, written plainly and apart from the computers' own reasoning."""

from functools import cached_property
from itertools import combinations

from whist_api.rules.cards import PACK
from whist_api.rules.trick import beats


class Seen:
    """A seat's knowledge, and the card that it is advised to play."""

    def __init__(self, knowledge, card):
        self.knowledge, self.card, self.suit = knowledge, card, card.suit
        self.hand, self.trick, self.held = knowledge.hand, knowledge.trick, knowledge.held
        self.trump, self.place = self.hand.trump, len(self.trick.cards) + 1
        self.left, self.partner, self.right = (knowledge.seat.after(n) for n in (1, 2, 3))
        self.out = [each for each in self.hand.unplayed(PACK) if each not in self.held]
        self.holding = [each for each in self.held if each.suit is card.suit]  # from the top down
        self.ranks = {each.rank for each in self.holding}
        self.best = self.trick.winning_card if self.trick.cards else None
        self.winners = [each for each in knowledge.legal_cards if self.best and self.wins(each)]

    def wins(self, card):
        return beats(card, self.best, self.trump)

    def openers(self, suit):
        """The seats that have led a suit, in order."""
        return [trick.leader for trick in self.hand.gathered if trick.led_suit is suit]

    def may_hold(self, suit, *seats, above=0):
        """The cards of a suit that one of `seats` holds on some layout."""
        cards = [card for card in self.out if card.suit is suit and card.rank > above]
        return [card for card in cards if any(self._fits(seat, card) for seat in seats)]

    def theirs(self, suit, above=0):
        return self.may_hold(suit, self.left, self.right, above=above)

    def may_ruff(self, seat):
        """Whether a seat is known to lack the card's suit, and may have a trump."""
        return not self.may_hold(self.suit, seat) and bool(self.may_hold(self.trump, seat))

    @cached_property
    def _candidates(self):
        hand, voids = self.hand, self.hand.voids
        return {
            seat: {
                card
                for card in self.out
                if card.suit not in voids[seat] and (card != hand.turn_up or seat is hand.dealer)
            }
            for seat in (self.left, self.partner, self.right)
        }

    def _fits(self, seat, card):
        """By Hall's theorem: with `card` placed, every group of seats can still be filled."""
        candidates = self._candidates
        return card in candidates[seat] and all(
            len(set().union(*map(candidates.get, group)) - {card})
            >= sum(map(self.hand.card_count, group)) - (seat in group)
            for size in (1, 2, 3)
            for group in combinations(candidates, size)
        )

    def layouts(self):
        """Every way that the cards can lie. There are few enough only near the end."""
        count, candidates = self.hand.card_count, self._candidates
        for left in combinations(candidates[self.left], count(self.left)):
            for partner in combinations(candidates[self.partner] - {*left}, count(self.partner)):
                right = {*self.out} - {*left, *partner}
                if right <= candidates[self.right]:
                    others = {self.left: left, self.partner: partner, self.right: right}
                    yield others | {self.knowledge.seat: self.held}
