"""How weight, the fluid and the added forces move a body.

A free ball's path is a chain of parabolas. In a vacuum one parabola is the exact path. Under drag
each is short enough for the velocity to change little, which makes the path second order.
"""

import math

from ....components.environment import BALL_INERTIA
from ....components.rules import AIR_DENSITY
from ..compiler import inner
from .fluid import immersion, medium, width_across
from .layout import FREE, POLYGON, Record, corner

CHANGE = 0.01  # drag and lift change the velocity by this share at most, along one parabola
SPIN_DRAG = 0.04
"""The torque on a spinning ball, over its radius and over the drag that it would feel at the speed
of its rim. A smooth sphere has about this at Reynolds numbers of 1e4 to 1e5."""
WAVES = 0.12  # the damping ratio of bobbing, which stands for the waves that a body makes
SHORTEST = 1e-4  # of a step; with this floor on a parabola's length, absurd values cannot stall


@inner()
def move_to(body: Record, time: float) -> None:
    """Bring a body's state along its path to a time."""
    t = time - body.since
    body.x += t * (body.vx + 0.5 * t * body.ax)
    body.y += t * (body.vy + 0.5 * t * body.ay)
    body.vx, body.vy = body.vx + t * body.ax, body.vy + t * body.ay
    body.angle += t * (body.rate + 0.5 * t * body.spin_up)
    body.rate, body.since = body.rate + t * body.spin_up, time


@inner()
def state_at(body: Record, time: float) -> tuple[float, float, float, float, float, float]:
    """Position, velocity, angle and rate, as they are shown.

    A held body drifts at one velocity through a step. Its true velocity passes that at `kicked`.
    """
    t = time - body.since
    x, y = body.x + t * (body.vx + 0.5 * t * body.ax), body.y + t * (body.vy + 0.5 * t * body.ay)
    owed = time - body.kicked
    vx = body.vx + t * body.ax + owed * body.smooth_x
    vy = body.vy + t * body.ay + owed * body.smooth_y
    angle = body.angle + t * (body.rate + 0.5 * t * body.spin_up)
    return x, y, vx, vy, angle, body.rate + t * body.spin_up + owed * body.smooth_rate


@inner()
def _mean_acceleration(
    vx: float, vy: float, ax: float, ay: float, drag: float, damping: float, turn: float, h: float
) -> tuple[float, float]:
    """Over a time h, for a velocity relative to the fluid. It is stable at any drag.

    `damping` slows only the vertical motion, and lift turns the velocity at the rate `turn`. The
    drag's rate is frozen at the middle, and the exponential is its (1, 2) Padé form.
    """
    if turn:
        half = 0.5 * h * turn
        ahead_x, ahead_y = vx + 0.5 * h * ax, vy + 0.5 * h * ay
        slowed = turn / (1 + half * half) / (1 + 0.5 * h * drag * math.sqrt(vx * vx + vy * vy))
        ax, ay = ax - slowed * (ahead_y + half * ahead_x), ay + slowed * (ahead_x - half * ahead_y)
    if not (drag or damping):
        return ax, ay
    ahead = math.sqrt((vx + 0.5 * h * ax) ** 2 + (vy + 0.5 * h * ay) ** 2)
    rate = 2 * drag * ahead / (1 + math.sqrt(1 + 2 * drag * h * ahead))
    zx, zy = rate * h, (rate + damping) * h
    return (
        (ax - rate * vx) * (6 + zx) / (6 + zx * (4 + zx)),
        (ay - (rate + damping) * vy) * (6 + zy) / (6 + zy * (4 + zy)),
    )


@inner()
def plan_path(plan: Record, ball: Record) -> None:
    """Choose the next stretch of a body's path, from its state at `since`."""
    left = plan.limit - ball.since
    ball.ax, ball.ay, ball.spin_up, ball.until = 0.0, 0.0, 0.0, math.inf
    if ball.state != FREE or ball.weightless:
        return
    density, wind, stiffness = medium(plan.density, plan.surface, ball.y, ball.pad)
    ax, weight = ball.push_x, ball.push_y - plan.gravity
    ay, drag = weight + ball.lift * density, ball.drag * density
    ball.rest_x, ball.rest_y = ax, ay
    vx, vy = ball.vx - wind * plan.wind_x, ball.vy - wind * plan.wind_y
    h = left
    if drag:
        speed, pull = math.sqrt(vx * vx + vy * vy), math.sqrt(ax * ax + ay * ay)
        if drag * h * (speed + pull * h) > CHANGE * CHANGE:
            net = math.sqrt((ax - drag * speed * vx) ** 2 + (ay - drag * speed * vy) ** 2)
            h = min(h, CHANGE * (speed + math.sqrt(pull / drag)) / (net + 1e-300))
    if ball.magnus:
        h = min(h, CHANGE / (abs(ball.magnus * density * ball.rate) + 1e-300))
    if plan.surface < math.inf:  # cross the surface in small parts of a radius
        room = max(abs(ball.y - plan.surface) - ball.pad, 0.0) + 0.02 * ball.pad
        h = min(h, room / (abs(ball.vy) + 2 * math.sqrt(abs(ay) * room) + 1e-300))
        if room < 0.03 * ball.pad and abs(ball.lift * AIR_DENSITY) < abs(weight):
            stiffest = abs(ball.lift * (plan.density - AIR_DENSITY)) * 0.75 / ball.pad
            h = min(h, 0.3 / (math.sqrt(stiffest) + 1e-300))
    h = max(h, SHORTEST * plan.step)
    if h < left:
        ball.until = ball.since + h
    h = min(h, left)
    if plan.surface < math.inf:
        middle = ball.y + 0.5 * h * ball.vy
        density, wind, stiffness = medium(plan.density, plan.surface, middle, ball.pad)
        ay, drag = weight + ball.lift * density, ball.drag * density
    damping = 2 * WAVES * math.sqrt(abs(ball.lift * stiffness))
    if drag and ball.rate:
        slowing = _spin_drag(ball, drag)
        ball.spin_up = -slowing * ball.rate / (1 + h * slowing)
    turn = ball.magnus * density * (ball.rate + 0.5 * h * ball.spin_up)
    ball.ax, ball.ay = _mean_acceleration(vx, vy, ax, ay, drag, damping, turn, h)


@inner()
def _spin_drag(ball: Record, drag: float) -> float:
    """The share of its spin that the fluid takes from a ball in a unit of time."""
    return SPIN_DRAG * drag * ball.pad * abs(ball.rate) / BALL_INERTIA


@inner()
def plan_kick(plan: Record, body: Record, h: float) -> None:
    """Work out what its forces, contacts and joints apart, give a held body over a time h."""
    spin, twist = 0.0, 0.0
    if body.kind == POLYGON:
        density, wind, stiffness, twist = _polygon_medium(plan, body)
    else:
        density, wind, stiffness = medium(plan.density, plan.surface, body.y, body.pad)
    vx, vy = body.vx - wind * plan.wind_x, body.vy - wind * plan.wind_y
    drag = body.drag * density
    if body.kind == POLYGON and drag:
        # A turning slab is slowed like a plate of the same reach.
        spin = 0.5 * drag * body.reach**4 * abs(body.rate) * body.mass * body.inverse_moment
        drag *= width_across(plan, body, vx, vy - 0.5 * h * plan.gravity * (vx == 0))
    ax, ay = body.kick_x, body.kick_y - plan.gravity + body.lift * density
    body.rest_x, body.rest_y = ax, ay
    # Bobbing that is too quick for the step is damped more, which keeps it stable.
    frequency = math.sqrt(abs(body.lift * stiffness))
    damping = frequency * max(2 * WAVES, 2 * (frequency * plan.step - 0.5))
    turn = body.magnus * density * body.rate
    ax, ay = _mean_acceleration(vx, vy, ax, ay, drag, damping, turn, h)
    spin = spin + damping if body.kind == POLYGON else _spin_drag(body, drag)
    body.gain_x, body.gain_y = h * ax, h * ay
    body.gain_rate = h * (twist - spin * body.rate) / (1 + h * spin)


@inner()
def _polygon_medium(plan: Record, body: Record) -> tuple[float, float, float, float]:
    """As `medium`, and the angular acceleration that buoyancy gives."""
    under = plan.surface - body.y
    if under > body.reach:
        return plan.density, 1.0 * (plan.surface == math.inf), 0.0, 0.0
    cos, sin = math.cos(body.angle), math.sin(body.angle)
    whole = area = moment = waterline = 0.0
    last = corner(plan, body.first_corner + body.corners - 1)
    x0, y0 = cos * last.x - sin * last.y, sin * last.x + cos * last.y - under
    for k in range(body.first_corner, body.first_corner + body.corners):
        point = corner(plan, k)
        x1, y1 = cos * point.x - sin * point.y, sin * point.x + cos * point.y - under
        more_area, more_moment, _, more_width = immersion(x0, y0, x1, y1)
        area, moment, waterline = area + more_area, moment + more_moment, waterline + more_width
        whole += 0.5 * (x0 + x1) * (y1 - y0)
        x0, y0 = x1, y1
    excess = (plan.density - AIR_DENSITY) / whole
    density = AIR_DENSITY + excess * area
    twist = body.lift * excess * moment * body.mass * body.inverse_moment
    return density, AIR_DENSITY * (1 - area / whole) / density, excess * abs(waterline), twist
