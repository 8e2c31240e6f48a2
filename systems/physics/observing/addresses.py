"""Calls a kernel through the address of its machine code.

An ordinary call would copy the kernel into its caller and optimise it again. That takes as long
as the first compilation, for each integrator, and might round a sum differently.
"""

from collections.abc import Callable
from typing import Any

from numba import typeof, types
from numba.core import cgutils

from ..compiler import native

_ADDRESSES: dict[Callable[..., Any], int] = {}


def address_of(kernel: Any, *arguments: Any) -> int:
    """Where the code for arguments like these is. A kernel must always get the same types."""
    if kernel not in _ADDRESSES:
        signature = tuple(map(typeof, arguments))
        if signature not in kernel.overloads:  # asking would wait for any thread that compiles
            kernel.compile(signature)
        compiled = kernel.overloads[signature]
        name = compiled.fndesc.llvm_func_name
        _ADDRESSES[kernel] = compiled.library.get_pointer_to_function(name)
    return _ADDRESSES[kernel]


@native
def call_at(_context: Any, address: Any, arguments: Any) -> Any:
    """Call a kernel with a tuple of arguments. It must return an integer, or nothing."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        convention, kinds = context.call_conv, tuple(arguments)
        pointer = convention.get_function_type(types.int64, kinds).as_pointer()
        callee, values = builder.inttoptr(args[0], pointer), cgutils.unpack_tuple(builder, args[1])
        status, result = convention.call_function(builder, callee, types.int64, kinds, values)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return types.int64(types.int64, arguments), generate
