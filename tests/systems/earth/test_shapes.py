"""Boxes, polygons and the ground."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq

from gravbox.components import Friction, Obstacle, Pinned, Shape
from gravbox.components.shape import signed_area
from gravbox.systems.physics.rigid.outlines import convex_pieces

G = 9.81
CUP = Shape.polygon(
    [(-1, 0), (1, 0), (1, 1), (0.9, 1), (0.9, 0.1), (-0.9, 0.1), (-0.9, 1), (-1, 1)]
)


def ramps(*points, radius=0.025):
    return tuple(Obstacle(a, b, radius) for a, b in zip(points, points[1:], strict=False))


def plateau(*xs):
    return (((xs[0], 0), (xs[-1], 0), *((x, 1) for x in reversed(xs))),)


@pytest.mark.parametrize(("speed", "friction"), [(0.5, 0.3), (3, 0.1), (5, 0.5), (20, 0.8)])
def test_a_crate_slides_as_far_as_coulomb_says(vacuum, speed, friction):
    world = vacuum([(0, 0.15)], (speed, 0), friction=friction).shaped(0, Shape.box(0.6, 0.3))
    position, velocity = world.at(4.0)
    assert position[0] == approx([speed**2 / (2 * friction * G), 0.15], rel=2e-3)
    assert abs(velocity).max() < 1e-9


def test_a_bodys_own_friction_counts_on_the_ground_and_is_mixed_on_another(vacuum):
    world = vacuum([(0, 0.1), (20, 0.1), (20, 0.3)], [(3, 0), (0, 0), (3, 0)], friction=0.8)
    world.shaped([0, 2], Shape.box(0.6, 0.2)).shaped(1, Shape.box(10, 0.2))
    world.bodies.put(Friction, [0, 2], 0.2)
    assert world.at(2.0)[0][:, 0] - (0, 20, 20) == approx(
        [4.5 / 0.2 / G, 0, 4.5 / 0.4 / G], abs=2e-3
    )


@pytest.mark.parametrize("friction", [0.28, 0.3])
def test_a_crate_slips_on_a_slope_only_if_that_is_steeper_than_its_friction(vacuum, friction):
    down, normal, top = np.array([0.96, -0.28]), np.array([0.28, 0.96]), np.array([0, 5])
    slope = ramps(tuple(top - down), tuple(top + 10 * down), radius=0)
    world = vacuum([top + 0.1 * normal], friction=friction, obstacles=slope)
    world.shaped(0, Shape.box(0.5, 0.2), -np.arcsin(0.28))
    run = max(G * (0.28 - friction * 0.96), 0) * 3.0**2 / 2
    assert world.at(3.0)[0][0] == approx(top + 0.1 * normal + run * down, abs=2e-3)


@pytest.mark.parametrize(("side", "gap"), [(0.1, 0), (1, 0), (0.3, 0.002)])
def test_a_tower_of_fifteen_boxes_stands(scene, side, gap):
    heights = side * (0.5 + np.arange(15))
    askew = np.random.default_rng(0).uniform(-0.02, 0.02, 15) * side * bool(gap)
    world = scene(np.column_stack([askew, heights + gap * np.arange(15)]), mass=500 * side**3)
    position, velocity = world.shaped(slice(15), Shape.box(side, side)).at(20.0)
    assert position == approx(np.column_stack([askew, heights]), abs=0.03 * side)
    assert not velocity.any()  # it sleeps


@pytest.mark.parametrize("bounce", [0.55, 1])
def test_a_box_that_lands_flat_rebounds_by_its_bounce(vacuum, bounce):
    world = vacuum([(0, 1.1)], bounce=bounce).shaped(0, Shape.box(0.4, 0.2))
    assert world.at((1 + bounce) * np.sqrt(2 / G))[0][0, 1] - 0.1 == approx(bounce**2, rel=0.01)
    assert world.bounces[0].time == approx(np.sqrt(2 / G), abs=1e-3)


def test_a_ball_that_strikes_a_plank_off_centre_gives_the_textbook_impulse(vacuum):
    world = vacuum([(0, 5), (0.8, 4)], [(0, 0), (0, 4)], mass=[3, 1], gravity=0, friction=0)
    _, velocity = world.shaped(0, Shape.box(2, 0.1)).at(0.25)
    moment = 3 * 4.01 / 12
    impulse = 1.55 * 4 / (1 + 1 / 3 + 0.8**2 / moment)
    assert velocity[:, 1] == approx([impulse / 3, 4 - impulse], rel=1e-3)
    assert world.spin[0, 1] == approx(impulse * 0.8 / moment, rel=1e-3)
    assert world.energy() == approx(8 - 0.45 * 4 * impulse / 2, rel=1e-3)


def test_a_row_of_dominoes_falls(scene):
    world = scene([(0.12 * k, 0.1) for k in range(12)], mass=0.05, friction=0.4, bounce=0.1)
    world.shaped(slice(12), Shape.box(0.03, 0.2)).spin[0, 1] = -8
    world.advance_to(4.0)
    assert (world.spin[:, 0] < -1.1).all()


@pytest.mark.parametrize("pinned", [False, True])
def test_a_concave_cup_holds_a_ball(scene, pinned):
    world = scene([(0, -CUP.points[:, 1].min()), (0.3, 3)], mass=[10, 1]).shaped(0, CUP)
    world.bodies.put(Pinned, slice(pinned + 0))
    assert world.at(5.0)[0][1] == approx([0.3, 0.2], abs=0.01)


@pytest.mark.parametrize("seed", range(20))
def test_convex_pieces_make_up_a_polygon(seed):
    rng = np.random.default_rng(seed)
    turns = np.linspace(0, 2 * np.pi, rng.integers(4, 30), endpoint=False)
    places = rng.uniform(0.2, 1, len(turns)) * np.exp(1j * turns)
    shape = Shape.polygon(np.column_stack([places.real, places.imag])) if seed else CUP
    pieces = [np.array(piece) for piece in convex_pieces(shape)]
    assert sum(map(signed_area, pieces)) == approx(shape.area)
    for piece in pieces:
        edges = np.diff(piece @ (1, 1j), append=piece[0] @ (1, 1j))
        assert ((edges.conj() * np.roll(edges, -1)).imag >= 0).all()


@pytest.mark.parametrize("speed", [3.0, 40.0, 1000.0])
@pytest.mark.parametrize("target", ["wall", "peg", "plank", "ball"])
@pytest.mark.parametrize("shot", ["plank", "ball"])
def test_a_thin_fast_body_does_not_pass_through_a_thin_one(vacuum, speed, shot, target):
    fixed = {"wall": ramps((0, -5), (0, 5), radius=0), "peg": ramps((0, 0), (0, 0), radius=0.001)}
    rules = {"gravity": 0, "floor": False, "friction": 0, "bounce": 1}
    places = [(-0.77, 0), (0, 9 * (target in fixed))]
    world = vacuum(places, [(speed, 0), (0, 0)], 0.005, obstacles=fixed.get(target, ()), **rules)
    world.shaped(
        [k for k, name in enumerate((shot, target)) if name == "plank"], Shape.box(0.01, 1)
    )
    expected = [-speed, 0] if target in fixed else [0, speed]
    assert world.at(2 / speed)[1][:, 0] == approx(expected, abs=1e-3 * speed)


@pytest.mark.parametrize("speed", [5.0, 300.0])
def test_a_storm_of_spinning_planks_stays_on_its_side_of_a_thin_wall(vacuum, grid, speed):
    rng = np.random.default_rng(2)
    places, wall = grid(12, 3, 0.3) - (0.5, 0), ramps((0, -1), (0, 3), radius=0)
    world = vacuum(places, rng.normal(0, speed, (12, 2)), 0.02, borders=(2, 2), obstacles=wall)
    world.shaped(slice(9), Shape.box(0.25, 0.02)).spin[:, 1] = rng.normal(0, 5 * speed, 12)
    start = world.energy()
    places = world.record(np.arange(0.01, 1, 0.01), lambda: world.bodies.position)
    assert (abs(places - (-0.5, 1)) < (0.5, 1)).all() and world.energy() < start


@pytest.mark.parametrize("speed", [0.1, 5.0])
@pytest.mark.parametrize("friction", [0, 0.5])
@pytest.mark.parametrize("made_of", ["ramps", "ground"])
def test_a_ball_does_not_snag_where_pieces_meet(vacuum, made_of, friction, speed):
    xs = 0, 1, 2, 2.01, 2.5, 20
    if made_of == "ramps":
        fixed, height = {"obstacles": ramps(*((x, 1) for x in xs))}, 1.125
    else:
        fixed, height = {"ground": plateau(*xs)}, 1.1
    world = vacuum([(0.5, height)], (speed, 0), friction=friction, **fixed)
    world.spin[0, 1] = -speed / 0.1
    assert world.at(3 / speed)[0][0] == approx([3.5, height], abs=1e-4)
    assert not world.bounces


@pytest.mark.parametrize("sunk", [0, 4e-4])
@pytest.mark.parametrize("shape", [None, Shape.box(0.4, 0.2)], ids=["ball", "crate"])
def test_a_body_that_has_sunk_in_a_little_slides_over_seams(vacuum, shape, sunk):
    world = vacuum([(0.5, 1.1 - sunk)], (2, 0), friction=0, ground=plateau(0, 1, 2, 2.1, 3, 9))
    if shape:
        world.shaped(0, shape)
    assert world.at(2.0)[1][0] == approx([2, 0], abs=1e-4)


def test_a_ball_rolls_through_a_valley_of_many_edges_and_up_the_other_side(vacuum):
    turns = np.linspace(0.9, -0.9, 400)
    bowl = ((-3, 0), (3, 0), *zip(2 * np.sin(turns), 3 - 2 * np.cos(turns), strict=True))
    world = vacuum([(-1.9 * np.sin(0.6), 3 - 1.9 * np.cos(0.6))], friction=0.8, ground=(bowl,))
    xs = world.record(np.arange(0.01, 2.2, 0.01), lambda: world.bodies.position[0, 0])
    assert xs.max() == approx(1.9 * np.sin(0.6), rel=0.01)


def test_a_body_that_is_put_inside_the_ground_comes_out(vacuum):
    world = vacuum([(3, 0.8)], ground=plateau(0, 9))
    assert world.at(1.0)[0][0] == approx([3, 1.1], abs=1e-3)


def test_a_falling_slab_reaches_the_terminal_speed_of_its_width_and_depth(scene):
    world = scene([(0, 0), (5, 0)], mass=0.2, floor=False, drag_coefficient=1.1)
    world.shaped(slice(2), Shape.box(0.5, 0.1, depth=0.4), [0, np.pi / 2])
    weight = (0.2 - 1.22 * 0.02) * G
    expected = np.sqrt(2 * weight / (1.22 * 1.1 * 0.4 * np.array([0.5, 0.1])))
    assert -world.at(10.0)[1][:, 1] == approx(expected, rel=1e-3)
    assert world.world.accelerations() == approx(np.zeros((2, 2)), abs=1e-3)


@pytest.mark.parametrize("density", [100, 500, 900])
def test_a_plank_rights_itself_and_floats_at_the_depth_of_archimedes(scene, density):
    world = scene([(0, 2.5)], mass=density * 0.04, fluid_density=1000, fluid_depth=2)
    position, _ = world.shaped(0, Shape.box(1, 0.2), 0.6).at(25.0)
    assert 2.1 - position[0, 1] == approx(0.2 * (density - 1.22) / (1000 - 1.22), abs=1e-4)
    assert np.sin(world.spin[0, 0]) == approx(0, abs=1e-3)


def test_the_potential_energy_of_a_wedge_is_least_where_it_floats(scene):
    wedge = Shape.polygon([(0, 0), (1, 1), (-1, 1)], depth=1)
    world = scene([(0, 0)], mass=250, fluid_density=1000, fluid_depth=3).shaped(0, wedge)

    def energy(height):
        world.bodies.position[0, 1] = height
        return world.energy()

    draught = np.sqrt((250 - 1.22) / (1000 - 1.22))
    least = brentq(lambda y: energy(y + 1e-4) - energy(y - 1e-4), 2.7, 3.6)
    assert least == approx(3 - draught + 2 / 3, abs=1e-6)
