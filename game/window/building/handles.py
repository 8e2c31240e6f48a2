"""The handles of a selection, and how it is drawn. Points are x + iy."""

import cmath
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from ....components import Emitter, Hinge, Joint, Weld
from ....components.axes import as_complex, as_pairs
from ....components.camera import Point
from ....components.placed import angle_of, shape_of
from ....systems.drawing.layer import FAR, Picture
from ....systems.drawing.theme import Rgba, faded
from ..editing.things import Things
from ..model.scene import Scene
from . import grips
from .grips import Box, Grip
from .picking import SceneOutlines, on_screen
from .pieces import Pieces

REACH = 8.0  # window units within which a press is on a handle
PADDING = 11.0  # window units from the things to their box, so that handles never cover them
STALK = 26.0  # window units from the box to the handle that turns it
LEAST_ARROW = 28.0  # window units; an emitter's handle lies at least this far from it
MAX_CORNERS = 30  # ground with more has no handles on its corners
MAX_RINGS = 3000  # of a larger selection of balls, only so many are marked
_CORNERS, _SIDES = (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j), (1 + 0j, -1 + 0j, 1j, -1j)


class Handle(NamedTuple):
    kind: Literal["resize", "turn", "point", "aim"]
    at: complex
    """On the screen."""
    grip: Callable[[Scene, Things, Point], Grip]
    stem: complex = 0j
    """Where the line to a handle that turns or aims starts, on the screen."""


def box_of(scene: Scene, things: Things) -> Box:
    """It lies along the axes of a shape that is selected alone."""
    bodies, angle = scene.sim.bodies, 0.0
    if len(things) == len(things.bodies) == 1 and shape_of(bodies, bodies.row(*things.bodies)):
        angle = angle_of(bodies, *things.bodies)
    low, high = SceneOutlines.of(scene).only(things).bounds(angle)
    if len(things) == len(things.ground) == 1 and (
        profile := scene.sim.level.ground[min(things.ground)].profile
    ):  # its bottom follows from its surface
        low, high = complex(*np.min(profile, 0)), complex(*np.max(profile, 0))
    return Box((low + high) / 2 * cmath.rect(1, angle), high - low, angle)


def handles_of(scene: Scene, things: Things) -> list[Handle]:
    """The first four that resize are the corners of the box, in order."""
    if not things or scene.camera.perspective:
        return []
    sim, box = scene.sim, box_of(scene, things)
    if len(things) > 1:
        return _box_handles(scene, box, _CORNERS) if box.size else []
    points = SceneOutlines.of(scene).only(things).points
    if things.parts:
        part = sim.bodies.parts[min(things.parts)]
        if isinstance(part, Joint):
            return [] if isinstance(part, Hinge | Weld) else _on(scene, points, grips.LinkEnd)
        if isinstance(part, Emitter):
            return [_aim_handle(scene, part)]
    if things.obstacles and sim.level.obstacles[min(things.obstacles)].ramp:
        return _on(scene, points, grips.RampEnd)
    if things.ground:
        piece = sim.level.ground[min(things.ground)]
        corners = as_complex(piece.profile or piece.polygon or ())
        own = _on(scene, corners, grips.GroundCorner) if len(corners) <= MAX_CORNERS else []
        return _box_handles(scene, box, _CORNERS + _SIDES[: 4 if box.size.imag else 2]) + own
    if len(points) == 2:
        return _box_handles(scene, box, _CORNERS, grips.Swell)[:-1] if box.size else []
    if things.obstacles:  # a grid of pegs, which stays level
        return _box_handles(scene, box, _CORNERS)[:-1]
    return _box_handles(scene, box, _CORNERS + _SIDES)


def handle_at(handles: list[Handle], at: Point) -> Handle | None:
    nearest = min(handles, key=lambda handle: abs(handle.at - complex(*at)), default=None)
    return nearest if nearest and abs(nearest.at - complex(*at)) <= REACH else None


def draw_handles(picture: Picture, handles: list[Handle], hovered: Handle | None) -> None:
    canvas, theme = picture.canvas, picture.theme
    if corners := [handle.at for handle in handles if handle.kind == "resize"][:4]:
        canvas.bar(_clipped(corners), _clipped(np.roll(corners, 1)), 0.5, faded(theme.text, 0.6))
    for handle in handles:
        at, radius = _clipped(handle.at), (6 if handle.kind == "turn" else 4) + (handle is hovered)
        if handle.kind in ("turn", "aim"):
            canvas.bar(_clipped(handle.stem), at, 0.6, faded(theme.text, 0.7))
        canvas.bar(at, at, radius + 1.3, theme.iron)
        canvas.bar(at, at, radius, theme.steel if handle.kind == "resize" else theme.accent)


def draw_things(
    picture: Picture, scene: Scene, things: Things, color: Rgba, pieces: Pieces | None = None
) -> None:
    """Trace the outlines of some things. It is quicker with the `pieces` that hold them."""
    canvas, camera, bodies = picture.canvas, picture.camera, scene.sim.bodies
    if not things:
        return
    if not picture.world.rules.environment.solid_bodies:
        rows = bodies.serial.searchsorted(list(things.bodies)[:: 1 + len(things) // MAX_RINGS])
        places, radii = camera.discs(bodies.position[rows], bodies.radius[rows])
        canvas.ring(np.clip(places, -FAR, FAR), np.clip(radii + 2, 5, FAR), color)
        return
    lines = (pieces.outlines() if pieces else SceneOutlines.of(scene).all).only(things).lines
    starts, ends = (_clipped(on_screen(scene, lines[name])) for name in ("start", "end"))
    radii, edges = np.minimum(lines["radius"] * camera.scale, FAR), lines["is_edge"]
    spots = ~edges & (abs(starts - ends).max(1) < 1)
    bars = ~(edges | spots)
    canvas.bar(starts[edges], ends[edges], 1.3, color)
    canvas.bar(starts[bars], ends[bars], np.maximum(radii[bars], 2) + 2, faded(color, 0.55))
    canvas.ring(starts[spots], np.where(radii[spots], radii[spots] + 2, 11), color, 2.4)


def _box_handles(
    scene: Scene, box: Box, sides: tuple[complex, ...], resize: type[grips.Resize] = grips.Resize
) -> list[Handle]:
    """The last one turns."""
    padded = box._replace(size=box.size + 2 * PADDING / scene.camera.scale * (1 + 1j))
    places = on_screen(scene, np.array([padded.at(side) for side in (*sides, 1j, 0)])).tolist()
    *places, top, middle = places
    handles = [
        Handle("resize", place, partial(resize, box=box, side=side))
        for side, place in zip(sides, places, strict=True)
    ]
    knob = top + STALK * (top - middle) / (abs(top - middle) or 1)
    return [*handles, Handle("turn", knob, partial(grips.Turn, box=box, side=1j), top)]


def _on(scene: Scene, points: np.ndarray, grip: type[grips.PointGrip]) -> list[Handle]:
    places = on_screen(scene, points).tolist()
    return [Handle("point", at, partial(grip, index=index)) for index, at in enumerate(places)]


def _aim_handle(scene: Scene, emitter: Emitter) -> Handle:
    place = complex(*emitter.position)
    arrow = complex(*emitter.velocity) / grips.speed_per_length(scene)
    length = max(abs(arrow), LEAST_ARROW / scene.camera.scale)
    tip = place + cmath.rect(length, cmath.phase(arrow or -1j))
    stem, at = on_screen(scene, np.array([place, tip])).tolist()
    return Handle("aim", at, partial(grips.Aim, index=0), stem)


def _clipped(points: np.ndarray | list[complex] | complex) -> np.ndarray:
    return np.clip(as_pairs(points), -FAR, FAR)
