"""The sheet or the reference plane of the 3D view, and the label that says what it shows."""

import cmath
import math
from typing import Any

import numpy as np

from ....components import Camera
from ....components.sheet import MAX_THROATS, MAX_WELLS, ReferencePlane
from ..canvas import table
from ..layer import Layer, Picture
from ..shader import Shader
from ..theme import faded

# Rings and spokes. The coarse mesh is for a quality below 1, and a plane needs one only to fade.
SHEET_MESH, COARSE_MESH, PLANE_MESH = (72, 168), (48, 112), (14, 24)
REACH = 0.88  # the disc's radius, in widths of the screen
DIMMED_FROM = 4000  # bodies; a bright grid would cross-hatch their dust
_MARGIN = 12.0, 8.0  # of the label, from the bottom right corner
CELL = 13.0  # window units: a cell of the grid is from once to twice this, in the middle
PLANE_CELL = 40.0  # the same for the reference plane, which has no shape to show
EDGE_ON = 0.12  # of the eye's distance; from a lower eye, a line stands in for the plane's grid


class SheetLayer(Layer):
    name = "sheet"

    def __init__(self) -> None:
        self._meshes: dict[Shader, tuple[int, int]] = {}
        """The mesh that each shader holds."""

    def draw(self, picture: Picture) -> None:
        if (view := picture.camera.perspective) is None:
            return
        if is_plane := isinstance(view.sheet, ReferencePlane):
            if not picture.overlays.plane:
                return
            _draw_edge(picture)
        canvas, uniforms = picture.canvas, sheet_uniforms(picture.camera)
        shader = canvas.shader("sheet deep" + " round" * bool(uniforms["rings"]), polar=3)
        wanted = PLANE_MESH if is_plane else SHEET_MESH if picture.quality >= 1 else COARSE_MESH
        if self._meshes.get(shader) != wanted:
            self._meshes[shader] = wanted
            shader.upload(*mesh(*wanted))
        shader.set(size=canvas.size, ratio=canvas.ratio, **uniforms)
        dimmed = len(picture.world.bodies) >= DIMMED_FROM
        color = faded(picture.theme.sheet, (0.65 if dimmed else 1) * (0.8 if is_plane else 1))
        shader.set(color=color, luminous=float(picture.luminous))
        canvas.blend("over")
        rings, spokes = wanted
        shader.render(2 * rings * (spokes + 1))


def _draw_edge(picture: Picture) -> None:
    """Seen edge-on, the reference plane is a line, which fades out at both ends."""
    camera, across = picture.camera, np.linspace(-1, 1, 9)[:, None]
    strength = 1 - abs(camera.position[2]) * camera.scale / camera.eye_distance / EDGE_ON
    if strength > 0:
        half = 0.6 * camera.size[0] / camera.scale * camera.basis[0]
        colors = table((picture.theme.sheet[:3], 3), (0.5 * strength * (1 - across**2), 1))
        picture.lines(camera.target * (1, 1, 0) + across * half, colors, 1.2)


class LegendLayer(Layer):
    name = "legend"

    def draw(self, picture: Picture) -> None:
        if (view := picture.camera.perspective) and view.sheet.label:
            canvas, (right, y) = picture.canvas, _MARGIN
            for words in reversed(view.sheet.label.splitlines()):
                width, height = canvas.lettering.measure(words)
                corner = canvas.size[0] - right - width, y
                canvas.text(words, corner, picture.theme.muted)
                y += height


def mesh(rings: int, spokes: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the vertices (cosine, sine, share of the radius), and their order in one strip."""
    out, angle = np.meshgrid(
        np.linspace(0, 1, rings + 1), np.arange(spokes) * math.tau / spokes, indexing="ij"
    )
    inner = np.arange(rings)[:, None] * spokes + np.arange(spokes + 1) % spokes
    vertices = np.stack([np.cos(angle), np.sin(angle), out], -1).reshape(-1, 3)
    return vertices, np.stack([inner, inner + spokes], -1).ravel()


def depth_uniforms(camera: Camera) -> dict[str, Any]:
    """The uniforms of perspective.glsl."""
    view = camera.perspective
    assert view is not None
    sheet, count = view.sheet, len(view.sheet.wells)
    wells, tints = np.zeros((2, MAX_WELLS, 4))
    wells[:count, :3], wells[:count, 3] = sheet.wells[:, :3], sheet.wells[:, 3] ** 2
    tints[:count, :3], tints[:count, 3] = sheet.wells[:, 5:], sheet.wells[:, 4] ** 2
    throats = np.zeros((MAX_THROATS, 3))
    throats[: len(sheet.throats)] = sheet.throats
    return {
        "wells": wells.ravel().tolist(),
        "tints": tints.ravel().tolist(),
        "throats": throats.ravel().tolist(),
        "well_count": count,
        "throat_count": len(sheet.throats),
        "level": sheet.level + camera.target.item(2) * camera.scale,
        "eye": (math.sin(view.elevation), math.cos(view.elevation), view.distance(camera.size[1])),
    }


def sheet_uniforms(camera: Camera) -> dict[str, Any]:
    """The uniforms of sheet.glsl, except colours. The grid is fixed in the camera's frame."""
    view = camera.perspective
    assert view is not None
    reach = REACH * max(camera.size)
    inside = [row for row in view.sheet.throats.tolist() if math.hypot(*row[:2]) < 0.45 * reach]
    least = PLANE_CELL if isinstance(view.sheet, ReferencePlane) else CELL
    least *= min(max(camera.size) / 1280, 1) ** 0.5
    octave = math.log2(least / camera.scale)
    cell = 2.0 ** math.ceil(octave)
    factor = cmath.rect(1 / (cell * camera.scale), view.azimuth)
    hub = inside[0] if inside else (0.0, 0.0, 0.0)
    # A throat that the camera follows stands still, and gets a grid that shares its symmetry.
    followed = inside and abs(complex(*hub[:2]) - camera.to_plane(camera.origin)) < 1e-3
    return depth_uniforms(camera) | {
        "rings": math.sqrt(80 / (cell * camera.scale)) if followed else 0.0,
        "azimuth": view.azimuth,
        "reach": reach,
        "hub": hub,
        "grid": (factor.real, factor.imag, *(x / cell % 2 for x in camera.center)),
        "finer": math.ceil(octave) - octave,
    }
