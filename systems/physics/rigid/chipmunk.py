"""How kernels call pymunk's C library, Chipmunk, so that a step costs no Python.

They call it through the addresses that pymunk's own cffi module gives, and only with numbers and
pointers, which every platform passes alike. A body's vectors go through the two C functions
behind `pymunk.batch`. That module calls itself experimental, and this is its only user.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from pymunk._chipmunk_cffi import ffi, lib
from pymunk.batch import BodyFields

from ..compiler import inner, native
from .layout import CHIPMUNK_FUNCTIONS, Record, Table, record_at

__all__ = ["ffi", "lib"]


def _struct(name: str, **fields: tuple[Any, ...]) -> np.dtype[Any]:
    """Some fields of a C struct, each given as its numpy type and its path in the struct."""
    return np.dtype(
        {
            "names": list(fields),
            "formats": [kind for kind, *_ in fields.values()],
            "offsets": [ffi.offsetof(name, *path) for _, *path in fields.values()],
            "itemsize": ffi.sizeof(name),
        },
        align=True,
    )


_ARBITER = _struct(
    "struct cpArbiter",
    bounce=("f8", "e"),
    friction=("f8", "u"),
    first_shape=("i8", "a"),
    second_shape=("i8", "b"),
    first_body=("i8", "body_a"),
    second_body=("i8", "body_b"),
    point_count=("i4", "count"),
    points=("i8", "contacts"),
    nx=("f8", "n", "x"),
    ny=("f8", "n", "y"),
)
_POINT = _struct(
    "struct cpContact",
    first_x=("f8", "r1", "x"),
    first_y=("f8", "r1", "y"),
    second_x=("f8", "r2", "x"),
    second_y=("f8", "r2", "y"),
    normal_impulse=("f8", "jnAcc"),
    tangent_impulse=("f8", "jtAcc"),
)
POINT_SIZE = _POINT.itemsize
arbiter_at = record_at(_ARBITER)
"""An arbiter is the contact of two shapes."""
point_at = record_at(_POINT)
"""One of an arbiter's one or two points. It lies on each shape, as seen from that body's centre."""

# A `pmBatchedData`, the `pmFloatArray` that it points to, and the numbers that this points to.
_NUMBERS = "x", "y", "angle", "vx", "vy", "rate", "force_x", "force_y", "torque"
_BUFFER = np.dtype(
    [("no_ints", "i8"), ("array", "i8"), ("wanted", "i4"), ("padding", "i4")]
    + [("used", "i4"), ("room", "i4"), ("numbers", "i8")]
    + [(name, "f8") for name in _NUMBERS],
    align=True,
)
_buffer_at = record_at(_BUFFER)
_STATE = (
    BodyFields.POSITION | BodyFields.ANGLE | BodyFields.VELOCITY | BodyFields.ANGULAR_VELOCITY
).value
_FORCE, _TORQUE = BodyFields.FORCE.value, BodyFields.TORQUE.value


def address_of(pointer: Any) -> int:
    return int(ffi.cast("intptr_t", pointer))


_ADDRESSES = {name: address_of(ffi.addressof(lib, name)) for name in CHIPMUNK_FUNCTIONS.split()}


def connect(plan: Record) -> Table:
    """Tell a plan where the functions are. Returns its buffer, which the caller must keep."""
    for name, address in _ADDRESSES.items():
        plan[name] = address
    buffer = np.zeros(1, _BUFFER)
    plan["buffer"] = buffer.ctypes.data
    buffer["array"], buffer["numbers"] = buffer["used"].ctypes.data, buffer["x"].ctypes.data
    buffer["room"] = len(_NUMBERS)
    return buffer


def _caller(returned: Any) -> Any:
    """Make a function for kernels that calls the C function at an address on a tuple."""

    @native
    def call(_context: Any, _address: Any, arguments: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            values = cgutils.unpack_tuple(builder, args[1])
            result = ir.VoidType() if returned is types.void else context.get_value_type(returned)
            kind = ir.FunctionType(result, [value.type for value in values])
            value = builder.call(builder.inttoptr(args[0], kind.as_pointer()), values)
            return context.get_dummy_value() if returned is types.void else value

        return returned(types.int64, arguments), generate

    return call


run, ask_flag, ask_int, ask_float = map(
    _caller, (types.void, types.uint8, types.int64, types.float64)
)


@inner()
def read_state(plan: Record, body: Record) -> Record:
    """pymunk's state of a body, which is good until the next read or write."""
    buffer = _buffer_at(plan.buffer)
    buffer.wanted, buffer.used = _STATE, 0
    run(plan.pmSpaceBodyGetIteratorFuncBatched, (body.body, plan.buffer))
    return buffer


@inner()
def write_body(plan: Record, body: Record, force_x: float, force_y: float, torque: float) -> None:
    """Give pymunk the forces for its next step, and the state too if it has changed.

    pymunk begins a step by moving each body on, so it is given the place of one step ago.
    """
    buffer = _buffer_at(plan.buffer)
    buffer.used, buffer.wanted = 0, _FORCE | (_TORQUE if torque else 0)
    if body.moved:
        buffer.wanted |= _STATE
        buffer.x, buffer.y = body.x - body.vx * plan.step, body.y - body.vy * plan.step
        buffer.angle = body.angle - body.rate * plan.step
        buffer.vx, buffer.vy, buffer.rate = body.vx, body.vy, body.rate
        buffer.force_x, buffer.force_y, buffer.torque = force_x, force_y, torque
    else:  # the numbers of the wanted fields must come first
        buffer.x, buffer.y, buffer.angle = force_x, force_y, torque
    run(plan.pmSpaceBodySetIteratorFuncBatched, (body.body, plan.buffer))
    body.moved = False
