"""The impact of a ball on another or on the ground, and the changes between free and held."""

import math

from ..compiler import inner
from .chipmunk import run
from .encounters import is_lasting, mixed, pressed_speed, separation
from .flight import move_to, plan_path, state_at
from .layout import ASLEEP, BALL, FIXED, FREE, HELD, LOOSE, Record, box, corner, item, report

QUICK = 0.02  # an impact is quick if the ball has moved less than this share of its radius
INSTANT = 1e-7  # since its last one, and instant if it has moved less than this


@inner()
def collide(plan: Record, i: int, j: int) -> None:
    """Resolve the impact of ball i on item j, by Newton's law and with Coulomb's friction."""
    ball, other = item(plan, i), item(plan, j)
    move_to(ball, plan.now)
    if other.state != FIXED:
        move_to(other, plan.now)
    line, radius = corner(plan, other.first_corner), ball.pad + other.pad
    _, nx, ny = separation(ball.x - other.x, ball.y - other.y, line, radius)
    closing = (other.vx - ball.vx) * nx + (other.vy - ball.vy) * ny
    bounce = mixed(ball.bounce, other.bounce, other)
    lasting = is_lasting(plan, ball, other, closing, nx, ny)
    if closing > pressed_speed(plan, ball, other, nx, ny):
        add_report(plan, ball, other, closing, False)
    for body in (ball, other):
        if body.state != FIXED:
            _count_impact(plan, body, abs(closing), bounce)
            if lasting:
                hold(plan, body)
            else:
                _loosen(plan, body, bounce)
    vx, vy = ball.vx - other.vx, ball.vy - other.vy
    lightness = ball.inverse_mass + other.inverse_mass
    normal = max(-(vx * nx + vy * ny), 0.0) * (1.0 if lasting else 1 + bounce) / lightness
    # Friction can at most stop the two surfaces from sliding on each other.
    sliding = vy * nx - vx * ny - ball.rate * ball.pad - other.rate * other.pad
    lightness += ball.inverse_moment * ball.pad**2 + other.inverse_moment * other.pad**2
    most = mixed(ball.friction, other.friction, other) * normal
    tangent = min(max(-sliding / lightness, -most), most)
    impulse_x, impulse_y = normal * nx - tangent * ny, normal * ny + tangent * nx
    for k, sign in ((i, 1.0), (j, -1.0)):
        body = item(plan, k)
        if body.state != FIXED:
            body.vx += sign * impulse_x * body.inverse_mass
            body.vy += sign * impulse_y * body.inverse_mass
            body.rate -= tangent * body.pad * body.inverse_moment
            body.moved = body.struck = True
            box(plan, k).version += 1
            plan_path(plan, body)


@inner()
def _count_impact(plan: Record, body: Record, closing: float, bounce: float) -> None:
    """Elastic balls may rattle thousands of times, and count only when they are jammed."""
    moved = closing * (plan.now - body.last_hit)
    body.last_hit = plan.now
    if moved < QUICK * body.size:
        body.streak += 1.0 if bounce < 1 else 0.25 if moved < INSTANT * body.size else 2.0**-10


@inner()
def _loosen(plan: Record, body: Record, bounce: float) -> None:
    """Set a ball free for a bounce, so that it is exact. One that is deep in a pile stays held."""
    wake(plan, body)
    if body.state == HELD and body.jointed == LOOSE and (bounce >= 1 or body.loads <= 1):
        if not body.supported:  # what another ball gave it must not count, to keep the momentum
            body.smooth_x = smaller(body.smooth_x, body.rest_x)
            body.smooth_y, body.smooth_rate = smaller(body.smooth_y, body.rest_y), 0.0
        _, _, body.vx, body.vy, _, body.rate = state_at(body, plan.now)
        release(body)


@inner()
def smaller(one: float, other: float) -> float:
    """The minmod limiter: of two accelerations, the part that they have in common."""
    return max(min(one, other), min(max(one, other), 0.0))


@inner()
def release(ball: Record) -> None:
    ball.state, ball.touches, ball.loads, ball.supported, ball.load = FREE, 0, 0, 0, 0.0
    ball.smooth_x = ball.smooth_y = ball.smooth_rate = 0.0


@inner()
def hold(plan: Record, body: Record) -> None:
    """Hand a body over to pymunk, from its state at `plan.now`."""
    wake(plan, body)
    plan.calm = False
    if body.state == FREE:
        body.state, body.kicked, body.moved = HELD, plan.now, True
        body.last_x = body.last_y = body.last_rate = 0.0


@inner()
def wake(plan: Record, body: Record) -> None:
    """pymunk wakes all that sleep with it, and the next solve finds out which those are."""
    plan.calm &= body.state == FREE
    if body.state == ASLEEP:
        run(plan.cpBodyActivate, (body.body,))
        plan.woken = True
        note_awake(plan, body)


@inner()
def note_awake(plan: Record, body: Record) -> None:
    body.state, body.since, body.kicked, body.travel = HELD, plan.now, 0.5 * plan.step, math.inf
    plan.awake += 1


@inner()
def add_report(plan: Record, body: Record, other: Record, speed: float, splash: bool) -> None:
    """Note an impact or a splash. Where they are rare, each is announced at its own instant."""
    if plan.report_count < plan.report_room:
        new = report(plan, plan.report_count)
        swap = (other.kind == BALL and other.serial < body.serial) or body.serial == 0
        new.first, new.second = (other.serial, body.serial) if swap else (body.serial, other.serial)
        new.speed, new.x, new.size, new.splash = speed, body.x, body.reach, splash
        plan.report_count += 1
    plan.announcing |= plan.report_credit >= 1 or 2 * plan.report_count > plan.report_room
