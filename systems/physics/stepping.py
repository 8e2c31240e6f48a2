"""The compiled loop: as many steps as it takes to pass a time, or to come near a contact."""

import math

import numpy as np

from .compiler import Floats, Ints, inner, kernel
from .gravity.pairs import FEW, pull, pull_few
from .hooks import DONE, call
from .integrators.hermite import contact_possible
from .integrators.rk4 import drift, kick, rk4_finish, rk4_stage
from .table import (
    AX,
    AY,
    CARRY,
    END,
    FREE,
    KEPLER,
    LEAPFROG,
    RK4,
    STAGE,
    START,
    VX,
    VY,
    Plan,
    X,
)
from .trail_sampling import sample
from .vectors.lanes import LANES, any_nan, load, one_block, spread, store

STEPPED, SINGULAR, FAILED, OVERFLOWED = range(4)
HEADER = 2  # G and c lead the data of a force
SHORTEST = 1e-120  # only coincident points ask for a shorter step


@kernel(_nrt=False)
def take_steps(
    padded: Floats,
    plans: Plan,
    forces: Ints,
    staged: Floats,
    rows: Ints,
    points: Floats,
    rings: Ints,
    memory: Floats,
    target: float,
    barrier: float,
    most: int,
) -> int:
    """Open up to `most` steps, until one reaches `target`. None crosses `barrier`.

    `forces` and `staged` are those of `_add_forces`, `rows` gives each body's row in the
    columns, and `points`, `rings` and `memory` are the trails.
    """
    rest = plans[0], forces, staged, rows, points, rings, memory, target, barrier, most
    if padded.shape[1] == LANES:  # the same loop again, with every address a constant
        return _loop(one_block(padded), LANES, *rest)
    return _loop(padded, len(rows), *rest)


@inner(forceinline=True)
def _loop(
    padded: Floats,
    span: int,
    plan: Plan,
    forces: Ints,
    staged: Floats,
    rows: Ints,
    points: Floats,
    rings: Ints,
    memory: Floats,
    target: float,
    barrier: float,
    most: int,
) -> int:
    n = len(rows)
    w = padded[:, :n]
    automatic = plan.step == 0 or plan.method == KEPLER
    watchful = automatic and len(forces) > 0
    watched = plan.touching or plan.half_width < math.inf
    for _ in range(most):
        now = plan.end
        sample(w, END, now, points, rings, memory, False)
        _copy_state(padded, span, END, START)
        plan.start = now
        h = 0.0
        if not plan.stale:
            plan.end = _next_end(plan, automatic, watchful, barrier)
            h = plan.end - now
            if not h > SHORTEST:
                plan.end = now
                return SINGULAR

        # One site for the forces keeps the loop small. A stale state needs the last round only.
        done, staging = True, plan.method == RK4 and h > 0
        for stage in range(1 if staging else 4, 5):
            at, time = END, plan.end
            if stage < 4:
                rk4_stage(padded, span, stage, h)
                at, time = STAGE, now + (h if stage == 3 else 0.5 * h)
            elif h == 0:
                pass
            elif plan.method == RK4:
                rk4_finish(padded, span, h)
            elif plan.method == KEPLER:
                call(plan.kepler_hook, time - plan.epoch, w.ctypes.data, padded.shape[1], n)
            else:
                drift(padded, span, plan.method, h)
            # RK4's last stage lies at the end too, and timing it there overlaps the final sum.
            timed = automatic and stage == (3 if staging else 4)
            if plan.gravity_hook:
                done = call(plan.gravity_hook, time, w.ctypes.data, at, timed) == DONE
            else:
                if span <= FEW:  # in line, as the call would cost as much as the sum
                    rate2 = pull_few(padded, span, at, plan.sources, plan.softening2, timed)
                else:
                    rate2 = pull(padded, n, at, plan.sources, plan.softening2, timed)
                if timed:
                    plan.rate2 = rate2
            if len(forces):
                done = done and _add_forces(padded, at, time, forces, staged, rows)
            if not done:
                _take_back(padded, span, plan)
                return FAILED
            if plan.pinned:
                for i in range(w.shape[1]):
                    w[at + AX, i] *= w[FREE, i]
                    w[at + AY, i] *= w[FREE, i]
        if plan.stale:
            plan.stale = False
            continue
        if plan.method == LEAPFROG:
            kick(padded, span, h)
        if not _finite(padded, span):
            _take_back(padded, span, plan)
            return OVERFLOWED
        if watchful and not _smooth_enough(w, plan, h):
            _take_back(padded, span, plan)
            continue
        if watched and contact_possible(w, plan, h):
            plan.unswept = True
            break
        if plan.end >= target:
            break
    return STEPPED


@inner(forceinline=True)
def _next_end(plan: Plan, automatic: bool, watchful: bool, barrier: float) -> float:
    now, end = plan.start, math.inf
    if plan.step > 0:  # multiples of the step, so that rounding does not add up
        count = math.floor(now / plan.step + 0.5)
        end = (count + 1.0 if count * plan.step < now + 1e-6 * plan.step else count) * plan.step
    if automatic:
        # With nothing pulling any step is exact; this one just keeps the numbers in range.
        h = plan.accuracy / math.sqrt(plan.rate2) if plan.rate2 > 0 else max(abs(now), 1.0)
        end = min(end, now + min(h, plan.longest, plan.trusted if watchful else h))
    return barrier if end + 1e-6 * (end - now) > barrier else end


@inner(forceinline=True)
def _copy_state(w: Floats, n: int, source: int, to: int) -> None:
    for i in range(0, n, LANES):
        for k in range(6):
            store(w, to + k, i, load(w, source + k, i))


@inner()
def _take_back(w: Floats, n: int, plan: Plan) -> None:
    _copy_state(w, n, START, END)
    plan.end, plan.stale = plan.start, True
    if plan.method == RK4:
        for i in range(0, n, LANES):
            for k in range(4):
                store(w, CARRY + k, i, spread(0.0))


@inner(forceinline=True)
def _finite(w: Floats, n: int) -> bool:
    total = spread(0.0)
    for i in range(0, n, LANES):
        total = total + (load(w, END + VX, i) + load(w, END + VY, i))
        total = total + (load(w, END + AX, i) + load(w, END + AY, i))
    return not any_nan(total - total)


@inner(forceinline=True)
def _add_forces(w: Floats, at: int, time: float, forces: Ints, staged: Floats, rows: Ints) -> bool:
    """Call each force on the state at row `at`, laid out as the columns are.

    `staged` is G, c, then positions, velocities and accelerations as (n, 2), masses, and the
    forces' own columns. A row of `forces` is a hook's address and where its columns start.
    """
    n = len(rows)
    for i in range(n):
        for part in range(3):
            for k in range(2):
                staged[_place(n, part, rows[i], k)] = w[at + X + 2 * part + k, i]
    for force in range(len(forces)):
        if call(forces[force, 0], time, staged.ctypes.data, n, forces[force, 1]) != DONE:
            return False
    for i in range(n):
        for k in range(2):
            w[at + AX + k, i] = staged[_place(n, 2, rows[i], k)]
    return True


@inner(forceinline=True)
def _place(n: int, part: int, row: int, axis: int) -> np.uint64:
    return np.uint64(HEADER + 2 * (part * n + row) + axis)  # unsigned, so never counted backwards


@inner()
def _smooth_enough(w: Floats, plan: Plan, h: float) -> bool:
    """Judge a step under added forces, whose time scales are unknown, and size the next.

    For an oscillation h·|Δa| / |v| is (ωh)², so this holds ωh near twice the accuracy.
    """
    top = worst = 0.0
    for i in range(w.shape[1]):
        top = max(top, abs(w[END + VX, i]) + abs(w[END + VY, i]))
    for i in range(w.shape[1]):
        change, speed = 0.0, 2e-3 * top + 1e-300  # a body at rest is judged by the others' speed
        for k in range(2):
            change += abs(w[END + AX + k, i] - w[START + AX + k, i])
            speed += abs(w[END + VX + k, i]) + abs(w[START + VX + k, i])
        if change > worst * speed:
            worst = change / speed
    excess = math.sqrt(0.5 * h * worst) / plan.accuracy
    least = 1e-12 * max(abs(plan.start), 1e-3)  # a force that jumps is crossed in such a step
    plan.trusted = max(min(h / max(excess, 1e-9), 2 * plan.trusted), least)
    return excess < 2 or h < 2 * least
