"""Lanes: a vector of `LANES` float64 numbers that an ordinary kernel can treat like one number.

`+`, `-`, `*`, `/` and `math.sqrt` work on each lane, and a plain number may stand on either side
of an operator. Lanes never mix, except in `largest` and `any_nan`, so no result depends on the
width. The functions of this module can be called only from kernels.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import impl_ret_borrowed
from numba.extending import lower_builtin, type_callable

from ..compiler import inner, native
from . import values
from .tracing import LANES_TYPE, Boolean, Float, Lanes, LanesType, Memory, lowering, traced
from .values import LANES, Value


@traced
def load(table: Memory, row: Value, column: Value) -> Lanes:
    """Read `table[row, column : column + LANES]`."""
    return table.load((row, column))


@traced
def store(table: Memory, row: Value, column: Value, lanes: Lanes) -> None:
    """Write `table[row, column : column + LANES]`."""
    table[row, column] = spread(lanes)


@traced
def spread(number: Value) -> Lanes:
    """Copy a number to every lane. Lanes are returned as they are."""
    return number if number.width else number.to_float64().spread(LANES)


@traced
def counting_from(first: Value) -> Lanes:
    """The numbers `first`, `first` + 1 and so on."""
    return first.to_float64() + values.constant(range(LANES))


@traced
def lane(lanes: Lanes, index: Value) -> Float:
    """The number in one lane."""
    return lanes.lane(index)


@traced
def larger(a: Value, b: Value) -> Value:
    """The maximum of two numbers, or the maximum in each lane. It is `b` where either is NaN."""
    return values.larger(a.to_float64(), b.to_float64())


@traced
def largest(lanes: Lanes) -> Float:
    """The maximum over all lanes."""
    return lanes.reduce(values.larger)


@traced
def any_nan(lanes: Lanes) -> Boolean:
    """Whether any lane is NaN."""
    return lanes.is_nan().any()


@inner(forceinline=True)
def copy_rows(table: Any, first: int, last: int, source: int, to: int, rows: int) -> None:
    """Copy some rows of a table onto others, in whole vectors of columns from `first` on."""
    for i in range(first, last, LANES):
        for row in range(rows):
            store(table, to + row, i, load(table, source + row, i))


@native
def one_block(_typing: Any, table: Any) -> Any:
    """Return a table that has exactly `LANES` columns, with that width as a compile-time constant.

    The compiler can then work out every address in the table, and remove the loops over columns.
    """

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        array, integer = context.make_array(table)(context, builder, args[0]), cgutils.intp_t
        array.shape = builder.insert_value(array.shape, integer(LANES), 1)
        itemsize = table.dtype.bitwidth // 8
        array.strides = cgutils.pack_array(builder, [integer(itemsize * LANES), integer(itemsize)])
        return impl_ret_borrowed(context, builder, table, array._getvalue())

    return table(table), generate


def _overload_operator(operation: Callable[[Any, Any], Any]) -> None:
    """Let a binary operator take lanes on both sides, or lanes and a number."""
    type_callable(operation)(lambda _: lambda a, b: LANES_TYPE if LANES_TYPE in (a, b) else None)
    emit = lowering(lambda a, b: operation(spread(a), spread(b)))
    for operands in ((LanesType, LanesType), (LanesType, types.Number), (types.Number, LanesType)):
        lower_builtin(operation, *operands)(emit)


for _operation in (operator.add, operator.sub, operator.mul, operator.truediv):
    _overload_operator(_operation)
type_callable(math.sqrt)(lambda _: lambda a: LANES_TYPE if a == LANES_TYPE else None)
lower_builtin(math.sqrt, LanesType)(lowering(Value.sqrt))
