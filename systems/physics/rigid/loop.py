"""The compiled loop: events in order of time, and a solve at the end of each step.

Each moving body has one event in the queue, its earliest.

- REPLAN: the parabola that it is on ends.
- RECHECK: it has come as far as it had looked ahead.
- IMPACT: it is a ball, and meets another or the ground.
- HAND_OVER: a free ball is about to meet something that only pymunk can deal with.
- CUT: two held bodies have met, and the step ends now, before they sink in any deeper.
- DRAINED: its centre has entered a drain.

An event is out of date if the partner's path has changed since it was predicted.
"""

import math

from ..compiler import Floats, inner, kernel
from ..table import MASS, POSITION, START, VELOCITY, X, Y
from ..trail_sampling import TrailData, sample
from .chipmunk import run
from .encounters import cut_cost, predict
from .flight import move_to, plan_path, state_at
from .grid import enclose, refill
from .impacts import add_report, collide, hold
from .layout import (
    BALL,
    CUT,
    DRAINED,
    FORCES,
    FREE,
    HAND_OVER,
    HELD,
    IMPACT,
    PLAN_PATHS,
    REPLAN,
    RUN,
    SOLVE,
    Record,
    box,
    item,
    node,
    plan_at,
)
from .queue import schedule
from .solving import solve

REACHED, STEPPED, REPORTING, TIRED, NEEDS_FORCES, ENTERED_DRAIN, OVERFLOWED, CROSSED = range(8)
"""Why the loop has returned. It is TIRED after `MAX_WORK`, so that its caller can answer. Only a
`RigidSweep` returns CROSSED, when a body has entered or left a sensor."""

MAX_WORK = 10_000  # about a millisecond
LARGEST = 1e100  # no position, velocity or acceleration above this may reach pymunk
REPORT_PERIOD = 1 / 240  # s; in a crowd, impacts are announced together this often
REPORT_BURST, REPORTS_A_SECOND = 32.0, 60.0  # those that are announced at their own instant
CUT_BURST, CUTS_A_STEP = 4.0, 0.25  # in units of `cut_cost`
FEW = 200  # with fewer bodies awake, the solve at a cut is worth many iterations
CREEP = 0.04  # a ball creeps if it moves by less than this share of its radius in a step
SPLASH = 0.3  # the least speed that makes a splash, as a share of sqrt(g size)


@kernel(_nrt=False)
def advance(address: int, target: float, each_step: bool, table: Floats, trails: TrailData) -> int:
    """Go on towards a time on the clock. `table` is scratch space for sampling the trails."""
    plan = plan_at(address)
    plan.work = 0
    while True:
        if plan.phase == FORCES:
            if plan.window < math.inf:
                return NEEDS_FORCES
            plan.phase = SOLVE
        if plan.phase == SOLVE:
            plan.phase = PLAN_PATHS
            if plan.now >= plan.end:
                if not _end_step(plan):
                    return OVERFLOWED
                if each_step or plan.announcing or plan.broken:
                    return STEPPED
        if plan.phase != RUN:
            if not _begin_window(plan):
                return OVERFLOWED
            _sample_trails(plan, table, trails)

        time = min(node(plan, 1).time, plan.limit)
        if plan.announcing and (time > plan.now or 2 * plan.report_count > plan.report_room):
            _sample_trails(plan, table, trails)
            return REPORTING
        if plan.began + time > target:
            return REACHED
        if plan.work > MAX_WORK:
            return TIRED
        plan.now = time
        if node(plan, 1).time > plan.limit:
            plan.phase = FORCES
        elif not _take_event(plan, node(plan, 1).item):
            return ENTERED_DRAIN


@inner()
def _take_event(plan: Record, i: int) -> bool:
    """Returns False if the body has entered a drain."""
    own = box(plan, i)
    j, event = own.partner, own.event
    changed = i
    if box(plan, j).version == own.partner_version:
        if event == DRAINED:
            plan.drained = i
            return False
        if event == CUT:
            plan.cut_credit -= cut_cost(plan)
            plan.end, plan.phase, plan.calm = plan.now, FORCES, False
            plan.hard |= plan.awake < FEW
            return True
        if event == IMPACT:
            collide(plan, i, j)
            changed = j
        elif event in (HAND_OVER, REPLAN):
            for k in (i, j):
                body = item(plan, k)
                if body.state == FREE:
                    move_to(body, plan.now)
                    if event == HAND_OVER:
                        hold(plan, body)
                        body.smooth_x, body.smooth_y = body.ax, body.ay
                    plan_path(plan, body)
                    box(plan, k).version += 1
            changed = j
    for k in (i, changed):
        if item(plan, k).state <= HELD:
            predict(plan, k, False)
        if changed == i:
            break
    return True


@inner()
def _end_step(plan: Record) -> bool:
    """Solve, and make the end of this step the start of the next. False if numbers overflowed."""
    length, plan.next_end = plan.now, plan.step
    if plan.awake or plan.woken:
        for i in range(plan.bodies):
            body = item(plan, i)
            if body.state <= HELD:
                move_to(body, length)
                if body.state == FREE:
                    body.dent = 0.0
                    body.travel += length * (abs(body.vx) + abs(body.vy))
                if not _is_finite(body):
                    return False
        solve(plan)
        for i in range(plan.bodies):
            body = item(plan, i)
            if body.state <= HELD:
                body.since, body.kicked = 0.0, body.kicked - length
                body.last_hit, body.streak, body.struck = body.last_hit - length, 0.0, False
                if plan.surface < math.inf:
                    _look_for_splash(plan, body)
    plan.began, plan.now, plan.end = plan.began + length, 0.0, plan.next_end
    if plan.end < plan.step:
        plan.cut_credit, plan.hard = plan.cut_credit - cut_cost(plan), plan.awake < FEW
    plan.cut_credit = min(plan.cut_credit + CUTS_A_STEP * length / plan.step, CUT_BURST)
    plan.cut_credit = max(plan.cut_credit, -512 * cut_cost(plan))
    plan.report_credit = min(plan.report_credit + REPORTS_A_SECOND * length, REPORT_BURST)
    if plan.report_count and plan.began >= plan.next_report:
        plan.announcing, plan.next_report = True, plan.began + 0.999 * REPORT_PERIOD
    plan.work += 1
    return True


@inner()
def _look_for_splash(plan: Record, body: Record) -> None:
    wet = body.y - body.size < plan.surface
    if wet and not body.wet and -body.vy > SPLASH * math.sqrt(abs(plan.gravity) * body.size):
        add_report(plan, body, body, math.sqrt(body.vx**2 + body.vy**2), True)
    body.wet = wet


@inner()
def _is_finite(body: Record) -> bool:
    total = abs(body.x) + abs(body.y) + abs(body.vx) + abs(body.vy) + abs(body.rate)
    return total + abs(body.push_x) + abs(body.push_y) + abs(body.kick_x + body.kick_y) < LARGEST


@inner()
def _begin_window(plan: Record) -> bool:
    """Plan each path, and predict each body's first event. False if the numbers overflowed."""
    count, plan.buried = plan.bodies if plan.awake else 0, 0
    if plan.phase == PLAN_PATHS:
        plan.limit, plan.awake = min(plan.end, plan.now + plan.window), 0
        if plan.end - plan.limit < 1e-6 * plan.window:  # which is rounding, or there is no window
            plan.limit = plan.end
        for i in range(count):
            body = item(plan, i)
            if body.state <= HELD:
                plan.awake += 1
                move_to(body, plan.now)
                if not _is_finite(body):
                    return False
                plan_path(plan, body)
    for i in range(count):
        body = item(plan, i)
        body.passive = body.state > HELD or _is_buried(plan, body)
        if body.passive:
            schedule(plan, i, math.inf)
            if body.state == HELD:
                plan.buried += 1
                enclose(plan, i, plan.limit)
    if 2 * (plan.awake - plan.buried) > plan.item_count:
        refill(plan, False)  # each body then meets only those that have had their turn
    for i in range(count):
        if not item(plan, i).passive:
            predict(plan, i, True)
    plan.phase = RUN
    return True


@inner()
def _is_buried(plan: Record, ball: Record) -> bool:
    """Whether it creeps along inside a pile, where pymunk alone can deal with what it meets."""
    slow = (abs(ball.vx) + abs(ball.vy)) * plan.step < CREEP * ball.size
    return (
        slow
        and ball.loads > 1
        and ball.kind == BALL
        and not (ball.struck or ball.jointed or plan.draining)
    )


@inner()
def _sample_trails(plan: Record, table: Floats, trails: TrailData) -> None:
    if len(trails[0]) and plan.awake:
        for i in range(plan.bodies):
            x, y, vx, vy, _, _ = state_at(item(plan, i), plan.now)
            table[POSITION + X, i], table[POSITION + Y, i], table[MASS, i] = (
                x,
                y,
                item(plan, i).mass,
            )
            table[VELOCITY + X, i], table[VELOCITY + Y, i] = vx, vy
        sample(table, START, plan.origin + (plan.began + plan.now), trails)


@kernel(_nrt=False)
def show(address: int, time: float, position: Floats, velocity: Floats, spin: Floats) -> None:
    """Write the state at a time in the step, which must not be past the next event."""
    plan = plan_at(address)
    for i in range(plan.bodies):
        x, y, vx, vy, angle, rate = state_at(item(plan, i), time)
        position[i, 0], position[i, 1], velocity[i, 0], velocity[i, 1] = x, y, vx, vy
        spin[i, 0], spin[i, 1] = angle, rate


@kernel(_nrt=False)
def adopt(address: int) -> None:
    """Take over new tables: fill the grid, and tell pymunk each body's row."""
    plan = plan_at(address)
    refill(plan, True)
    for i in range(plan.item_count):
        body = item(plan, i)
        enclose(plan, i, plan.now)
        if body.body:
            run(plan.cpBodySetUserData, (body.body, i))
    plan.awake = plan.bodies
