"""How the kernels of the multipole method are compiled."""

from functools import wraps
from typing import Any, cast

from numba import typeof, types

from ...compiler import F, kernel

# No kernel here allocates, so none needs numba's reference counts.
stage_kernel = kernel(_nrt=False)


def strided_kernel(function: F) -> F:
    """A `stage_kernel` whose arguments of two dimensions may have any strides.

    The caller's vectors are rows of a table, or transposed columns. numba would compile a kernel
    for each layout, and copying them into one layout would take a tenth of the whole time. The
    first call fixes the types of the arguments, and later calls are not checked.
    """
    compiled: Any = stage_kernel(function)
    entry_point = None

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal entry_point
        if entry_point is None:
            entry_point = compiled.compile(tuple(_with_any_strides(each) for each in arguments))
        return entry_point(*arguments)

    return cast(F, call)


def _with_any_strides(argument: Any) -> Any:
    kind: Any = typeof(argument)
    return kind.copy(layout="A") if isinstance(kind, types.Array) and kind.ndim == 2 else kind
