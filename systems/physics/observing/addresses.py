"""Calls a kernel through the address of its machine code.

An ordinary call would copy the kernel into its caller and optimise it again. That takes as long
as the first compilation, for each integrator, and might round a sum differently.
"""

from typing import Any, NamedTuple

from numba import typeof, types
from numba._dispatcher import compute_fingerprint  # as `typeof`, but many times as fast
from numba.core import cgutils

from ..compiler import native
from ..deferring import emit_call, machine_code

_ADDRESSES: dict[tuple[Any, bytes], int] = {}


class Callee(NamedTuple):
    address: int
    """0 for a kernel that is not needed."""
    example: tuple[Any, ...]
    """Arguments of the types that the code takes. A call with other types does not compile."""


def callee(kernel: Any, example: tuple[Any, ...], result: Any = types.none) -> Callee:
    """A kernel, or None, for arguments like the example. Its result is an integer or nothing."""
    key = kernel, compute_fingerprint(example)
    if kernel and key not in _ADDRESSES:
        _ADDRESSES[key] = machine_code(kernel, tuple(map(typeof, example)), result)
    return Callee(_ADDRESSES.get(key, 0), example)


@native
def call(_context: Any, target: Any, arguments: Any) -> Any:
    """Call a `Callee` with a tuple of arguments, from a kernel."""
    given, (_, taken) = tuple(map(types.unliteral, arguments)), target
    if given != tuple(taken):
        raise TypeError(f"this code takes {tuple(taken)}, but is called with {given}")

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        address, values = builder.extract_value(args[0], 0), cgutils.unpack_tuple(builder, args[1])
        return emit_call(context, builder, address, types.int64(*given), values)

    return types.int64(target, arguments), generate
