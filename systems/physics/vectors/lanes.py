"""Several float64 side by side, as one value that kernels do arithmetic on.

numba vectorises only long loops, and with a few bodies its set-up costs more than the work.
These are LLVM's portable vectors, so they compile for any processor.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, config
from numba.core.codegen import get_host_cpu_features
from numba.extending import lower_builtin, models, register_model, type_callable

from ..compiler import native

# No result depends on the width: lanes never mix, but to take a maximum.
_features = getattr(config, "CPU_FEATURES", None)
LANES = 8 if "+avx512f" in (get_host_cpu_features() if _features is None else _features) else 4
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_FUSE = ("contract",)  # a multiply and an add may become one operation


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_lanes = _Lanes()


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _spread(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    """A number in every lane; lanes stay as they are."""
    if kind == _lanes:
        return value
    value, vector = context.cast(builder, value, kind, types.float64), _VECTOR(ir.Undefined)
    for lane in range(LANES):
        vector = builder.insert_element(vector, value, ir.IntType(32)(lane))
    return vector


def _teach(function: Any, arity: int, emit: Callable[..., Any]) -> None:
    """Let a function or an operator take lanes, also mixed with plain numbers."""
    if arity == 1:
        type_callable(function)(lambda _: lambda a: _lanes if a == _lanes else None)
        mixes: list[Any] = [(_Lanes,)]
    else:
        type_callable(function)(lambda _: lambda a, b: _lanes if _lanes in (a, b) else None)
        mixes = [(_Lanes, _Lanes), (_Lanes, types.Number), (types.Number, _Lanes)]

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(args, signature.args, strict=True)
        return emit(builder, *(_spread(context, builder, *pair) for pair in pairs))

    for mix in mixes:
        lower_builtin(function, *mix)(lower)


def _sqrt(builder: Any, a: Any) -> Any:
    kind = ir.FunctionType(_VECTOR, [_VECTOR])
    root = cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{LANES}f64")
    return builder.call(root, [a])


def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


_teach(operator.add, 2, lambda builder, a, b: builder.fadd(a, b, flags=_FUSE))
_teach(operator.sub, 2, lambda builder, a, b: builder.fsub(a, b, flags=_FUSE))
_teach(operator.mul, 2, lambda builder, a, b: builder.fmul(a, b, flags=_FUSE))
_teach(operator.truediv, 2, lambda builder, a, b: builder.fdiv(a, b))
_teach(math.sqrt, 1, _sqrt)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, args[0])
    pointer = cgutils.get_item_pointer(context, builder, kind, array, args[1:3])
    return builder.bitcast(pointer, _VECTOR.as_pointer())


@native
def load(_typing: Any, w: Any, _row: Any, _column: Any) -> Any:
    """w[row, column : column + LANES]."""
    return _lanes(
        w, types.intp, types.intp
    ), lambda context, builder, signature, args: builder.load(
        _address(context, builder, signature, args), align=8
    )


@native
def store(_typing: Any, w: Any, _row: Any, _column: Any, _value: Any) -> Any:
    """w[row, column : column + LANES] = value."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[3], _address(context, builder, signature, args), align=8)

    return types.none(w, types.intp, types.intp, _lanes), generate


@native
def one_block(_typing: Any, w: Any) -> Any:
    """A table that is LANES wide, in a form that tells the compiler so."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        array, whole = context.make_array(w)(context, builder, args[0]), cgutils.intp_t
        array.shape = builder.insert_value(array.shape, whole(LANES), 1)
        array.strides = cgutils.pack_array(builder, [whole(8 * LANES), whole(8)])
        return array._getvalue()

    return w(w), generate


@native
def spread(_typing: Any, value: Any) -> Any:
    """A number in every lane."""
    return _lanes(value), lambda context, builder, _, args: _spread(
        context, builder, args[0], value
    )


@native
def larger(_typing: Any, a: Any, _b: Any) -> Any:
    """The larger of two numbers, or of each two lanes."""
    return a(a, a), lambda _context, builder, _signature, args: _larger(builder, *args)


@native
def where_unequal(_typing: Any, _a: Any, _b: Any, _value: Any) -> Any:
    """The value in lanes where a and b differ and neither is NaN; elsewhere 0."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered("!=", *args[:2]), args[2], _VECTOR(None))

    return _lanes(_lanes, _lanes, _lanes), generate


@native
def largest(_typing: Any, _value: Any) -> Any:
    """The largest of the lanes."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        value, width = args[0], LANES
        while width := width // 2:
            order = ir.VectorType(ir.IntType(32), LANES)([k ^ width for k in range(LANES)])
            value = _larger(builder, value, builder.shuffle_vector(value, value, order))
        return builder.extract_element(value, ir.IntType(32)(0))

    return types.float64(_lanes), generate


@native
def any_nan(_typing: Any, _value: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        flags = builder.bitcast(builder.fcmp_unordered("uno", *args, *args), ir.IntType(LANES))
        return builder.icmp_unsigned("!=", flags, flags.type(0))

    return types.boolean(_lanes), generate
