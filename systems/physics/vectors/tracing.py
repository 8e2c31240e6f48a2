"""`@traced`: Python functions that run at compile time and emit a kernel's instructions.

A traced function runs once for each place where a kernel calls it, while that kernel is being
compiled. Its Python loops are therefore unrolled, and its lists and dictionaries cost nothing at
run time. The kernel keeps only the operations on `Value`, `Memory` and `Variable`, and the control
flow of `loop` and `if_any`.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from .values import INT32, INT64, LANES, Value, broadcast, emitter, llvm_type, shuffle, transpose


class LanesType(types.Type):
    """The numba type of a vector of `LANES` float64 numbers."""

    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, type_: Any) -> None:
        super().__init__(manager, type_, llvm_type(ir.DoubleType(), LANES))


LANES_TYPE = LanesType()

# Return annotations that tell numba the type of a traced function's result.
Lanes = Annotated[Value, LANES_TYPE]
Float = Annotated[Value, types.float64]
Integer = Annotated[Value, types.int64]
Boolean = Annotated[Value, types.boolean]


class Memory:
    """An array of one or two dimensions. The elements of each row must be contiguous.

    Indexing reads one number, and assigning writes a number or a whole vector. A parameter that
    is annotated `Annotated[Memory, 4]` promises contiguous rows of 4 elements, which saves a
    multiplication. With NUMBA_BOUNDSCHECK=1, the first and the last lane of each access are
    checked.
    """

    def __init__(self, type_: Any, raw: Any, row_length: int = 0) -> None:
        self._type, self._row_length = type_, row_length
        self._array = emitter.context.make_array(type_)(emitter.context, emitter.builder, raw)
        self._element = self._array.data.type.pointee
        self._alignment = type_.dtype.bitwidth // 8

    def __getitem__(self, index: Any) -> Value:
        return self.load(index, 0)

    def __setitem__(self, index: Any, value: Value) -> None:
        address = self._address(index, max(value.width, 1))
        address = emitter.builder.bitcast(address, value.raw.type.as_pointer())
        emitter.builder.store(value.raw, address, self._alignment)

    def load(self, index: Any, width: int = LANES) -> Value:
        """Read a vector of `width` elements from `index` on.

        Integers are read as unsigned and are widened to 64 bits.
        """
        builder, address = emitter.builder, self._address(index, max(width, 1))
        address = builder.bitcast(address, llvm_type(self._element, width).as_pointer())
        value = Value(builder.load(address, align=self._alignment))
        return (
            Value(builder.zext(value.raw, llvm_type(INT64, width))) if value.is_integer else value
        )

    def columns(self, rows: Sequence[Value], first: int, count: int) -> list[Value]:
        """Gather `count` columns from `first` on. Lane k of each comes from `rows[k]`."""
        pieces = [self.load((row, first), count) for row in rows]
        while len(pieces) > count:
            pieces = [
                shuffle(pieces[k], pieces[k + count], range(2 * pieces[k].width))
                for k in range(len(pieces))
                if not k & count
            ]
        return transpose(pieces)

    def add(self, index: Any, value: Value) -> None:
        self[index] = self.load(index, value.width) + value

    def prefetch(self, index: Any) -> None:
        address = emitter.builder.bitcast(self._address(index, 0), cgutils.voidptr_t)
        type_ = ir.FunctionType(ir.VoidType(), [address.type, INT32, INT32, INT32])
        function = emitter.builder.module.declare_intrinsic("llvm.prefetch", [address.type], type_)
        emitter.builder.call(function, [address, INT32(0), INT32(2), INT32(1)])

    def fetch_add(self, index: Any, amount: Value) -> Value:
        """Add to an element atomically, and return the number that was there before."""
        address = self._address(index, 1)
        return Value(emitter.builder.atomic_rmw("add", address, amount.raw, "monotonic"))

    def synchronised_add(self, index: Any, amount: Value) -> Value:
        """As `fetch_add` for a float, and in order with this thread's other reads and writes."""
        address = self._address(index, 1)
        return Value(emitter.builder.atomic_rmw("fadd", address, amount.raw, "seq_cst"))

    def synchronised_load(self, index: Any) -> Value:
        address = self._address(index, 1)
        return Value(emitter.builder.load_atomic(address, "seq_cst", self._alignment))

    def synchronised_store(self, index: Any, value: Value) -> None:
        address = self._address(index, 1)
        emitter.builder.store_atomic(value.raw, address, "seq_cst", self._alignment)

    def _address(self, index: Any, checked_width: int) -> Any:
        """A pointer to an element. `checked_width` elements from there on must be in bounds."""
        context, builder = emitter.context, emitter.builder
        indices = [
            Value(INT64(0)) + each for each in (index if isinstance(index, tuple) else [index])
        ]
        if checked_width and context.enable_boundscheck:
            shape = cgutils.unpack_tuple(builder, self._array.shape)
            last_lane = indices[-1] + (checked_width - 1)
            for each, size in [*zip(indices, shape, strict=True), (last_lane, shape[-1])]:
                cgutils.do_boundscheck(context, builder, each.raw, size)
        if self._row_length:
            row, column = indices
            return builder.gep(self._array.data, [(column + row * self._row_length).raw])
        raw_indices = [each.raw for each in indices]
        return cgutils.get_item_pointer(context, builder, self._type, self._array, raw_indices)


class Variable:
    """A value that can be assigned inside a `loop` or an `if_any`, and read after it."""

    def __init__(self, first: Value) -> None:
        self._address = cgutils.alloca_once(emitter.builder, first.raw.type)
        self.value = first

    @property
    def value(self) -> Value:
        return Value(emitter.builder.load(self._address))

    @value.setter
    def value(self, value: Value) -> None:
        emitter.builder.store(value.raw, self._address)


def loop(start: Value | int, stop: Value, step: int = 1) -> Iterator[Value]:
    """A `range` that runs in the kernel. The body of the `for` is traced only once."""
    first, last = broadcast(start, stop)
    with cgutils.for_range_slice(emitter.builder, first, last, INT64(step)) as (index, _):
        yield Value(index)


def if_any(condition: Value) -> Iterator[None]:
    """An unlikely branch in the kernel, written as `for _ in if_any(mask):`.

    The body runs once if any lane of the mask is true.
    """
    with emitter.builder.if_then(condition.any().raw, likely=False):
        yield


def traced(function: Callable[..., Any]) -> Callable[..., Any]:
    """Let kernels call `function`. Arrays arrive as `Memory`, and numbers and lanes as `Value`.

    The return annotation gives the type of the result: `None`, `Lanes`, `Float`, `Integer` or
    `Boolean`. A plain `Value` means `Lanes` if any argument is lanes, and otherwise `Float`.
    """
    signature = inspect.signature(function)

    def result_type(*argument_types: Any) -> Any:
        if signature.return_annotation is None:
            return types.none
        if signature.return_annotation is Value:
            return LANES_TYPE if LANES_TYPE in argument_types else types.float64
        return signature.return_annotation.__metadata__[0]

    setattr(result_type, "__signature__", signature)  # noqa: B010
    type_callable(function)(lambda _: result_type)
    lower_builtin(function, types.VarArg(types.Any))(lowering(function))
    return function


def lowering(function: Callable[..., Any]) -> Callable[..., Any]:
    """Turn a function on `Value` and `Memory` into what numba's `lower_builtin` expects."""
    parameters = inspect.signature(function).parameters.values()

    def emit(context: Any, builder: Any, call: Any, arguments: Sequence[Any]) -> Any:
        emitter.context, emitter.builder = context, builder
        value = function(*map(_wrap, call.args, arguments, parameters))
        return context.get_dummy_value() if value is None else value.raw

    return emit


def _wrap(type_: Any, raw: Any, parameter: inspect.Parameter) -> Memory | Value:
    if isinstance(type_, types.Array):
        return Memory(type_, raw, *getattr(parameter.annotation, "__metadata__", ()))
    if isinstance(type_, types.Integer):
        return Value(emitter.context.cast(emitter.builder, raw, type_, types.int64))
    return Value(raw)


@traced
def prefetch(table: Memory, row: Value, column: Value) -> None:
    """Start to load an element into the cache. The index may be out of bounds."""
    table.prefetch((row, column))
