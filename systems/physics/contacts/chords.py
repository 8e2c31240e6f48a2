"""A quick test that a step holds no contact, for scenes with few solid bodies.

Each body stays near the chord between the two ends of its step. So each solid body's chord is
tried against those of a vector of other bodies at a time, straight from the integrator's table.
"""

from ..table import AXES, END, INDEX, POSITION, START
from ..vectors.tracing import Float, Memory, Variable, loop, traced
from ..vectors.values import LANES, Value, dot, larger, smaller, where, zeros

MAX_SOLIDS, MAX_BODIES = 16, 64
"""The test pays if there are at most so many solid bodies, or so many bodies in all."""
RADII, SOLIDS, ROWS = range(3)
"""The rows of its data: the radius for each column of the table, and the solid bodies' columns."""
_SLACK = 1 + 1e-9  # covers rounding
_ENDLESS = 1e300


@traced
def least_room(table: Memory, span: Value, data: Memory, solids: Value) -> Float:
    """How near any pair that has a solid member would come to touching, along straight lines."""
    least = Variable(zeros() + _ENDLESS)
    for k in loop(0, solids):
        own = data[SOLIDS, k]
        i = own.to_int64()
        # If all columns before this one are solid, they have been tried against it already.
        for j in loop(where(i > k, 0 * i, i & -LANES), span, LANES):
            first, last = (
                [table.load((row, j)) - table[row, i] for row in range(at, at + AXES)]
                for at in (START + POSITION, END + POSITION)
            )
            back = [a - b for a, b in zip(first, last, strict=True)]
            share = smaller(larger(dot(first, back) / dot(back, back), 0.0), 1.0)
            nearest = [a - share * b for a, b in zip(first, back, strict=True)]
            reach = _SLACK * (data.load((RADII, j)) + data[RADII, i])
            room = dot(nearest, nearest).sqrt() - reach
            is_other = table.load((INDEX, j)).not_equal(own)
            least.value = smaller(where(is_other, room, _ENDLESS), least.value)
    return least.value.reduce(smaller)
