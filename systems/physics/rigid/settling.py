"""The end of a step: balls are eased out of overlaps, and those that rest are marked."""

from ..compiler import Floats, Ints, inner, kernel
from .sweep import deepest, parting
from .table import ANGLE, RATE, VX, VY, Records, X, Y, separation, smaller

SLOP = 0.01  # an overlap up to this share of the smaller radius stays, so that contacts last
SHOVE = 0.25  # the furthest that balls push a ball in a step, in radii
CALM = 1e-5  # a solve has converged if nothing sinks at this share of the gentle speed


@kernel(_nrt=False)
def settle(
    rows: Records,
    end: Floats,
    mend: Floats,
    plans: Records,
    pairs: Ints,
    contacts: Records,
    after: Floats,
) -> None:
    """Mend positions, write the next start to `after`, and see which balls are held."""
    plan = plans[0]
    h = plan.length
    for i in range(plan.balls):
        ball = rows[i]
        after[i, VX], after[i, VY] = end[i, VX] + mend[i, VX], end[i, VY] + mend[i, VY]
        # The trapezoid rule, which makes rolling and sliding second order.
        smooth = abs(mend[i, VX]) + abs(mend[i, VY]) < 2 * plan.gentle and ball.stop >= h
        if ball.held and smooth and not ball.struck:
            mend[i, X], mend[i, Y] = 0.5 * h * mend[i, VX], 0.5 * h * mend[i, VY]
            mend[i, ANGLE] = 0.5 * h * mend[i, RATE]
        ball.pushed |= ball.held and h < 0.5 * plan.usual  # too short a step to tell
        ball.holding = False

    plan.lasting, plan.calm = False, True
    for c in range(plan.contacts):
        contact = contacts[c]
        ball, other = rows[contact.first], rows[contact.second]
        speed = parting(after, contact.first, contact.second, contact.nx, contact.ny)
        plan.calm &= speed > -CALM * plan.gentle
        lasting = speed <= 0.5 * max(ball.gentle, other.gentle)
        if lasting:
            ball.holding, other.holding, plan.lasting = ball.pushed, other.pushed, True
        # To lift what is parting anyway would add energy to each bounce.
        contact.depth -= (SLOP if lasting else deepest(other)) * smaller(ball, other)

    share = min(h / plan.usual, 1.0)
    for turn in range(3):  # fixtures go last, so that no pile presses a ball through one
        _push(rows, mend, contacts, plan.contacts, share, turn == 2)
        for i in range(plan.balls if turn == 1 else 0):
            shove, most = abs(mend[i, X]) + abs(mend[i, Y]), SHOVE * rows[i].radius
            if shove > most:
                mend[i, X], mend[i, Y] = mend[i, X] * most / shove, mend[i, Y] * most / shove
    for p in range(len(pairs)):
        if pairs[p, 1] >= plan.balls and not rows[pairs[p, 0]].fixed:
            _keep_out(rows, end, mend, pairs[p, 0], pairs[p, 1])
    for i in range(plan.balls):
        for k in range(6):
            after[i, k] = end[i, k] + mend[i, k]


@inner()
def _keep_out(rows: Records, end: Floats, mend: Floats, i: int, j: int) -> None:
    """Take back what would shove ball i into fixture j, which it may not have touched yet."""
    if mend[i, X] or mend[i, Y]:
        gap, nx, ny = separation(rows[i], rows[j], end[i, X] - end[j, X], end[i, Y] - end[j, Y])
        excess = -max(gap + SLOP * rows[i].radius, 0.0) - (mend[i, X] * nx + mend[i, Y] * ny)
        if excess > 0:
            mend[i, X], mend[i, Y] = mend[i, X] + excess * nx, mend[i, Y] + excess * ny


@inner()
def _push(
    rows: Records, mend: Floats, contacts: Records, count: int, share: float, fixtures: bool
) -> None:
    """Move balls out of a share of each overlap, or of those with fixtures. Velocities stay."""
    for c in range(count):
        contact = contacts[c]
        i, j, nx, ny = contact.first, contact.second, contact.nx, contact.ny
        ball, other = rows[i], rows[j]
        fixed = ball.fixed | other.fixed
        if fixtures and not fixed:
            continue
        depth = contact.depth - (mend[i, X] - mend[j, X]) * nx - (mend[i, Y] - mend[j, Y]) * ny
        depth = max(depth, 0.0)
        if fixed:
            mine, depth = 1.0 * other.fixed, min(depth, 2 * SHOVE * smaller(ball, other))
        else:  # a heavy ball yields a tenth, or it would never let go of a light one
            mine, depth = min(max(other.mass / (ball.mass + other.mass), 0.1), 0.9), 0.5 * depth
        dx, dy = share * depth * nx, share * depth * ny
        mend[i, X], mend[i, Y] = mend[i, X] + mine * dx, mend[i, Y] + mine * dy
        mend[j, X], mend[j, Y] = mend[j, X] - (1 - mine) * dx, mend[j, Y] - (1 - mine) * dy
