"""The outcomes that keep both bodies: an elastic bounce, and a halt."""

import numpy as np

from ...core.world import World
from ...events import Bounced, Halted
from ..compiler import Ints
from .geometry import Touching


def bounce(world: World, pairs: Ints) -> None:
    """Bounce bodies off each other, or off walls."""
    bodies, (first, second) = world.bodies, pairs.T
    touching = Touching.of(bodies, world.rules, pairs)
    speeds = np.maximum(touching.closing(bodies.velocity), 0)
    others = bodies.serial[np.maximum(second, 0)] * (second >= 0)
    world.events.append(Bounced(world.time, bodies.serial[first], others, speeds))
    touching.rebound(bodies.velocity)


def halt(world: World, pairs: Ints) -> None:
    """Stop time until the next edit."""
    bodies, (first, second) = world.bodies, pairs[0].tolist()
    world.halted = f"COLLISION: {bodies.label(first)} and {bodies.label(second)}"
    speed = float(np.linalg.norm(bodies.velocity[first] - bodies.velocity[second]))
    serials = bodies.serial.item(first), bodies.serial.item(second)
    world.events.append(Halted(world.time, serials, speed))
