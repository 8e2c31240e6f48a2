"""The previewed paths, with a cross where a body will merge and a ring where it will bounce."""

import numpy as np

from ....components.axes import as_complex, as_pairs
from ....components.vector import coordinates
from ....systems.drawing.canvas import table
from ....systems.drawing.layer import FAR, Layer, Picture
from ...course import Course
from ..model.session import Session
from .path_preview import PathPreview

STALKS = 32  # along a path


def drawable_part(picture: Picture, path: np.ndarray) -> np.ndarray:
    """A path up to its first point that is too far off the screen. Lines in space are clipped."""
    if path.shape[1] == 3:
        return path
    near = abs(as_complex(picture.camera.to_screen(path))) < FAR
    return path[: int(np.argmin(np.append(near, False)))]


def _draw_stalks(picture: Picture, path: np.ndarray, color: np.ndarray) -> None:
    """Lines from a path to the reference plane, without which its tilt could not be seen."""
    tops = path[:: max(len(path) // STALKS, 1)]
    picture.lines(np.stack([tops, tops * (1, 1, 0)], axis=1), (*color, 0.2), 1.0)


class PathLayer(Layer):
    name = "paths"

    def __init__(self, session: Session) -> None:
        self.session = session

    def draw(self, picture: Picture) -> None:
        forecast = PathPreview.of(self.session.scene).shown
        world, canvas, theme = picture.world, picture.canvas, picture.theme
        frames = world.trails.frame, (picture.camera.follow, picture.camera.toward)
        if forecast is None or forecast.frame not in frames:
            return
        for serial in forecast.serials:
            points = drawable_part(picture, forecast.path(serial, world))
            if len(points) > 1:
                fade = np.linspace(0.9, 0.3, len(points))
                colors = table((theme.paint(forecast.colors[serial]), 3), (fade, 1))
                if forecast.axes == 3 and picture.camera.perspective and picture.overlays.plane:
                    _draw_stalks(picture, points, colors[0, :3])
                for piece in np.split(np.arange(len(points)), forecast.jumps(serial, world)):
                    if len(piece) > 1:
                        picture.lines(points[piece], colors[piece], 2.0)
        marked = isinstance(forecast, Course) and forecast.ship  # its marks name the impact
        for contact in forecast.contacts:
            at = picture.camera.to_screen(forecast.placed(coordinates(contact.place), world))
            if contact.final:
                size, color = (6, theme.danger) if contact.fatal else (3, theme.warning)
                arms = size * as_pairs([1 + 1j, 1 - 1j])
                canvas.bar(at - arms, at + arms, 0.23 * size, color)
                if contact.fatal and contact.serial != marked:
                    words = f"hits {contact.other}"
                    canvas.tag(words, (at[0] + 18, at[1] - 16), theme.danger, theme.panel)
            else:
                canvas.ring(at, 5, theme.warning)
