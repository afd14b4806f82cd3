"""Review a play by estimating each legal card's value in tricks from what the seat knew."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from whist_api.bots import causes, hard, history
from whist_api.bots.bits import BIT, CARD, bits_of
from whist_api.bots.hard.evidence import Evidence, noise_in
from whist_api.bots.hints import hint
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.reasons import Reason

# Each search has its own random numbers: how far they disagree is the noise.
SEARCHES, MOST_SEARCHES = 6, 24
CHECKS = 3  # the searches that check a cause, reading nothing into the others' play
INACCURACY, LARGE, MISTAKE = 0.15, 0.3, 0.4  # in tricks


class Verdict(StrEnum):
    FORCED = "forced"
    GOOD = "good"
    UNCLEAR = "unclear"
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
    trick: tuple[Card, ...]  # the cards that were on the table
    card: Card
    verdict: Verdict
    tricks_lost: float
    explanation: Reason | None  # why the best card is better, unless this one is good or forced
    best_card: Card
    book_card: Card
    reason: Reason
    options: tuple[Option, ...]


def analyse(knowledge: Knowledge) -> Analysis:
    """Estimate the tricks that the team on turn takes in the whole hand after each legal card."""
    return _search(knowledge, hint(knowledge)[0], seed=0)[0]


def review_play(knowledge: Knowledge, card: Card, *, seed: int = 0) -> ReviewedPlay:
    """Return the verdict on a legal card. Vary `seed` only to measure the noise."""
    book_card, reason = hint(knowledge)
    analysis, searches = _search(knowledge, book_card, seed)
    best_card, (lost, noise) = analysis.best_card, _losses(analysis, searches)[card]
    verdict = verdict_on(lost, noise) if len(analysis.options) > 1 else Verdict.FORCED
    is_faulted = verdict not in (Verdict.FORCED, Verdict.GOOD)
    explanation = None
    if is_faulted:
        positions, held = history.positions(knowledge.hand), bits_of(knowledge.held)
        checks = [hard.examine(positions, held, each, reads=False) for each in range(CHECKS)]
        explanation = causes.explain(searches, checks, BIT[card], BIT[best_card], lost)
    return ReviewedPlay(
        trick_number=len(knowledge.hand.gathered) + 1,
        trick=knowledge.trick.cards,
        card=card,
        verdict=verdict,
        tricks_lost=lost if is_faulted else 0.0,
        explanation=explanation,
        best_card=best_card,
        book_card=book_card,
        reason=reason,
        options=analysis.options,
    )


def review_hint(knowledge: Knowledge) -> ReviewedPlay:
    """Return the verdict on the book's card."""
    return review_play(knowledge, hint(knowledge)[0])


def coached_card(hinted: ReviewedPlay) -> Card:
    """Return a card that a review will not fault, given the verdict on the book's."""
    return hinted.best_card if hinted.explanation else hinted.card


def verdict_on(lost: float, noise: float) -> Verdict:
    if lost < max(INACCURACY, noise):
        return Verdict.GOOD if lost < LARGE else Verdict.UNCLEAR
    # A mistake must be an inaccuracy even with the noise taken off.
    return Verdict.MISTAKE if lost >= max(MISTAKE, INACCURACY + noise) else Verdict.INACCURACY


def _search(knowledge: Knowledge, book_card: Card, seed: int) -> tuple[Analysis, list[Evidence]]:
    """Search until no large loss is in doubt.

    The effort must not depend on the card played, or a review could contradict a hint.
    """
    positions, held = history.positions(knowledge.hand), bits_of(knowledge.held)
    searches: list[Evidence] = []
    while True:
        first = MOST_SEARCHES * seed + len(searches)
        searches += [hard.examine(positions, held, each) for each in range(first, first + SEARCHES)]
        analysis = _ranked(searches, book_card)
        losses = _losses(analysis, searches).values()
        is_in_doubt = any(LARGE <= lost < INACCURACY + noise for lost, noise in losses)
        if not is_in_doubt or len(searches) >= MOST_SEARCHES:
            return analysis, searches


def _ranked(searches: Sequence[Evidence], book_card: Card) -> Analysis:
    """Sort the cards from best to worst. Ties go to the book's card, and then to the lowest."""
    options = sorted(
        (
            Option(CARD[card], round(fmean(search.tricks[card] for search in searches), 2))
            for card in searches[0].tricks
        ),
        key=lambda option: (-option.expected_tricks, option.card != book_card, option.card.rank),
    )
    return Analysis(options[0].card, tuple(options))


def _losses(analysis: Analysis, searches: Sequence[Evidence]) -> dict[Card, tuple[float, float]]:
    """Return each card's gap to the best card, and the noise in that gap."""
    best = analysis.options[0]
    losses = {}
    for option in analysis.options:
        gaps = [each.tricks[BIT[best.card]] - each.tricks[BIT[option.card]] for each in searches]
        losses[option.card] = (
            round(best.expected_tricks - option.expected_tricks, 2),
            noise_in(gaps),
        )
    return losses
