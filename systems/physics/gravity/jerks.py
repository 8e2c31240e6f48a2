"""Gravity together with its rates of change, which a Hermite integrator needs.

The jerk is the rate of change of the acceleration, and the snap is that of the jerk. With r, v
and a the differences between two bodies, and d² = r² + softening² (Nitadori and Makino 2008):

    α = r·v / d²                      acceleration  A = GM r / d³
    β = (v² + r·a) / d² + α²          jerk          J = GM v / d³ - 3 α A
                                      snap          S = GM a / d³ - 6 α J - 3 β A

Each function reads the state at END, and writes its sums into the rows from `to` on.
"""

from ..table import AXES, END, FREE, GM, INDEX
from ..vectors.tracing import Memory, Variable, loop, traced
from ..vectors.values import LANES, Value, dot, larger, where, zeros
from .pairs import MIN_DISTANCE2

# The rows of the sums. The first is the 1 / time² of the body's fastest pair, as in `pairs`.
SUM_RATE2 = 0
SUM_ACCELERATION, SUM_JERK, SUM_SNAP, SUM_ROWS = range(1, 1 + 4 * AXES, AXES)


@traced
def pull_body(table: Memory, i: Value, sources: Value, softening2: Value, to: Value) -> None:
    """Sum the acceleration and the jerk of one body, over a vector of sources at a time."""
    _sum(table, i, sources, softening2, to, width=0, orders=2)


@traced
def pull_vector(table: Memory, i: Value, sources: Value, softening2: Value, to: Value) -> None:
    """The same for the vector of bodies from column i on, over one source at a time."""
    _sum(table, i, sources, softening2, to, width=LANES, orders=2)


@traced
def pull_with_snap(table: Memory, i: Value, sources: Value, softening2: Value, to: Value) -> None:
    """As `pull_vector`, and the snap too. For that, END must hold the accelerations."""
    _sum(table, i, sources, softening2, to, width=LANES, orders=3)


def _sum(
    table: Memory, i: Value, sources: Value, softening2: Value, to: Value, width: int, orders: int
) -> None:
    """Sum `orders` quantities, for `width` bodies. A width of 0 stands for a single body."""
    rows, others = range(END, END + orders * AXES), LANES - width
    own = [table.load((row, i), width) for row in rows]
    own_gm, own_index, free = (table.load((row, i), width) for row in (GM, INDEX, FREE))
    fastest, totals = Variable(zeros()), [Variable(zeros()) for _ in rows]
    for j in loop(0, sources, others or 1):
        gaps = [table.load((row, j), others) - mine for row, mine in zip(rows, own, strict=True)]
        gm, index = table.load((GM, j), others), table.load((INDEX, j), others)
        pulls = index.not_equal(own_index)
        if others:  # the last vector of sources may also hold massless bodies
            pulls = pulls & (index < sources.to_float64())
        terms, rate2 = _pair(gaps, gm, own_gm, softening2 + MIN_DISTANCE2, pulls)
        fastest.value = larger(rate2, fastest.value)
        for total, term in zip(totals, terms, strict=True):
            total.value = total.value + term
    table[to + SUM_RATE2, i] = fastest.value if width else fastest.value.reduce(larger)
    for row, total in enumerate(totals, SUM_ACCELERATION):
        table[to + row, i] = free * (total.value if width else total.value.reduce())


def _pair(
    gaps: list[Value], gm: Value, own_gm: Value, softening2: Value, pulls: Value
) -> tuple[list[Value], Value]:
    """A, J and perhaps S, axis by axis; and the pair's 1 / time². All are 0 outside `pulls`."""
    r, v, a = (gaps[first : first + AXES] for first in range(0, 3 * AXES, AXES))
    distance2 = dot(r, r, softening2)
    per_square = where(pulls, 1.0 / distance2, 0.0)
    per_cube = (distance2.sqrt() * per_square) * per_square
    strength, flyby2 = gm * per_cube, dot(v, v) * per_square
    alpha = dot(r, v) * per_square
    jerk = [v[axis] - (3.0 * alpha) * r[axis] for axis in range(AXES)]
    terms = r + jerk
    if a:
        beta = flyby2 + dot(r, a) * per_square + alpha * alpha
        terms += [a[k] - (6.0 * alpha) * jerk[k] - (3.0 * beta) * r[k] for k in range(AXES)]
    return [strength * term for term in terms], larger((gm + own_gm) * per_cube, flyby2)
