"""What helps the player to build: the kit's zones, the paths of the last run, and the hint."""

from collections.abc import Callable

import numpy as np

from ....components.axes import as_pairs
from ....levels.missions import Placement
from ....levels.missions.assembly import footprint
from ....levels.missions.kit import KitPart, KitSolid
from ....systems.drawing.layer import FAR, Layer, Picture
from ....systems.drawing.theme import Rgba, faded
from ..building.tool import draw_footprint
from ..editing.things import Footprint
from ..model.scene import Attachment, Scene
from ..overlays.areas import shade

DOTS = 400  # the most that mark one body's path
DOT_INTERVAL = 0.05  # seconds of play between two of them


class LastRun(Attachment):
    """Where the bodies that the goals name went, when the player's machine last ran."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.paths: dict[str, list[np.ndarray]] = {}
        self._due: float | None = None
        """The time of the next dot; None while the player builds."""

    def update(self) -> None:
        """Call this in each frame."""
        sim = self.scene.sim
        if not (sim.mission and sim.mission.machine) or sim.mission.attempt.aided == "watched":
            return
        if sim.mission.machine.building:
            self._due = None
            return
        if self._due is None:
            self.paths, self._due = {x.body: [] for x in sim.level.goals if x.body}, sim.time
        if sim.time >= self._due and sim.mission.attempt.state == "playing":
            self._due = sim.time + DOT_INTERVAL * self.scene.pace.start
            for name, path in self.paths.items():
                if (row := sim.bodies.named(name)) is not None and len(path) < DOTS:
                    path.append(sim.bodies.position[row].copy())


class KitLayer(Layer):
    name = "kit"

    def __init__(self, scene: Callable[[], Scene]) -> None:
        self.scene = scene

    def draw(self, picture: Picture) -> None:
        scene, theme = self.scene(), picture.theme
        mission = scene.sim.mission
        if not (mission and mission.machine and mission.machine.building):
            return
        kit = mission.machine.kit
        for zone in dict.fromkeys(map(kit.zone_of, kit.stock)):
            shade(picture, zone.at(mission.referee.now), faded(theme.accent, 0.8), 0.12)
        for path in filter(None, LastRun.of(scene).paths.values()):
            dots = np.clip(picture.camera.to_screen(np.array(path)), -FAR, FAR)
            picture.canvas.bar(dots, dots, 1.5, faded(theme.text, 0.5))
        for action in scene.sim.level.solution if "mission hint" in scene.notices else ():
            if action.place:
                draw_part(picture, kit.part(action.place.part), action.place, theme.barycenter)


def footprint_of(part: KitPart, placement: Placement) -> Footprint:
    if isinstance(part, KitSolid):
        return Footprint(part.kind, *footprint(part, placement))
    return Footprint(part.kind, np.array(placement.points))


def draw_part(picture: Picture, part: KitPart, placement: Placement, color: Rgba) -> None:
    """Draw the outline of a part."""
    draw_footprint(picture, footprint_of(part, placement), color)


def draw_handle(picture: Picture, point: complex, lit: bool) -> None:
    at = np.clip(picture.camera.to_screen(as_pairs(point)), -FAR, FAR)
    picture.canvas.ring(at, 9 if lit else 7, faded(picture.theme.text, 1 if lit else 0.7), 2)
