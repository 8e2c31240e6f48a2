"""Pictures and films, drawn by the window's own renderer."""

from __future__ import annotations

import base64
import io
import math
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from html import escape
from numbers import Integral
from pathlib import Path
from time import sleep
from typing import TYPE_CHECKING, BinaryIO, Literal

from PIL import Image

from ...components.camera import DEFAULT_SIZE
from ...components.display import one_line
from ...components.sheet import Sheet
from ...levels import Level
from ...levels.files.atomic import replacing
from ...systems.drawing.heat import GLOW_TIME
from ...systems.drawing.wells import has_sheet
from ..results.options import OptionError, read_until
from ..simulation import Simulation
from ..window.model import framing
from ..window.model.scene import Scene
from .context import gl_context
from .encoders import ENCODERS, check_installed
from .running import Progress, file_suffix, run_to

if TYPE_CHECKING:
    from arcade.gl import Context, Framebuffer

    from ...systems.rendering import RenderSystem

SIDE_LIMITS = 16, 8192  # pixels
MAX_SECONDS = 3600.0
MAX_FPS = {".png": 240, ".gif": 50, ".mp4": 240}  # browsers slow a faster GIF down to 10
_MIN_PIXEL_RATIO = 0.8  # pixels for each window unit; with fewer, text cannot be read


@dataclass(frozen=True, repr=False)
class Film:
    """A GIF in memory. A notebook plays it in the cell, and keeps it when it is saved."""

    title: str
    data: bytes
    """The bytes of a .gif file."""

    def __repr__(self) -> str:
        return f"<Film of {self.title}: a GIF of {len(self.data) / 1e6:.1f} MB>"

    def _repr_html_(self) -> str:
        source = f"data:image/gif;base64,{base64.b64encode(self.data).decode()}"
        return f'<img alt="{escape(self.title)}" style="max-width: 100%" src="{source}">'


def render(
    sim: Simulation,
    out: str | Path | None = None,
    *,
    until: float | str | None = None,
    view: Literal["2d", "3d"] | None = None,
    elevation: float | None = None,
    azimuth: float | None = None,
    size: tuple[int, int] | None = None,
    fps: float | None = None,
    seconds: float = 10.0,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Path | Film:
    """Advance a simulation and write a .png of its end, or a .gif or .mp4 of the way there.

    It returns the path. With no `out` it returns a `Film`, which plays in a notebook's cell.
    Without `until`, a picture shows the present, and a film runs at the level's warp.
    `view`, and the eye's `elevation` and `azimuth` in degrees, replace the level's own. The file
    appears whole or not at all. Raises LevelError for a bad argument, FileExistsError unless
    `overwrite`, and MissingError if there is no OpenGL, or no encoder for MP4.
    """
    kind = ".gif" if out is None else file_suffix(out, ENCODERS)
    size = size or ((640, 360) if kind == ".gif" else DEFAULT_SIZE)
    fps = (25 if kind == ".gif" else 30) if fps is None else fps
    level = _with_view(sim, view, elevation, azimuth)
    _check_format(kind, size, fps, seconds)
    end = None if until is None else read_until(until, sim.level, sim.time)
    check_installed(kind)
    # At any size, a picture shows what a new window would; only its sharpness changes.
    ratio = max(min(size[0] / DEFAULT_SIZE[0], size[1] / DEFAULT_SIZE[1]), _MIN_PIXEL_RATIO)

    def write(file: BinaryIO) -> None:
        with gl_context() as ctx, closing(Scene(sim, (size[0] / ratio, size[1] / ratio))) as scene:
            framing.open_view(level, scene.camera_system)
            duration = 0 if kind == ".png" else seconds * scene.pace.warp
            last = sim.time + duration if end is None else end
            count = 1 if kind == ".png" else max(round(seconds * fps), 2)
            with closing(draw_frames(scene, ctx, size, last, count, fps, progress)) as frames:
                ENCODERS[kind](file, frames, fps)

    if out is None:
        write(memory := io.BytesIO())
        return Film(one_line(level.name) or "a simulation", memory.getvalue())
    with replacing(Path(out), overwrite) as file:
        write(file.buffer)
    return Path(out)


def draw_frames(
    scene: Scene,
    ctx: Context,
    size: tuple[int, int],
    end: float,
    count: int,
    fps: float,
    progress: Progress | None,
) -> Generator[Image.Image, None, None]:
    """Draw frames at even times from now to `end`, or a single frame at `end`.

    After a halt, the remaining frames show the halted state.
    """
    from ...systems.rendering import RenderSystem

    sim, start = scene.sim, scene.sim.time
    target = ctx.framebuffer(color_attachments=[ctx.texture(size)])
    renderer = RenderSystem(ctx, scene.camera, scene.overlays, target)
    # The renderer is not in the schedule, since reaching one frame may take many advances.
    renderer.hidden = scene.mode.hidden_layers
    renderer.world = sim.world
    _add_overlays(renderer, scene)
    if count == 1:  # it shows what a window would, at the level's warp
        renderer.clock = lambda: (sim.time - start) / scene.pace.warp
        run_to(sim, max(start, end - GLOW_TIME * scene.pace.warp), end, progress)
    listening = [sim.on(kind, renderer.hear) for kind in renderer.hears]
    try:
        sim.idle()
        for index in range(count):
            last = index == count - 1
            if count > 1:
                renderer.clock = lambda index=index: index / fps
            run_to(sim, end if last else start + (end - start) * index / (count - 1), end, progress)
            renderer.process()
            yield picture_of(target)
    finally:
        for stop_listening in listening:
            stop_listening()


def _add_overlays(renderer: RenderSystem, scene: Scene) -> None:
    """Add those layers of the window that do not depend on the player's input."""
    from ..window.endless.layer import EndlessLayer
    from ..window.missions.kit_layer import KitLayer
    from ..window.missions.layers import ZoneLayer
    from ..window.missions.ship_layer import ShipLayer
    from ..window.overlays.arrow_layer import ArrowLayer
    from ..window.overlays.grid import GridLayer

    renderer.add_layer(GridLayer(lambda: scene), before="guides")
    renderer.add_layer(ArrowLayer(lambda: scene))
    for layer in (ZoneLayer, KitLayer, ShipLayer, EndlessLayer):
        renderer.add_layer(layer(lambda: scene), before="flashes")
    while "forces" in scene.overlays.show and not scene.ready:  # wait for the force arrows
        sleep(0.02)


def picture_of(target: Framebuffer) -> Image.Image:
    """What a framebuffer holds. Its alpha is left out, since blending leaves that below 1."""
    return Image.frombytes("RGB", target.size, target.read(components=4), "raw", "RGBX", 0, -1)


def _with_view(
    sim: Simulation, view: str | None, elevation: float | None, azimuth: float | None
) -> Level:
    """The simulation's level, with a camera that has this view and this eye."""
    level, world = sim.level, sim.world
    if view not in ("2d", "3d", None):
        raise OptionError(f"view: found {view!r}; give 2d or 3d")
    if view == "3d" and not world.rules.environment.has_orbits:
        raise OptionError("view: 3d is for Space levels, and this one is in Earth mode; give 2d")
    view = (
        view or level.camera.view or ("3d" if world.bodies.axes == 3 or level.camera.eye else "2d")
    )
    lowest = round(math.degrees(Sheet.lowest_elevation)) if has_sheet(world) else -90
    changes: dict[str, object] = {"view": view}
    for name, angle, low, high in (
        ("elevation", elevation, lowest, 90),
        ("azimuth", azimuth, -360, 360),
    ):
        if angle is not None:
            if not (view == "3d" and low <= angle <= high):
                raise OptionError(
                    f"{name}: found {angle:g}; give {low} to {high} degrees, with the 3d view"
                )
            changes[name] = math.radians(angle)
    return level.model_copy(update={"camera": level.camera.model_copy(update=changes)})


def _check_format(kind: str, size: tuple[int, int], fps: float, seconds: float) -> None:
    found = "x".join(map(str, size))
    if len(size) != 2 or not all(
        isinstance(side, Integral) and SIDE_LIMITS[0] <= side <= SIDE_LIMITS[1] for side in size
    ):
        raise OptionError(
            f"size: found {found}; give two sides of {SIDE_LIMITS[0]} to {SIDE_LIMITS[1]} pixels"
        )
    if kind == ".mp4" and (size[0] % 2 or size[1] % 2):
        raise OptionError(f"size: found {found}; an MP4 needs an even width and height")
    if not 1 <= fps <= MAX_FPS[kind]:
        raise OptionError(f"fps: found {fps:g}; give 1 to {MAX_FPS[kind]} for a {kind}")
    if not 0 < seconds <= MAX_SECONDS:
        raise OptionError(
            f"seconds: found {seconds:g}; give more than 0 and at most {MAX_SECONDS:g}"
        )
