"""What collision layers mean for the search for contacts."""

import numpy as np
from numpy.typing import NDArray

from ....components import BlackHole, Bodies, Pinned
from ....components.layers import CollisionFilter
from ..compiler import Ints

Mask = NDArray[np.bool_]


def choose_searchers(layers: CollisionFilter, solid: Mask) -> Mask:
    """A few bodies that include a member of every pair that can touch.

    Such a pair has a `solid` member, and layers that meet. The largest groups that touch neither
    themselves nor each other are left out, so a belt of asteroids is never searched against itself.
    """
    groups = 4 * layers.layer + 2 * (layers.passes < 0) + solid
    _, examples, group_of, sizes = np.unique(groups, True, True, True)
    touch = layers.meet(examples[:, None], examples) & (solid[examples, None] | solid[examples])
    left_out = np.zeros(len(examples), bool)
    for group in np.argsort(-sizes, kind="stable").tolist():
        left_out[group] = not (touch[group, group] or touch[group, left_out].any())
    return ~left_out[group_of]


def can_merge_in_turn(bodies: Bodies, layers: CollisionFilter, pairs: Ints) -> Mask:
    """Of pairs that merge one after another, those whose bodies still meet when their turn comes.

    A body that was absorbed before then counts as its survivor.
    """
    parents: dict[int, int] = {}
    ranking = bodies.has(BlackHole), bodies.has(Pinned), bodies.mass, bodies.radius
    allowed = np.ones(len(pairs), bool)
    for place, (one, other) in enumerate(pairs.tolist()):
        while one in parents:
            one = parents[one]
        while other in parents:
            other = parents[other]
        allowed[place] = one != other and not layers.layer[one] & layers.passes[other]
        if allowed[place]:
            absorbed, survivor = sorted((one, other), key=lambda row: [x[row] for x in ranking])
            parents[absorbed] = survivor
    return allowed
