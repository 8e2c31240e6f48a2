"""The tools that make one thing from a drag, or one of a usual size from a click."""

import numpy as np
from imgui_bundle import imgui

from ....components import Drain, Emitter, Name, Pinned, Shape
from ....components.axes import as_pairs
from ....components.batch import make_batch
from ....components.palette import PALETTE
from ....levels import LevelError, format_quantity
from ....levels.model.body import sphere_mass
from ....levels.units import significant
from ....systems.drawing.layer import Picture
from ..controls.gestures import Drag
from ..editing.commands import Spawn
from ..model.session import Session
from ..tools.fling import throwing_speed
from ..tools.options_panel import draw_color, draw_materials
from ..tools.room import way_inside
from ..ui.widgets import Widgets
from .picking import on_screen, place_at
from .pieces import NEW, Pieces, obstacle, pair, ramp
from .snapping import Snapper
from .tool import AddTool, length_words, line_words

LEAST_SIZE = 3.0  # window units; anything smaller could not be seen or picked
BALL, BOX, PEG, DRAIN, MARBLE, RAMP = 16.0, 48.0, 7.0, 32.0, 8.0, 8.0
"""Usual sizes in window units: radii, a box's side, and a ramp's thickness."""
EMITTER_RATE = 2.0  # balls in a second


def usual(session: Session, size: float) -> float:
    """A length that is about so many window units, with one significant digit."""
    return significant(size / session.scene.camera.scale, 1)


def new_body(session: Session, name: str, place: complex, form: Shape | float) -> Pieces:
    """A shape, or a ball with this radius, of the chosen material and colour."""
    options, scene = session.body_options, session.scene
    density = options.material_in(scene.mode).density
    if isinstance(form, Shape):
        mass, radius, trail = density * form.volume, form.radius, 0
    else:
        mass, radius, trail = sphere_mass(form, density), form, scene.sim.level.trails.length
    body = make_batch([pair(place)], None, mass, radius, options.rgb(), trail)
    body.put(Name, 0, name)
    body.extras = {1: {Shape: form}} if isinstance(form, Shape) else {}
    body.renumber(np.array([NEW]))
    return Pieces(body)


class DrawTool(AddTool):
    shelf = "Draw"

    def dragged_radius(self, session: Session, drag: Drag, on_click: float) -> float:
        """The distance from the start to the pointer."""
        scene, self.snap = session.scene, None
        radius = usual(session, on_click)
        if drag.moved:
            radius = abs(place_at(scene, drag.end) - self.start)
            snapper = Snapper(scene)  # a radius goes in half cells, so a diameter in whole ones
            radius = snapper.length(2 * radius) / 2 if self.options.snaps(session) else radius
        self.words = f"Radius {length_words(scene, radius)}"
        return max(significant(radius, 4), usual(session, LEAST_SIZE))


class MaterialTool(DrawTool):
    """What it makes has the chosen material and colour."""

    def draw_options(self, ui: Widgets) -> None:
        draw_materials(ui)
        draw_color(ui)
        imgui.same_line()
        super().draw_options(ui)


class BodyDrawTool(MaterialTool):
    switches = "fixed", "snapping"

    def body(self, session: Session, place: complex, form: Shape | float) -> Pieces:
        pieces = new_body(session, self.name.capitalize(), place, form)
        if self.options.fixed:
            pieces.bodies.put(Pinned, 0)
        else:
            self.words += f", {format_quantity(pieces.bodies.mass.item(0), 'mass', digits=3)}"
        return pieces


class BoxTool(BodyDrawTool):
    name, icon = "box", "square"
    tooltip = "Drag from one corner of a box to the other"

    def sketch(self, session: Session, drag: Drag) -> Pieces:
        scene, middle, size = session.scene, self.start, usual(session, BOX) * (1 + 1j)
        if drag.moved:
            self.snap = self.snapped(session, drag.end)
            ends = [self.start, self.snap.place]
            if not self.options.fixed:  # it stops at the floor and the walls
                ends = [end + way_inside(scene.sim.world.rules, end, end) for end in ends]
            middle, size = (ends[0] + ends[1]) / 2, ends[1] - ends[0]
        if abs(size) * scene.camera.scale < LEAST_SIZE:
            raise LevelError("that box has no area; drag from one corner to the other")
        # A drag along a line makes a plank.
        width, height = (abs(side) or usual(session, RAMP) for side in pair(size))
        self.words = f"{length_words(scene, width)} × {length_words(scene, height)}"
        return self.body(session, middle, Shape.box(width, height))


class BallTool(BodyDrawTool):
    name, icon = "ball", "circle"
    tooltip = "Drag from the centre of a ball to its rim"

    def sketch(self, session: Session, drag: Drag) -> Pieces:
        return self.body(session, self.start, self.dragged_radius(session, drag, BALL))


class RampTool(DrawTool):
    name, icon = "ramp", "slash"
    tooltip = "Drag to draw a fixed bar: a ramp, a shelf or a wall"

    def sketch(self, session: Session, drag: Drag) -> Pieces:
        self.snap = self.snapped(session, drag.end, self.start)
        line = self.snap.place - self.start
        if not drag.moved or abs(line) * session.scene.camera.scale < LEAST_SIZE:
            raise LevelError("drag from one end of the ramp to the other")
        self.words = line_words(session.scene, line)
        return Pieces(obstacles={0: ramp(self.start, self.snap.place, usual(session, RAMP))})


class PegTool(DrawTool):
    name, icon = "peg", "thumbtack"
    tooltip = "Click to place a fixed peg, or drag to give its size"

    def sketch(self, session: Session, drag: Drag) -> Pieces:
        radius = self.dragged_radius(session, drag, PEG)
        return Pieces(obstacles={0: obstacle("peg", position=pair(self.start), radius=radius)})


class DrainTool(DrawTool):
    name, icon = "drain", "arrows_to_dot"
    tooltip = "Click to place a drain, or drag to give its size. It removes what enters it"

    def sketch(self, session: Session, drag: Drag) -> Pieces:
        radius = self.dragged_radius(session, drag, DRAIN)
        return Pieces(parts={0: Drain(position=pair(self.start), radius=radius)})


class EmitterTool(MaterialTool):
    name, icon = "emitter", "faucet_drip"
    tooltip = "Click to place a source of balls, or drag the way that they are to fly"

    def sketch(self, session: Session, drag: Drag) -> Pieces:
        scene, options, velocity = session.scene, session.body_options, 0j
        if drag.moved:
            self.snap = self.snapped(session, drag.end, self.start)
            velocity = (self.snap.place - self.start) * scene.camera.scale * throwing_speed(scene)
        speed = format_quantity(abs(velocity), "speed", digits=3)
        self.words, radius = f"Speed {speed}", usual(session, MARBLE)
        reach = radius * (1 + 1j)
        place = self.start + way_inside(
            scene.sim.world.rules, self.start - reach, self.start + reach
        )
        emitter = Emitter(
            position=pair(place),
            velocity=(round(velocity.real, 3), round(velocity.imag, 3)),
            rate=EMITTER_RATE,
            mass=sphere_mass(radius, options.material_in(scene.mode).density),
            radius=radius,
            color=None if options.color is None else tuple(options.rgb().tolist()),
            seed=scene.sim.bodies.next_part,
        )
        return Pieces(parts={0: emitter})

    def planned_spawn(self, session: Session, drag: Drag) -> Spawn | None:
        if self.draft.problem or not self.draft.command:
            return None
        emitter = self.draft.command.pieces.parts[0]
        assert isinstance(emitter, Emitter)
        place, velocity = np.array([emitter.position]), np.array([emitter.velocity])
        return Spawn(place, velocity, emitter.mass, emitter.radius, PALETTE[-1])

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        super().draw(session, picture, drag)
        if drag and drag.moved and self.snap:
            start, end = as_pairs(on_screen(session.scene, np.array([self.start, self.snap.place])))
            picture.canvas.arrow(start, end, picture.theme.text)
