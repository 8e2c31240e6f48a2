"""The end of a step: pymunk moves the held bodies on, and solves their contacts and joints."""

import math

from ....components.environment import BALL_INERTIA
from ..compiler import inner
from .chipmunk import ask_flag, read_state, run, write_body
from .contacts import review_contacts
from .flight import plan_kick
from .impacts import note_awake, release
from .layout import ASLEEP, BALL, HELD, LOOSE, Record, item
from .links import prepare_links, review_links
from .sleeping import REVIEW, review_sleep

FEWEST = 10  # iterations of the solver
WORK = 6_000  # contacts times iterations, where more are needed: about 0.1 ms
HARD_WORK = 60_000  # the same for an impact, for a heavy body on a light one, or for a new space


@inner()
def solve(plan: Record) -> None:
    """All bodies must be at `plan.now`. Held ones come out with their velocity half a step on."""
    held = _give_forces(plan)
    if not held:
        return
    joints = prepare_links(plan)
    # A load spreads along a chain like heat, and the more slowly the lighter its links are.
    count = max(plan.contact_count, held) + joints
    needed = 4.0 * count * count * plan.heaviest / plan.lightest
    afforded = (HARD_WORK if plan.hard else WORK) / count
    iterations = FEWEST if plan.calm and not joints else max(FEWEST, int(min(needed, afforded)))
    run(plan.cpSpaceSetIterations, (plan.space, iterations))
    plan.contact_count, plan.calm, plan.hard = 0, True, False
    run(plan.cpSpaceStep, (plan.space, plan.step))
    plan.work += 3 * held + count * iterations // 5
    _take_states(plan)
    review_contacts(plan)
    review_links(plan)
    if plan.began + plan.now >= plan.last_review + REVIEW:
        review_sleep(plan)
    for i in range(plan.bodies):
        ball = item(plan, i)
        if ball.state == HELD and ball.kind == BALL and ball.jointed == LOOSE and not ball.touches:
            # Take back the part of its kick that lies ahead.
            ball.vx -= 0.5 * plan.step * ball.last_x
            ball.vy -= 0.5 * plan.step * ball.last_y
            if ball.brake:
                run(plan.cpConstraintSetMaxForce, (ball.brake, 0.0))
            release(ball)


@inner()
def _give_forces(plan: Record) -> int:
    """Returns the number of held bodies."""
    held, h = 0, plan.step
    plan.lightest, plan.heaviest = math.inf, 0.0
    for i in range(plan.bodies):
        body = item(plan, i)
        if (
            plan.woken
            and body.state == ASLEEP
            and not ask_flag(plan.cpBodyIsSleeping, (body.body,))
        ):
            note_awake(plan, body)
        if body.state != HELD:
            continue
        held += 1
        plan.lightest, plan.heaviest = min(plan.lightest, body.mass), max(plan.heaviest, body.mass)
        plan_kick(plan, body, plan.now + 0.5 * h - body.kicked)
        body.moved |= plan.now != h
        # pymunk adds the weight by itself, so that a body which it wakes has that at least.
        force_x, force_y = body.mass * body.gain_x / h, body.mass * (body.gain_y / h + plan.gravity)
        write_body(plan, body, force_x, force_y, body.gain_rate / h / body.inverse_moment)
        if not body.listed:
            run(plan.cpSpaceAddBody, (plan.space, body.body))
            if body.shape:
                run(plan.cpSpaceAddShape, (plan.space, body.shape))
            if body.brake:
                run(plan.cpSpaceAddConstraint, (plan.space, body.brake))
        if body.brake:  # the torque that slows a rolling ball by this share of the normal force
            torque = (1 + BALL_INERTIA) * plan.rolling_resistance * body.pad * body.load / h
            run(plan.cpConstraintSetMaxForce, (body.brake, torque))
        body.listed, body.touches = True, 0
    plan.woken = False
    return held


@inner()
def _take_states(plan: Record) -> None:
    for i in range(plan.bodies):
        body = item(plan, i)
        if body.state == ASLEEP and not ask_flag(plan.cpBodyIsSleeping, (body.body,)):
            note_awake(plan, body)  # a contact woke it, in the middle of pymunk's step
        if body.state != HELD:
            continue
        new = read_state(plan, body)
        duration = plan.now + 0.5 * plan.step - body.kicked
        alone = body.jointed == LOOSE and not body.touches
        if duration > (1e-6 if alone else 0.4) * plan.step:  # a short kick would magnify errors
            ax, ay = (new.vx - body.vx) / duration, (new.vy - body.vy) / duration
            twist = (new.rate - body.rate) / duration
            body.smooth_x, body.smooth_y = _smaller(ax, body.last_x), _smaller(ay, body.last_y)
            body.smooth_rate = _smaller(twist, body.last_rate)
            body.last_x, body.last_y, body.last_rate = ax, ay, twist
        speed = abs(new.vx) + abs(new.vy) + abs(new.rate) * body.reach
        body.travel += speed * plan.now + abs(new.x - body.x) + abs(new.y - body.y)
        body.x, body.y, body.angle = new.x, new.y, new.angle
        body.vx, body.vy, body.rate = new.vx, new.vy, new.rate
        body.kicked, body.load, body.dent = plan.now + 0.5 * plan.step, 0.0, 0.0
        body.supported, body.support_load = 0, 0.0


@inner()
def _smaller(one: float, other: float) -> float:
    """The minmod limiter: of two accelerations in a row, the part that they have in common."""
    return max(min(one, other), min(max(one, other), 0.0))
