"""Plain players of the kind met at a club. They share no code with the book, and they slip."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from tests.bench.strangers import held_out, studied
from tests.bench.strangers.turn import Turn


class Stranger(NamedTuple):
    lead: Callable
    follow: Callable
    when_void: Callable
    slips: float  # the share of cards that are played at random

    def __call__(self, knowledge):
        turn = Turn(knowledge)
        rng = Random(f"{turn.held} {turn.hand.played}")
        if len(turn.legal) == 1 or rng.random() < self.slips:
            return rng.choice(turn.legal)
        if not turn.place:
            return self.lead(turn)
        can_follow = turn.legal[0].suit is turn.trick.led_suit
        return self.follow(turn) if can_follow else self.when_void(turn)


STUDIED = {
    "casher": Stranger(
        studied.lead_masters_then_singletons,
        studied.follow_with_masters_and_covers,
        studied.ruff_or_throw_lowest,
        slips=0.05,
    ),
    "drawer": Stranger(
        studied.lead_trumps_from_four_then_length,
        studied.follow_second_low_third_high,
        studied.ruff_or_throw_from_weakness,
        slips=0.03,
    ),
    "returner": Stranger(
        studied.lead_partners_suit_then_shortness,
        studied.follow_just_high_enough,
        studied.ruff_unless_sure_or_throw_from_length,
        slips=0.08,
    ),
    "sitter": Stranger(
        studied.lead_safely,
        studied.follow_with_masters_and_covers,
        studied.ruff_or_throw_from_weakness,
        slips=0.05,
    ),
}
HELD_OUT = {
    "bridger": Stranger(
        held_out.lead_as_at_bridge,
        held_out.follow_as_at_bridge,
        held_out.ruff_late_or_keep_guards,
        slips=0.03,
    ),
    "ruffer": Stranger(
        held_out.lead_for_ruffs,
        held_out.follow_with_honours,
        held_out.ruff_high_or_make_a_void,
        slips=0.07,
    ),
    "counter": Stranger(
        held_out.lead_aces_and_new_suits,
        held_out.follow_by_counting,
        held_out.ruff_or_throw_their_suit,
        slips=0.05,
    ),
}
STRANGERS = STUDIED | HELD_OUT
