import math

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Camera, Perspective
from gravbox.components.sheet import ReferencePlane, Sheet


def random_camera(seed, **view):
    random = np.random.default_rng(seed)
    eye = Perspective(*random.uniform((0, 0.6, 0.3), (6, 1.5, 0.8)), **view)
    center, angle = tuple(random.normal(size=2)), random.uniform(0, 6)
    return Camera(center, 40, origin=(3, -2), angle=angle, perspective=eye), random


@pytest.mark.parametrize("seed", range(5))
def test_it_is_a_pinhole_at_its_position_with_its_direction_and_field_of_view(seed):
    camera, random = random_camera(seed)
    points = np.array([camera.middle.real, camera.middle.imag]) + random.uniform(-5, 5, (20, 2))
    right = np.cross(camera.direction, (0, 0, 1))
    right /= np.linalg.norm(right)
    rays = np.column_stack([points, np.zeros(20)]) - camera.position
    seen = rays @ np.array([right, np.cross(right, camera.direction)]).T
    focal = 360 / math.tan(camera.perspective.field_of_view / 2)
    depths = rays @ camera.direction
    assert camera.to_screen(points) == approx((640, 360) + focal * seen / depths[:, None])
    assert camera.scale_at(points) == approx(focal / depths)


@pytest.mark.parametrize("seed", range(5))
def test_a_click_lands_on_the_bent_sheet_under_it(seed):
    wells = np.array([[0, 0, 14000, 85, 0, 1, 1, 1], [200, 50, 600, 17, 0, 1, 1, 1]], float)
    camera, random = random_camera(seed, sheet=Sheet(wells, np.array([[-300.0, 0, 10]])))
    clicks = random.uniform((0, 0), (1280, 600), (30, 2))
    assert camera.to_screen(camera.to_world(clicks)) == approx(clicks, abs=1e-3)


def test_the_sky_and_what_is_behind_the_eye_give_finite_answers():
    camera = Camera(perspective=Perspective(elevation=math.radians(8)))
    assert np.isfinite(camera.to_world((640, 719))).all()
    assert camera.to_screen((0, -1e4))[1] < 0
    camera.zoom(1.2, (640, 719))
    assert math.hypot(*camera.center) < 400


@pytest.mark.parametrize("seed", range(3))
def test_zoom_keeps_the_pointer_on_its_place_and_pan_follows_the_hand(seed):
    camera, _ = random_camera(seed)
    place = camera.to_world((900, 250))
    camera.zoom(1.7, (900, 250))
    assert camera.to_screen(place) == approx((900, 250), abs=1e-3)
    middle = camera.to_world((640, 360))
    camera.pan(3, -2)
    assert camera.to_screen(middle) == approx((643, 358), abs=0.05)


def test_orbiting_keeps_the_middle_and_stays_above_the_plane():
    camera, _ = random_camera(0)
    middle, eye = camera.middle, camera.position
    camera.orbit(200, 5000)
    assert camera.middle == middle and camera.position != approx(eye) and camera.position[2] > 0


def free_camera(seed):
    """It looks at a point above the plane, from any side."""
    camera, random = random_camera(seed, sheet=ReferencePlane())
    camera.perspective.elevation = (-1.2, -0.1, 0.0, 0.5, math.pi / 2)[seed]
    camera.origin_z, camera.center_z = 2.0, -0.5
    return camera, random


@pytest.mark.parametrize("seed", range(5))
def test_a_point_with_three_axes_is_at_its_true_place_whatever_the_sheet(seed):
    camera, random = free_camera(seed)
    camera.perspective.sheet = Sheet(np.array([[0, 0, 14000, 85, 0, 1, 1, 1]], float))
    points = camera.target + random.uniform(-5, 5, (20, 3))
    right, up, back = ((points - camera.position) @ camera.basis.T).T
    focal = 360 / math.tan(camera.perspective.field_of_view / 2)
    assert camera.basis @ camera.basis.T == approx(np.eye(3))
    assert np.linalg.det(camera.basis) == approx(1)
    assert camera.to_screen(points) == approx(
        (640, 360) + focal * (np.array([right, up]) / -back).T
    )
    assert camera.depth_of(points) == approx(-back)
    assert camera.scale_at(points) == approx(focal / -back)
    behind = camera.position - camera.direction
    assert math.dist(camera.to_screen(behind), (640, 360)) > 1e4


def test_from_above_height_changes_only_the_depth():
    camera = Camera((1, 2), 10)
    assert camera.to_screen((3, 5, 7)) == approx(camera.to_screen((3, 5)))
    assert camera.depth_of([(3, 5, 7), (0, 0, -1)]) == approx([-7, 1])
    assert camera.to_space((660, 390), (0, 0, 0), (-0.6, 0, 0.8)) == approx((3, 5, 2.25))


@pytest.mark.parametrize("seed", range(5))
def test_from_any_side_a_click_finds_its_point_and_the_view_follows_the_hand(seed):
    camera, random = free_camera(seed)
    point, normal = camera.target + random.uniform(-3, 3, 3), camera.workable()
    at = tuple(camera.to_screen(point))
    assert camera.to_space(at, point, normal) == approx(point)
    for through in (None, point):
        camera.zoom(1.7, at, through)
        assert camera.to_screen(point) == approx(at)
    middle = camera.target
    camera.pan(3, -2)
    assert camera.to_screen(middle) == approx((643, 358), abs=0.05)
