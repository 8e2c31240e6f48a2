"""pymunk's contacts: what it is told about each before a solve, and what is learnt from them."""

import math
from functools import cache
from typing import Any

from numba import types
from numba.core.ccallback import CFunc

from ..compiler import inner, keep_on_disk
from .chipmunk import POINT_SIZE, arbiter_at, ask_int, point_at, run
from .encounters import CROWDED_DEPTH, cut_time, gentle_speed, mixed, pass_through, slowest_bounce
from .impacts import add_report, smaller
from .layout import (
    BALL,
    DENT,
    FIXED,
    FREE,
    NOTHING,
    ON_ROD,
    POLYGON,
    SKIN,
    Record,
    contact,
    item,
    plan_at,
)

CALM = 1e-5  # a solve has converged if nothing sinks at this share of the gentle speed
GROWTH = 4  # the factor by which the impulse that a solve starts from may grow in a step
SNAG = 0.01  # radians; a contact that is tilted against the motion by less does no harm
UNEQUAL = 10  # a contact of masses that differ by more than this factor converges slowly


def _admit(address: int, _space: int, plan_address: int) -> int:
    """pymunk calls this for each pair of shapes that touch. It returns whether to solve them."""
    plan, arbiter = plan_at(plan_address), arbiter_at(address)
    i = ask_int(plan.cpBodyGetUserData, (arbiter.first_body,))
    j = ask_int(plan.cpBodyGetUserData, (arbiter.second_body,))
    first, second, nx, ny = item(plan, i), item(plan, j), arbiter.nx, arbiter.ny
    if first.state == FREE or second.state == FREE or pass_through(first, second):
        return 0
    old_load, gap = 0.0, math.inf
    for k in range(arbiter.point_count):  # take the margins off again
        point = point_at(arbiter.points + k * POINT_SIZE)
        point.first_x, point.first_y = (
            point.first_x - first.margin * nx,
            point.first_y - first.margin * ny,
        )
        point.second_x += second.margin * nx
        point.second_y += second.margin * ny
        dx = second.x + point.second_x - first.x - point.first_x
        own_gap = dx * nx + (second.y + point.second_y - first.y - point.first_y) * ny
        old_load, gap = old_load + point.normal_impulse, min(gap, own_gap)
    if not old_load:
        if gap > 0:
            return 0
        if second.state == FIXED and _is_seam(
            first, arbiter.first_shape, second, arbiter, -1.0, gap
        ):
            return 0
        if first.state == FIXED and _is_seam(
            second, arbiter.second_shape, first, arbiter, 1.0, gap
        ):
            return 0
    body, other = (second, first) if first.kind == NOTHING else (first, second)
    arbiter.friction, arbiter.bounce = mixed(body.friction, other.friction, other), 0.0
    closing = _closing(arbiter, first, second)
    gentle = max(gentle_speed(plan, first), gentle_speed(plan, second), SKIN * body.size)
    bounce = mixed(body.bounce, other.bounce, other)
    # Balls have had their bounces as events. Polygons and braced balls have theirs here.
    bounces = POLYGON in (first.kind, second.kind) or max(first.jointed, second.jointed) >= ON_ROD
    if bounces and not old_load:
        gentle = max(slowest_bounce(plan, body, other, nx, ny), SKIN * body.size)
    if closing < -gentle and bounces:
        arbiter.bounce = bounce  # to hold a parting contact to less would add energy (Moreau's law)
    elif closing > gentle and bounces:
        # The velocities hold for times before and after the impact, and not for its instant.
        own, its = _free_acceleration(first, nx, ny), _free_acceleration(second, nx, ny)
        true = closing + own * (plan.now - first.kicked) - its * (plan.now - second.kicked)
        arbiter.bounce = max(bounce * true - 0.5 * plan.step * (own - its), 0.0) / closing
        add_report(plan, body, other, true, False)
        run(plan.cpSpaceSetIterations, (plan.space, plan.bounce_iterations))
    elif closing > gentle and not old_load:
        add_report(plan, body, other, closing, False)
    plan.deepest = max(plan.deepest, -gap / min(first.size, second.size))
    first.touches += 1
    second.touches += 1
    if plan.contact_count < plan.contact_room:
        new = contact(plan, plan.contact_count)
        new.first, new.second, new.arbiter, new.old_load = i, j, address, old_load
        new.gap = gap
        plan.contact_count += 1
    return 1


@cache
def admission() -> Any:
    """The compiled callback. Its `.address` is what pymunk calls."""
    signature = (types.int64,) * 3, types.uint8
    callback = CFunc(_admit, signature, locals={}, options={"error_model": "numpy", "_nrt": False})
    keep_on_disk(callback, _admit)
    callback.compile()
    return callback


@inner()
def _free_acceleration(body: Record, nx: float, ny: float) -> float:
    """Along a normal: as much of what its forces would give it as it has really had."""
    return smaller(body.smooth_x, body.rest_x) * nx + smaller(body.smooth_y, body.rest_y) * ny


@inner()
def _is_seam(
    body: Record, shape: int, fixed: Record, arbiter: Record, sign: float, gap: float
) -> bool:
    """Whether a new contact is only with the next piece of the ground, and would snag the body.

    A convex shape lies wholly above the plane that supports it. So it can run into a point that is
    not above that plane only because it has sunk in a little. `sign` is 1 if `fixed` comes first.
    """
    tilt_x, tilt_y = sign * arbiter.nx - body.support_x, sign * arbiter.ny - body.support_y
    hinders = tilt_x * body.vx + tilt_y * body.vy < -SNAG * (abs(body.vx) + abs(body.vy))
    if shape != body.supported or not hinders or gap < body.support_gap:
        return False
    for k in range(arbiter.point_count):
        point = point_at(arbiter.points + k * POINT_SIZE)
        x, y = (point.first_x, point.first_y) if sign > 0 else (point.second_x, point.second_y)
        height = (fixed.x + x) * body.support_x + (fixed.y + y) * body.support_y
        if height > body.support_level + 4 * SKIN * body.size:
            return False
    return True


@inner()
def _closing(arbiter: Record, first: Record, second: Record) -> float:
    """The greatest speed at which the two bodies close in at any point of their contact."""
    closing = -math.inf
    for k in range(arbiter.point_count):
        point = point_at(arbiter.points + k * POINT_SIZE)
        vx = first.vx - first.rate * point.first_y - second.vx + second.rate * point.second_y
        vy = first.vy + first.rate * point.first_x - second.vy - second.rate * point.second_x
        closing = max(closing, vx * arbiter.nx + vy * arbiter.ny)
    return closing


@inner()
def review_contacts(plan: Record) -> None:
    """After a solve: see how well it converged, and what bears each body."""
    for c in range(plan.contact_count):
        own = contact(plan, c)
        arbiter, first, second = (
            arbiter_at(own.arbiter),
            item(plan, own.first),
            item(plan, own.second),
        )
        gentle = max(gentle_speed(plan, first), gentle_speed(plan, second))
        closing, load = _closing(arbiter, first, second), 0.0
        for k in range(arbiter.point_count):
            load += point_at(arbiter.points + k * POINT_SIZE).normal_impulse
        plan.calm &= (abs(closing) if load else closing) <= CALM * gentle
        if closing > gentle and POLYGON in (first.kind, second.kind):
            # The solve has not stopped it, and a corner that is already inside is not swept.
            size = min(first.size, second.size)
            end = cut_time(plan, 0.0, closing, CROWDED_DEPTH, size, own.gap)
            plan.next_end = min(plan.next_end, end)
        # The next solve starts from these impulses. That suits a load, but an impact would be
        # given a second time. So an impulse may grow only so fast from one step to the next.
        kept = GROWTH * (own.old_load + 2 * gentle * max(first.mass, second.mass) + 1e-4 * load)
        for k in range(arbiter.point_count if load > kept else 0):
            point = point_at(arbiter.points + k * POINT_SIZE)
            point.normal_impulse *= kept / load
            point.tangent_impulse *= kept / load
        pressing = load * max(first.inverse_mass, second.inverse_mass) > 0.01 * gentle
        first.load, first.loads = first.load + load, first.loads + pressing
        second.load, second.loads = second.load + load, second.loads + pressing
        if first.state == FIXED:
            _lean(second, arbiter.second_shape, first, arbiter, 1.0, own, load, closing > gentle)
        elif second.state == FIXED:
            _lean(first, arbiter.first_shape, second, arbiter, -1.0, own, load, closing > gentle)
        else:
            plan.hard |= max(first.mass, second.mass) > UNEQUAL * min(first.mass, second.mass)


@inner()
def _lean(
    body: Record,
    shape: int,
    fixed: Record,
    arbiter: Record,
    sign: float,
    own: Record,
    load: float,
    unsolved: bool,
) -> None:
    """Take in a body's contact with something fixed. `sign` is 1 if `fixed` comes first."""
    point, nx, ny = point_at(arbiter.points), sign * arbiter.nx, sign * arbiter.ny
    x, y = (point.first_x, point.first_y) if sign > 0 else (point.second_x, point.second_y)
    level = (fixed.x + x) * nx + (fixed.y + y) * ny
    if load > body.support_load:
        body.supported, body.support_load, body.support_gap = shape, load, own.gap
        body.support_x, body.support_y, body.support_level = nx, ny, level
    if body.kind != BALL:
        return
    # However far the solve is from converging, no pile may press a ball through a wall.
    depth = level + (1 + SKIN) * body.pad - body.x * nx - body.y * ny
    excess = depth - DENT * body.pad
    if excess > 0:
        body.x, body.y, body.moved = body.x + excess * nx, body.y + excess * ny, True
    if unsolved and body.jointed < ON_ROD:
        closing = max(-(body.vx * nx + body.vy * ny), 0.0)
        body.vx, body.vy, body.moved = body.vx + closing * nx, body.vy + closing * ny, True
    body.dent = max(body.dent, min(depth, DENT * body.pad))
