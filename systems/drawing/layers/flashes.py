"""A burst of light where bodies merge."""

import numpy as np

from ....components.axes import with_axes
from ...events import Merged
from ..canvas import table
from ..layer import Layer, Picture

DURATION = 0.7  # seconds
MAX_FLASHES = 48  # at a time; the largest are kept
_X, _Y, _Z, _RADIUS, _SURVIVOR, _STARTED = range(6)


class FlashLayer(Layer):
    """A flash moves with the surviving body, which at a high warp soon leaves the spot."""

    name = "flashes"
    hears = (Merged,)

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._flashes = np.empty((0, 6))

    def hear(self, event: Merged) -> None:
        places = with_axes(event.positions, 3)
        new = table((places, 3), (event.radii, 1), (event.survivors, 1), (np.nan, 1))
        flashes = np.concatenate([new, self._flashes])
        self._flashes = flashes[np.argsort(-flashes[:, _RADIUS], kind="stable")[:MAX_FLASHES]]

    def draw(self, picture: Picture) -> None:
        if not len(self._flashes):
            return
        bodies, camera, flashes = picture.world.bodies, picture.camera, self._flashes
        fresh = np.isnan(flashes[:, _STARTED])
        flashes[fresh, _STARTED] = picture.seconds
        alive = np.isin(flashes[:, _SURVIVOR].astype(np.int64), bodies.serial, kind="table")
        alive &= picture.seconds - flashes[:, _STARTED] < DURATION
        self._flashes = flashes = flashes[alive]
        fresh = fresh[alive]
        rows = bodies.serial.searchsorted(flashes[:, _SURVIVOR].astype(np.int64))
        # From its first frame on, a flash holds its offset from the survivor's centre.
        places = flashes[:, : bodies.axes]
        offsets = places[fresh] - bodies.position[rows[fresh]]
        lengths = np.maximum(np.linalg.norm(offsets, axis=1), 1e-300)
        places[fresh] = offsets * np.minimum(1, bodies.radius[rows[fresh]] / lengths)[:, None]
        places = camera.to_screen(bodies.position[rows] + places)
        reach = np.minimum(6 + 8 * flashes[:, _RADIUS] * camera.scale, 170)
        data = table(
            (places, 2), (reach, 1), ((picture.seconds - flashes[:, _STARTED]) / DURATION, 1)
        )
        picture.canvas.blend("screen" if picture.luminous else "over")
        shader = picture.canvas.shader("flash", True, burst=4)
        picture.canvas.draw(shader, data[picture.within(places, reach)], color=picture.theme.flash)
