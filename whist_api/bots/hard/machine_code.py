"""Register the computers' functions with numba on import. Three are written as LLVM IR."""

import inspect
from typing import Any

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending
from numba.core import cgutils

from whist_api.bots import bits, book, easy, position
from whist_api.bots.book import following, leading, maxims, ruffing
from whist_api.bots.hard import (
    choices,
    features,
    guessing,
    network,
    playout,
    reading,
    rows,
    search,
    solver,
)
from whist_api.bots.hard.features import FEATURES

# The search allocates nothing, so it can do without numba's reference counts, which are slow.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# A call passes a whole Position, which costs more than most of these functions do.
_INLINED = bits, position, rows, choices, features, solver
MODULES = (
    *_INLINED, easy, book, maxims, leading, following, ruffing,
    network, playout, reading, guessing, search,
)  # fmt: skip


def _register_functions() -> None:
    for module in MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ != module.__name__:
                continue
            if function in _INTRINSICS:
                emit, *arguments = _INTRINSICS[function]
                extending.type_callable(function)(_returns_an_integer(function))
                extending.lower_builtin(function, *arguments)(emit)  # type: ignore[no-untyped-call]
            else:
                extending.register_jitable(forceinline=module in _INLINED, **OPTIONS)(function)


def _returns_an_integer(function: Any) -> Any:
    def typer(*_arguments: Any) -> Any:
        return numba.int64

    typer.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
    return lambda _context: typer


def _emit_count(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


def _emit_width(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    zeros = builder.ctlz(args[0], context.get_constant(numba.boolean, False))
    return builder.sub(context.get_constant(numba.int64, 64), zeros)


def _emit_score(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Emit `network.score`, with each row of weights as one vector."""
    weights, kind, features = args
    word = ir.IntType(64)
    narrow, wide = (ir.VectorType(ir.IntType(size), network.HIDDEN) for size in (16, 32))
    data = context.make_array(signature.args[0])(context, builder, weights).data
    rows = builder.bitcast(data, narrow.as_pointer())
    first = builder.mul(kind, word(network.ROWS_PER_KIND))

    def row(place: int, value: Any) -> Any:
        index = builder.add(builder.add(first, value), word(network.row_of(0, place, 0)))
        return builder.load(builder.gep(rows, [index]), align=2)

    hidden = zeros = narrow(None)
    for place in range(FEATURES):
        hidden = builder.add(hidden, row(place, builder.extract_value(features, place)))
    hidden = builder.select(builder.icmp_signed(">", hidden, zeros), hidden, zeros)
    products = builder.mul(builder.sext(hidden, wide), builder.sext(row(FEATURES, word(0)), wide))
    add_up = cgutils.get_or_insert_function(  # type: ignore[no-untyped-call]
        builder.module,
        ir.FunctionType(wide.element, [wide]),
        f"llvm.vector.reduce.add.v{network.HIDDEN}i32",
    )
    return builder.sext(builder.call(add_up, [products]), word)


_INTRINSICS: dict[object, tuple[Any, ...]] = {
    bits.count: (_emit_count, numba.int64),
    bits.width: (_emit_width, numba.int64),
    network.score: (_emit_score, numba.types.Array, numba.int64, numba.types.UniTuple),
}
_register_functions()
