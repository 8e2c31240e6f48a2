"""The bomb: it kicks what is near outwards, and breaks it where collisions shatter."""

import math
from dataclasses import dataclass

import numpy as np

from .....components import Spin
from .....components.axes import as_pairs, lengths, with_axes
from .....systems.core.world import World
from .....systems.drawing.layer import Picture
from .....systems.drawing.theme import faded
from .....systems.events import Exploded
from .....systems.physics.compiler import Floats
from ....simulation import Simulation
from ...controls.gestures import Drag
from ...editing.commands import Command
from ...model.notices import Notice
from ...model.session import Session
from ..aiming import world_point
from .toy import Toy, draw_reach, reach_of, scale_under

KICK = 420.0  # window units a second, at size 1
FIREBALL = 0.13  # of the reach
BREAKING = 0.4  # of the reach: a body whose surface is this near can break
MAX_BROKEN = 3  # bodies, the heaviest; each takes some milliseconds
SEVERITIES = 0.5, 1.6  # of the blast for a body at the edge of that zone, and in its middle


@dataclass(frozen=True, eq=False)
class Detonate(Command):
    """The kick falls evenly from `speed` to 0, with the distance to a body's surface."""

    place: Floats
    reach: float
    speed: float

    def apply(self, sim: Simulation) -> None:
        bodies, world = sim.bodies, sim.world
        place = with_axes(self.place, bodies.axes)
        distances = lengths(gaps := bodies.position - place)
        shares = np.maximum(distances - bodies.radius, 0) / self.reach
        rows = np.flatnonzero(shares < 1)
        ways = gaps[rows] / np.maximum(distances[rows], 1e-300)[:, None]
        speeds = self.speed * (1 - shares[rows])
        if world.rules.environment.has_orbits:  # a star is harder to shift than a pebble
            depths = 2 * world.rules.G * bodies.mass[rows]
            depths /= np.maximum(bodies.radius[rows], FIREBALL * self.reach / 4)
            speeds /= 1 + 4 * depths / self.speed / self.speed
        else:  # the ground throws the blast upwards, and things tumble
            ways[:, 1] += 0.6
            ways /= np.maximum(lengths(ways), 1e-300)[:, None]
            spins = bodies.column(Spin)[rows]
            spins[:, 1] -= ways[:, 0] * speeds / np.maximum(3 * bodies.radius[rows], self.reach / 4)
            bodies.put(Spin, rows, spins)
        bodies.velocity[rows] += speeds[:, None] * ways
        world.events.append(Exploded(world.time, place, FIREBALL * self.reach, self.speed))
        if shatters(world):
            self._break(world, shares / BREAKING)

    def _break(self, world: World, shares: Floats) -> None:
        from .....systems.physics.shattering.dispersal import blast
        from .....systems.physics.shattering.law import severity_of
        from .....systems.physics.shattering.roche import can_break

        bodies = world.bodies
        rows = np.flatnonzero((shares < 1) & can_break(bodies))
        rows = rows[np.argsort(-bodies.mass[rows], kind="stable")[:MAX_BROKEN]]
        severities = np.interp(shares[rows], (0, 1), SEVERITIES[::-1])
        for serial, severity in zip(bodies.serial[rows].tolist(), severities.tolist(), strict=True):
            row = bodies.row(serial)
            mass, radius = bodies.mass.item(row), bodies.radius.item(row)
            # Without gravity nothing holds a body together, so it gets the energy of the kick.
            energy = severity / severity_of(1, world.rules.G, mass, radius)
            blast(world, row, energy or 0.5 * mass * self.speed * self.speed)


def shatters(world: World) -> bool:
    return world.rules.environment.has_orbits and world.rules.collisions == "shatter"


class BombTool(Toy):
    name, icon = "bomb", "bomb"
    key = "z"
    about = "Bomb"

    def tooltip_for(self, session: Session) -> str:
        world = session.scene.sim.world
        if shatters(world):
            return "Click to blow up what is in the inner ring, and scatter the rest"
        hint = ". With Shatter on, it breaks bodies too" * world.rules.environment.has_orbits
        return f"Click to scatter what is near{hint}"

    def on_release(self, session: Session, drag: Drag) -> None:
        scene = session.scene
        scene.apply_queued()
        if shatters(scene.sim.world) and not scene.ready:  # breaking a body needs the kernels
            scene.notices["hint"] = Notice("The bomb works once the physics is compiled.")
            return
        rules, scale = scene.sim.world.rules, scale_under(scene, drag.end)
        reach = reach_of(session) / scale
        speed = KICK * session.body_options.size**0.5 / scale / scene.pace.warp
        if rules.environment.has_ground:  # enough to throw things well out of the ring
            speed = max(speed, math.sqrt(5 * abs(rules.gravity) * reach))
        scene.perform(Detonate(world_point(scene, drag.end), reach, speed))

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        if (pointer := session.gestures.pointer) is None:
            return
        color, rays = picture.theme.danger, np.exp(2j * np.pi * np.arange(8) / 8)
        draw_reach(session, picture, color)
        if shatters(picture.world):
            picture.canvas.ring(pointer, BREAKING * reach_of(session), faded(color, 0.8))
        near, far = (as_pairs(complex(*pointer) + rays * x) for x in (7, np.resize([16, 12], 8)))
        picture.canvas.bar(near, far, 1, faded(color, 1 if drag else 0.7))
