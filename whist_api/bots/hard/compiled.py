"""Hard's search as machine code. The first call compiles it, or loads it from numba's cache.

This is the only module that knows of numba. The functions that it compiles are plain Python, and
Easy, Normal and hints run them as they are.
"""

import hashlib
import inspect
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba import extending

from whist_api.bots import bits, book, easy, position
from whist_api.bots.bits import Cards
from whist_api.bots.book import following, leading, maxims, ruffing
from whist_api.bots.hard import dice, guessing, reading, search
from whist_api.bots.hard.dice import Integers
from whist_api.bots.hard.guessing import Guess
from whist_api.bots.hard.search import best_card
from whist_api.bots.hard.stakes import Payoffs
from whist_api.bots.position import Position

_MODULES = (
    bits, position, easy, book, maxims, leading, following, ruffing, dice, reading, guessing, search
)  # fmt: skip
# The search allocates nothing, so it can do without numba's reference counts, which are slow.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _emit_count(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


def _emit_width(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    zeros = builder.ctlz(args[0], context.get_constant(numba.boolean, False))
    return builder.sub(context.get_constant(numba.int64, 64), zeros)


def _teach_numba() -> None:
    """Let compiled code call the plain functions. Two of them become single instructions."""
    instructions: dict[object, Any] = {bits.count: _emit_count, bits.width: _emit_width}
    for module in _MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ != module.__name__:
                continue
            if function in instructions:
                extending.type_callable(function)(lambda _context: lambda cards: numba.int64)
                lower = extending.lower_builtin(function, numba.int64)  # type: ignore[no-untyped-call]
                lower(instructions[function])
            else:
                extending.register_jitable(**_OPTIONS)(function)


def _compile() -> Any:
    source = b"".join(Path(inspect.getfile(module)).read_bytes() for module in _MODULES)
    edition = int.from_bytes(hashlib.sha256(source).digest()[:7])

    def entry(
        history: Integers,
        dice: Integers,
        seats: Integers,
        before: Integers,
        held: Cards,
        payoffs: Integers,
        ledger: Integers,
    ) -> Cards:
        # numba's cache watches this file and this closure, but not the modules that it calls.
        # Naming their `edition` here keeps it from serving the code of an older book.
        _ = edition
        return best_card(Guess(history, dice, seats, before), held, payoffs, ledger)

    _teach_numba()
    compiled = numba.njit(nogil=True, **_OPTIONS)(entry)
    with suppress(RuntimeError):  # no folder is writable, so every start compiles
        compiled.enable_caching()
    return compiled


_entry = _compile()


def think(positions: Sequence[Position], held: Cards, payoffs: Payoffs) -> Cards:
    """Every call has arrays of its own, so threads share nothing."""
    history = np.array(positions, np.int64)
    seed = hashlib.blake2b(f"{held} {positions[-1][:]}".encode(), digest_size=6).digest()
    dice = np.array([int.from_bytes(seed)], np.int64)
    seats, before = np.zeros((2, 4, 3), np.int64)
    ledger = np.zeros((2, 64), np.int64)
    return int(_entry(history, dice, seats, before, held, np.array(payoffs, np.int64), ledger))
