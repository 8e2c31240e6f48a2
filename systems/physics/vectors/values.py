"""Vector instructions, written as Python.

numba vectorises only long, simple loops, and the multipole's are short. Inside a `@traced`
function (see `tracing`), arithmetic on `Value`s emits LLVM instructions, on one number or on a
register full of them.
"""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.core.registry import cpu_target

_TARGET: Any = cpu_target.target_context
_FEATURES = _TARGET.codegen().magic_tuple()[2].split(",")
# Numbers in a register. LLVM splits these on a processor whose registers are narrower.
DOUBLES = 8 if "+avx512f" in _FEATURES else 4
SINGLES = 2 * DOUBLES

INDEX, LANE = ir.IntType(64), ir.IntType(32)
# Where instructions go. numba compiles under one global lock.
now: Any = SimpleNamespace(builder=None, context=None)


def _arithmetic(name: str, swap: bool = False) -> Callable[["Value", "Value | float"], "Value"]:
    def emit(self: "Value", other: "Value | float") -> "Value":
        a, b = alike(other, self) if swap else alike(self, other)
        if self.whole:
            return Value(getattr(now.builder, name)(a, b))
        return Value(getattr(now.builder, "f" + name)(a, b, flags=("contract",)))

    return emit


def _comparison(sign: str) -> Callable[["Value", "Value | float"], "Value"]:
    def emit(self: "Value", other: "Value | float") -> "Value":
        compare = now.builder.icmp_signed if self.whole else now.builder.fcmp_ordered
        return Value(compare(sign, *alike(self, other)))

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
    __and__, __or__ = _arithmetic("and_"), _arithmetic("or_")

    def __invert__(self) -> "Value":
        return Value(now.builder.not_(self.raw))

    def count(self) -> "Value":
        """How many lanes of a comparison hold."""
        return _call("llvm.ctpop.i64", self._bits())

    def packed(self, keep: "Value") -> "Value":
        """The lanes where `keep` holds, moved to the front, as 32-bit whole numbers."""
        builder, lanes = now.builder, range(self.width)
        orders = [sorted(lanes, key=lambda k: ~bits >> k & 1) for bits in range(1 << self.width)]
        data = cgutils.make_bytearray(bytes(lane for order in orders for lane in order))
        table = now.context.insert_unique_const(builder.module, "packing_orders", data)
        table = builder.bitcast(table, kind_of(ir.IntType(8), self.width).as_pointer())
        order = builder.load(builder.gep(table, [keep._bits()]), align=1)
        order, source = Value(builder.zext(order, kind_of(LANE, self.width))), self.narrow().raw
        return vector([Value(builder.extract_element(source, order.lane(k).raw)) for k in lanes])

    def _bits(self) -> Any:
        return now.builder.zext(now.builder.bitcast(self.raw, ir.IntType(self.width or 1)), INDEX)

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
        return Value(now.builder.fptrunc(self.raw, kind_of(ir.FloatType(), self.width)))

    def narrow(self) -> "Value":
        return Value(now.builder.trunc(self.raw, kind_of(LANE, self.width)))

    def double(self) -> "Value":
        return Value(now.builder.fpext(self.raw, kind_of(ir.DoubleType(), self.width)))

    def capped(self, most: "Value") -> "Value":
        """This whole number if it is from 0 to `most`, else `most`."""
        return _call("llvm.umin.i64", self.raw, most.raw)

    def lane(self, lane: int) -> "Value":
        return Value(now.builder.extract_element(self.raw, LANE(lane)))

    def spread(self, width: int) -> "Value":
        """This number in every lane."""
        return shuffle(vector([self]), vector([self]), [0] * width)

    def fold(self, join: "Callable[[Value, Value], Value]" = __add__) -> "Value":
        """The sum of the lanes, or whatever else `join` makes of two."""
        if self.width <= 1:
            return self.lane(0) if self.width else self
        lanes, half = range(self.width), self.width // 2
        return join(shuffle(self, self, lanes[:half]), shuffle(self, self, lanes[half:])).fold(join)


def where(condition: Value, yes: Value | float, no: Value | float) -> Value:
    return Value(now.builder.select(condition.raw, *alike(yes, no, condition.width)))


def larger(a: Value, b: Value | float) -> Value:
    return where(a > b, a, b)


def smaller(a: Value, b: Value | float) -> Value:
    return where(a < b, a, b)


def zeros(width: int = DOUBLES) -> Value:
    return Value(kind_of(ir.DoubleType(), width)(None))


def counting(start: Value | int) -> Value:
    """The `DOUBLES` whole numbers from `start` up."""
    return Value(kind_of(INDEX, DOUBLES)(list(range(DOUBLES)))) + start


def vector(numbers: Sequence[Value]) -> Value:
    raw = kind_of(numbers[0].element, len(numbers))(ir.Undefined)
    for lane, number in enumerate(numbers):
        raw = now.builder.insert_element(raw, number.raw, LANE(lane))
    return Value(raw)


def shuffle(a: Value, b: Value, lanes: Sequence[int]) -> Value:
    """The chosen lanes of `a` followed by `b`."""
    return Value(now.builder.shuffle_vector(a.raw, b.raw, kind_of(LANE, len(lanes))(list(lanes))))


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


def kind_of(element: Any, width: int) -> Any:
    return ir.VectorType(element, width) if width else element


def alike(a: Value | float, b: Value | float, width: int = 0) -> list[Any]:
    """Both operands in one LLVM type."""
    known = [each for each in (a, b) if isinstance(each, Value)]
    width = max(width, *(each.width for each in known))
    both = [each if isinstance(each, Value) else Value(known[0].element(each)) for each in (a, b)]
    return [(each if each.width == width else each.spread(width)).raw for each in both]


def _call(name: str, *arguments: Any) -> Value:
    kind = ir.FunctionType(arguments[0].type, [each.type for each in arguments])
    function = cgutils.get_or_insert_function(now.builder.module, kind, name)
    return Value(now.builder.call(function, arguments))
