"""A picture of a level, with its title, that also opens as that level."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw, ImageFont

from ...components.camera import DEFAULT_SIZE
from ...components.display import one_line
from ...levels import Level
from ...levels.document import State
from ...levels.document.standalone import standalone_text
from ...levels.files.atomic import replacing
from ...levels.files.pictures import level_chunks
from ...systems.drawing.theme import DARK, Rgba
from ...systems.drawing.typeface import BOLD, REGULAR
from ..epochs import start_of
from ..simulation import Simulation
from ..window.model.scene import Scene
from .context import gl_context
from .film import draw_frames
from .running import Progress, file_suffix

if TYPE_CHECKING:
    from arcade.gl import Context

SECONDS = 3.0
"""How far into the level the picture is taken, in real seconds at the level's warp."""
_BAND, _MARGIN = 104, 32  # pixels: the height of the band under the scene, and its side margins
_INVITATION = "Drop this picture on gravbox to play it"


def share(
    sim: Simulation,
    out: str | Path,
    *,
    until: float | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Path:
    """Write a .png that holds the level of a simulation that has not yet run. Raises LevelError."""
    file_suffix(out, [".png"])
    state = State(sim.level, sim.bodies.copy(), sim.time)
    chunks = level_chunks(standalone_text(state, lambda level: start_of(level).bodies))
    with (
        replacing(Path(out), overwrite) as file,
        gl_context() as ctx,
        closing(Scene(sim)) as scene,
    ):
        end = sim.time + SECONDS * scene.pace.warp if until is None else until
        draw_poster(scene, ctx, end, progress).save(file.buffer, "PNG", pnginfo=chunks)
    return Path(out)


def draw_poster(
    scene: Scene, ctx: Context, end: float, progress: Progress | None = None
) -> Image.Image:
    """Run a scene to `end`, and draw it above a band with its title."""
    with closing(draw_frames(scene, ctx, DEFAULT_SIZE, end, 1, 1, progress)) as frames:
        return _captioned(next(frames), scene.sim.level)


def _captioned(picture: Image.Image, level: Level) -> Image.Image:
    width, top = picture.size
    poster = Image.new("RGB", (width, top + _BAND), _bytes(DARK.panel))
    poster.paste(picture)
    draw, right = ImageDraw.Draw(poster), width - _MARGIN
    draw.rectangle((0, top, width, top + 2), _bytes(DARK.accent))
    large, small = ImageFont.truetype(BOLD, 34), ImageFont.truetype(REGULAR, 19)
    draw.text((right, top + 48), _INVITATION, _bytes(DARK.accent), small, "rs")
    room = right - _MARGIN
    title = _fitted(level.name or "Untitled", large, room - small.getlength(_INVITATION) - _MARGIN)
    draw.text((_MARGIN, top + 48), title, _bytes(DARK.text), large, "ls")
    about = _fitted(level.description.partition(". ")[0].rstrip(". \n"), small, room)
    draw.text((_MARGIN, top + 82), about, _bytes(DARK.muted), small, "ls")
    return poster


def _fitted(text: str, font: ImageFont.FreeTypeFont, width: float) -> str:
    """The text on one line, cut short if it is wider than `width`."""
    text = " ".join(one_line(text, 300).split())
    while font.getlength(text) > width:
        text = (text.rpartition(" ")[0] or text[:-2]).rstrip(",;:") + "…"
    return text


def _bytes(color: Rgba) -> tuple[int, ...]:
    return tuple(round(255 * channel) for channel in color[:3])
