"""Bodies as spheres: the balls of Earth mode, and the worlds and stars of Space."""

import numpy as np

from ....components import Spin, Star
from ...physics.compiler import Floats, Ints
from ..canvas import table
from ..faces.lighting import light_directions
from ..faces.painter import limit_radii
from ..faces.spheres import glow_reach
from ..layer import Layer, Picture

SPLIT_RADIUS = 14.0  # window units: in 3D, dust and trails pass in front of a sphere this large
_LAMP = -0.51, 0.68, 0.527  # where the light on a ball comes from


class BodyLayer(Layer):
    name = "bodies"

    def draw(self, picture: Picture) -> None:
        balls = ~picture.claimed
        if len(picture.shapes.serials):  # then `picture.rows` holds every row
            balls[picture.shapes.rows(picture.world.bodies)] = False
        _draw_spheres(picture, np.flatnonzero(balls), upper=True)

    def draw_some(self, picture: Picture, chosen: Ints) -> None:
        """Draw the bodies at these indices of `picture.rows`, for a layer that claimed them."""
        if _is_halved(picture) and len(large := chosen[picture.radii[chosen] >= SPLIT_RADIUS]):
            _draw_spheres(picture, large, upper=False)
        _draw_spheres(picture, chosen, upper=True)


class UndersideLayer(Layer):
    """In 3D, what lies in the plane hides a sphere's lower half and is hidden by its upper half.
    So the lower halves go first, and no depth buffer is needed."""

    name = "undersides"

    def draw(self, picture: Picture) -> None:
        if (
            _is_halved(picture)
            and (large := ~picture.claimed & (picture.radii >= SPLIT_RADIUS)).any()
        ):
            _draw_spheres(picture, np.flatnonzero(large), upper=False)


def _is_halved(picture: Picture) -> bool:
    """Whether everything lies in one plane, which is seen from the side and from above."""
    view = picture.camera.perspective
    return view is not None and view.elevation > 0 and picture.world.bodies.axes == 2


def _draw_spheres(picture: Picture, chosen: Ints, upper: bool) -> None:
    """Draw the bodies at these indices of `picture.rows`: whole, or only their lower halves."""
    bodies = picture.world.bodies
    if picture.world.rules.environment.solid_bodies:
        shining = bodies.has(Star)[picture.rows[chosen]]
        _draw_balls(picture, _in_order(picture, chosen[~shining], 1.0))
        if not len(chosen := chosen[shining]):
            return
    chosen = _in_order(picture, chosen, glow_reach(picture, chosen))
    halved = _is_halved(picture) & (picture.radii[chosen] >= SPLIT_RADIUS)
    picture.spheres.draw(picture, chosen, halved, upper)


def _in_order(picture: Picture, chosen: Ints, glow: Floats | float) -> Ints:
    """Those of the indices whose bodies reach the screen, from the back to the front."""
    bodies, camera = picture.world.bodies, picture.camera
    chosen = chosen[picture.within(picture.places[chosen], picture.radii[chosen] + glow)]
    rows = picture.rows[chosen]
    # Small bodies are drawn last. Of two equal dots the heavier is, so a planet covers its moon.
    ranks = [bodies.mass[rows], -picture.radii[chosen]]
    if bodies.axes == 3:  # distant bodies are drawn first, but on one dot the heavier still wins
        ranks.append(np.round(picture.depths[chosen] * -camera.scale / 4))
    elif camera.perspective:
        ranks.append(np.round(camera.scale_at(bodies.position[rows]) / camera.scale, 3))
    return chosen[np.lexsort(ranks)]


def _draw_balls(picture: Picture, chosen: Ints) -> None:
    canvas, rows = picture.canvas, picture.rows[chosen]
    data = table(
        (picture.places[chosen], 2),
        (picture.radii[chosen], 1),
        (picture.colors(rows), 3),
        (light_directions(picture, rows, picture.camera.basis, _LAMP), 3),
        (picture.world.bodies.column(Spin)[rows, 0] % (2 * np.pi), 1),
    )
    canvas.blend("over")
    shader = canvas.shader("ball", True, disc=3, color=3, lighting=3, angle=1)
    canvas.draw(shader, limit_radii(picture, data))
