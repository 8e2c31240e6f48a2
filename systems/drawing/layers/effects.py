"""Splashes, and joints that snap.

Each is worked out from its event and the simulated time alone. So it stands still in a pause, runs
backwards on the timeline, and is forgotten on going back to before it.
"""

import numpy as np

from ....components.axes import as_complex, as_pairs
from ...events import Broke, Splashed
from ..canvas import table
from ..layer import Layer, Picture
from ..part_table import ROPE, SPRING, ends_of, joint_table

MAX_EFFECTS = 48  # of each kind at a time; the latest are kept
DROPS = 16
SPLASH_TIME = 1.2  # simulated seconds
SNAP_TIME = 0.45  # simulated seconds
SPARKS = 9


class SplashLayer(Layer):
    name = "splashes"
    hears = (Splashed,)

    def __init__(self) -> None:
        self.forget()
        side, rise, size = np.random.default_rng(0).random((3, DROPS))
        self._sides = (0.25 + 0.75 * side) * np.resize([1, -1], DROPS)
        self._rises, self._sizes = 0.35 + 0.65 * rise, 0.5 + size

    def forget(self) -> None:
        self._splashes = np.empty((0, 5))

    def hear(self, event: Splashed) -> None:
        new = table((event.time, 1), (event.positions, 2), (event.radii, 1), (event.speeds, 1))
        self._splashes = np.concatenate([self._splashes, new])[-MAX_EFFECTS:]

    def draw(self, picture: Picture) -> None:
        if not len(self._splashes):
            return
        world, camera, foam = picture.world, picture.camera, picture.theme.foam
        self._splashes = self._splashes[_running(world.time - self._splashes[:, 0], SPLASH_TIME)]
        started, x, y, radius, speed = self._splashes.T[..., None]
        age, gravity = world.time - started, abs(world.rules.gravity)
        # A fast body throws the drops no higher than about six times its radius.
        thrown = np.minimum(0.6 * speed, np.sqrt(12 * (gravity or 1) * radius))
        heights = thrown * self._rises * age - gravity * age**2 / 2
        drops = x + self._sides * (radius + 0.45 * thrown * age) + 1j * (y + heights)
        sizes = np.clip(0.09 * radius * camera.scale, 1, 6) * self._sizes
        opacity = foam[3] * np.broadcast_to(1 - (age / SPLASH_TIME) ** 2, drops.shape)
        flying = heights > 0
        places = camera.to_screen(as_pairs(drops[flying]))
        picture.canvas.bar(
            places, places, sizes[flying], table((foam[:3], 3), (opacity[flying], 1))
        )
        # A patch of foam spreads over the surface.
        reach = radius + 0.25 * thrown * np.sqrt(age * SPLASH_TIME)
        left, right = (camera.to_screen(np.hstack([x + side * reach, y])) for side in (-1, 1))
        fade = 0.7 * (1 - age / SPLASH_TIME) ** 2
        picture.canvas.bar(left, right, 1 + sizes.min(1) * 2, table((foam[:3], 3), (fade, 1)))


class SnapLayer(Layer):
    """Sparks fly from the break, and the halves of a link spring back to their ends."""

    name = "snaps"
    hears = (Broke,)

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._snaps, self._joints = np.empty((0, 3)), joint_table([])

    def hear(self, event: Broke) -> None:
        self._snaps = np.vstack([self._snaps, (event.time, *event.position)])[-MAX_EFFECTS:]
        self._joints = np.concatenate([self._joints, joint_table([event.joint])])[-MAX_EFFECTS:]

    def draw(self, picture: Picture) -> None:
        if not len(self._snaps):
            return
        world, camera, canvas, theme = picture.world, picture.camera, picture.canvas, picture.theme
        running = _running(world.time - self._snaps[:, 0], SNAP_TIME)
        self._snaps, self._joints = self._snaps[running], self._joints[running]
        left = 1 - (world.time - self._snaps[:, :1]) / SNAP_TIME
        spots = as_complex(camera.to_screen(self._snaps[:, 1:]))[:, None]

        ends = as_complex(camera.to_screen(as_pairs(ends_of(self._joints, world.bodies).places)))
        tips, kinds = ends + 0.9 * left**2 * (spots - ends), self._joints["kind"][:, None]
        shown = np.isfinite(ends) & (kinds <= SPRING)
        colors = np.where(np.repeat(kinds == ROPE, 2, 1)[shown, None], theme.rope, theme.steel)
        canvas.bar(as_pairs(ends[shown]), as_pairs(tips[shown]), 1.1, colors)

        number = np.arange(SPARKS)
        rays = np.exp(2j * np.pi * number / SPARKS) * (22 + 7 * (number % 3))
        near, far = spots + rays * (1 - left**2), spots + rays * (1.1 - left**5)
        colors = table((theme.flash[:3], 3), (np.repeat(left, SPARKS), 1))
        canvas.bar(as_pairs(near), as_pairs(far), 1.1, colors)


def _running(ages: np.ndarray, duration: float) -> np.ndarray:
    return (ages >= 0) & (ages < duration)
