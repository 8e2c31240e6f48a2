"""Pictures of a world with three axes: what hides what, from every side."""

import math

import numpy as np
import pytest
from pictures import film, lit, pixels  # noqa: F401 (a fixture)
from pytest import approx
from screen import ctx  # noqa: F401 (a fixture)

from gravbox.components import Camera, Perspective
from gravbox.game import Simulation
from gravbox.systems.drawing import space_lines
from gravbox.systems.drawing.layer import Layer
from gravbox.systems.drawing.line_rows import WIDTH

EYES = [None, (0.7, 0.5), (2.0, 0.0), (4.0, -0.9)]


def looking(eye):
    return {"scale": 60, "perspective": eye and Perspective(*eye)}


def globe():
    sim = Simulation(G=0, dimensions=3, collisions="none")
    sim.spawn(mass=1, radius=1, color="#0000ff", face="plain", trail=0)
    return sim


def red_at(renderer, points):
    """How much redder than green the brightest pixel at each point is."""
    red, green, _ = np.moveaxis(pixels(renderer), 2, 0)
    places = renderer.camera.to_screen(points).astype(int)
    return [(red - green)[x - 2 : x + 3, y - 2 : y + 3].max() for x, y in places]


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("kind", ["body", "dust", "trail", "line behind", "line in front"])
def test_a_sphere_hides_what_is_behind_it_and_nothing_else(film, eye, kind):  # noqa: F811
    sim, (right, up, back) = globe(), Camera(**looking(eye)).basis
    before, behind = 1.2 * back + 0.4 * up, -1.2 * back - 0.4 * up
    renderer = film(sim, only="dust trails bodies foreground", **looking(eye))

    class Lines(Layer):
        def draw(self, picture):
            picture.lines(
                [[at - 9 * right, at + 9 * right] for at in (before, behind)], (1, 0, 0, 1)
            )

    if kind == "trail":
        starts = [before - 0.5 * right, behind - 0.5 * right]
        sim.spawn_many(mass=0, position=starts, velocity=right, color=(1, 0, 0))
    elif kind.startswith("line"):
        renderer.add_layer(Lines(), before="bodies" if kind == "line behind" else None)
    else:
        radius = 0.05 * (kind == "body")
        sim.spawn_many(mass=0, position=[before, behind], radius=radius, color=(1, 0, 0), trail=0)
    sim.advance(0.8)
    seen, hidden = red_at(renderer, [before, behind])
    assert seen > 60 and hidden < 20


def test_a_stalk_runs_from_a_body_to_the_plane_unless_it_is_switched_off(film):  # noqa: F811
    sim = Simulation(G=0)
    sim.spawn(mass=1, position=(1, 0.5, 1.5), color="#ff0000")
    renderer = film(sim, only="stalks", **looking((0.3, 0.5)))
    points, (foot, top) = (
        lit(pixels(renderer)[..., 0]),
        renderer.camera.to_screen([(1, 0.5, 0), (1, 0.5, 1.5)]),
    )
    assert points[:, 1].min() == approx(foot[1], abs=4) and points[:, 1].max() == approx(
        top[1], abs=2
    )
    renderer.overlays.plane = False
    sim.idle()
    assert not len(lit(pixels(renderer)[..., 0]))


def test_a_line_through_the_eyes_own_plane_is_cut_and_never_comes_back_mirrored():
    camera = Camera(scale=60, perspective=Perspective(0.4, 0.5))
    right, _, back = camera.basis
    line = np.array([[right - 5 * back, right + 500 * back, -right + 500 * back, -right]])
    rows = space_lines.project(camera, space_lines.rows_of(camera, line, (1, 1, 1, 1), 2))
    drawn = rows[rows[:, WIDTH] > 0]
    ends = [camera.to_screen(line[0, 0])[0], 1280 + space_lines.MARGIN, -space_lines.MARGIN, 580]
    assert drawn[:, 0] == approx(ends) and drawn[:, 1] == approx(360)


@pytest.mark.parametrize("aside", [0, 0.4, 1.6])
def test_the_edge_of_a_near_sphere_is_its_true_horizon(aside):
    """A sphere at the distance d spans the angle asin(R / d) on each side of its centre."""
    camera = Camera(scale=100, perspective=Perspective(1, 0.3))
    right, _, back = camera.basis
    center = camera.position + 10 * (math.sin(aside) * right - math.cos(aside) * back)
    (place,), (radius,) = camera.discs(center[None], np.array([9.0]))
    edge = camera.eye_distance * math.tan(aside - math.asin(0.9))
    assert (place[0] - radius, place[1]) == approx((640 + edge, 360))


@pytest.mark.filterwarnings("error")
def test_a_line_may_reach_almost_to_infinity():
    camera = Camera(perspective=Perspective())
    line = np.array([[(0, 0, 0), 1e30 * camera.direction]])
    rows = space_lines.project(camera, space_lines.rows_of(camera, line, (1, 1, 1, 1), 1.0))
    depths = -space_lines.unproject(camera, rows)[:, 2]
    assert np.isfinite(depths).all() and depths.max() > 1e12
