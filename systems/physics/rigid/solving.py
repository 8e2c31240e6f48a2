"""The end of a step: pymunk moves the held bodies on, and solves their contacts and joints."""

import math

from ....components.environment import BALL_INERTIA
from ..compiler import inner
from .chipmunk import ask_flag, read_state, run, write_body
from .contacts import review_contacts
from .flight import plan_kick
from .impacts import note_awake, release, smaller
from .layout import ASLEEP, BALL, HELD, LOOSE, Record, item
from .links import prepare_links, review_links
from .sleeping import REVIEW, review_sleep

CRUSHED = 0.15  # an overlap of this share of the size may be pushed out too hard
SHOVE = 0.05  # of its size: the farthest that a body is pushed out of overlaps in a step
FEWEST = 10  # iterations of the solver
PILE = 20  # the same for a pile that is coming to rest: the sooner it does, the sooner it sleeps
BOUNCE = 1000  # the same for a solve in which a polygon bounces, among few contacts
FEW_CONTACTS = 32
WORK = 6_000  # contacts times iterations, where more are needed: about 0.1 ms
STACK_WORK = 60_000  # the same for a few bodies whose masses are very unequal
HARD_WORK = 1e7  # the same in a second, for a cut, a heavy body on a light one, or a new space


@inner()
def solve(plan: Record) -> None:
    """All bodies must be at `plan.now`. Held ones come out with their velocity half a step on."""
    held = _give_forces(plan)
    if not held:
        return
    # A load spreads along a chain like heat, and the more slowly the lighter its links are.
    count = max(plan.contact_count + plan.link_count, held)
    needed = 8.0 * (plan.stiffness if plan.calm else count * plan.total_mass / plan.lightest)
    work = max(WORK, count * PILE * (plan.buried > 0.9 * held))
    if plan.hard:
        stack = count <= FEW_CONTACTS and not plan.stiffness
        work = max(work, STACK_WORK if stack else HARD_WORK * plan.step)
    iterations = max(FEWEST, int(min(needed, work / count)))
    prepare_links(plan, min(max(0.25 * iterations / (plan.stiffness + 1), 1e-3), 1.0))
    run(plan.cpSpaceSetIterations, (plan.space, iterations))
    plan.bounce_iterations = iterations
    if count <= FEW_CONTACTS:  # an error in a bounce lasts, where one in a load is soon made good
        plan.bounce_iterations = max(iterations, min(BOUNCE, STACK_WORK // count))
    plan.contact_count, plan.calm, plan.hard, plan.deepest = 0, True, False, 0.0
    run(plan.cpSpaceStep, (plan.space, plan.step))
    plan.work += 3 * held + count * iterations // 5
    _take_states(plan)
    review_contacts(plan)
    review_links(plan)
    if plan.began + plan.now >= plan.last_review + REVIEW:
        review_sleep(plan)


@inner()
def _give_forces(plan: Record) -> int:
    """Returns the number of held bodies."""
    held, h = 0, plan.step
    plan.lightest, plan.total_mass = math.inf, 0.0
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
        plan.lightest, plan.total_mass = min(plan.lightest, body.mass), plan.total_mass + body.mass
        plan_kick(plan, body, plan.now + 0.5 * h - body.kicked)
        body.moved |= plan.now != h
        if plan.hard or plan.deepest > CRUSHED:
            _limit_shove(plan, body)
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
def _limit_shove(plan: Record, body: Record) -> None:
    """pymunk is about to move the body out of its overlaps. That move is not swept, and along a
    chain it adds up, so it is made here and cut short."""
    write_body(plan, body, 0.0, 0.0, 0.0)
    run(plan.cpBodyUpdatePosition, (body.body, plan.step))
    new = read_state(plan, body)
    dx, dy, turn = new.x - body.x, new.y - body.y, new.angle - body.angle
    shove = abs(dx) + abs(dy) + abs(turn) * body.reach
    share = min(SHOVE * body.size / (shove + 1e-300), 1.0)
    body.x, body.y, body.angle = body.x + share * dx, body.y + share * dy, body.angle + share * turn
    body.travel, body.moved = body.travel + share * shove, True


@inner()
def _take_states(plan: Record) -> None:
    for i in range(plan.bodies):
        body = item(plan, i)
        woke = body.state == ASLEEP and not ask_flag(plan.cpBodyIsSleeping, (body.body,))
        if woke:
            note_awake(plan, body)  # a contact woke it, in the middle of pymunk's step
        if body.state != HELD:
            continue
        new = read_state(plan, body)
        duration = plan.now + 0.5 * plan.step - body.kicked
        if body.kind == BALL and body.jointed == LOOSE and not body.touches and not woke:
            _set_free(plan, body, new, duration)
            continue
        if duration > 0.4 * plan.step:  # a shorter kick would magnify errors
            ax, ay = (new.vx - body.vx) / duration, (new.vy - body.vy) / duration
            twist = (new.rate - body.rate) / duration
            body.smooth_x, body.smooth_y = smaller(ax, body.last_x), smaller(ay, body.last_y)
            body.smooth_rate = smaller(twist, body.last_rate)
            body.last_x, body.last_y, body.last_rate = ax, ay, twist
        speed = abs(new.vx) + abs(new.vy) + abs(new.rate) * body.reach
        body.travel += speed * plan.now + abs(new.x - body.x) + abs(new.y - body.y)
        body.x, body.y, body.angle = new.x, new.y, new.angle
        body.vx, body.vy, body.rate = new.vx, new.vy, new.rate
        body.kicked, body.load, body.dent = plan.now + 0.5 * plan.step, 0.0, 0.0
        body.supported, body.support_load, body.loads = 0, 0.0, 0


@inner()
def _set_free(plan: Record, ball: Record, new: Record, duration: float) -> None:
    """Release a ball that touches nothing. Of its kick it keeps only the part that is past."""
    ax, ay = ball.rest_x, ball.rest_y
    if duration > 1e-6 * plan.step:
        ax, ay = ball.gain_x / duration, ball.gain_y / duration
    past = plan.now - ball.kicked
    ball.x, ball.y = new.x, new.y
    ball.vx, ball.vy = ball.vx + past * ax, ball.vy + past * ay
    if ball.brake:
        run(plan.cpConstraintSetMaxForce, (ball.brake, 0.0))
    release(ball)
