"""Run the search as machine code. The first call compiles it, or loads it from numba's cache.

The functions that it compiles are plain Python, and Easy, Normal and hints run them as they are.
"""

import hashlib
import inspect
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np

from whist_api.bots.bits import Cards, count, each, width
from whist_api.bots.hard import machine_code, network
from whist_api.bots.hard.guessing import CHANCES_SHAPE, Guess
from whist_api.bots.hard.network import TRICK
from whist_api.bots.hard.rows import Integers
from whist_api.bots.hard.search import (
    HANDICAP,
    LEDGER_SHAPE,
    MAX_GUESSES,
    TRICKS,
    WORTH,
    Search,
    weigh,
)
from whist_api.bots.hard.solver import MEMORY_SHAPE, STACK_SHAPE, Solver
from whist_api.bots.hard.stakes import Payoffs
from whist_api.bots.position import Position


class SearchResult(NamedTuple):
    best: Cards
    # The means for each card, both in tricks. They hold only if no card was dropped.
    tricks: dict[Cards, float]
    worth: dict[Cards, float]
    # A row for each guess, if the evidence was asked for.
    deals: Integers
    outcomes: Integers


def _compile() -> Any:
    modules = (machine_code, *machine_code.MODULES)
    source = b"".join(Path(inspect.getfile(module)).read_bytes() for module in modules)
    source_hash = int.from_bytes(hashlib.sha256(source).digest()[:7])

    def entry(
        search: Search, held: Cards, cards: Cards, work: int, prune: bool
    ) -> tuple[Cards, int]:
        # numba's cache watches this file and this closure, but not the modules that it calls.
        # Naming their `source_hash` here keeps it from serving the code of an older book.
        _ = source_hash
        return weigh(search, held, cards, work, prune)

    compiled = numba.njit(nogil=True, **machine_code.OPTIONS)(entry)
    with suppress(RuntimeError):  # no folder is writable, so every start compiles
        compiled.enable_caching()
    return compiled


_entry = _compile()
_weights = network.load()


def run(
    positions: Sequence[Position],
    held: Cards,
    cards: Cards,
    payoffs: Payoffs,
    work: int,
    *,
    handicaps: Mapping[Cards, float] | None = None,
    reads: bool = True,
    seed: int = 0,
    keeps_evidence: bool = False,
) -> SearchResult:
    """Evaluate `cards`. If `handicaps` are given, in tricks, drop the cards that fall behind."""
    search = prepare(positions, held, payoffs, reads, seed, count(cards) * keeps_evidence)
    for card, handicap in (handicaps or {}).items():
        search.ledger[HANDICAP, width(card)] = round(TRICK * handicap)
    best, guesses = _entry(search, held, cards, work, handicaps is not None)
    tricks, worth = (
        {card: int(search.ledger[row, width(card)]) / (TRICK * guesses) for card in each(cards)}
        for row in (TRICKS, WORTH)
    )
    return SearchResult(best, tricks, worth, search.deals[:guesses], search.outcomes[:guesses])


def prepare(
    positions: Sequence[Position],
    held: Cards,
    payoffs: Payoffs,
    reads: bool,
    seed: int,
    cards_kept: int = 0,
) -> Search:
    """Allocate a search's arrays. Each search has its own, so threads share nothing."""
    digest = hashlib.blake2b(f"{held} {positions[-1][:]} {seed}".encode(), digest_size=6).digest()
    rng = np.array([int.from_bytes(digest)], np.int64)
    dealt, styles, visits, stack, memory, ledger = (
        np.zeros(shape, np.int64) for shape in (4, 4, 1, STACK_SHAPE, MEMORY_SHAPE, LEDGER_SHAPE)
    )
    history = np.array(positions, np.int64)
    guess = Guess(history, _weights, rng, dealt, np.zeros(CHANCES_SHAPE), reads)
    # The payoffs are scaled so that an average trick is worth as much as the network's.
    worth = np.array(payoffs, np.int64)
    worth = worth * TRICK * 13 // (worth[2, 13] - worth[2, 0])
    room = MAX_GUESSES * count(held) if cards_kept else 0
    evidence = np.empty((room, 4), np.int64), np.empty((room, cards_kept, 3), np.int64)
    return Search(guess, Solver(dealt, stack, memory, visits), styles, worth, ledger, *evidence)
