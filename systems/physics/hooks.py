"""Calls out of the compiled loop, by address.

A kernel that took a function as an argument would be compiled anew for each one. By address,
one cached loop serves Python and compiled callees alike, and these compile only when needed.
"""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.ccallback import CFunc
from numba.extending import overload
from numba.np.numpy_support import carray

from .compiler import Floats, keep_on_disk, native

# A hook takes a time, a pointer to float64 data and two integers, and returns DONE. It is an
# unlikely number because a hook that fails returns something arbitrary.
DONE = 0x600D600D600D
_ARGUMENTS = (types.float64, types.CPointer(types.float64), types.int64, types.int64)
_PYTHON = ctypes.CFUNCTYPE(
    ctypes.c_int64, ctypes.c_double, ctypes.c_void_p, ctypes.c_int64, ctypes.c_int64
)


@native
def call(_context: Any, _address: Any, _time: Any, _data: Any, _first: Any, _second: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(ir.IntType(64), [arg.type for arg in args[1:]])
        return builder.call(builder.inttoptr(args[0], kind.as_pointer()), args[1:])

    whole = types.int64
    return whole(whole, types.float64, types.uintp, whole, whole), generate


def block(data: Floats, start: int, rows: int, columns: int) -> Floats:
    """Part of a hook's data as a table."""
    return data[start : start + rows * columns].reshape(rows, columns)


@overload(block, jit_options={"forceinline": True}, strict=False)
def _compiled_block(data: Any, start: Any, rows: Any, columns: Any) -> Any:
    """numba's reshape calls into C, which would cost more than a small force does."""
    return lambda data, start, rows, columns: carray(_pointer(data, start), (rows, columns))


@native
def _pointer(_typing: Any, data: Any, _start: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.gep(context.make_array(data)(context, builder, args[0]).data, [args[1]])

    return types.CPointer(types.float64)(data, types.intp), generate


def compile_hook(function: Callable[..., int], *, keep: bool = False) -> Any:
    """Compile a hook. Its `.address` is good for as long as the result lives."""
    options = {"error_model": "numpy"}
    hook = CFunc(function, (_ARGUMENTS, types.int64), locals={}, options=options)
    if keep:
        keep_on_disk(hook, function)
    hook.compile()
    return hook


@cache
def shipped_hook(function: Callable[..., int]) -> Any:
    """One of our own hooks, compiled once."""
    return compile_hook(function, keep=True)


class PythonHook:
    """A Python function of (time, first, second) as a hook. What it raises is kept in `error`."""

    def __init__(self, function: Callable[[float, int, int], None]) -> None:
        self.error: BaseException | None = None

        def guarded(time: float, _data: int, first: int, second: int) -> int:
            try:
                function(time, first, second)
            except BaseException as error:  # it cannot cross compiled code
                self.error = error
                return 0
            return DONE

        self._callback = _PYTHON(guarded)
        self.address: Any = ctypes.cast(self._callback, ctypes.c_void_p).value
