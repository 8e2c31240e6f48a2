"""`Value`: LLVM's scalar and vector instructions, written as Python arithmetic.

Inside a `@traced` function (see `tracing`), each operation on a `Value` emits an instruction into
the kernel that is being compiled. This is the only module that emits vector arithmetic. The vectors
are LLVM's portable ones, so they compile for any processor.
"""

from collections.abc import Callable, Iterable, Sequence
from types import SimpleNamespace
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.core.registry import cpu_target

_TARGET: Any = cpu_target.target_context
_FEATURES = _TARGET.codegen().magic_tuple()[2].split(",")
# How many float64 numbers a vector holds. LLVM splits a vector in parts on a processor whose
# registers are narrower.
LANES = 8 if "+avx512f" in _FEATURES else 4
FLOAT32_LANES = 2 * LANES

INT64, INT32 = ir.IntType(64), ir.IntType(32)
# The LLVM builder and the numba context of the kernel that is being compiled. One global is safe,
# because numba compiles under a global lock.
emitter: Any = SimpleNamespace(builder=None, context=None)


def _arithmetic(name: str, swap: bool = False) -> Callable[["Value", "Value | float"], "Value"]:
    def emit(self: "Value", other: "Value | float") -> "Value":
        a, b = broadcast(other, self) if swap else broadcast(self, other)
        if self.is_integer:
            return Value(getattr(emitter.builder, name)(a, b))
        # "contract" lets a multiplication and an addition become one fused instruction.
        return Value(getattr(emitter.builder, "f" + name)(a, b, flags=("contract",)))

    return emit


def _comparison(sign: str) -> Callable[["Value", "Value | float"], "Value"]:
    def emit(self: "Value", other: "Value | float") -> "Value":
        compare = emitter.builder.icmp_signed if self.is_integer else emitter.builder.fcmp_ordered
        return Value(compare(sign, *broadcast(self, other)))

    return emit


class Value:
    """A number or a vector that is known only when the kernel runs.

    `raw` is the LLVM value, and `width` is the number of lanes, or 0 for a single number. Where a
    number meets a vector, the number is copied to every lane. A comparison gives a mask, which has
    one boolean in each lane; it is false where either side is NaN.
    """

    def __init__(self, raw: Any) -> None:
        self.raw = raw
        self.width: int = getattr(raw.type, "count", 0)
        self.element: Any = getattr(raw.type, "element", raw.type)
        self.is_integer = isinstance(self.element, ir.IntType)

    __add__, __radd__ = _arithmetic("add"), _arithmetic("add", swap=True)
    __sub__, __rsub__ = _arithmetic("sub"), _arithmetic("sub", swap=True)
    __mul__, __rmul__ = _arithmetic("mul"), _arithmetic("mul", swap=True)
    __truediv__, __rtruediv__ = _arithmetic("div"), _arithmetic("div", swap=True)
    __lt__, __gt__, not_equal = _comparison("<"), _comparison(">"), _comparison("!=")
    __and__, __or__ = _arithmetic("and_"), _arithmetic("or_")

    def __invert__(self) -> "Value":
        return Value(emitter.builder.not_(self.raw))

    def __abs__(self) -> "Value":
        return _call(f"llvm.fabs.{self._type_name()}", self.raw)

    def is_nan(self) -> "Value":
        return Value(emitter.builder.fcmp_unordered("uno", self.raw, self.raw))

    def any(self) -> "Value":
        """Whether any lane of this mask is true."""
        return Value(self._bits()).not_equal(0)

    def count(self) -> "Value":
        """How many lanes of this mask are true."""
        return _call("llvm.ctpop.i64", self._bits())

    def compress(self, keep: "Value") -> "Value":
        """Move the lanes where the mask `keep` is true to the front, as 32-bit integers."""
        builder, lanes = emitter.builder, range(self.width)
        # A constant table holds the order of the lanes for every possible mask.
        orders = [sorted(lanes, key=lambda k: ~bits >> k & 1) for bits in range(1 << self.width)]
        data = cgutils.make_bytearray(bytes(lane for order in orders for lane in order))
        table = emitter.context.insert_unique_const(builder.module, "packing_orders", data)
        table = builder.bitcast(table, llvm_type(ir.IntType(8), self.width).as_pointer())
        order = builder.load(builder.gep(table, [keep._bits()]), align=1)
        order, source = (
            Value(builder.zext(order, llvm_type(INT32, self.width))),
            self.to_int32().raw,
        )
        return vector([Value(builder.extract_element(source, order.lane(k).raw)) for k in lanes])

    def _bits(self) -> Any:
        """This mask as an integer, with one bit for each lane."""
        return emitter.builder.zext(
            emitter.builder.bitcast(self.raw, ir.IntType(self.width or 1)), INT64
        )

    def _type_name(self) -> str:
        return f"v{self.width}" * bool(self.width) + self.element.intrinsic_name

    def sqrt(self) -> "Value":
        return _call(f"llvm.sqrt.{self._type_name()}", self.raw)

    def inverse_cube_of_root(self) -> "Value":
        """x to the power of −3/2 for a float64 vector, to within rounding."""
        if "+avx512f" not in _FEATURES or self.width != LANES:
            return 1.0 / (self * self.sqrt())
        # An estimate y of 1 / √x leaves an e = 1 − xy² below 2⁻¹³. The result is y³ (1 − e)^−3/2,
        # and five terms of that series are quicker than a square root and a division.
        y = self._estimate_rsqrt()
        square = y * y
        e, cube = 1.0 - self * square, square * y
        series = (3 / 2 + 15 / 8 * e) + (e * e) * (35 / 16 + 315 / 128 * e)
        return cube + (cube * e) * series

    def inverse_square_and_cube(self, estimated: bool) -> tuple["Value", "Value"]:
        """1 / x and x to the power of −3/2, to within rounding.

        Refining an `estimated` root takes more instructions, but none that waits for the divider.
        """
        if not (estimated and "+avx512f" in _FEATURES and self.width == LANES):
            square = 1.0 / self
            return square, (self.sqrt() * square) * square
        y = self._estimate_rsqrt()
        square = y * y
        e = 1.0 - self * square
        return square + (square * e) * (1.0 + e * (1.0 + e)), self.inverse_cube_of_root()

    def _estimate_rsqrt(self) -> "Value":
        return _call("llvm.x86.avx512.rsqrt14.pd.512", self.raw, self.raw, ir.IntType(8)(-1))

    def floor(self) -> "Value":
        return _call(f"llvm.floor.{self._type_name()}", self.raw)

    def power_of_two(self) -> "Value":
        """The largest power of two that is at most the size of this float64 number."""
        bits = Value(emitter.builder.bitcast(self.raw, llvm_type(INT64, self.width)))
        return Value(emitter.builder.bitcast((bits & 0x7FF << 52).raw, self.raw.type))

    def approximate_rsqrt(self) -> "Value":
        """1 / √x of a full float32 vector, within 4e-4. Zero gives infinity, and the reverse."""
        if "+avx512f" in _FEATURES:
            every = ir.IntType(16)(-1)
            return _call("llvm.x86.avx512.rsqrt14.ps.512", self.raw, self.raw, every)
        if "+avx" in _FEATURES:
            return _call("llvm.x86.avx.rsqrt.ps.256", self.raw)
        return 1.0 / self.sqrt()

    def to_float32(self) -> "Value":
        return Value(emitter.builder.fptrunc(self.raw, llvm_type(ir.FloatType(), self.width)))

    def to_int32(self) -> "Value":
        return Value(emitter.builder.trunc(self.raw, llvm_type(INT32, self.width)))

    def to_int64(self) -> "Value":
        """This float, rounded towards 0."""
        return Value(emitter.builder.fptosi(self.raw, llvm_type(INT64, self.width)))

    def to_float64(self) -> "Value":
        convert = emitter.builder.sitofp if self.is_integer else emitter.builder.fpext
        return Value(convert(self.raw, llvm_type(ir.DoubleType(), self.width)))

    def unsigned_min(self, limit: "Value") -> "Value":
        """This integer if it lies between 0 and `limit`, and otherwise `limit`."""
        return _call("llvm.umin.i64", self.raw, limit.raw)

    def lane(self, lane: "int | Value") -> "Value":
        index = lane.raw if isinstance(lane, Value) else INT32(lane)
        return Value(emitter.builder.extract_element(self.raw, index))

    def spread(self, width: int) -> "Value":
        """A vector with this number in every lane."""
        return shuffle(vector([self]), vector([self]), [0] * width)

    def reduce(self, combine: "Callable[[Value, Value], Value]" = __add__) -> "Value":
        """Combine all lanes into one number, in pairs. By default this is their sum."""
        if self.width <= 1:
            return self.lane(0) if self.width else self
        lanes, half = range(self.width), self.width // 2
        return combine(shuffle(self, self, lanes[:half]), shuffle(self, self, lanes[half:])).reduce(
            combine
        )


def where(condition: Value, yes: Value | float, no: Value | float) -> Value:
    """Choose `yes` or `no` in each lane, as `numpy.where` does."""
    return Value(emitter.builder.select(condition.raw, *broadcast(yes, no, condition.width)))


def larger(a: Value, b: Value | float) -> Value:
    """The maximum in each lane. It is `b` where either is NaN."""
    return where(a > b, a, b)


def smaller(a: Value, b: Value | float) -> Value:
    """The minimum in each lane. It is `b` where either is NaN."""
    return where(a < b, a, b)


def dot(a: Sequence[Value], b: Sequence[Value], start: Value | None = None) -> Value:
    """The sum of the products of two lists, added to `start`."""
    total = a[0] * b[0] if start is None else start + a[0] * b[0]
    for first, second in zip(a[1:], b[1:], strict=True):
        total = total + first * second
    return total


def zeros(width: int = LANES) -> Value:
    return Value(llvm_type(ir.DoubleType(), width)(None))


def constant(numbers: Iterable[float]) -> Value:
    """A float64 vector whose lanes are known at compile time."""
    lanes = [float(number) for number in numbers]
    return Value(llvm_type(ir.DoubleType(), len(lanes))(lanes))


def lane_indices(start: Value | int) -> Value:
    """The integers `start`, `start` + 1 and so on, one in each of the `LANES` lanes."""
    return Value(llvm_type(INT64, LANES)(list(range(LANES)))) + start


def vector(numbers: Sequence[Value]) -> Value:
    """A vector with one of the numbers in each lane."""
    raw = llvm_type(numbers[0].element, len(numbers))(ir.Undefined)
    for lane, number in enumerate(numbers):
        raw = emitter.builder.insert_element(raw, number.raw, INT32(lane))
    return Value(raw)


def shuffle(a: Value, b: Value, lanes: Sequence[int]) -> Value:
    """Pick lanes by index. The lanes of `b` are numbered after those of `a`."""
    return Value(
        emitter.builder.shuffle_vector(a.raw, b.raw, llvm_type(INT32, len(lanes))(list(lanes)))
    )


def interleave(a: Value, b: Value, run: int) -> tuple[Value, Value]:
    """Swap the odd groups of `run` lanes in `a` with the even groups in `b`."""
    low = [lane + (a.width - run if lane & run else 0) for lane in range(a.width)]
    return shuffle(a, b, low), shuffle(a, b, [lane + run for lane in low])


def transpose(square: Sequence[Value]) -> list[Value]:
    """Transpose a square matrix that is given as one vector for each row."""
    rows, run = list(square), 1
    while run < len(rows):
        for row in range(len(rows)):
            if not row & run:
                rows[row], rows[row + run] = interleave(rows[row], rows[row + run], run)
        run *= 2
    return rows


def row_sums(square: Sequence[Value]) -> Value:
    """A vector whose lane k is the sum of row k of a square matrix."""
    rows, run = list(square), 1
    while len(rows) > 1:
        halves = [interleave(a, b, run) for a, b in zip(rows[::2], rows[1::2], strict=True)]
        rows, run = [low + high for low, high in halves], run * 2
    return rows[0]


def llvm_type(element: Any, width: int) -> Any:
    """The type of a vector of `element`, or `element` itself if `width` is 0."""
    return ir.VectorType(element, width) if width else element


def broadcast(a: Value | float, b: Value | float, width: int = 0) -> list[Any]:
    """The LLVM values of both operands, brought to the same type and width."""
    known = [each for each in (a, b) if isinstance(each, Value)]
    width = max(width, *(each.width for each in known))
    both = [each if isinstance(each, Value) else Value(known[0].element(each)) for each in (a, b)]
    return [(each if each.width == width else each.spread(width)).raw for each in both]


def _call(name: str, *arguments: Any) -> Value:
    """Call an LLVM intrinsic whose result has the type of its first argument."""
    type_ = ir.FunctionType(arguments[0].type, [each.type for each in arguments])
    function = cgutils.get_or_insert_function(emitter.builder.module, type_, name)
    return Value(emitter.builder.call(function, arguments))
