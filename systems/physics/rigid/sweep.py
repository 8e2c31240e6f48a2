"""Follow the paths through a step, so that nothing tunnels and an impact has its true time."""

import math

from ..compiler import Floats, Ints, inner, kernel
from .flight import drifts, motion
from .table import VX, VY, Records, X, Y, separation, smaller

DEEP = 0.2  # balls that may overlap are parked at this depth, in radii of the smaller
DENT = 0.03  # the same for a ball in a fixture
CREEP = 0.02  # or this much deeper than they were, so that they can still slide apart,
CRUSHED = 0.4  # but hardly at all from this depth on
PASSES = 64  # each parked ball may stop the one behind it


@inner(forceinline=True)
def parting(state: Floats, i: int, j: int, nx: float, ny: float) -> float:
    """How fast the gap opens."""
    return (state[i, VX] - state[j, VX]) * nx + (state[i, VY] - state[j, VY]) * ny


@inner(forceinline=True)
def deepest(other: Records) -> float:
    return DEEP if other.skin else DENT


@kernel(_nrt=False)
def sweep(rows: Records, start: Floats, end: Floats, plans: Records, pairs: Ints) -> None:
    """Shorten `plan.length` to the first impact or, if it may not be cut, park balls at theirs.

    In a crowd two balls may overlap a little first, so that a stream of them keeps flowing.
    """
    plan = plans[0]
    for turn in range(PASSES):
        parked = False
        for p in range(len(pairs)):
            i, j = pairs[p, 0], pairs[p, 1]
            ball, other = rows[i], rows[j]
            if max(ball.parked, other.parked) < turn - 1:
                continue
            dx, dy = start[i, X] - start[j, X], start[i, Y] - start[j, Y]
            gap, nx, ny = separation(ball, other, dx, dy)
            sharp = plan.cutting or ball.fixed or other.fixed
            gentle = max(ball.gentle, other.gentle)
            if sharp and gap < ball.skin + other.skin:
                speed = parting(start, i, j, nx, ny)
                sharp = speed > 0.5 * gentle or (plan.cutting and speed < -gentle)
            radius = smaller(ball, other)
            creep = CREEP * radius if gap > -CRUSHED * radius else ball.skin
            level = min(gap, 0.0) if sharp else min(gap - creep, -deepest(other) * radius)
            # Distance is convex, so the gap stays above its tangent.
            moved = (end[i, X] - end[j, X] - dx) * nx + (end[i, Y] - end[j, Y] - dy) * ny
            if gap + min(moved, 0.0) - ball.bulge - other.bulge > level:
                continue
            time, speed = _meet(rows, start, plan, i, j, level)
            if speed <= gentle and sharp and drifts(ball) and drifts(other):
                continue  # they only settle, and a little overlap makes the contact last
            if time >= plan.length:
                continue
            if sharp and plan.cutting:
                plan.length = time
                continue
            for k in (i, j):
                if time < rows[k].stop and not rows[k].fixed:
                    rows[k].stop, rows[k].parked, parked = time, turn, True
                    rows[k].bulge += abs(end[k, X] - start[k, X]) + abs(end[k, Y] - start[k, Y])
        if not parked:
            return


@inner()
def _meet(
    rows: Records, start: Floats, plan: Records, i: int, j: int, level: float
) -> tuple[float, float]:
    """When the gap first falls to `level`, and how fast; an infinite time if it does not.

    Conservative advancement (Mirtich 1996): go on for as long as the gap cannot close.
    """
    ball, other = rows[i], rows[j]
    near = 0.1 * ball.skin
    time, safe, unsafe = 0.0, 0.0, math.inf
    for _ in range(100):
        x, y, vx, vy, bound = motion(rows, start, plan, i, time)
        x2, y2, vx2, vy2, bound2 = motion(rows, start, plan, j, time)
        gap, nx, ny = separation(ball, other, x - x2, y - y2)
        room, speed = gap - level, (vx2 - vx) * nx + (vy2 - vy) * ny
        if room < -near:  # a fluid's surface broke the bound
            time, unsafe = 0.5 * (safe + time), time
            continue
        if room < near and speed > 0:
            return time, speed
        if time >= plan.length:
            return math.inf, 0.0
        room, bound, safe = max(room, near), bound + bound2 + 1e-100, time
        root = math.sqrt(speed * speed + 2 * bound * room)
        time += 2 * room / (root + speed) if speed > 0 else (root - speed) / bound
        time = min(time, plan.length)
        for stop in (ball.stop, other.stop):
            if safe < stop < time:
                time = stop
        if time >= unsafe:
            time = 0.5 * (safe + unsafe)
    return safe, math.inf
