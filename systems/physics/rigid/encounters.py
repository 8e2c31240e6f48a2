"""Predicts when two items next meet, and which of the two regimes will deal with it."""

import math

from ..compiler import inner
from .grid import enclose, search
from .layout import (
    BALL,
    CUT,
    DENT,
    DRAIN,
    DRAINED,
    EDGE,
    FIXED,
    FREE,
    HAND_OVER,
    IMPACT,
    NOTHING,
    ON_ROD,
    POLYGON,
    RECHECK,
    REPLAN,
    RIGID,
    SKIN,
    SLOP,
    Record,
    box,
    corner,
    found,
    item,
    joined,
)
from .queue import schedule

BUSY = 4  # after this many quick impacts in a step, a slow one starts a lasting contact
EXHAUSTED = 64  # after this many, any impact does
SHORTEST = 1 / 1024  # of a step: the least time between two cuts, or two rechecks
CROWDED_DEPTH = 0.1  # where cuts are too many, bodies sink in by this share of their size first
MAX_TURN = 0.3  # radians; the path of a corner is taken for a parabola over no more than this
PARTING_TIME = 0.1  # s; balls that overlap and would not be clear by then are pushed apart


@inner()
def predict(plan: Record, i: int, each_pair_once: bool) -> None:
    """Find body i's next event, and put it in the queue.

    With `each_pair_once`, it leaves out the moving bodies of later rows, whose turn is to come.
    """
    body, own = item(plan, i), box(plan, i)
    first, event, partner = body.until, REPLAN, i
    # A box around a long path would cover many cells, so a fast body looks ahead bit by bit.
    cells = (abs(body.vx) + abs(body.vy)) * plan.per_cell
    horizon = plan.now + max(4 / (cells + 1e-300), SHORTEST * plan.step)
    if horizon < min(first, plan.limit):
        first, event = horizon, RECHECK
    enclose(plan, i, min(first, plan.limit))
    count = search(plan, i)
    for k in range(count):
        j = found(plan, k).value
        if each_pair_once and j > i and j < plan.bodies and not item(plan, j).passive:
            continue
        if _stay_apart(plan, body, item(plan, j)):
            continue
        time, kind = _encounter(plan, i, j)
        if time < first or (time == first and j < partner):
            first, event, partner = time, kind, j
    own.event, own.partner, own.partner_version = event, partner, box(plan, partner).version
    schedule(plan, i, max(first, plan.now) if first <= plan.limit else math.inf)
    plan.work += 2 + count // 2


@inner(forceinline=True)
def _relative_state(body: Record, other: Record, time: float) -> tuple[float, float, float, float]:
    """The place and the velocity of one centre at a time, less those of the other."""
    t, u = time - body.since, time - other.since
    dx = body.x - other.x + t * (body.vx + 0.5 * t * body.ax) - u * (other.vx + 0.5 * u * other.ax)
    dy = body.y - other.y + t * (body.vy + 0.5 * t * body.ay) - u * (other.vy + 0.5 * u * other.ay)
    vx = body.vx - other.vx + t * body.ax - u * other.ax
    return dx, dy, vx, body.vy - other.vy + (t * body.ay - u * other.ay)


@inner(forceinline=True)
def _stay_apart(plan: Record, body: Record, other: Record) -> bool:
    """A quick test that settles most pairs: whether their enclosing circles cannot meet."""
    dx, dy, vx, vy = _relative_state(body, other, plan.now)
    left = plan.limit - plan.now
    share = min(max(-(dx * vx + dy * vy) / (vx * vx + vy * vy + 1e-300), 0.0), left)
    swerve = 0.5 * left * left * (abs(body.ax - other.ax) + abs(body.ay - other.ay))
    reach = (1 + 4 * SKIN) * (body.reach + other.reach) + swerve
    return (dx + share * vx) ** 2 + (dy + share * vy) ** 2 > reach * reach


@inner(forceinline=True)
def pass_through(body: Record, other: Record) -> bool:
    """Whether one is a sensor, or their layers do not meet."""
    return (body.passes | other.passes) < 0 or body.layer & other.passes != 0


@inner()
def _encounter(plan: Record, i: int, j: int) -> tuple[float, int]:
    """The time and the kind of the next event of a moving body with another item."""
    body, other = item(plan, i), item(plan, j)
    if other.kind == NOTHING or not (plan.solid or other.kind == DRAIN):
        return math.inf, CUT
    if pass_through(body, other):
        return math.inf, CUT
    for k in range(body.first_joined, body.last_joined):
        if joined(plan, k).value == j:
            return math.inf, CUT
    # From the later of the two starts, so that the result does not depend on when it is asked for.
    start = max(body.since, other.since)
    left = min(body.until, other.until, plan.limit) - start
    dx, dy, vx, vy = _relative_state(body, other, start)
    ax, ay = body.ax - other.ax, body.ay - other.ay
    line, size = corner(plan, other.first_corner), min(body.size, other.size)
    held = body.state != FREE and other.state != FREE
    if other.kind == DRAIN:
        if dx * dx + dy * dy <= other.pad**2:
            return start, DRAINED
        return start + _meet(dx, dy, vx, vy, ax, ay, line, other.pad, size, left)[0], DRAINED

    if body.kind == POLYGON or other.kind == POLYGON:
        spin = abs(body.rate) * body.reach * (body.kind == POLYGON)
        if other.kind == POLYGON:
            spin += abs(other.rate) * other.reach
        if held and (abs(vx) + abs(vy) + spin) * left < SLOP * size:
            return math.inf, CUT
        first = _sweep_corners(plan, body, other, start, left, dx, dy, vx, vy, ax, ay)
        second = _sweep_corners(plan, other, body, start, left, -dx, -dy, -vx, -vy, -ax, -ay)
        return min(first, second), CUT if held else HAND_OVER

    # A ball that has sunk into the ground a little must not catch on the next edge of it.
    radius = body.pad + other.pad - (body.dent if other.kind == EDGE else 0.0)
    gap, nx, ny = separation(dx, dy, line, radius)
    closing = -(vx * nx + vy * ny)
    if not held and gap < -4 * SLOP * size and PARTING_TIME * closing > gap:
        return start, IMPACT
    if gap - left * (closing + 0.5 * left * max(-(ax * nx + ay * ny), 0.0)) > 3 * SKIN * body.reach:
        return math.inf, CUT
    skins = SKIN * (body.size + (other.size if other.kind == BALL else 0.0))
    deepest = DENT if other.state == FIXED else CROWDED_DEPTH
    if held and gap < skins and not (body.struck or other.struck):  # pymunk has just solved it
        return cut_time(plan, start, closing, deepest, size, gap), CUT
    # pymunk would stop a held ball that is within the skin at the end of the step. So it hits then.
    late = left + 2 * skins / closing if held and closing > 0 else left
    time, closing, nx, ny = _meet(dx, dy, vx, vy, ax, ay, line, radius, size, late)
    if body.dent and abs(nx * line.along_x + ny * line.along_y) > 1e-9:  # at an end of the edge
        radius -= 2 * SLOP * size  # it may have sunk a little more since the last solve
        time, closing, nx, ny = _meet(dx, dy, vx, vy, ax, ay, line, radius, size, late)
    if time == math.inf:
        return time, CUT
    time = start + min(time, left)
    if _is_braced(body, nx, ny) or _is_braced(other, nx, ny):
        if not held:
            return time, HAND_OVER
    elif not (held and is_lasting(plan, body, other, closing, nx, ny)):
        return time, IMPACT
    elif other.state == FIXED and closing * plan.step > DENT * size and body.streak < 4 * EXHAUSTED:
        return time, IMPACT  # which stops it dead, and is surer than a cut
    depth = min(_allowed_depth(plan, closing), deepest)
    return cut_time(plan, time, closing, depth, size, gap), CUT


@inner()
def separation(dx: float, dy: float, line: Record, radius: float) -> tuple[float, float, float]:
    """How far a point is beyond a radius from a line, and the normal that points to it.

    The point lies at (dx, dy) from the middle of the line, which may have no length.
    """
    along = min(max(dx * line.along_x + dy * line.along_y, -line.half_length), line.half_length)
    dx, dy = dx - along * line.along_x, dy - along * line.along_y
    distance = math.sqrt(dx * dx + dy * dy)
    if distance == 0:
        return -radius, -line.along_y, line.along_x + (line.half_length == 0)
    return distance - radius, dx / distance, dy / distance


@inner()
def _meet(
    dx: float,
    dy: float,
    vx: float,
    vy: float,
    ax: float,
    ay: float,
    line: Record,
    radius: float,
    size: float,
    left: float,
) -> tuple[float, float, float, float]:
    """When a point on a parabola comes within a radius of a line, how fast, and along which normal.

    The time is infinite if that is not within the time `left`. Distance is convex, so the point
    cannot arrive before it crosses the tangent at the nearest place. Going on to that crossing
    again and again is conservative advancement (Mirtich 1996), and converges like Newton's method.
    """
    near, t = 1e-10 * size + 1e-15 * radius, 0.0
    for _ in range(64):
        x, y = dx + t * (vx + 0.5 * t * ax), dy + t * (vy + 0.5 * t * ay)
        gap, nx, ny = separation(x, y, line, radius)
        closing, pressing = -((vx + t * ax) * nx + (vy + t * ay) * ny), -(ax * nx + ay * ny)
        if gap <= near and closing > 10 * near:  # anything slower is rounding
            return t, closing, nx, ny
        if gap <= near and not (closing < 0 and closing * closing > -4 * pressing * gap > 0):
            gap = near  # it is inside, and will not get clear: look again when it is any deeper
        square = closing * closing + 2 * pressing * gap
        if square < 0 or (closing <= 0 and pressing <= 0):
            break
        root = math.sqrt(square)
        t += 2 * gap / (root + closing) if closing > 0 else (root - closing) / pressing
        if not t <= left:
            break
    return math.inf, 0.0, 0.0, 0.0


@inner()
def _sweep_corners(
    plan: Record,
    body: Record,
    other: Record,
    start: float,
    left: float,
    dx: float,
    dy: float,
    vx: float,
    vy: float,
    ax: float,
    ay: float,
) -> float:
    """When pymunk must look at a pair, because a corner of `body` meets an edge of `other`.

    The arguments give the motion of the one centre relative to the other.
    """
    own_rate, rate = body.rate * (body.kind == POLYGON), other.rate * (other.kind == POLYGON)
    own_angle = body.angle + own_rate * (start - body.since)
    angle = other.angle + rate * (start - other.since)
    own_cos, own_sin = math.cos(own_angle), math.sin(own_angle)
    cos, sin = math.cos(angle), math.sin(angle)
    size, free = min(body.size, other.size), body.state == FREE or other.state == FREE
    radius = body.pad + other.pad + 0.5 * SKIN * size
    first = start + max(MAX_TURN / (abs(own_rate) + abs(rate) + 1e-300), SHORTEST * plan.step)
    for k in range(body.first_corner, body.first_corner + body.corners):
        point = corner(plan, k)
        arm_x, arm_y = own_cos * point.x - own_sin * point.y, own_sin * point.x + own_cos * point.y
        # The corner's place, velocity and acceleration, seen by one who turns with `other`.
        x, y = dx + arm_x, dy + arm_y
        ux, uy = vx - own_rate * arm_y + rate * y, vy + own_rate * arm_x - rate * x
        bx = ax - own_rate * own_rate * arm_x + rate * (2 * uy + rate * x)
        by = ay - own_rate * own_rate * arm_y + rate * (rate * y - 2 * ux)
        x, y = cos * x + sin * y, cos * y - sin * x
        ux, uy = cos * ux + sin * uy, cos * uy - sin * ux
        bx, by = cos * bx + sin * by, cos * by - sin * bx
        for m in range(other.first_corner, other.first_corner + other.edges):
            line = corner(plan, m)
            off_x, off_y = x - line.middle_x, y - line.middle_y
            time, closing, _, _ = _meet(off_x, off_y, ux, uy, bx, by, line, radius, size, left)
            time += start
            if time < first and not free:
                time = cut_time(plan, time, closing, _allowed_depth(plan, closing), size, 0.0)
            first = min(first, time)
    plan.work += body.corners * other.edges // 8
    return first


@inner()
def gentle_speed(plan: Record, body: Record) -> float:
    """Twice the speed that a body gains in a step if nothing holds it."""
    return 2 * plan.step * (abs(body.rest_x) + abs(body.rest_y))


@inner()
def pressed_speed(plan: Record, body: Record, other: Record, nx: float, ny: float) -> float:
    """Twice the speed at which the forces bring two bodies together in a step, along a normal."""
    own, its = body.rest_x * nx + body.rest_y * ny, other.rest_x * nx + other.rest_y * ny
    flying = body.state == FREE and other.state == FREE
    return 2 * plan.step * (max(its - own, 0.0) if flying else max(abs(own), abs(its)))


@inner()
def slowest_bounce(plan: Record, body: Record, other: Record, nx: float, ny: float) -> float:
    """The speed under which a new contact that pymunk solves does not bounce.

    Weight across the normal does not count, so gliders on a track bounce however slow they are.
    """
    gentle = max(gentle_speed(plan, body), gentle_speed(plan, other))
    if max(body.loads * (body.state != FIXED), other.loads * (other.state != FIXED)) > 1:
        return gentle  # in a pile, each bounce would set off more
    return max(pressed_speed(plan, body, other, nx, ny), gentle / 256)


@inner()
def mixed(own: float, its: float, other: Record) -> float:
    """The coefficient of a contact. Against the ground a body's own counts."""
    return own if other.kind >= EDGE or own == its else math.sqrt(own * its)


@inner()
def is_lasting(
    plan: Record, body: Record, other: Record, closing: float, nx: float, ny: float
) -> bool:
    """Whether a ball's impact starts a lasting contact, because it would repeat ever faster."""
    streak, bounce = max(body.streak, other.streak), mixed(body.bounce, other.bounce, other)
    slowest = pressed_speed(plan, body, other, nx, ny)
    loads = max(body.loads, other.loads * (other.state != FIXED))
    held = body.state != FREE and other.state != FREE
    if bounce < 1 and (streak >= BUSY or loads > 2):
        slowest = max(slowest, gentle_speed(plan, body), gentle_speed(plan, other))
    elif bounce >= 1 or not (held or loads > 1):
        slowest /= 256  # a lone ball bounces on until it does so many times in a step
    return streak >= EXHAUSTED or bounce * closing <= slowest


@inner()
def _is_braced(body: Record, nx: float, ny: float) -> bool:
    """Whether its joints would take a part of a blow along a normal, which only pymunk can tell."""
    if body.jointed == ON_ROD:
        return abs(body.axis_x * nx + body.axis_y * ny) > 0.05
    return body.jointed == RIGID and body.state != FIXED


@inner()
def cut_cost(plan: Record) -> float:
    return (plan.awake - plan.sensors + 8) / 200


@inner()
def _allowed_depth(plan: Record, closing: float) -> float:
    """How deep bodies may sink into each other before pymunk sees it, as a share of their size."""
    if plan.cut_credit >= cut_cost(plan) and closing > 2 * plan.step * abs(plan.gravity):
        return SLOP
    return CROWDED_DEPTH


@inner()
def cut_time(
    plan: Record, touch: float, closing: float, depth: float, size: float, gap: float
) -> float:
    """When bodies that touch at a time have sunk in by a further share of their size."""
    if closing <= 0:
        return math.inf
    depth = max(depth * size + min(0.25 * gap, 0.0), 0.1 * DENT * size)
    # A jammed machine asks for cuts without end. They then come less often, so that time goes on.
    soonest = 1 / 16 if touch == 0 and plan.cut_credit < -256 * cut_cost(plan) else SHORTEST
    return max(touch + depth / closing, soonest * plan.step)
