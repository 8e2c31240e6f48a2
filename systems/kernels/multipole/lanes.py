"""Vector instructions, written as Python.

numba vectorises only long, simple loops, and the multipole's are short. A `@traced` function
runs once, while the kernel that calls it is compiled: its Python loops unroll, and arithmetic
on its `Value`s emits LLVM instructions, on one number or on a register full of them.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable

_FEATURES = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
# Numbers in a register. LLVM splits these on a processor whose registers are narrower.
DOUBLES = 8 if "+avx512f" in _FEATURES else 4
SINGLES = 2 * DOUBLES

_INDEX, _LANE = ir.IntType(64), ir.IntType(32)
# Where instructions go. numba compiles under one global lock.
_now: Any = SimpleNamespace(builder=None, context=None)


def _arithmetic(name: str, swap: bool = False) -> Callable[["Value", "Value | float"], "Value"]:
    def emit(self: "Value", other: "Value | float") -> "Value":
        a, b = _alike(other, self) if swap else _alike(self, other)
        if self.whole:
            return Value(getattr(_now.builder, name)(a, b))
        return Value(getattr(_now.builder, "f" + name)(a, b, flags=("contract",)))

    return emit


def _comparison(sign: str) -> Callable[["Value", "Value | float"], "Value"]:
    def emit(self: "Value", other: "Value | float") -> "Value":
        compare = _now.builder.icmp_signed if self.whole else _now.builder.fcmp_ordered
        return Value(compare(sign, *_alike(self, other)))

    return emit


class Value:
    """A number or a vector, known only when the kernel runs. A number widens to fit a vector."""

    def __init__(self, raw: Any) -> None:
        self.raw = raw
        self.width: int = getattr(raw.type, "count", 0)
        self.element: Any = getattr(raw.type, "element", raw.type)
        self.whole = isinstance(self.element, ir.IntType)

    __add__, __radd__ = _arithmetic("add"), _arithmetic("add", swap=True)
    __sub__, __rsub__ = _arithmetic("sub"), _arithmetic("sub", swap=True)
    __mul__, __rmul__ = _arithmetic("mul"), _arithmetic("mul", swap=True)
    __truediv__, __rtruediv__ = _arithmetic("div"), _arithmetic("div", swap=True)
    __lt__, __gt__, differs = _comparison("<"), _comparison(">"), _comparison("!=")

    def sqrt(self) -> "Value":
        name = f"v{self.width}" * bool(self.width) + self.element.intrinsic_name
        return _call(f"llvm.sqrt.{name}", self.raw)

    def rough_inverse_sqrt(self) -> "Value":
        """Of `SINGLES` float32s, within 4e-4. Zero gives infinity, and infinity zero."""
        if "+avx512f" in _FEATURES:
            every = ir.IntType(16)(-1)
            return _call("llvm.x86.avx512.rsqrt14.ps.512", self.raw, self.raw, every)
        if "+avx" in _FEATURES:
            return _call("llvm.x86.avx.rsqrt.ps.256", self.raw)
        return 1.0 / self.sqrt()

    def single(self) -> "Value":
        return Value(_now.builder.fptrunc(self.raw, _kind(ir.FloatType(), self.width)))

    def double(self) -> "Value":
        return Value(_now.builder.fpext(self.raw, _kind(ir.DoubleType(), self.width)))

    def capped(self, most: "Value") -> "Value":
        """This whole number if it is from 0 to `most`, else `most`."""
        return _call("llvm.umin.i64", self.raw, most.raw)

    def lane(self, lane: int) -> "Value":
        return Value(_now.builder.extract_element(self.raw, _LANE(lane)))

    def spread(self, width: int) -> "Value":
        """This number in every lane."""
        return shuffle(vector([self]), vector([self]), [0] * width)

    def fold(self, join: "Callable[[Value, Value], Value]" = __add__) -> "Value":
        """The sum of the lanes, or whatever else `join` makes of two."""
        if self.width == 1:
            return self.lane(0)
        lanes, half = range(self.width), self.width // 2
        return join(shuffle(self, self, lanes[:half]), shuffle(self, self, lanes[half:])).fold(join)


class Memory:
    """A C-contiguous array. An index may run off its row, but not off the array."""

    def __init__(self, kind: Any, raw: Any) -> None:
        self._array = _now.context.make_array(kind)(_now.context, _now.builder, raw)

    def __getitem__(self, index: Any) -> Value:
        value = Value(_now.builder.load(self._address(index, 1)))
        narrow = value.whole and value.element != _INDEX
        return Value(_now.builder.zext(value.raw, _INDEX)) if narrow else value

    def __setitem__(self, index: Any, value: Value) -> None:
        address = self._address(index, max(value.width, 1))
        _now.builder.store(value.raw, _now.builder.bitcast(address, value.raw.type.as_pointer()), 4)

    def load(self, index: Any, width: int = DOUBLES) -> Value:
        address = self._address(index, width)
        kind = _kind(self._array.data.type.pointee, width)
        return Value(_now.builder.load(_now.builder.bitcast(address, kind.as_pointer()), align=4))

    def add(self, index: Any, value: Value) -> None:
        self[index] = (self.load(index, value.width) if value.width else self[index]) + value

    def increase_atomically(self, index: Any, amount: Value) -> Value:
        """Returns the number that was there before."""
        address = self._address(index, 1)
        return Value(_now.builder.atomic_rmw("add", address, amount.raw, "monotonic"))

    def _address(self, index: Any, width: int) -> Any:
        row, column = index if isinstance(index, tuple) else (None, index)
        flat = Value(_INDEX(0)) + column
        if row is not None:
            flat += Value(_now.builder.extract_value(self._array.shape, 1)) * row
        if _now.context.enable_boundscheck:
            for end in (flat, flat + (width - 1)):
                cgutils.do_boundscheck(_now.context, _now.builder, end.raw, self._array.nitems)
        return _now.builder.gep(self._array.data, [flat.raw])


class Variable:
    """A value that changes from one turn of a `loop` to the next."""

    def __init__(self, first: Value) -> None:
        self._address = cgutils.alloca_once(_now.builder, first.raw.type)
        self.value = first

    @property
    def value(self) -> Value:
        return Value(_now.builder.load(self._address))

    @value.setter
    def value(self, value: Value) -> None:
        _now.builder.store(value.raw, self._address)


def loop(start: Value | int, stop: Value, step: int = 1) -> Iterator[Value]:
    """A `range` that runs in the kernel: the body of the `for` is traced once."""
    first, last = _alike(start, stop)
    with cgutils.for_range_slice(_now.builder, first, last, _INDEX(step)) as (index, _):
        yield Value(index)


def where(condition: Value, yes: Value | float, no: Value | float) -> Value:
    return Value(_now.builder.select(condition.raw, *_alike(yes, no, condition.width)))


def larger(a: Value, b: Value | float) -> Value:
    return where(a > b, a, b)


def smaller(a: Value, b: Value | float) -> Value:
    return where(a < b, a, b)


def zeros(width: int = DOUBLES) -> Value:
    return Value(_kind(ir.DoubleType(), width)(None))


def counting(start: Value | int) -> Value:
    """The `DOUBLES` whole numbers from `start` up."""
    return Value(_kind(_INDEX, DOUBLES)(list(range(DOUBLES)))) + start


def vector(numbers: Sequence[Value]) -> Value:
    raw = _kind(numbers[0].element, len(numbers))(ir.Undefined)
    for lane, number in enumerate(numbers):
        raw = _now.builder.insert_element(raw, number.raw, _LANE(lane))
    return Value(raw)


def shuffle(a: Value, b: Value, lanes: Sequence[int]) -> Value:
    """The chosen lanes of `a` followed by `b`."""
    return Value(_now.builder.shuffle_vector(a.raw, b.raw, _kind(_LANE, len(lanes))(list(lanes))))


def interleave(a: Value, b: Value, run: int) -> tuple[Value, Value]:
    """Swap the odd runs of `run` lanes in `a` with the even ones in `b`."""
    low = [lane + (a.width - run if lane & run else 0) for lane in range(a.width)]
    return shuffle(a, b, low), shuffle(a, b, [lane + run for lane in low])


def transpose(square: Sequence[Value]) -> list[Value]:
    rows, run = list(square), 1
    while run < len(rows):
        for row in range(len(rows)):
            if not row & run:
                rows[row], rows[row + run] = interleave(rows[row], rows[row + run], run)
        run *= 2
    return rows


def totals(square: Sequence[Value]) -> Value:
    """Lane k is the sum of the lanes of row k."""
    rows, run = list(square), 1
    while len(rows) > 1:
        halves = [interleave(a, b, run) for a, b in zip(rows[::2], rows[1::2], strict=True)]
        rows, run = [low + high for low, high in halves], run * 2
    return rows[0]


def traced(function: Callable[..., Any], returns: Any = types.float64) -> Callable[..., Any]:
    """Let kernels call `function`. Arrays arrive as `Memory`, and numbers as `Value`."""
    signature = inspect.signature(function)
    result = types.none if signature.return_annotation is None else returns

    def result_type(*_: Any) -> Any:
        return result

    def emit(context: Any, builder: Any, call: Any, arguments: Sequence[Any]) -> Any:
        _now.context, _now.builder = context, builder
        value = function(*map(_wrap, call.args, arguments))
        return context.get_dummy_value() if value is None else value.raw

    setattr(result_type, "__signature__", signature)  # noqa: B010
    type_callable(function)(lambda _: result_type)
    lower_builtin(function, types.VarArg(types.Any))(emit)
    return function


def traced_count(function: Callable[..., Any]) -> Callable[..., Any]:
    """`traced`, for a function that returns a whole number."""
    return traced(function, types.int64)


def _wrap(kind: Any, raw: Any) -> Memory | Value:
    if isinstance(kind, types.Array):
        return Memory(kind, raw)
    if isinstance(kind, types.Integer):
        return Value(_now.context.cast(_now.builder, raw, kind, types.int64))
    return Value(raw)


def _kind(element: Any, width: int) -> Any:
    return ir.VectorType(element, width) if width else element


def _alike(a: Value | float, b: Value | float, width: int = 0) -> list[Any]:
    """Both operands in one LLVM type."""
    known = [each for each in (a, b) if isinstance(each, Value)]
    width = max(width, *(each.width for each in known))
    both = [each if isinstance(each, Value) else Value(known[0].element(each)) for each in (a, b)]
    return [(each if each.width == width else each.spread(width)).raw for each in both]


def _call(name: str, *arguments: Any) -> Value:
    kind = ir.FunctionType(arguments[0].type, [each.type for each in arguments])
    function = cgutils.get_or_insert_function(_now.builder.module, kind, name)
    return Value(_now.builder.call(function, arguments))
