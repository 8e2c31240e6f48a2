"""Functions that run once, while a kernel is compiled, and leave instructions in it.

In a `@traced` function Python's own loops unroll and its dictionaries vanish. What happens
when the kernel runs is only what was done to `Value`s, `Memory` and `Variable`s, and `loop`s.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from .values import DOUBLES, INDEX, LANE, Value, alike, kind_of, now, shuffle, transpose


class Memory:
    """A C-contiguous array. An index may run off its row, but not off the array.

    A parameter that is `Annotated[Memory, 4]` promises rows of 4, which saves a multiplication.
    """

    def __init__(self, kind: Any, raw: Any, row_length: int = 0) -> None:
        self._row_length = row_length
        self._array = now.context.make_array(kind)(now.context, now.builder, raw)

    def __getitem__(self, index: Any) -> Value:
        return self.load(index, 0)

    def __setitem__(self, index: Any, value: Value) -> None:
        address = self._address(index, max(value.width, 1))
        now.builder.store(value.raw, now.builder.bitcast(address, value.raw.type.as_pointer()), 4)

    def load(self, index: Any, width: int = DOUBLES) -> Value:
        """`width` numbers from `index` on. Whole numbers are widened to 64 bits."""
        address = self._address(index, max(width, 1))
        kind = kind_of(self._array.data.type.pointee, width)
        value = Value(now.builder.load(now.builder.bitcast(address, kind.as_pointer()), align=4))
        return Value(now.builder.zext(value.raw, kind_of(INDEX, width))) if value.whole else value

    def columns(self, rows: Sequence[Value], first: int, count: int) -> list[Value]:
        """`count` columns from `first` on, with one of `rows` in each lane."""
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
        address = now.builder.bitcast(self._address(index, 0), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, LANE, LANE, LANE])
        function = now.builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        now.builder.call(function, [address, LANE(0), LANE(2), LANE(1)])

    def increase_atomically(self, index: Any, amount: Value) -> Value:
        """Returns the number that was there before."""
        address = self._address(index, 1)
        return Value(now.builder.atomic_rmw("add", address, amount.raw, "monotonic"))

    def _address(self, index: Any, width: int) -> Any:
        row, column = index if isinstance(index, tuple) else (None, index)
        flat = Value(INDEX(0)) + column
        if row is not None:
            flat += row * (
                self._row_length or Value(now.builder.extract_value(self._array.shape, 1))
            )
        if width and now.context.enable_boundscheck:
            for end in (flat, flat + (width - 1)):
                cgutils.do_boundscheck(now.context, now.builder, end.raw, self._array.nitems)
        return now.builder.gep(self._array.data, [flat.raw])


class Variable:
    """A value that changes from one turn of a `loop` to the next."""

    def __init__(self, first: Value) -> None:
        self._address = cgutils.alloca_once(now.builder, first.raw.type)
        self.value = first

    @property
    def value(self) -> Value:
        return Value(now.builder.load(self._address))

    @value.setter
    def value(self, value: Value) -> None:
        now.builder.store(value.raw, self._address)


def loop(start: Value | int, stop: Value, step: int = 1) -> Iterator[Value]:
    """A `range` that runs in the kernel: the body of the `for` is traced once."""
    first, last = alike(start, stop)
    with cgutils.for_range_slice(now.builder, first, last, INDEX(step)) as (index, _):
        yield Value(index)


def when(condition: Value) -> Iterator[None]:
    """An `if` that runs in the kernel, for something rare: one turn if any lane holds."""
    with now.builder.if_then((condition.count() > 0).raw, likely=False):
        yield


def traced(function: Callable[..., Any], returns: Any = types.float64) -> Callable[..., Any]:
    """Let kernels call `function`. Arrays arrive as `Memory`, and numbers as `Value`."""
    signature = inspect.signature(function)
    result = types.none if signature.return_annotation is None else returns

    def result_type(*_: Any) -> Any:
        return result

    def emit(context: Any, builder: Any, call: Any, arguments: Sequence[Any]) -> Any:
        now.context, now.builder = context, builder
        value = function(*map(_wrap, call.args, arguments, signature.parameters.values()))
        return context.get_dummy_value() if value is None else value.raw

    setattr(result_type, "__signature__", signature)  # noqa: B010
    type_callable(function)(lambda _: result_type)
    lower_builtin(function, types.VarArg(types.Any))(emit)
    return function


def traced_count(function: Callable[..., Any]) -> Callable[..., Any]:
    """`traced`, for a function that returns a whole number."""
    return traced(function, types.int64)


def _wrap(kind: Any, raw: Any, parameter: inspect.Parameter) -> Memory | Value:
    if isinstance(kind, types.Array):
        return Memory(kind, raw, *getattr(parameter.annotation, "__metadata__", ()))
    if isinstance(kind, types.Integer):
        return Value(now.context.cast(now.builder, raw, kind, types.int64))
    return Value(raw)


@traced
def fetch(table: Memory, row: Value, column: Value) -> None:
    """Start to bring an element into the cache. It need not exist."""
    table.prefetch((row, column))
