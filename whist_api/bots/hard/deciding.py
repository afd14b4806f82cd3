"""Use the search to choose Hard's card, and to gather the evidence for a review."""

from collections.abc import Sequence

from whist_api.bots.bits import Cards, count, each
from whist_api.bots.book import advise, apply_maxims
from whist_api.bots.book.endings import can_only_lose
from whist_api.bots.book.maxims import Maxim
from whist_api.bots.hard import compiled
from whist_api.bots.hard.choices import including, natural
from whist_api.bots.hard.evidence import Evidence
from whist_api.bots.hard.network import TRICK
from whist_api.bots.hard.playout import book_bonus
from whist_api.bots.hard.stakes import TRICKS_ONLY, Payoffs
from whist_api.bots.position import LEADER, Position, distinct, playable, standing_for

WORK = 800_000
CHECK_WORK = 60_000
CHECKED_TRICKS = 6
BLUNDER = 0.4  # the tricks that a card may not lose in the check
ODD_GAIN = 0.05  # the tricks that a card must gain if it is not a natural one
CHECK_SHARE = 0.1  # enough for the check to break the search's ties

REVIEW_WORK = 75_000
FORCED_REVIEW_WORK = 15_000


def best_card(positions: Sequence[Position], held: Cards, payoffs: Payoffs) -> Cards:
    pos = positions[-1]
    # Before the last two tricks, the check sees all that the book's counting would.
    book, maxim = advise(pos, held) if count(held) == 2 else apply_maxims(pos, held)
    usual = including(book, natural(pos, held), pos, held)
    if count(held) <= CHECKED_TRICKS:
        handicaps = _safe_cards(positions, held, payoffs, book, usual)
    elif maxim is Maxim.CASH_ESTABLISHED:
        return book  # partner is waiting for this trick, and would not see why it was put off
    else:
        handicaps = dict.fromkeys(each(usual), 0.0)
    cards = sum(handicaps)
    if count(cards) == 1:
        return cards
    if book in handicaps:
        handicaps[book] -= book_bonus(pos, maxim) / TRICK
    return compiled.run(positions, held, cards, payoffs, WORK, handicaps=handicaps).best


def _safe_cards(
    positions: Sequence[Position], held: Cards, payoffs: Payoffs, book: Cards, usual: Cards
) -> dict[Cards, float]:
    """Return the cards that do well in an ending with no inferences, and their handicaps.

    A reading can be wrong, so Hard stakes little on one once the cards can be counted out.
    """
    pos = positions[-1]
    cards = usual if pos.place == LEADER else including(book, distinct(pos, held), pos, held)
    if count(cards) == 1:
        return {book: 0.0}
    # The book has counted out the last two tricks, so only the other card can be a pure loss.
    if count(held) == 2 and can_only_lose(pos, held, held ^ book):
        return {book: 0.0}
    _, tricks, worth, *_ = compiled.run(positions, held, cards, payoffs, CHECK_WORK, reads=False)
    safest = max(each(cards), key=tricks.__getitem__)
    baseline = max(worth[card] for card in each(usual))
    return {
        card: (0 if card & usual else ODD_GAIN) - CHECK_SHARE * worth[card]
        for card in each(cards)
        if (card & usual or worth[card] > baseline)
        and (tricks[card] > tricks[safest] - BLUNDER or worth[card] >= worth[safest])
    }


def examine(positions: Sequence[Position], held: Cards, seed: int, reads: bool) -> Evidence:
    """Try every legal card for the tricks that it takes, whatever the score.

    Unless it `reads` the others' play, every deal that the rules allow is as likely as any other.
    """
    pos = positions[-1]
    cards = distinct(pos, held)
    work = REVIEW_WORK if count(cards) > 1 else FORCED_REVIEW_WORK
    found = compiled.run(
        positions, held, cards, TRICKS_ONLY, work, reads=reads, seed=seed, keeps_evidence=True
    )
    tricks = {card: found.tricks[standing_for(card, cards)] for card in each(playable(pos, held))}
    return Evidence(pos, tricks, cards, found.deals, found.outcomes)
