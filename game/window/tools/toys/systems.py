"""Place a binary, a solar system or a galaxy: press for the place, and drag for the velocity."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from imgui_bundle import imgui

from .....components import BodyError
from .....components.axes import with_axes
from .....components.camera import Point
from .....levels import LevelError
from .....systems.drawing.layer import DOT, Picture
from .....systems.drawing.theme import faded
from .....systems.physics.compiler import Floats
from ....simulation import Simulation
from ...controls.gestures import Drag
from ...editing.commands import Command, Spawn
from ...editing.things import Footprint
from ...inspector.readings import Readings
from ...model.motion import frame_velocity
from ...model.notices import Notice
from ...model.session import Session
from ...preview.path_preview import label_side
from ...ui.widgets import Widgets
from .. import room
from ..aiming import aim_plane, tilt_of, world_point
from ..options_panel import draw_tilt
from . import models
from .bomb import shatters
from .toy import Toy, scale_under

DRAG_TIME = 1.5  # real seconds in which a system covers the length of the drag
FIXED_STEPS = 50  # the fewest fixed steps in the quickest orbit; a system is slowed to have them
PREVIEWED = 700  # bodies of one kind
ROCHE_MARGIN = 0.7  # a planet lies at least this far inside the size at which it would be torn
_ICONS = {"binary": "yin_yang", "system": "sun", "galaxy": "hurricane"}


@dataclass(frozen=True, eq=False)
class SpawnAll(Command):
    """Several kinds of body, as one edit."""

    spawns: list[Spawn]

    def apply(self, sim: Simulation) -> None:
        before = len(sim.bodies)
        try:
            for spawn in self.spawns:
                spawn.apply(sim)
        except (BodyError, LevelError):
            sim.delete(sim.entities[before:])
            raise

    def added(self, sim: Simulation) -> list[Footprint]:
        return [footprint for spawn in self.spawns for footprint in spawn.added(sim)]


class PlacingTool(Toy):
    """The system is as large as the view suggests, and so heavy that it turns in a few seconds."""

    def __init__(self, name: str, key: str, what: str, model: Callable[[], models.Model]) -> None:
        self.name, self.key, self._model = name, key, model
        self.about, self.icon = f"Place a {name}", _ICONS[name]
        self.tooltip = f"Click to place {what}, or drag to throw it"

    def is_available(self, session: Session) -> bool:
        return super().is_available(session) and session.scene.sim.world.rules.G > 0

    def on_release(self, session: Session, drag: Drag) -> None:
        spawns = self._spawns(session, drag.start, drag.end)
        if len(spawns[0].position) < len(self._model().groups[0].places):
            session.scene.notices["hint"] = Notice(room.NO_ROOM)
        else:
            session.scene.submit(SpawnAll([each for each in spawns if len(each.position)]))

    def planned_spawn(self, session: Session, drag: Drag) -> Spawn | None:
        """The path ahead is that of the whole, as if it were one body."""
        if not drag.moved or not len((first := self._spawns(session, drag.start)[0]).position):
            return None
        place, velocity = _launch(session, drag.start, drag.end)
        mass, radius = float(np.sum(first.mass)), float(np.max(first.radius))
        return Spawn(place[None], velocity[None], mass, radius, first.color[0])

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        if (at := drag.start if drag else session.gestures.pointer) is None:
            return
        camera, opacity = picture.camera, 0.85 if drag else 0.4
        for spawn in reversed(self._spawns(session, at, most=PREVIEWED)):
            places = camera.to_screen(spawn.position)
            radii = spawn.radius * camera.scale_at(spawn.position)
            radii = np.clip(radii, DOT if spawn.name else 1.1, 1e3)
            colors = np.insert(picture.theme.paint(spawn.color), 3, opacity, axis=1)
            picture.canvas.bar(places, places, radii, colors)
        if drag and drag.moved:
            picture.canvas.arrow(drag.start, drag.end, faded(picture.theme.text, 0.9))

    def draw_labels(self, ui: Widgets, drag: Drag | None) -> None:
        if drag and drag.moved:
            scene = ui.session.scene
            still, thrown = (_launch(ui.session, drag.start, x)[1] for x in (drag.start, drag.end))
            with ui.beside("speed", drag.end, label_side(scene, drag.start, drag.end)):
                ui.text("Speed " + Readings.of(scene).quantity(math.dist(still, thrown), "speed"))

    def draw_options(self, ui: Widgets) -> None:
        super().draw_options(ui)
        imgui.same_line()
        draw_tilt(ui)

    @np.errstate(over="ignore", invalid="ignore")  # a mass that overflows is refused with a message
    def _spawns(
        self, session: Session, start: Point, end: Point | None = None, most: int | None = None
    ) -> list[Spawn]:
        """A command for each kind of body, without those that would lie outside the borders."""
        scene, model = session.scene, self._model()
        world, rules = scene.sim.world, scene.sim.world.rules
        place, velocity = _launch(session, start, end or start)
        plane = aim_plane(scene, world_point(scene, start), tilt_of(scene, session.body_options))
        radius = np.float64(
            model.radius * session.body_options.size**0.5 / scale_under(scene, start)
        )
        nearest = min(abs(group.places).min() for group in model.groups[1:] or model.groups)
        period = max(model.period * scene.pace.warp, FIXED_STEPS * (rules.step or 0) / nearest**1.5)
        speed = math.tau * radius / period
        mass, spawns = speed * speed * radius / rules.G, []
        for group in model.groups:
            places, velocities, masses, radii, colors = (each[:most] for each in group[1:6])
            # Softening weakens the pull, so the same orbits are slower.
            distances = np.ones(len(places)) if group.shines else abs(places)
            velocities = velocities / (1 + (rules.softening / radius / distances) ** 2) ** 0.75
            if shatters(world) and group.name and not group.shines:
                torn = distances * np.cbrt(masses) / (rules.roche_factor or 1e-9)
                radii = np.minimum(radii, ROCHE_MARGIN * torn)
            places = place + plane.in_world(radius * places)
            velocities = velocity + plane.in_world(speed * velocities)
            kept = (room.inside(rules, places, float(radius * radii.max())) == places).all(1)
            motion = (places[kept], velocities[kept])
            sizes = (mass * masses[kept], radius * radii[kept])
            star, name = group.shines, group.name
            spawns.append(Spawn(*motion, *sizes, colors[kept], star, trail=bool(name), name=name))
        return spawns


def _launch(session: Session, start: Point, end: Point) -> tuple[Floats, Floats]:
    """The place and the velocity of a system. It is seen to leave along the drag."""
    scene = session.scene
    place = world_point(scene, start)
    plane = aim_plane(scene, place, tilt_of(scene, session.body_options))
    place = with_axes(place, plane.axes.shape[1])
    pull = plane.in_world(plane.along_plane(complex(*end) - complex(*start)))
    pull /= scale_under(scene, start) * DRAG_TIME * scene.pace.warp
    return place, frame_velocity(scene.sim.world, scene.camera, place) + pull


def placing_tools() -> list[PlacingTool]:
    return [
        PlacingTool("binary", "7", "two stars that circle each other", models.binary),
        PlacingTool("system", "8", "a star with planets and asteroids", models.solar_system),
        PlacingTool("galaxy", "9", "a spiral galaxy", models.galaxy),
    ]
