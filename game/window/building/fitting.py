"""Whether pieces fit into a scene, and lifting a new body to where it does. Points are x + iy."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ....components import Bodies, Emitter, Pinned, Rules, Sensor
from ....components.axes import as_pairs
from ....components.outlines import contains
from ....components.overlaps import depths, in_ground, overlap
from ....components.placed import corners_of, shape_of
from ....levels import LevelError, check_bodies
from ....levels.building.checks import MAX_GROUND_OVERLAP
from ...simulation import Simulation
from ..editing.things import Footprint, body_footprint
from ..tools.room import way_inside
from .pieces import Pieces

TOUCHING = 0.05  # of a body's size. Resting bodies sink in a little, which is no overlap
LIFTS = 24  # heights that are tried for a body that is drawn in the ground
HALVINGS = 8  # between two of those, to find where it just touches


def check_room(sim: Simulation, pieces: Pieces, moved: Bodies, replacing: bool) -> None:
    """Raise LevelError if something would be in the ground, under the floor or beyond a wall.

    `moved` are those of the bodies that are new, or have a new place or size.
    """
    level, bodies = sim.level, sim.bodies
    if not level.environment.has_ground:
        return
    new = [np.array(piece.corners) for piece in pieces.ground.values()]
    old = [
        x for k, x in enumerate(sim.world.rules.ground) if not (replacing and k in pieces.ground)
    ]
    for row in _buried(moved, [*old, *new])[:1]:
        raise LevelError(f"{moved.label(row)} would be in the ground")
    for row in _buried(bodies, new) if new else ():
        if not (replacing and pieces.bodies.find(bodies.serial.item(row)) is not None):
            raise LevelError(f"that would bury {bodies.label(row)}")
    check_bodies(level.model_copy(update={"ground": ()}), moved)
    for key, part in bodies.parts.items() if new else ():
        if isinstance(part, Emitter) and not (replacing and key in pieces.parts):  # noqa: SIM102
            if any(contains(outline, np.array([part.position]))[0] for outline in new):
                raise LevelError("that would bury an emitter")
    for part in pieces.parts.values():
        if isinstance(part, Emitter):
            _check_emitter(sim.world.rules, part, [*map(np.array, old), *new])


def settled(sim: Simulation, pieces: Pieces) -> Pieces:
    """A new body, moved out of the floor, the walls, the ground and the obstacles.

    Raises LevelError if that would take it further than its own height.
    """
    body, rules = pieces.bodies.copy(), sim.world.rules
    if body.has(Pinned)[0]:
        return pieces
    low, high = pieces.outlines().bounds()
    shift, height = way_inside(rules, low, high), (high - low).imag
    if rules.borders and ((high - low).real > rules.borders[0] or height > rules.borders[1]):
        raise LevelError("that does not fit between the walls")
    body.position[0] += as_pairs(shift)
    corners, radius, slack = corners_of(body, 0), _padding(body, 0), TOUCHING * _size(body, 0)
    fixed = [(np.array([bar.start, bar.end]), bar.radius) for bar in rules.obstacles]
    fixed += [(np.array(outline), 0.0) for outline in rules.ground]
    reach = body.radius[0] + height
    fixed = [(x, pad) for x, pad in fixed if _is_near(x, body.position[0], reach + pad)]

    def depth(lift: float) -> float:
        lifted = corners + np.array([0, lift])
        return max((overlap(lifted, x) + radius + pad for x, pad in fixed), default=0)

    if depth(0) > slack:
        step = height / LIFTS
        free = next((k * step for k in range(1, LIFTS + 1) if depth(k * step) <= 0), None)
        if free is None:
            raise LevelError("the ground or an obstacle is in the way")
        for _ in range(HALVINGS):
            free -= (step := step / 2) * (depth(free - step) <= 0)
        body.position[0, 1] += free
    return replace(pieces, bodies=body)


def overlapping(bodies: Bodies, footprint: Footprint) -> Iterator[int]:
    """The rows of the bodies that reach into a footprint by more than a resting body does."""
    outline = as_pairs(footprint.points)
    for row in _near(bodies, footprint):
        depth = overlap(corners_of(bodies, row), outline) + _padding(bodies, row) + footprint.radius
        if depth > TOUCHING * _size(bodies, row):
            yield row


def check_nothing_covered(bodies: Bodies, footprint: Footprint) -> None:
    """Raise LevelError if a new solid would hold the whole of a body."""
    for row in _near(bodies, footprint):
        other = body_footprint(bodies, row)
        inside = depths(as_pairs(footprint.points), as_pairs(other.points)) + footprint.radius
        if inside.min() >= other.radius:
            raise LevelError(f"that would bury {bodies.label(row)}")


def _buried(bodies: Bodies, ground: list) -> list[int]:
    buried = (
        in_ground(bodies, ground, MAX_GROUND_OVERLAP) & ~bodies.has(Pinned) & ~bodies.has(Sensor)
    )
    return np.flatnonzero(buried).tolist()


def _check_emitter(rules: Rules, emitter: Emitter, ground: list[np.ndarray]) -> None:
    place, reach = complex(*emitter.position), (1 - TOUCHING) * emitter.radius * (1 + 1j)
    if way_inside(rules, place - reach, place + reach):
        raise LevelError("the emitter would be in the floor or a wall")
    least = (MAX_GROUND_OVERLAP - 1) * emitter.radius
    if any(depths(outline, np.array([emitter.position]))[0] > least for outline in ground):
        raise LevelError("the emitter would be in the ground")


def _near(bodies: Bodies, footprint: Footprint) -> list[int]:
    """The rows of the solid bodies whose circles reach into a footprint."""
    reach = depths(as_pairs(footprint.points), bodies.position) + bodies.radius + footprint.radius
    return np.flatnonzero((reach > 0) & ~bodies.has(Sensor)).tolist()


def _is_near(outline: np.ndarray, place: np.ndarray, reach: float) -> bool:
    return bool(np.maximum(outline.min(0) - place, place - outline.max(0)).max() < reach)


def _padding(bodies: Bodies, row: int) -> float:
    return 0.0 if shape_of(bodies, row) else bodies.radius.item(row)


def _size(bodies: Bodies, row: int) -> float:
    shape = shape_of(bodies, row)
    return shape.half_width if shape else bodies.radius.item(row)
