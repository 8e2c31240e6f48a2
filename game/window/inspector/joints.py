"""The joints on a body, as text for the inspector."""

import math
from collections.abc import Callable, Iterator

from ....components import GROUND, Bodies, Hinge, Joint, Rod, Rope, Spring, Weld
from ....components.placed import angle_of, place_of
from ....levels.units import Dimension
from ...joined import joints_on

MAX_LISTED = 4


def joint_readings(
    bodies: Bodies, serial: int, quantity: Callable[[float, Dimension], str]
) -> list[tuple[str, dict[str, str]]]:
    """A title and the numbers of each joint. `quantity` writes a number with its unit."""
    joints, listed = joints_on(bodies, serial), []
    for joint in joints[:MAX_LISTED]:
        other = joint.second.body if joint.first.body == serial else joint.first.body
        end = "a fixed point" if other == GROUND else bodies.label(bodies.row(other))
        title = f"{joint.name}: " * bool(joint.name) + f"{type(joint).__name__} to {end}"
        numbers = {
            label: " to ".join(quantity(value, dimension) for value in values)
            for label, dimension, *values in _numbers(bodies, joint)
        }
        listed.append((title, numbers))
    if len(joints) > MAX_LISTED:
        listed.append((f"And {len(joints) - MAX_LISTED} more", {}))
    return listed


def _numbers(bodies: Bodies, joint: Joint) -> Iterator[tuple[str, Dimension, *tuple[float, ...]]]:
    span = math.dist(place_of(bodies, joint.first), place_of(bodies, joint.second))
    if isinstance(joint, Rod | Rope):
        yield "Length", "length", joint.length
    if isinstance(joint, Spring):
        size = span + joint.length or 1  # rounding errors are not shown
        yield "Stiffness", "stiffness", joint.stiffness
        yield "Stretch", "length", round((span - joint.length) / size, 9) * size + 0
        if joint.damping:
            yield "Damping", "damping", joint.damping
    if isinstance(joint, Hinge | Weld):
        angle = angle_of(bodies, joint.second.body) - angle_of(bodies, joint.first.body)
        limited = isinstance(joint, Hinge) and joint.limits  # then whole turns count
        yield "Angle", "angle", round(angle if limited else math.remainder(angle, math.tau), 6) + 0
    if isinstance(joint, Hinge) and joint.torque:
        yield "Motor's spin", "spin", joint.spin
        yield "Motor's torque", "torque", joint.torque
    if isinstance(joint, Hinge) and joint.limits:
        yield "Limits", "angle", *joint.limits
    if joint.breaks_at < math.inf:
        yield "Breaks at", "force", joint.breaks_at
