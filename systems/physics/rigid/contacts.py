"""The contacts at a step's end: what pymunk is asked, and what is made of its answer."""

import math

from ....components.environment import BALL_INERTIA
from ..compiler import Floats, Ints, kernel
from ..union_find import find_root
from .sweep import parting
from .table import RATE, VX, VY, Records, X, Y, separation

NOISE = 1e-9  # a change below this share of the velocities is the solver's rounding

FEWEST = 12  # iterations of the solver
WORK = 6_000  # contacts times iterations beyond that: about 0.1 ms
HARD_WORK = 60_000  # the same for an exact impact, or for a heavy ball on a light one


@kernel(_nrt=False)
def touch(
    rows: Records, start: Floats, end: Floats, plans: Records, pairs: Ints, contacts: Records
) -> None:
    """List the pairs that touch at `end`, with the closing speed of those that just met."""
    plan = plans[0]
    count = impacts = 0
    for p in range(len(pairs)):
        i, j = pairs[p, 0], pairs[p, 1]
        ball, other = rows[i], rows[j]
        skin = ball.skin + other.skin
        gap, nx, ny = separation(ball, other, end[i, X] - end[j, X], end[i, Y] - end[j, Y])
        contact = contacts[count]
        count += gap < skin  # else it is overwritten; a branch here could not be predicted
        contact.first, contact.second, contact.nx, contact.ny = i, j, nx, ny
        contact.depth, contact.speed = -gap, 0.0
        speed = max(-parting(end, i, j, nx, ny), 0.0) * (gap < skin)
        # What was gained by falling into the overlap does not count, or bounces would dig in.
        gentle = max(ball.gentle, other.gentle)
        if speed * speed > gentle * (gentle + max(-gap, 0.0) / plan.usual):
            dx, dy = start[i, X] - start[j, X], start[i, Y] - start[j, Y]
            gap, nx, ny = separation(ball, other, dx, dy)
            if gap >= skin or plan.length == 0 or parting(start, i, j, nx, ny) > 0.5 * gentle:
                contact.speed = speed
                impacts += 1
    plan.calm &= count == plan.contacts and not impacts
    plan.contacts, plan.impacts = count, impacts


@kernel(_nrt=False)
def gather(rows: Records, plans: Records, contacts: Records, islands: Records) -> None:
    """Join touching balls into islands, and choose the solver's iterations.

    An island bounces as its fastest impact does. One restitution for all its contacts is
    Moreau's impact law, which cannot add energy; mixed ones can.
    """
    plan = plans[0]
    for i in range(plan.balls):
        island = islands[i]
        island.parent, island.contacts, island.lightest = i, 0, math.inf
        island.speed = island.bounce = island.mass = island.work = island.square = 0.0
    hard = plan.cutting and plan.impacts > 0
    for c in range(plan.contacts):
        i, j = contacts[c].first, contacts[c].second
        if not (rows[i].fixed or rows[j].fixed):
            hard |= max(rows[i].mass, rows[j].mass) > 10 * min(rows[i].mass, rows[j].mass)
            i, j = find_root(islands.parent, i), find_root(islands.parent, j)
            islands[max(i, j)].parent = min(i, j)
    for i in range(plan.balls):  # a parent comes before its child, so this reaches the root
        islands[i].parent = islands[islands[i].parent].parent
        island = islands[islands[i].parent]
        island.mass += rows[i].mass
        island.lightest = min(island.lightest, rows[i].mass)
    needed = 0.0
    for c in range(plan.contacts):
        contact = contacts[c]
        ball, other = rows[contact.first], rows[contact.second]
        island = islands[islands[contact.second if ball.fixed else contact.first].parent]
        island.contacts += 1
        # A load diffuses along a chain, the more slowly the lighter its links.
        needed = max(needed, 4 * island.contacts * island.mass / island.lightest)
        if contact.speed > island.speed:
            island.speed = contact.speed
            island.bounce = math.sqrt(ball.bounce * other.bounce) if other.skin else ball.bounce
    afforded = (HARD_WORK if hard else WORK) / max(plan.contacts, 1)
    plan.iterations = FEWEST if plan.calm else max(FEWEST, int(min(needed, afforded)))


@kernel(_nrt=False)
def pose(
    rows: Records,
    end: Floats,
    mend: Floats,
    islands: Records,
    order: Ints,
    tick: float,
    out: Floats,
) -> None:
    """Write position, velocity, spin rate and force for pymunk's bodies, which are rows `order`.

    Chipmunk reflects the velocity that it is given, and only then adds the force. So it is given
    the share that is to bounce, and the rest as a force over its `tick`.
    """
    for k in range(len(order)):
        i = order[k]
        island = islands[islands[i].parent]
        share = island.bounce if island.contacts else 1.0
        scale = 0.0 if rows[i].fixed else rows[i].mass / tick
        for axis in range(2):
            out[k, axis], out[k, 2 + axis] = end[i, X + axis], share * end[i, VX + axis]
            out[k, 5 + axis] = scale * ((1 - share) * end[i, VX + axis] + mend[i, VX + axis])
        out[k, 4] = end[i, RATE]


@kernel(_nrt=False)
def absorb(
    rows: Records, end: Floats, mend: Floats, islands: Records, order: Ints, solved: Floats
) -> None:
    """Add to `mend` what the contacts did, from pymunk's velocities and spin rates.

    An unfinished solve, or friction in a bouncing heap, can add energy to an island. Its impulses
    are then scaled back until they add none.
    """
    for k in range(len(order)):
        i = order[k]
        island, radius = islands[islands[i].parent], rows[i].radius
        vx, vy, rim = end[i, VX] + mend[i, VX], end[i, VY] + mend[i, VY], end[i, RATE] * radius
        solved[k, 0], solved[k, 1] = solved[k, 0] - vx, solved[k, 1] - vy
        solved[k, 2] = solved[k, 2] * radius - rim
        noise = NOISE * (abs(vx) + abs(vy) + abs(rim) + abs(solved[k, 0]) + abs(solved[k, 1]))
        for axis in range(3):
            if abs(solved[k, axis]) <= noise or not island.contacts:
                solved[k, axis] = 0.0
        dx, dy, turn = solved[k, 0], solved[k, 1], solved[k, 2]
        if island.contacts:
            island.work += rows[i].mass * (vx * dx + vy * dy + BALL_INERTIA * rim * turn)
            island.square += rows[i].mass * (dx * dx + dy * dy + BALL_INERTIA * turn * turn)
    for k in range(len(order)):
        i = order[k]
        island, scale = islands[islands[i].parent], 1.0
        if 2 * island.work + island.square > 0 and island.bounce <= 1:
            scale = max(-2 * island.work / island.square, 0.0)
        mend[i, VX] += scale * solved[k, 0]
        mend[i, VY] += scale * solved[k, 1]
        mend[i, RATE] = scale * solved[k, 2] / rows[i].radius
        rows[i].struck = island.speed > 0
        rows[i].pushed = solved[k, 0] != 0 or solved[k, 1] != 0
