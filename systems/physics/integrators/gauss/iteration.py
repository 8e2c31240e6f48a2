"""The fixed-point iteration of a Gauss step: guess the accelerations, move, and pull again."""

from ...compiler import Floats, inner
from ...table import Plan
from .stages import (
    ACCELERATIONS,
    MOVES,
    NOTES,
    PULLS,
    RATIO,
    finish,
    guess_constant,
    guess_from_last,
    move,
    pull,
    stage_array,
    take_pulls,
    weigh,
)

# The iteration has converged once what is left to change is below this share of the largest
# acceleration. More than that would add up to a drift.
TOLERANCE = 1e-16
FASTEST_FALL = 1e-3  # the next change is expected to be at least this share of the last
ROUNDING = 1e-10  # a change below this that no longer falls is only rounding error
PROGRESS = 0.7  # a round that leaves more than this share of the change has stalled
MAX_STALLS, MAX_ROUNDS = 3, 40
MAX_RATIO = 3.0  # a polynomial is of no use for more than this many of its own steps ahead


@inner(forceinline=True)
def has_settled(change: float, previous: float, size: float) -> bool:
    """The changes fall by about the same factor in each round, which tells what is left."""
    return change * max(change / previous, FASTEST_FALL) <= TOLERANCE * size


@inner(forceinline=True)
def guess(table: Floats, first: int, last: int) -> None:
    if table[NOTES, RATIO] <= MAX_RATIO:
        guess_from_last(table, stage_array(table, ACCELERATIONS), first, last)
    else:
        guess_constant(table, stage_array(table, ACCELERATIONS), first, last)


@inner()
def solve_gravity(table: Floats, plan: Plan, first: int, last: int) -> bool:
    """Take the step for some columns, under gravity alone. False if that does not converge.

    The bodies that pull must be among them, or have been solved already.
    """
    accelerations = stage_array(table, ACCELERATIONS)
    moves, pulls = stage_array(table, MOVES), stage_array(table, PULLS)
    guess(table, first, last)
    weigh(accelerations, pulls, first, last)
    previous, stalls = 1e300, 0
    for _ in range(MAX_ROUNDS):
        move(table, pulls, moves, first, last)
        pull(table, moves, pulls, first, last, plan.sources, plan.softening2)
        change = take_pulls(table, pulls, accelerations, first, last)
        stalled = not change < PROGRESS * previous
        if change <= ROUNDING if stalled else has_settled(change, previous, 1.0):
            finish(table, pulls, first, last)
            return True
        previous, stalls = change, stalls + stalled
        if stalls == MAX_STALLS:
            break
    return False
