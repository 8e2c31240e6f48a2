"""The outlines that take up room in Earth mode: shapes, ground and obstacles. Points are x + iy."""

import numpy as np
from numpy.typing import ArrayLike

from ....components import Sensor
from ....components.camera import as_complex, as_pairs
from ....components.outlines import contains
from ....components.placed import corners_of, shape_of
from ....systems.core.world import World


class Solids:
    """What lies within `reach` of a place. `without` are the rows of bodies to leave out."""

    def __init__(self, world: World, place: complex, reach: float, without: ArrayLike = ()) -> None:
        bodies, rules = world.bodies, world.rules
        centers = as_complex(bodies.position)
        near = (bodies.radius > 0) & (abs(centers - place) < reach + bodies.radius)
        near &= ~bodies.has(Sensor)
        near[np.asarray(without, np.intp)] = False
        self.polygons = [as_complex(corners) for corners in rules.ground]
        if rules.environment.solid_bodies and bodies.extras:
            for row in np.flatnonzero(near).tolist():
                if shape_of(bodies, row):
                    self.polygons.append(as_complex(corners_of(bodies, row)))
                    near[row] = False
        # All is made of capsules. A ball is one with no length, and an edge one with no radius.
        ramps = np.array([(*x.start, *x.end, x.radius) for x in rules.obstacles]).reshape(-1, 5)
        edge_ends = (np.roll(corners, -1) for corners in self.polygons)
        starts = np.concatenate([centers[near], as_complex(ramps[:, :2]), *self.polygons])
        ends = np.concatenate([centers[near], as_complex(ramps[:, 2:4]), *edge_ends])
        radii = np.concatenate(
            [bodies.radius[near], ramps[:, 4], *(0 * x.real for x in self.polygons)]
        )
        kept = abs(nearest_on_lines(place, starts, ends) - place) < reach + radii
        self.starts, self.ends, self.radii = starts[kept], ends[kept], radii[kept]

    def nearest(self, places: np.ndarray | complex) -> np.ndarray:
        """The point on the axis of each capsule that is nearest to each place."""
        return nearest_on_lines(np.asarray(places)[..., None], self.starts, self.ends)

    def fit_balls(self, places: np.ndarray, radius: float) -> np.ndarray:
        """Which places have room for a ball."""
        free = np.all(abs(self.nearest(places) - places[:, None]) >= radius + self.radii, axis=1)
        for corners in self.polygons:
            free[free] = ~contains(as_pairs(corners), as_pairs(places[free]))
        return free

    def fit_polygon(self, corners: np.ndarray) -> bool:
        """Whether there is room for a polygon."""
        if not self.fit_balls(corners, 0).all():
            return False
        starts, ends = corners[:, None], np.roll(corners, -1)[:, None]
        tips, radii = np.append(self.starts, self.ends), np.tile(self.radii, 2)
        crossed = _straddles(starts, ends, self.starts, self.ends)
        crossed &= _straddles(self.starts, self.ends, starts, ends)
        return not (
            crossed.any()
            or (abs(nearest_on_lines(tips, starts, ends) - tips) < radii).any()
            or contains(as_pairs(corners), as_pairs(tips)).any()
        )


def nearest_on_lines(
    places: np.ndarray | complex, starts: np.ndarray, ends: np.ndarray
) -> np.ndarray:
    """The point of each straight line that is nearest to a place."""
    lines = ends - starts
    if not lines.any():  # only balls, as in Space
        return starts + 0 * places
    along = np.real((places - starts) * lines.conj()) / np.maximum(abs(lines) ** 2, 1e-300)
    return starts + np.clip(along, 0, 1) * lines


def _straddles(
    start: np.ndarray, end: np.ndarray, one: np.ndarray, other: np.ndarray
) -> np.ndarray:
    """Whether two points lie on opposite sides of a line."""
    line = (end - start).conj()
    return np.imag(line * (one - start)) * np.imag(line * (other - start)) < 0
