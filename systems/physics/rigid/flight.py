"""A ball's path between contacts, under weight, buoyancy and quadratic drag."""

import math
from typing import Any

from numba.extending import register_jitable

from ....components.rules import AIR_DENSITY
from ..compiler import Floats, inner, kernel
from .table import ANGLE, RATE, VX, VY, Records, X, Y

CHANGE = 0.01  # a substep changes the velocity by this share at most; the error is its square
WAVES = 0.12  # the damping ratio of bobbing, which stands for the waves that a ball makes

State = tuple[float, float, float, float]


@register_jitable
def submerged(depth: Any) -> Any:
    """The share of a sphere's volume in a cap whose depth is from 0 to 2 radii."""
    return depth * depth * (3 - depth) / 4


@inner(forceinline=True)
def _fluid(ball: Records, plan: Records, y: float) -> tuple[float, float, float]:
    """At a height: the upward acceleration at rest, drag over speed², and bobbing's frequency."""
    depth = (plan.surface - y) / ball.radius + 1
    density, frequency = plan.density, 0.0
    if depth < 2:
        depth = max(depth, 0.0)
        density = AIR_DENSITY + (plan.density - AIR_DENSITY) * submerged(depth)
        slope = (plan.density - AIR_DENSITY) * 0.75 * depth * (2 - depth) / ball.radius
        frequency = math.sqrt(abs(ball.lift * slope))
    return ball.ay + ball.lift * density, ball.drag * density, frequency


@inner(forceinline=True)
def _relax(v: float, a: float, rate: float, h: float) -> tuple[float, float]:
    """The distance and the last velocity under dv/dt = a - rate v.

    The exponential is its (1, 2) Padé form, which is stable at any rate and exact at 0.
    """
    z = rate * h
    scale = h / (6 + z * (4 + z))
    net = a - rate * v
    return h * (v + net * (3 + z) * scale), v + net * (6 + z) * scale


@inner(forceinline=True)
def _net(ball: Records, ay: float, drag: float, vx: float, vy: float) -> float:
    """The size of the whole acceleration. In a uniform fluid it never grows."""
    rate = drag * math.sqrt(vx * vx + vy * vy)
    return math.sqrt((ball.ax - rate * vx) ** 2 + (ay - rate * vy) ** 2)


@inner()
def fly(ball: Records, plan: Records, state: State, time: float) -> State:
    """Free flight for a time: second order, stable at any drag, and exact in a vacuum.

    Each substep freezes the drag's rate at its middle, found by an implicit half step.
    """
    x, y, vx, vy = state
    left = time
    while left > 0:
        h = left
        ay, drag, _ = _fluid(ball, plan, y)
        speed, pull = math.sqrt(vx * vx + vy * vy), math.sqrt(ball.ax**2 + ay * ay)
        if drag * h * (speed + pull * h) > CHANGE * CHANGE:
            terminal = math.sqrt(pull / drag)
            h = min(h, CHANGE * (speed + terminal) / (_net(ball, ay, drag, vx, vy) + 1e-300))
        bobbing = 0.0
        if plan.surface < math.inf:  # cross the surface in small parts of a radius
            room = max(abs(y - plan.surface) - ball.radius, 0.0) + 0.02 * ball.radius
            h = min(h, room / (abs(vy) + 2 * math.sqrt(pull * room) + 1e-300))
            if room < 0.03 * ball.radius and abs(ball.lift * AIR_DENSITY) < abs(ball.ay):
                h = min(h, 0.3 / (_fluid(ball, plan, plan.surface)[2] + 1e-300))
        h = min(max(h, 1e-4 * time), left)  # so that absurd values cannot stall a step
        if plan.surface < math.inf:
            ay, drag, bobbing = _fluid(ball, plan, y + 0.5 * h * vy)
        ahead = math.sqrt((vx + 0.5 * h * ball.ax) ** 2 + (vy + 0.5 * h * ay) ** 2)
        rate = 2 * drag * ahead / (1 + math.sqrt(1 + 2 * drag * h * ahead))
        dx, vx = _relax(vx, ball.ax, rate, h)
        dy, vy = _relax(vy, ay, rate + 2 * WAVES * bobbing, h)
        x, y, left = x + dx, y + dy, left - h
    return x, y, vx, vy


@inner(forceinline=True)
def drifts(ball: Records) -> bool:
    """Whether its path in this step is steady motion, and not free flight."""
    return ball.held or ball.fixed


@inner(forceinline=True)
def path(rows: Records, start: Floats, plan: Records, i: int, time: float) -> State:
    """Where row i is at a time into the step, and its velocity there or on being parked."""
    ball, time = rows[i], min(time, rows[i].stop)
    x, y, vx, vy = start[i, X], start[i, Y], start[i, VX], start[i, VY]
    if drifts(ball):
        return x + vx * time, y + vy * time, vx, vy
    return fly(ball, plan, (x, y, vx, vy), time)


@inner()
def motion(
    rows: Records, start: Floats, plan: Records, i: int, time: float
) -> tuple[float, float, float, float, float]:
    """As `path`, but at rest once parked, and with a bound on the acceleration from then on."""
    ball = rows[i]
    x, y, vx, vy = path(rows, start, plan, i, time)
    if time >= ball.stop:
        return x, y, 0.0, 0.0, 0.0
    if drifts(ball):
        return x, y, vx, vy, 0.0
    ay, drag, _ = _fluid(ball, plan, y)
    bound = _net(ball, ay, drag, vx, vy)
    return x, y, vx, vy, bound + (abs(ball.ay) if plan.surface < math.inf else 0.0)


@kernel(_nrt=False)
def launch(rows: Records, start: Floats, end: Floats, plans: Records) -> None:
    """Fly each ball through the step as if it were alone."""
    plan = plans[0]
    h = plan.length
    for i in range(plan.balls):
        ball = rows[i]
        ball.stop, ball.parked, ball.held = math.inf, -1, ball.holding
        ball.pushed = ball.struck = False
        # Buoyancy can press a light ball against another with hundreds of g.
        ball.gentle = max(plan.gentle, 2 * plan.usual * _fluid(ball, plan, start[i, Y])[0])
        x, y, vx, vy = path(rows, start, plan, i, h)
        end[i, X], end[i, Y], end[i, VX], end[i, VY] = x, y, vx, vy
        dx, dy = x - start[i, X], y - start[i, Y]
        early = abs(start[i, VX] * h - dx) + abs(start[i, VY] * h - dy)
        ball.bulge = 0.25 * (early + abs(vx * h - dx) + abs(vy * h - dy))


@kernel(_nrt=False)
def land(
    rows: Records, start: Floats, end: Floats, mend: Floats, plans: Records, flown: float
) -> bool:
    """Bring `end` back from the time `flown` to where the sweep stopped each ball.

    `mend` starts as the velocity that a held ball's forces give. Returns whether all is finite.
    """
    plan, total = plans[0], 0.0
    for i in range(plan.balls):
        ball = rows[i]
        time = min(plan.length, ball.stop)
        if time < flown:
            end[i, X], end[i, Y], end[i, VX], end[i, VY] = path(rows, start, plan, i, time)
        end[i, ANGLE], end[i, RATE] = start[i, ANGLE] + time * start[i, RATE], start[i, RATE]
        for k in range(6):
            mend[i, k] = 0.0
        if ball.held and not ball.fixed:
            state = start[i, X], start[i, Y], start[i, VX], start[i, VY]
            _, _, vx, vy = fly(ball, plan, state, plan.length)
            mend[i, VX], mend[i, VY] = vx - start[i, VX], vy - start[i, VY]
        total += end[i, X] + end[i, Y] + (end[i, VX] + mend[i, VX]) ** 2
        total += (end[i, VY] + mend[i, VY]) ** 2
    return math.isfinite(total)


@kernel(_nrt=False)
def show(
    rows: Records,
    start: Floats,
    end: Floats,
    mend: Floats,
    plans: Records,
    time: float,
    columns: tuple[Floats, Floats, Floats],
) -> None:
    """Write position, velocity and spin at a time into the step.

    What contacts mended grows evenly along it, but an impact acts only at its end.
    """
    plan = plans[0]
    position, velocity, spin = columns
    for i in range(plan.balls):
        x, y, vx, vy = end[i, X], end[i, Y], end[i, VX], end[i, VY]
        angle, share, felt = end[i, ANGLE], 1.0, 1.0
        if time < plan.length:
            x, y, vx, vy = path(rows, start, plan, i, time)
            angle = start[i, ANGLE] + min(time, rows[i].stop) * start[i, RATE]
            share = time / plan.length
            felt = 0.0 if rows[i].struck else share
        position[i, 0], position[i, 1] = x + share * mend[i, X], y + share * mend[i, Y]
        velocity[i, 0], velocity[i, 1] = vx + felt * mend[i, VX], vy + felt * mend[i, VY]
        spin[i, 0], spin[i, 1] = angle + share * mend[i, ANGLE], end[i, RATE] + felt * mend[i, RATE]
