"""The joints, on either side of pymunk's solve.

A body drifts along a tangent, which stretches its rod a little. If the next solve undoes all of
that, pymunk's step is the SHAKE method with a lag of one step, and all but keeps the energy. Any
other error is mended only as fast as the solver converges, or a long chain would shake itself up.
"""

import math

from ..compiler import inner
from .chipmunk import ask_float, run
from .layout import FIXED, HELD, ON_ROD, PIVOT, ROD, ROPE, SPRING, Record, item, link

TAUT = 1e-6  # a rope is taut within this share of its length
REELING = 0.25  # a rope that is too short pulls in at this many lengths a second, at most
FASTEST_MENDING = 5.0  # m/s; the same for the other joints


@inner()
def _span(plan: Record, own: Record) -> tuple[float, float, float, float, float, float, float]:
    """Its length, its direction, how fast its ends part and pass, and the levers of a pull."""
    first, second = item(plan, own.first), item(plan, own.second)
    cos, sin = math.cos(first.angle), math.sin(first.angle)
    x1, y1 = cos * own.first_x - sin * own.first_y, sin * own.first_x + cos * own.first_y
    cos, sin = math.cos(second.angle), math.sin(second.angle)
    x2, y2 = cos * own.second_x - sin * own.second_y, sin * own.second_x + cos * own.second_y
    dx, dy = second.x + x2 - first.x - x1, second.y + y2 - first.y - y1
    own.x, own.y = first.x + x1 + 0.5 * dx, first.y + y1 + 0.5 * dy
    length = math.sqrt(dx * dx + dy * dy)
    nx, ny = dx / (length + 1e-300), dy / (length + 1e-300)
    vx = second.vx - second.rate * y2 - first.vx + first.rate * y1
    vy = second.vy + second.rate * x2 - first.vy - first.rate * x1
    return (
        length,
        nx,
        ny,
        vx * nx + vy * ny,
        vy * nx - vx * ny,
        x1 * ny - y1 * nx,
        x2 * ny - y2 * nx,
    )


@inner()
def prepare_links(plan: Record, mending: float) -> None:
    """Set the joints' numbers for the coming solve, which may mend a share of each one's error."""
    h = plan.step
    for k in range(plan.link_count):
        own = link(plan, k)
        first, second = item(plan, own.first), item(plan, own.second)
        share = (plan.now + 0.5 * h - own.kicked) / h  # of a step, that this kick stands for
        own.kicked = 0.5 * h
        if first.state != HELD and second.state != HELD:
            continue  # to set anything would wake it
        if own.motor:  # an edit that shortens the step can make the share negative
            run(plan.cpConstraintSetMaxForce, (own.motor, max(share, 0.0) * own.torque))
        if own.kind == SPRING:
            _prepare_spring(plan, own, share)
            continue
        length, _, _, _, passing, _, _ = _span(plan, own)
        # Twice the speed that undoes what moving along tangents has added to the length.
        turning = first.rate**2 * (abs(own.first_x) + abs(own.first_y))
        turning += second.rate**2 * (abs(own.second_x) + abs(own.second_y))
        turning = h * (turning + (passing * passing / own.length if own.kind != PIVOT else 0.0))
        fastest = REELING * own.length if own.kind == ROPE else FASTEST_MENDING
        speed = turning + min(mending * abs(length - own.length) / h, fastest)
        run(plan.cpConstraintSetMaxBias, (own.constraint, speed))
        if own.kind == ROPE:  # pymunk sees a rope only while it is too long
            rounding = 1e-14 * (length + abs(own.x) + abs(own.y))
            taut = length > (1 - TAUT) * own.length
            longest = min(own.length, length - rounding) if taut else own.length
            run(plan.cpSlideJointSetMax, (own.constraint, longest))


@inner()
def _lightness(plan: Record, own: Record, first_lever: float, second_lever: float) -> float:
    """How much a unit of impulse along a link changes the speed at which its ends part."""
    first, second = item(plan, own.first), item(plan, own.second)
    turning = first.inverse_moment * first_lever**2 + second.inverse_moment * second_lever**2
    return first.inverse_mass + second.inverse_mass + turning


@inner()
def _prepare_spring(plan: Record, own: Record, share: float) -> None:
    """pymunk damps only the velocity after a kick, which is a method of the first order.

    So a part of the damping acts on the velocity before the kick, through the rest length. That
    part is a half where the damping is light, and makes the kick exact under any steady force.
    """
    stiffness, rest, damping = own.stiffness, own.length, 0.0
    if own.damping and share > 0:
        length, _, _, parting, _, first_lever, second_lever = _span(plan, own)
        lightness = _lightness(plan, own, first_lever, second_lever)
        decay = own.damping * lightness * share * plan.step
        before = 1 / decay - 1 / math.expm1(decay) if decay > 1e-4 else 0.5
        damping = math.log1p((1 - before) * decay) / (lightness * plan.step)
        pull = own.stiffness * (length - own.length) + before * own.damping * parting
        stiffness += 1e-6 * own.damping / plan.step  # a dashpot has none of its own to pull with
        rest = length - pull / stiffness
    run(plan.cpDampedSpringSetRestLength, (own.constraint, rest))
    run(plan.cpDampedSpringSetStiffness, (own.constraint, share * stiffness))
    run(plan.cpDampedSpringSetDamping, (own.constraint, damping))


@inner()
def review_links(plan: Record) -> None:
    """After a solve: catch the ropes that are about to snap taut, and see which joints break."""
    for k in range(plan.link_count):
        own = link(plan, k)
        first, second = item(plan, own.first), item(plan, own.second)
        if first.state != HELD and second.state != HELD:
            continue
        length, nx, ny, parting, _, first_lever, second_lever = _span(plan, own)
        impulse = abs(ask_float(plan.cpConstraintGetImpulse, (own.constraint,)))
        slack = own.length - length
        if own.kind == ROPE and parting * plan.step > slack > TAUT * own.length:
            lightness = _lightness(plan, own, first_lever, second_lever)
            impulse = (parting - slack / plan.step) / lightness
            for body, pull, lever in (
                (first, impulse, first_lever),
                (second, -impulse, second_lever),
            ):
                body.vx += pull * nx * body.inverse_mass
                body.vy += pull * ny * body.inverse_mass
                body.rate += pull * lever * body.inverse_moment
                body.moved = True
        for body in (first, second):
            if own.kind == ROD and body.jointed == ON_ROD and body.state != FIXED:
                body.axis_x, body.axis_y = nx, ny
        own.force = impulse / plan.step
        own.broken = own.force > own.breaks_at
        plan.broken |= own.broken
