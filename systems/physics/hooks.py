"""Hooks: functions that the compiled loop calls through their address.

numba compiles a kernel that takes a function as an argument again for each function. With an
address, one cached loop can call any Python or compiled function, and each of those is compiled
only when a level needs it.
"""

import ctypes
import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.ccallback import CFunc
from numba.extending import lower_builtin, type_callable
from numba.np.arrayobj import populate_array

from .compiler import Floats, inner, keep_on_disk, named_apart, native

# A hook takes a time, a pointer to float64 data and two integers, and returns DONE if all is well.
# That is an unlikely number, because a compiled hook that raises returns an arbitrary one.
DONE = 0x600D600D600D
_SHAPE_LENGTH = 2
_ARGUMENTS = (types.float64, types.CPointer(types.float64), types.int64, types.int64)
_PYTHON = ctypes.CFUNCTYPE(
    ctypes.c_int64, ctypes.c_double, ctypes.c_void_p, ctypes.c_int64, ctypes.c_int64
)


@native
def call(_context: Any, _address: Any, _time: Any, _data: Any, _first: Any, _second: Any) -> Any:
    """Call the hook at an address, from a kernel."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(ir.IntType(64), [arg.type for arg in args[1:]])
        return builder.call(builder.inttoptr(args[0], kind.as_pointer()), args[1:])

    whole = types.int64
    return whole(whole, types.float64, types.uintp, whole, whole), generate


def block(data: Floats, start: int, shape: tuple[int, ...]) -> Floats:
    """The part of a flat array that begins at `start`, seen as an array of this shape.

    In a kernel `data` may also be a hook's pointer.
    """
    return data[start : start + math.prod(shape)].reshape(shape)


@type_callable(block)
def _type_of_block(_context: Any) -> Any:
    return lambda data, start, shape: types.Array(types.float64, len(shape), "C")


@lower_builtin(block, types.Any, types.Integer, types.BaseTuple)
def _compiled_block(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """numba's own reshape calls into C, which would cost more than a small force does."""
    (data_type, start_type, shape_type), (data, start, shape) = signature.args, args
    if isinstance(data_type, types.Array):
        data = context.make_array(data_type)(context, builder, data).data
    lengths = zip(cgutils.unpack_tuple(builder, shape), shape_type, strict=True)
    shape = [context.cast(builder, length, kind, types.intp) for length, kind in lengths]
    strides = [cgutils.intp_t(np.dtype(float).itemsize)]
    for length in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], length))
    first = builder.gep(data, [context.cast(builder, start, start_type, types.intp)])
    array = context.make_array(signature.return_type)(context, builder)
    populate_array(array, first, shape, strides, strides[-1], meminfo=None)
    return array._getvalue()


def with_shape(table: Floats) -> Floats:
    """A table as a flat array that begins with the table's shape. `table_at` reads it back."""
    return np.concatenate([table.shape, table.ravel()])


@inner(forceinline=True, _nrt=True)  # without reference counts, numba returns no array
def table_at(data: Any, start: int) -> Floats:
    """The table that `with_shape` flattened, if that begins at `start` in a hook's data."""
    return block(data, start + _SHAPE_LENGTH, (int(data[start]), int(data[start + 1])))


def compile_hook(function: Callable[..., int], *, keep: bool = False) -> Any:
    """Compile a hook. Its `.address` is good for as long as the result lives."""
    options = {"error_model": "numpy"}
    function = named_apart(function) if keep else function
    hook = CFunc(function, (_ARGUMENTS, types.int64), locals={}, options=options)
    if keep:
        keep_on_disk(hook, function)
    hook.compile()
    return hook


@cache
def shipped_hook(function: Callable[..., int]) -> Any:
    """One of gravbox's own hooks. It is compiled when it is first called, and kept on disk."""
    body = inner(deferred=True, _nrt=True)(function)

    def hook(time: float, data: Any, first: int, second: int) -> int:
        return body(time, data, first, second)

    return compile_hook(hook, keep=True)


class PythonHook:
    """A Python function of (time, first, second) as a hook."""

    def __init__(self, function: Callable[[float, int, int], None]) -> None:
        self._error: BaseException | None = None

        def guarded(time: float, _data: int, first: int, second: int) -> int:
            try:
                function(time, first, second)
            except BaseException as error:  # an exception cannot pass through compiled code
                self._error = error
                return 0
            return DONE

        self._callback = _PYTHON(guarded)
        self.address: Any = ctypes.cast(self._callback, ctypes.c_void_p).value

    def take_error(self) -> BaseException | None:
        """What the function raised, if it did. The hook then forgets it."""
        error, self._error = self._error, None
        return error
