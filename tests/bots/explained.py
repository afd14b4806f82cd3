"""Check what the coach's explanations claim, with code that shares nothing with the explainer.

A fact is checked against the position, by the rules. A cause is checked on fresh layouts: they are
drawn evenly from all that fit what the seat knew, played out by Normal, and counted trick by trick.
"""

import random
from typing import NamedTuple

from tests.bots.positions import turns
from tests.bots.seen import Seen
from whist_api import bots, sim
from whist_api.rules.cards import CARDS, trump_name
from whist_api.rules.seats import Seat
from whist_api.rules.trick import Trick


def reviewed(deals, choose, **options):
    """South's knowledge and reviewed play at each of its turns, with `choose` in every seat."""
    for knowledge in turns(deals, choose, **options):
        if knowledge.seat is Seat.SOUTH:
            yield knowledge, bots.review_play(knowledge, choose(knowledge))


def coached(knowledge):
    """South follows the coach's hints, and the others the book."""
    if knowledge.seat is Seat.SOUTH:
        return bots.coached_card(bots.review_hint(knowledge))
    return bots.hint(knowledge)[0]


class Said(Seen):
    """A position, and an explanation of why `better` beats `card` there."""

    def __init__(self, knowledge, explanation):
        self.params, self.seat = explanation.params, knowledge.seat
        super().__init__(knowledge, CARDS[self.params["card"]])
        self.better = CARDS[self.params["best_card"]]
        self.sentence = f"{explanation.code} {self.params.get('variant', '')}".strip()
        self.leads, self.is_last = self.place == 1, self.place == 4
        self.partner_wins = not self.leads and self.trick.winner is self.partner
        self.opponent_wins = not self.leads and not self.partner_wins

    def throws(self, card):
        return not self.leads and card.suit not in (self.trick.led_suit, self.trump)

    def ruffs(self, card):
        return not self.leads and card.suit is self.trump is not self.trick.led_suit

    def has_both_in(self, suit):
        return self.card.suit == self.better.suit == suit


def only_better_wins(s):
    return s.wins(s.better) and not s.wins(s.card)


def ruffs_instead_of_throwing(s):
    return s.ruffs(s.card) and s.throws(s.better)


def is_lower(s):
    return s.has_both_in(s.params["suit"]) and s.card.rank < s.better.rank


def guards(s):
    guarded = CARDS[s.params["guarded_card"]]
    return guarded in s.holding and guarded.rank > s.card.rank


class Won(NamedTuple):
    """A trick of a play-out, as the seat sees it."""

    card: object
    by: str  # you, partner or opponent
    is_ruff: bool
    is_later: bool

    @property
    def is_ours(self):
        return self.by != "opponent"


# What a cause counts: the tricks of which one of these is true.


def this_trick(s, won):
    return won.is_ours and not won.is_later


def the_card(s, won):
    return won.card == s.card


def the_card_later(s, won):
    return won.card == s.card and won.is_later


def later_trumps(s, won):
    return won.by == "you" and won.is_later and won.card.suit is s.trump


def in_the_suit(s, won):
    return won.is_ours and won.card.suit == s.params["suit"]


def our_ruffs(s, won):
    return won.is_ours and won.is_ruff


def their_ruffs(s, won):
    return won.is_ruff and not won.is_ours


def their_ruff_now(s, won):
    return their_ruffs(s, won) and not won.is_later


MORE, FEWER = 1, -1  # with the better card

# For each sentence: what it says of the position, what it counts, and which way that goes.
CLAIMS = {
    "missed_trick last": (
        lambda s: s.is_last and s.opponent_wins and only_better_wins(s), this_trick, MORE
    ),
    "missed_trick opponent": (lambda s: s.opponent_wins and only_better_wins(s), this_trick, MORE),
    "missed_trick partner": (
        lambda s: s.partner_wins and not s.is_last and only_better_wins(s), this_trick, MORE
    ),
    "missed_trick too_low": (
        lambda s: not s.is_last and s.wins(s.card) and s.better.rank > s.card.rank, this_trick, MORE
    ),
    "missed_ruff last": (
        lambda s: s.is_last and s.opponent_wins and s.throws(s.card) and s.ruffs(s.better)
        and s.wins(s.better),
        this_trick, MORE,
    ),
    "missed_ruff usual": (
        lambda s: s.throws(s.card) and s.ruffs(s.better) and s.wins(s.better), this_trick, MORE
    ),
    "missed_ruff spare": (
        lambda s: s.throws(s.card) and s.ruffs(s.better) and s.wins(s.better)
        and s.params["suit"] == s.trump,
        in_the_suit, MORE,
    ),
    "wasted_high_card under_opponent": (
        lambda s: s.opponent_wins and not s.wins(s.card), the_card_later, MORE
    ),
    "wasted_high_card under_partner": (
        lambda s: s.partner_wins and not s.wins(s.card), the_card_later, MORE
    ),
    "wasted_high_card over_partner": (
        lambda s: s.partner_wins and s.wins(s.card) and not s.wins(s.better), the_card_later, MORE
    ),
    "wasted_high_card cheaper": (
        lambda s: s.wins(s.better) and s.better.rank < s.card.rank, the_card_later, MORE
    ),
    "wasted_high_card beaten": (lambda s: not s.is_last, the_card, MORE),
    "under_ruff": (
        lambda s: ruffs_instead_of_throwing(s) and not s.wins(s.card), later_trumps, MORE
    ),
    "needless_ruff partner": (
        lambda s: ruffs_instead_of_throwing(s) and s.is_last and s.partner_wins, later_trumps, MORE
    ),
    "needless_ruff likely": (ruffs_instead_of_throwing, later_trumps, MORE),
    "needless_ruff overruffed": (
        lambda s: ruffs_instead_of_throwing(s) and not s.is_last
        and s.may_hold(s.trump, s.left, above=s.card.rank),
        later_trumps, MORE,
    ),
    "needless_ruff costly": (
        lambda s: ruffs_instead_of_throwing(s) and s.params["suit"] == s.trump, in_the_suit, MORE
    ),
    "costly_discard winner": (lambda s: s.throws(s.card), the_card_later, MORE),
    "costly_discard guard": (
        lambda s: s.throws(s.card) and guards(s),
        lambda s, won: won.card.code == s.params["guarded_card"],
        MORE,
    ),
    "costly_discard length": (
        lambda s: s.throws(s.card) and s.params["suit"] == s.suit, in_the_suit, MORE
    ),
    "lead_into_ruff": (
        lambda s: s.leads and s.suit is not s.trump and s.theirs(s.trump), their_ruff_now, FEWER
    ),
    "no_ruff_for_partner": (
        lambda s: s.leads and s.better.suit is not s.trump and s.may_hold(s.trump, s.partner),
        lambda s, won: won.by == "partner" and won.is_ruff and not won.is_later,
        MORE,
    ),
    "winner_not_cashed": (lambda s: s.leads, lambda s, won: won.card == s.better, MORE),
    "trumps_not_drawn": (
        lambda s: s.leads and s.better.suit is s.trump is not s.suit and s.theirs(s.trump),
        their_ruffs, FEWER,
    ),
    "allows_ruffs": (lambda s: s.theirs(s.trump), their_ruffs, FEWER),
    "lost_ruffs trump_lead": (
        lambda s: s.leads and s.suit is s.trump is not s.better.suit, our_ruffs, MORE
    ),
    "lost_ruffs usual": (lambda s: s.trump, our_ruffs, MORE),
    "costly_lead": (
        lambda s: s.leads and s.params["suit"] == s.suit != s.better.suit, in_the_suit, MORE
    ),
    "better_suit": (
        lambda s: s.leads and s.params["suit"] == s.better.suit != s.suit, in_the_suit, MORE
    ),
    "blocked_suit": (
        lambda s: is_lower(s) and s.may_hold(s.suit, s.partner),
        lambda s, won: won.by == "partner" and in_the_suit(s, won),
        MORE,
    ),
    "too_high": (
        lambda s: s.has_both_in(s.params["suit"]) and s.card.rank > s.better.rank, in_the_suit, MORE
    ),
    "too_low": (is_lower, in_the_suit, MORE),
    "later_tricks": (lambda s: s.params["suit"] != s.suit, in_the_suit, MORE),
    "no_single_cause": (lambda s: True, lambda s, won: won.is_ours, MORE),
}  # fmt: skip


def is_true(knowledge, play):
    """Whether the explanation names the right cards, and all that it says of the position holds."""
    said = Said(knowledge, play.explanation)
    holds, _, way = CLAIMS[said.sentence]
    params = said.params
    figures = [
        (params[played], params[best])
        for played, best in [
            ("chance", "best_chance"),
            ("chance", "later_chance"),
            ("tricks", "best_tricks"),
        ]
        if played in params and best in params
    ]
    return bool(
        (said.card, said.better) == (play.card, play.best_card)
        and {said.card, said.better} <= {*knowledge.legal_cards}
        and params.get("winning_card") == (said.best and said.best.code)
        and all(way * (best - played) > 0 for played, best in figures)
        and all(0 <= params.get(name, 0) <= len(said.held) for name in ("tricks", "best_tricks"))
        and holds(said)
    )


def points_the_same_way(knowledge, play, layouts):
    """Whether what the explanation counts differs between the two cards as it says."""
    said, rng = Said(knowledge, play.explanation), random.Random(1)
    _, counts, way = CLAIMS[said.sentence]
    view, total = _view_of(knowledge), 0
    for _ in range(layouts):
        state = sim.sample(view, rng)
        for sign, card in ((1, said.better), (-1, said.card)):
            total += sign * sum(counts(said, won) for won in _play_out(said, state, card))
    return way * total > 0


def _play_out(said, state, card):
    trick, is_later = said.trick, False
    roles = {said.seat: "you", said.partner: "partner"}
    while True:
        state, trick = state.play(card.code), trick.with_card(card)
        if trick.complete:
            best = trick.winning_card
            is_ruff = best.suit is not trick.led_suit
            yield Won(best, roles.get(trick.winner, "opponent"), is_ruff, is_later)
            trick, is_later = Trick(trick.winner, said.trump), True
        if state.done:
            return
        card = CARDS[state.book_card()]


def _view_of(knowledge):
    hand = knowledge.hand
    tricks = [{"cards": [card.code for card in trick.cards]} for trick in hand.gathered]
    return {
        "phase": "playing",
        "paused": False,
        "seat": knowledge.seat,
        "dealer": hand.dealer,
        "trump": trump_name(hand.trump),
        "hand": [{"card": card.code} for card in knowledge.held],
        "memory": {"turn_up": hand.turn_up and hand.turn_up.code, "tricks": tricks},
        "trick": {"plays": [{"card": card.code} for card in knowledge.trick.cards]},
    }
