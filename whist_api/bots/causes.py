"""Say why one card takes fewer tricks than another, by counting what happens in their play-outs.

The position suggests some familiar faults. Each names something to count, such as who takes this
trick or how often the opponents ruff. The cause is the first in which the two cards clearly differ.
They must also differ in the checks, which read nothing into the others' play, so that a learner who
has only counted the cards can see it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import copysign
from statistics import fmean
from typing import NamedTuple

from whist_api.bots.bits import CARD, SUITS, TENS, Cards, above, count, highest, rank, suit_of
from whist_api.bots.hard.evidence import Evidence, PlayOut, noise_in
from whist_api.bots.position import FOURTH, LEADER, Position, beating, partner_is_winning
from whist_api.rules.reasons import Reason

# A cause must be worth this much of a trick, and this share of the loss and of the largest cause.
LEAST_GAIN, SHARE_OF_LOSS, SHARE_OF_LARGEST = 0.15, 0.4, 0.5
LEAST_IN_CHECKS = 0.1  # in tricks
PROBABLE = 0.6  # the chance at which a sentence may say "probably"

Measure = Callable[[PlayOut], int]


class _Comparison:
    """Holds the play-outs of the card played and of the best card, search by search."""

    def __init__(
        self,
        searches: Sequence[Evidence],
        card: Cards,
        best: Cards,
        check: "_Comparison | None" = None,
    ) -> None:
        self.card, self.best, self.pos, self._check = card, best, searches[0].pos, check
        self._play_outs = {one: [each.play_outs(one) for each in searches] for one in (card, best)}
        self.held = self._play_outs[card][0][0].own & ~self.pos.played
        self._counted: dict[tuple[Measure, Cards], list[float]] = {}

    def mean(self, measure: Measure, card: Cards) -> float:
        return fmean(self._by_search(measure, card))

    def gain(self, measure: Measure) -> float:
        """Return how much more the best card has of a measure, or 0 if that is in doubt."""
        played, best = (self._by_search(measure, card) for card in (self.card, self.best))
        gaps = [more - less for more, less in zip(best, played, strict=True)]
        gain = fmean(gaps)
        if abs(gain) <= noise_in(gaps):
            return 0.0
        if check := self._check:
            checked = check.mean(measure, self.best) - check.mean(measure, self.card)
            if copysign(1, gain) * checked < LEAST_IN_CHECKS:
                return 0.0
        return gain

    def chances(self, measure: Measure) -> dict[str, object]:
        played, best = (self.percent(measure, card) for card in (self.card, self.best))
        return {"chance": played, "best_chance": best}

    def percent(self, measure: Measure, card: Cards) -> int:
        """Round a chance to a multiple of 5%, but never up to always or down to never."""
        chance = self.mean(measure, card)
        return round(100 * chance) if chance in (0, 1) else 5 * min(max(round(20 * chance), 1), 19)

    def tricks(self, measure: Measure) -> dict[str, object]:
        played, best = (round(self.mean(measure, card), 1) for card in (self.card, self.best))
        return {"tricks": played, "best_tricks": best}

    def _by_search(self, measure: Measure, card: Cards) -> list[float]:
        if (measure, card) not in self._counted:
            means = [sum(map(measure, search)) / len(search) for search in self._play_outs[card]]
            self._counted[measure, card] = means
        return self._counted[measure, card]


class _Cause(NamedTuple):
    gain: float  # in tricks
    code: str
    params: dict[str, object]


def explain(
    searches: Sequence[Evidence], checks: Sequence[Evidence], card: Cards, best: Cards, lost: float
) -> Reason:
    """Return the chief reason why `card` takes `lost` tricks fewer than `best` in the searches."""
    seen = _Comparison(searches, card, best, _Comparison(checks, card, best))
    causes = [*_familiar_causes(seen), *_general_causes(seen)]
    largest = max(cause.gain for cause in causes)
    enough = max(LEAST_GAIN, SHARE_OF_LOSS * lost, SHARE_OF_LARGEST * largest)
    cards = {"card": CARD[card].code, "best_card": CARD[best].code}
    if seen.pos.place != LEADER:
        cards["winning_card"] = CARD[seen.pos.best].code
    for gain, code, params in causes:
        if gain >= enough:
            return Reason(code, **cards, **params)
    return Reason("no_single_cause", **cards, tricks_lost=round(lost, 1))


# What can be counted in a play-out.


def _ours(play: PlayOut) -> Cards:
    return play.own | play.partners


def _we_win_this_trick(play: PlayOut) -> int:
    return count(play.first & _ours(play))


def _they_ruff_this_trick(play: PlayOut) -> int:
    return count(play.first & play.ruffs & ~_ours(play))


def _partner_ruffs_this_trick(play: PlayOut) -> int:
    return count(play.first & play.ruffs & play.partners)


def _their_ruffs(play: PlayOut) -> int:
    return count(play.ruffs & ~_ours(play))


def _our_ruffs(play: PlayOut) -> int:
    return count(play.ruffs & _ours(play))


@cache
def _our_tricks(cards: Cards) -> Measure:
    return lambda play: count(play.winners & cards & _ours(play))


@cache
def _own_later_tricks(cards: Cards) -> Measure:
    return lambda play: count(play.winners & ~play.first & cards & play.own)


@cache
def _partners_tricks(cards: Cards) -> Measure:
    return lambda play: count(play.winners & cards & play.partners)


# The causes, with the plainest first.


def _familiar_causes(seen: _Comparison) -> Iterator[_Cause]:
    if seen.pos.place == LEADER:
        yield from _of_a_lead(seen)
    else:
        yield from _of_this_trick(seen)
        if seen.card & seen.pos.led:
            yield from _of_a_high_card(seen)
        elif seen.card & seen.pos.trumps:
            yield from _of_a_ruff(seen)
        else:
            yield from _of_a_discard(seen)
    if seen.best & suit_of(seen.card):
        yield from _within_a_suit(seen)


def _of_a_lead(seen: _Comparison) -> Iterator[_Cause]:
    card, best, trumps = seen.card, seen.best, seen.pos.trumps
    if seen.mean(_they_ruff_this_trick, card) >= PROBABLE:
        gain = min(-seen.gain(_they_ruff_this_trick), -seen.gain(_their_ruffs))
        yield _Cause(gain, "lead_into_ruff", seen.chances(_they_ruff_this_trick))
    if seen.mean(_partner_ruffs_this_trick, best) >= PROBABLE:
        gain = min(seen.gain(_partner_ruffs_this_trick), seen.gain(_partners_tricks(trumps)))
        yield _Cause(gain, "no_ruff_for_partner", seen.chances(_partner_ruffs_this_trick))
    if seen.mean(_our_tricks(best), best) >= PROBABLE:
        gain = min(seen.gain(_our_tricks(best)), seen.gain(_our_tricks(suit_of(best))))
        yield _Cause(gain, "winner_not_cashed", seen.chances(_our_tricks(best)))
    if best & trumps and not card & trumps:
        yield _Cause(-seen.gain(_their_ruffs), "trumps_not_drawn", seen.tricks(_their_ruffs))
    if card & trumps and not best & trumps:
        yield _lost_ruffs(seen, "trump_lead")
    yield from _of_a_high_card(seen)
    if not best & suit_of(card):
        yield _in_suit(seen, "costly_lead", card)
        yield _in_suit(seen, "better_suit", best)


def _of_this_trick(seen: _Comparison) -> Iterator[_Cause]:
    pos, card, best = seen.pos, seen.card, seen.best
    if not beating(pos, best) or (beating(pos, card) and card > best):
        return
    gain, chances = seen.gain(_we_win_this_trick), seen.chances(_we_win_this_trick)
    is_discard = not card & (pos.led | pos.trumps)
    if pos.place == FOURTH:
        yield _Cause(gain, "missed_ruff" if is_discard else "missed_trick", {"variant": "last"})
    elif is_discard:
        yield _Cause(gain, "missed_ruff", {"variant": "usual", **chances})
    elif beating(pos, card):
        yield _Cause(gain, "missed_trick", {"variant": "too_low", **chances})
    else:
        variant = "partner" if partner_is_winning(pos) else "opponent"
        yield _Cause(gain, "missed_trick", {"variant": variant, **chances})


def _of_a_high_card(seen: _Comparison) -> Iterator[_Cause]:
    """Blame a card that is spent for nothing now, and could take a trick later."""
    pos, card, best = seen.pos, seen.card, seen.best
    if best & suit_of(card) and best > card:
        return
    params: dict[str, object] = {"later_chance": seen.percent(_own_later_tricks(card), best)}
    if variant := _how_it_is_wasted(pos, card, best):
        params["variant"] = variant
    elif rank(card) >= rank(TENS) and seen.mean(_our_tricks(card), card) < 0.5:
        params["variant"] = "beaten"
    else:
        return
    gain = min(seen.gain(_own_later_tricks(card)), seen.gain(_own_later_tricks(suit_of(card))))
    if params["variant"] == "beaten":
        gain = min(gain, seen.gain(_our_tricks(card)), seen.gain(_our_tricks(suit_of(card))))
    yield _Cause(gain, "wasted_high_card", params)


def _how_it_is_wasted(pos: Position, card: Cards, best: Cards) -> str | None:
    """Name the waste, if it can be seen on the table."""
    if pos.place == LEADER:
        return None
    if not beating(pos, card):
        return "under_partner" if partner_is_winning(pos) else "under_opponent"
    if partner_is_winning(pos) and not beating(pos, best):
        return "over_partner"
    return "cheaper" if beating(pos, best) else None


def _of_a_ruff(seen: _Comparison) -> Iterator[_Cause]:
    pos, kept = seen.pos, _own_later_tricks(seen.pos.trumps)
    if seen.best & pos.trumps:
        yield from _of_a_high_card(seen)
    elif not beating(pos, seen.card):
        yield _Cause(seen.gain(kept), "under_ruff", seen.tricks(kept))
    elif params := _why_not_to_ruff(seen):
        yield _Cause(seen.gain(kept), "needless_ruff", params | seen.tricks(kept))
    else:
        yield _in_suit(seen, "needless_ruff", seen.card, variant="costly")


def _why_not_to_ruff(seen: _Comparison) -> dict[str, object]:
    if partner_is_winning(seen.pos) and seen.pos.place == FOURTH:
        return {"variant": "partner"}
    if seen.mean(_they_ruff_this_trick, seen.card) >= PROBABLE:
        return {"variant": "overruffed"}
    if seen.mean(_we_win_this_trick, seen.best) >= PROBABLE:
        return {"variant": "likely", "best_chance": seen.percent(_we_win_this_trick, seen.best)}
    return {}


def _of_a_discard(seen: _Comparison) -> Iterator[_Cause]:
    card, best, suit = seen.card, seen.best, suit_of(seen.card)
    if best & seen.pos.trumps and beating(seen.pos, best):
        yield _in_suit(seen, "missed_ruff", best, variant="spare")
    itself, higher = _own_later_tricks(card), above(seen.held & suit, card)
    in_suit = seen.gain(_own_later_tricks(suit))
    params = {"variant": "winner", "later_chance": seen.percent(itself, best)}
    yield _Cause(min(in_suit, seen.gain(itself)), "costly_discard", params)
    if higher and not best & suit:
        guarded = _own_later_tricks(highest(higher))
        params = {"variant": "guard", "guarded_card": CARD[highest(higher)].code}
        gain = min(in_suit, seen.gain(guarded))
        yield _Cause(gain, "costly_discard", params | seen.chances(guarded))
    yield _in_suit(seen, "costly_discard", card, variant="length")


def _within_a_suit(seen: _Comparison) -> Iterator[_Cause]:
    if seen.card > seen.best:
        yield _in_suit(seen, "too_high", seen.card)
        return
    suit = suit_of(seen.card)
    if not suit & seen.pos.trumps and count(seen.held & suit) == 2:
        partners = _partners_tricks(suit)
        gain = min(seen.gain(partners), seen.gain(_our_tricks(suit)))
        yield _Cause(gain, "blocked_suit", {"suit": CARD[seen.card].suit, **seen.tricks(partners)})
    yield _in_suit(seen, "too_low", seen.card)


def _general_causes(seen: _Comparison) -> list[_Cause]:
    """List where else the tricks can go, the largest first."""
    other_suits = [suit for suit in SUITS if not suit & seen.card]
    causes = [
        _Cause(-seen.gain(_their_ruffs), "allows_ruffs", seen.tricks(_their_ruffs)),
        _lost_ruffs(seen, "usual"),
        *(_in_suit(seen, "later_tricks", suit & TENS) for suit in other_suits),
    ]
    return sorted(causes, key=lambda cause: -cause.gain)


def _lost_ruffs(seen: _Comparison, variant: str) -> _Cause:
    """Count the team's ruffs, as far as they add to the tricks that its trumps take anyway."""
    gain = min(seen.gain(_our_ruffs), seen.gain(_our_tricks(seen.pos.trumps)))
    return _Cause(gain, "lost_ruffs", {"variant": variant, **seen.tricks(_our_ruffs)})


def _in_suit(seen: _Comparison, code: str, card: Cards, **params: object) -> _Cause:
    """Count the tricks that the team takes with its cards of `card`'s suit."""
    measure = _our_tricks(suit_of(card))
    params |= {"suit": CARD[card].suit, **seen.tricks(measure)}
    return _Cause(seen.gain(measure), code, params)
