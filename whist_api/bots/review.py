"""Review a play by estimating each legal card's value in tricks from what the seat knew."""

from dataclasses import dataclass
from enum import StrEnum
from math import sqrt
from statistics import fmean, stdev

from whist_api.bots import hard, history
from whist_api.bots.bits import CARD, bits_of
from whist_api.bots.hints import hint
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.reasons import Reason

SEARCHES = 6  # each with its own random numbers: how far they disagree is the noise
INACCURACY, MISTAKE = 0.15, 0.4  # in tricks
BEYOND_NOISE = 3  # in standard errors

Estimates = dict[Card, list[float]]  # the team's tricks in the whole hand, by search


class Verdict(StrEnum):
    FORCED = "forced"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"


@dataclass(frozen=True, slots=True)
class Option:
    card: Card
    expected_tricks: float


@dataclass(frozen=True, slots=True)
class Analysis:
    best_card: Card
    options: tuple[Option, ...]  # every legal card, the best first


@dataclass(frozen=True, slots=True)
class ReviewedPlay:
    trick_number: int
    card: Card
    verdict: Verdict
    tricks_lost: float
    best_card: Card
    book_card: Card
    reason: Reason
    options: tuple[Option, ...]


def analyse(knowledge: Knowledge) -> Analysis:
    """Estimate the tricks that the team on turn takes in the whole hand after each legal card."""
    return _ranked(_estimate(knowledge, seed=0), hint(knowledge)[0])


def review_play(knowledge: Knowledge, card: Card, *, seed: int = 0) -> ReviewedPlay:
    """Return the verdict on a legal card. Vary `seed` only to measure the noise."""
    estimates = _estimate(knowledge, seed)
    book_card, reason = hint(knowledge)
    analysis = _ranked(estimates, book_card)
    expected = {option.card: option.expected_tricks for option in analysis.options}
    lost = round(expected[analysis.best_card] - expected[card], 2)
    gaps = [
        best - own for best, own in zip(estimates[analysis.best_card], estimates[card], strict=True)
    ]
    verdict = _verdict(lost, gaps) if len(estimates) > 1 else Verdict.FORCED
    return ReviewedPlay(
        trick_number=len(knowledge.hand.gathered) + 1,
        card=card,
        verdict=verdict,
        tricks_lost=0.0 if verdict is Verdict.GOOD else lost,
        best_card=analysis.best_card,
        book_card=book_card,
        reason=reason,
        options=analysis.options,
    )


def _estimate(knowledge: Knowledge, seed: int) -> Estimates:
    positions, held = history.positions(knowledge.hand), bits_of(knowledge.held)
    seeds = range(SEARCHES * seed, SEARCHES * (seed + 1))
    searches = [hard.expected_tricks(positions, held, each) for each in seeds]
    return {CARD[card]: [search[card] for search in searches] for card in searches[0]}


def _ranked(estimates: Estimates, book_card: Card) -> Analysis:
    """Sort the cards from best to worst. Ties go to the book's card, and then to the lowest."""
    options = sorted(
        (Option(card, round(fmean(tricks), 2)) for card, tricks in estimates.items()),
        key=lambda option: (-option.expected_tricks, option.card != book_card, option.card.rank),
    )
    return Analysis(options[0].card, tuple(options))


def _verdict(lost: float, gaps: list[float]) -> Verdict:
    noise = BEYOND_NOISE * stdev(gaps) / sqrt(len(gaps))
    if lost < max(INACCURACY, noise):
        return Verdict.GOOD
    # A mistake must be an inaccuracy even with the noise taken off.
    return Verdict.MISTAKE if lost >= max(MISTAKE, INACCURACY + noise) else Verdict.INACCURACY
