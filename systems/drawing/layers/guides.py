"""Orbits, and the areas that they sweep in equal times."""

import math

import numpy as np

from ....components import Pinned
from ...physics.compiler import Floats
from ...physics.orbits import Orbit, orbit_of, partner_of
from ..layer import Layer, Picture

MAX_ORBITS = 16  # orbits drawn, of the heaviest bodies


class GuideLayer(Layer):
    name = "guides"

    def draw(self, picture: Picture) -> None:
        show, bodies = picture.overlays.show, picture.world.bodies
        if len(bodies) < 2:
            return
        subject = bodies.find(picture.overlays.subject or 0)
        if "swept_areas" in show:
            self._sweep(picture, int(bodies.mass.argmin()) if subject is None else subject)
        if "orbits" in show or picture.overlays.selected:
            most = MAX_ORBITS * ("orbits" in show)
            rows = picture.rows[np.argsort(-bodies.mass[picture.rows], kind="stable")[:most]]
            # In a system the heaviest goes around nothing; in a pair both go around the middle.
            for row in {*rows[len(bodies) > 2 :].tolist(), subject}:
                if row is not None and (found := _conic(picture, row)):
                    orbit, focus, share = found
                    size = share * picture.camera.scale * math.hypot(*orbit.position)
                    if 4 < size < 2e5:  # a larger orbit needs too many points to be drawn
                        count = int(max(7 * math.sqrt(size), 192))  # chords stray 0.1 at most
                        chosen = bodies.serial[row] == picture.overlays.selected
                        color = *picture.colors(row), 0.38 + 0.3 * chosen
                        picture.lines(focus + share * orbit.points(count), color, 1.2)

    def _sweep(self, picture: Picture, row: int) -> None:
        if not (found := _conic(picture, row)):
            return
        orbit, focus, share = found
        arcs = picture.camera.to_screen(focus + share * orbit.sectors())
        apex, color = picture.camera.to_screen(focus), picture.colors(row)
        for sectors, alpha in ((arcs[::2], 0.24), (arcs[1::2], 0.07)):
            near, far = sectors[:, :-1], sectors[:, 1:]
            fans = np.stack([np.broadcast_to(apex, near.shape), near, far], axis=2)
            picture.canvas.triangles(fans, (*color, alpha))
        for arc in arcs:
            picture.canvas.line([apex, arc[0]], (*color, 0.3), 1.0)
        body = picture.camera.to_screen(picture.world.bodies.position[row])
        picture.canvas.line([apex, body], (*color, 0.8))


def _conic(picture: Picture, row: int) -> tuple[Orbit, Floats, float] | None:
    """A body's relative orbit, the barycentre of the pair, and the body's share of that orbit."""
    bodies = picture.world.bodies
    primary, pinned = partner_of(bodies, row), bodies.has(Pinned)
    if primary is None or pinned[row]:
        return None
    orbit = orbit_of(bodies, picture.world.rules, row, primary)
    if orbit is None:
        return None
    # In a system of many, the others move the primary as much as this body does.
    still = pinned[primary] or (len(bodies) > 2 and bodies.mass[row] < 0.1 * bodies.mass[primary])
    share = 1.0 if still else bodies.mass[primary] / (bodies.mass[primary] + bodies.mass[row])
    return orbit, bodies.position[row] - share * np.array(orbit.position), share
