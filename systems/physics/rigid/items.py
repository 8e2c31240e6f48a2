"""Makes the table of items from the columns, and carries over what an edit has left alone."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ....components import Bodies, Drain, Pinned, Sensor, Shape, Spin
from ....components.layers import EVERYTHING
from ....components.outlines import contains
from ...core.energy import moments_of_inertia
from ..compiler import Floats, Ints
from .fixtures import Fixtures, Solids
from .fluid import Fluid
from .layout import (
    ASLEEP,
    BALL,
    CORNER,
    DRAIN,
    FIXED,
    FREE,
    HELD,
    ITEM,
    LOOSE,
    MARGIN,
    NOTHING,
    POLYGON,
    Table,
)
from .outlines import outline_of, ways_to_outline

Mask = NDArray[np.bool_]
STATE = "x", "y", "vx", "vy", "angle", "rate"
"""In the order of the columns Position, Velocity and Spin."""
BUILD = "pad", "size", "inverse_mass", "inverse_moment", "layer", "passes"
"""If one of these changes, pymunk needs a new body."""
MATERIAL = "bounce", "friction", "lift", "drag", "magnus", "jointed"
_LAYOUT = "first_corner", "first_joined", "last_joined"


def column_state(bodies: Bodies) -> Floats:
    return np.hstack([bodies.position, bodies.velocity, bodies.column(Spin)])


def item_table(
    bodies: Bodies, fluid: Fluid, solids: Solids | None, fixtures: Fixtures, drains: Sequence[Drain]
) -> tuple[Table, Table]:
    """The items, each as if it were new, and their corners."""
    n, pinned = len(bodies), bodies.has(Pinned)
    items = np.zeros(n + 1 + len(fixtures.items) + len(drains), ITEM)
    own, edges = items[:n], items[n + 1 : n + 1 + len(fixtures.items)]
    as_bytes(edges)[:] = as_bytes(fixtures.items)
    edges["first_corner"] = np.arange(1, 1 + len(fixtures.corners), 2)
    items["state"][n:], items["kind"][n] = FIXED, NOTHING
    items["size"][n] = items["until"] = np.inf
    for sink, drain in zip(items[len(items) - len(drains) :], drains, strict=True):
        sink["kind"], (sink["x"], sink["y"]), sink["size"] = DRAIN, drain.position, drain.radius
        sink["pad"] = sink["reach"] = drain.radius

    for name, values in zip(STATE, column_state(bodies).T, strict=True):
        own[name] = values
    own["serial"], own["state"], own["corners"] = bodies.serial, np.where(pinned, FIXED, FREE), 1
    own["pad"] = own["size"] = own["reach"] = bodies.radius
    own["weightless"] = massless = bodies.mass == 0
    own["mass"] = bodies.mass + massless  # pymunk needs some, even for a body that it never steps
    own["inverse_mass"] = ~pinned / own["mass"]
    own["inverse_moment"] = ~pinned / (moments_of_inertia(bodies) + massless)
    own["lift"], own["drag"], own["magnus"] = fluid.lift, fluid.drag, fluid.magnus
    if solids:
        own["bounce"], own["friction"] = solids.bounce, solids.friction
        own["layer"], own["passes"] = solids.layers or (0, 0)
    if bodies.any_has(Sensor):
        own["passes"][bodies.has(Sensor)] = EVERYTHING  # drains too, even if nothing is solid

    corners = [np.zeros(1, CORNER), fixtures.corners]  # every ball has the first
    if shapes := bodies.objects(Shape):
        rows, (outlines, sizes) = list(shapes), zip(*map(outline_of, shapes.values()), strict=True)
        counts = np.array(list(map(len, outlines)))
        own["kind"][rows], own["pad"][rows], own["size"][rows] = POLYGON, 0.0, sizes
        own["first_corner"][rows] = 1 + len(fixtures.corners) + counts.cumsum() - counts
        own["corners"][rows] = own["edges"][rows] = counts
        corners += outlines
    own["margin"] = MARGIN * own["size"]
    return items, np.frombuffer(bytearray().join(map(np.ndarray.tobytes, corners)), CORNER)


def free_sensors(bodies: Table) -> None:
    """Let each sensor that has no joint fly as a ball does, so that pymunk never steps it.

    Its size becomes infinite, as that of the ground is, so that no step or tolerance follows it.
    """
    rows = np.flatnonzero((bodies["passes"] == EVERYTHING) & (bodies["jointed"] == LOOSE))
    bodies["kind"][rows], bodies["size"][rows] = BALL, np.inf
    bodies["pad"][rows] = bodies["reach"][rows]


def start_bodies(bodies: Table, now: float, fluid: Fluid, gravity: float) -> None:
    """Let every body start afresh at a time in the step. Only a loose ball starts free."""
    bodies["since"] = bodies["kicked"] = now
    bodies["last_hit"], bodies["travel"] = -np.inf, np.inf
    bodies["moved"] = bodies["struck"] = True
    bodies["wet"] = bodies["y"] - bodies["size"] < fluid.surface
    bodies["rest_y"] = fluid.lift * fluid.density * bodies["wet"] - gravity
    bodies["state"][(bodies["state"] == FREE) & ~_is_loose_ball(bodies)] = HELD


def _is_loose_ball(bodies: Table) -> Mask:
    return (bodies["kind"] == BALL) & (bodies["jointed"] == LOOSE)


def as_bytes(table: Table) -> Table:
    """numpy copies records field by field, which is slow, unless it sees them as plain bytes."""
    return table.view(f"V{table.itemsize}")


def differ(one: Table, other: Table, names: Sequence[str]) -> Mask:
    return np.any([one[name] != other[name] for name in names], axis=0)


def carry_over(
    new: Table, rows: Ints, old: Table, shown: Floats, state: Floats, now: float
) -> Mask:
    """Let `rows` of the new bodies go on as the `old` ones did, as far as no edit forbids it.

    `shown` is the state that the columns were given for those, and `state` what they now hold.
    Returns which of them were edited.
    """
    fresh = as_bytes(new)[rows].view(ITEM)
    change = state - shown
    edited = change.any(1) | differ(fresh, old, MATERIAL)
    for name in (*MATERIAL, *_LAYOUT):
        old[name] = fresh[name]
    plain = _is_loose_ball(fresh)
    anew = edited | (old["state"] == FREE) & ~plain
    if edited.any():
        # A held body whose velocity was only nudged stays held, with all that is known about it.
        nudge = np.hypot(change[:, 2], change[:, 3]) < 0.01 * np.hypot(old["rest_x"], old["rest_y"])
        in_place = ~change[:, [0, 1, 4]].any(1) & np.isin(old["state"], (HELD, ASLEEP))
        nudged = np.flatnonzero(edited & in_place & (nudge | ~plain))
        anew[nudged] = False
        elapsed = now - old["since"][nudged]
        for place, speed, column in (("x", "vx", 2), ("y", "vy", 3), ("angle", "rate", 5)):
            old[place][nudged] += elapsed * old[speed][nudged]
            old[speed][nudged] += change[nudged, column]
        old["since"][nudged], old["moved"][nudged], old["struck"][nudged] = now, True, True
    as_bytes(new)[rows[~anew]] = as_bytes(old)[~anew]
    for name in ("body", "shape", "brake", "listed"):
        new[name][rows] = old[name]
    return edited


def lift_out_of_ground(bodies: Table, rows: Ints, fixtures: Fixtures) -> None:
    """Move bodies whose centres are inside the ground to its surface. Only its edges collide."""
    for outline in fixtures.ground:
        points = np.column_stack([bodies["x"][rows], bodies["y"][rows]])
        inside = np.flatnonzero(contains(outline, points))
        for some in np.array_split(inside, 1 + len(inside) * len(outline) // 100_000):
            buried, ways = rows[some], ways_to_outline(outline, points[some])
            ways *= 1 + (bodies["size"][buried] / (np.hypot(*ways.T) + 1e-300))[:, None]
            bodies["x"][buried] += ways[:, 0]
            bodies["y"][buried] += ways[:, 1]
