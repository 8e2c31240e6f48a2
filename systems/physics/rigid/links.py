"""The joints, on either side of pymunk's solve.

Rods, ropes and pivots correct their whole error in each step. pymunk's step is then the SHAKE
method with a lag of one step, which all but keeps the energy.
"""

import math

from ..compiler import inner
from .chipmunk import ask_float, run
from .layout import FIXED, HELD, ON_ROD, ROD, ROPE, SPRING, Record, item, link

TAUT = 1e-6  # a rope is taut within this share of its length
REELING = 0.25  # a rope that is too short pulls in at this many lengths a second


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
def prepare_links(plan: Record) -> int:
    """Set the joints' numbers for the coming solve. Returns how many of them are awake."""
    awake, h = 0, plan.step
    for k in range(plan.link_count):
        own = link(plan, k)
        share = (plan.now + 0.5 * h - own.kicked) / h  # of a step, that this kick stands for
        own.kicked = 0.5 * h
        if item(plan, own.first).state != HELD and item(plan, own.second).state != HELD:
            continue  # to set anything would wake it
        awake += 1
        if own.kind == SPRING:
            run(plan.cpDampedSpringSetStiffness, (own.constraint, share * own.stiffness))
            run(plan.cpDampedSpringSetDamping, (own.constraint, share * own.damping))
        elif own.kind == ROPE:
            length, _, _, _, passing, _, _ = _span(plan, own)
            longest = own.length
            if length > (1 - TAUT) * longest:
                # pymunk sees a rope only while it is too long, and would jerk back any excess.
                # So it is shown what a swing adds in a step, and of the rest only a little.
                most = (passing * h) ** 2 / length + REELING * longest * h
                rounding = 1e-14 * (length + abs(own.x) + abs(own.y))
                longest = min(max(longest, length - most), length - rounding)
            run(plan.cpSlideJointSetMax, (own.constraint, longest))
        if own.motor:
            run(plan.cpConstraintSetMaxForce, (own.motor, share * own.torque))
    return awake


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
            lightness = first.inverse_mass + first.inverse_moment * first_lever**2
            lightness += second.inverse_mass + second.inverse_moment * second_lever**2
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
