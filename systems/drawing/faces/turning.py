"""Each body's pole and meridian, as the eye sees them."""

import math

import numpy as np

from ....components import Bodies, Pinned, Pole, Spin
from ...physics.compiler import Floats, Ints
from ..layer import Picture

MAX_TURN = 0.15
"""The most radians that a face turns from one frame to the next. Any faster, it would strobe."""
LEAST_TURN = 0.003  # radians in a frame; about as much as a body turns idly
IDLE_RATE = 0.16  # radians in a real second, for a body with no `Spin`
IDLE_SPEED = 24.0  # and the most window units a second at which its ground then moves
STILL_RADIUS = 3000.0  # window units
PORTRAIT_LATITUDE = math.radians(17)


class Turning:
    """Remembers the last frame, to tell how fast the bodies would seem to turn."""

    def __init__(self) -> None:
        self._time = self._seconds = math.nan
        self._step = self._last_step = 0.0
        """The simulated time between this frame and the last, and between the two before."""
        self._idle_angle, self._any_shown = 0.0, False
        self._shown: dict[int, float] = {}
        self._last_shown: dict[int, float] = {}
        self._idle: set[int] = set()
        self._last_idle: set[int] = set()
        """The serials of the bodies that turn idly, in this frame and in the last."""

    def begin(self, picture: Picture) -> None:
        """Start a frame. Bodies with no `Spin` turn only while time passes."""
        time, seconds = picture.world.time, picture.seconds
        if not math.isnan(self._time):
            self._last_step, self._step = self._step, time - self._time
            if self._step and self._any_shown:
                seen = picture.within(picture.places, picture.radii)
                largest = picture.radii.max(initial=1, where=seen)
                if largest < STILL_RADIUS:  # from closer the ground stands still, as in the physics
                    rate = math.copysign(min(IDLE_RATE, IDLE_SPEED / largest), self._step)
                    self._idle_angle += rate * min(seconds - self._seconds, 0.1)
        self._time, self._seconds, self._any_shown = time, seconds, False
        self._last_shown, self._shown = self._shown, {}
        self._last_idle, self._idle = self._idle, set()

    def axes(
        self, picture: Picture, rows: Ints, views: Floats, fronts: Floats, leans: Floats
    ) -> tuple[Floats, Floats]:
        """The poles and the directions of longitude 0, along the three vectors of each view.

        From straight above one would see only poles. So there, a body whose pole means nothing is
        shown as a portrait: from the side, leaning by its angle in `leans`. A body with no `Spin`
        starts with the longitude in `fronts` towards the eye.
        """
        bodies, self._any_shown = picture.world.bodies, True
        spinning, tilted = bodies.has(Spin)[rows], bodies.has(Pole)[rows]
        if spinning.any():
            nudged = spinning & self._is_only_nudged(bodies, rows)
            spinning, tilted = spinning & ~nudged, tilted & ~nudged
        self._idle.update(bodies.serial[rows[~(spinning | tilted)]].tolist())
        angles = self._idle_angle * ~bodies.has(Pinned)[rows] - np.pi / 2 - fronts
        if spinning.any():
            angles[spinning] = self._spin_angles(picture, rows[spinning])
        poles, nodes = np.zeros((2, len(rows), 3))
        poles[:, 2] = nodes[:, 0] = 1
        if tilted.any():
            poles[tilted], nodes[tilted] = poles_and_nodes(bodies.column(Pole)[rows[tilted]])
        poles, nodes = (views @ poles[..., None])[..., 0], (views @ nodes[..., None])[..., 0]
        if picture.camera.perspective is None:
            portraits = ~tilted & ~(spinning & (bodies.axes == 3))
            sin, cos, up = np.sin(leans), np.cos(leans), math.cos(PORTRAIT_LATITUDE)
            toward = np.full(len(rows), math.sin(PORTRAIT_LATITUDE))
            poles[portraits] = np.array([-sin * up, cos * up, toward]).T[portraits]
            nodes[portraits] = np.array([cos, sin, 0 * sin]).T[portraits]
        ahead = (
            poles[:, [1, 2, 0]] * nodes[:, [2, 0, 1]] - poles[:, [2, 0, 1]] * nodes[:, [1, 2, 0]]
        )
        return poles, np.cos(angles)[:, None] * nodes + np.sin(angles)[:, None] * ahead

    def _is_only_nudged(self, bodies: Bodies, rows: Ints) -> np.ndarray:
        """Which were turning idly, and have gained a spin that is too slow to be seen.

        They go on as they were. Otherwise any speck that a planet absorbs would stop its face.
        """
        rates = bodies.column(Spin)[rows, Spin.fields.index("rate")]
        were_idle = [serial in self._last_idle for serial in bodies.serial[rows].tolist()]
        return were_idle & (rates != 0) & (abs(rates * self._step) < LEAST_TURN)

    def _spin_angles(self, picture: Picture, rows: Ints) -> list[float]:
        """The true angles, unless frame after frame they change too fast for the eye to follow."""
        bodies, angles = picture.world.bodies, []
        step = min(abs(self._step), abs(self._last_step))  # one jump in time is shown truly
        for serial, (turned, rate) in zip(
            bodies.serial[rows].tolist(), bodies.column(Spin)[rows].tolist(), strict=True
        ):
            angle = turned % math.tau
            if step and (last := self._last_shown.get(serial)) is not None:
                if abs(rate) * step > MAX_TURN:
                    angle = last + math.copysign(MAX_TURN, rate * self._step)
                else:  # after the warp has dropped, it catches up smoothly
                    behind = math.remainder(angle - last, math.tau)
                    angle = last + min(max(behind, -2 * MAX_TURN), 2 * MAX_TURN)
            self._shown[serial] = angle
            angles.append(angle)
        return angles


def poles_and_nodes(directions: Floats) -> tuple[Floats, Floats]:
    """Unit poles, and the ascending nodes of their equators on the plane z = 0."""
    lengths = np.linalg.norm(directions, axis=1, keepdims=True)
    poles = np.where(lengths > 0, directions / np.maximum(lengths, 1e-300), (0, 0, 1))
    turns = np.where(poles[:, :2].any(1), np.arctan2(poles[:, 0], -poles[:, 1]), 0)
    return poles, np.column_stack([np.cos(turns), np.sin(turns), 0 * turns])
