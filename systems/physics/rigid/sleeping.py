"""Puts to sleep each island of bodies that has come to rest.

An island is all that touch or are joined, directly or through others. pymunk keeps it asleep, and
wakes all of it at a touch. But pymunk cannot be left to choose, since giving a body its forces
counts as a disturbance there, and since one threshold would freeze a slow ball or a small swing.
"""

import math

from ..compiler import inner
from .chipmunk import ask_flag, run
from .grid import search
from .layout import ASLEEP, FIXED, FREE, HELD, LOOSE, Record, contact, found, island, item, link

REVIEW = 0.25  # s between two looks
PILE = 8  # an island of this many bodies and no joints is a pile
# Speeds, as shares of sqrt(g size), which is 1 m/s for a radius of 0.1 m.
STILL = 1e-7  # any island sleeps if all its bodies are slower than this
PILE_FASTEST, PILE_MEAN = 0.02, 1e-3  # a pile is never quite still


@inner()
def _leader(plan: Record, i: int) -> int:
    while island(plan, i).leader != i:
        island(plan, i).leader = island(plan, island(plan, i).leader).leader
        i = island(plan, i).leader
    return i


@inner()
def _unite(plan: Record, i: int, j: int) -> None:
    if item(plan, i).state != FIXED and item(plan, j).state != FIXED:
        i, j = _leader(plan, i), _leader(plan, j)
        island(plan, max(i, j)).leader = min(i, j)


@inner()
def _is_slow(own: Record) -> bool:
    return own.fastest < PILE_FASTEST and not own.strict


@inner()
def review_sleep(plan: Record) -> None:
    """Call it right after a solve, while the contacts are those that pymunk has."""
    clock = plan.began + plan.now
    period = clock - plan.last_review
    plan.last_review = clock
    for i in range(plan.bodies):
        own = island(plan, i)
        own.leader, own.members, own.fastest, own.total = i, 0, 0.0, 0.0
        own.strict = own.enclosed = False
    for c in range(plan.contact_count):
        _unite(plan, contact(plan, c).first, contact(plan, c).second)
    for k in range(plan.link_count):
        _unite(plan, link(plan, k).first, link(plan, k).second)
    for i in range(plan.bodies):
        body, own = item(plan, i), island(plan, _leader(plan, i))
        if body.state == HELD:
            scale = math.sqrt(abs(plan.gravity) * body.size) + 1e-300
            speed = body.travel / period / scale
            own.members, own.total = own.members + 1, own.total + speed
            own.fastest, own.strict = max(own.fastest, speed), own.strict or body.jointed != LOOSE
        body.travel = 0.0
        left_behind = body.state == FREE and body.listed
        if left_behind and not ask_flag(plan.cpBodyIsSleeping, (body.body,)):
            run(plan.cpBodySleepWithGroup, (body.body, 0))  # so that pymunk spends nothing on it
    if not plan.sleepy or plan.contact_count == plan.contact_room:
        return
    for i in range(plan.bodies):
        body, own = item(plan, i), island(plan, _leader(plan, i))
        if body.state == HELD:
            body.piled = (
                own.members >= PILE and _is_slow(own) and own.total < PILE_MEAN * own.members
            )
    # A ball that lies loose in a gap of a pile sleeps with it, or it would wake it again and again.
    for i in range(plan.bodies):
        body, own = item(plan, i), island(plan, _leader(plan, i))
        if body.state == HELD and own.members < PILE and _is_slow(own):
            for k in range(search(plan, i)):
                other = item(plan, found(plan, k).value)
                own.enclosed |= other.piled and other.state != FREE
    for i in range(plan.bodies):
        leader = _leader(plan, i)  # it has the lowest row, so it falls asleep first
        body, own = item(plan, i), island(plan, leader)
        if body.state == HELD and (body.piled or own.enclosed or own.fastest < STILL):
            group = item(plan, leader).body if leader != i else 0
            run(plan.cpBodySleepWithGroup, (body.body, group))
            body.state, body.moved, body.since, body.streak = ASLEEP, True, 0.0, 0.0
            body.vx = body.vy = body.rate = body.smooth_x = body.smooth_y = body.smooth_rate = 0.0
            body.last_x = body.last_y = body.last_rate = 0.0
            body.struck, body.last_hit = False, -math.inf
