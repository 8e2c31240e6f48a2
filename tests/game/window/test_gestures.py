"""What the mouse makes and does, with no GL."""

import math

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Star
from gravbox.game import Simulation
from gravbox.game.window.editing.commands import Delete, Spawn
from gravbox.systems.physics.orbits import orbit_of

BOX = {"mode": "earth", "borders": {"width": 8, "height": 4}}


def orbit(session, row, primary=0):
    world = session.scene.sim.world
    return orbit_of(world.bodies, world.rules, row, primary)


def test_a_drag_of_100_gives_circular_speed_while_paused(star):
    star.drag((1040, 360), (1040, 460))
    sim = star.scene.sim
    assert sim.time == 0
    assert sim.positions[2] == approx([2, 0])
    assert sim.velocities[2] == approx([0, math.sqrt((1 + sim.masses[2]) / 2)])


@pytest.mark.parametrize("level", ["leo", "solar-system", "jupiter-moons", "sandbox"])
def test_flung_bodies_suit_the_scale_of_the_level(sit, level):
    session = sit(level)
    sim, camera = session.scene.sim, session.scene.camera
    ruler = int(sim.masses.argmax())
    for material in range(3):
        session.body_options.material = material
        session.drag((1240, 100 + 200 * material), (1240, 150))
    moon, planet, sun = sim.masses[-3:] / sim.masses[ruler]
    assert 1e-6 < moon < planet < 1e-2 and 0.03 < sun < 1
    radii = sim.bodies.radius[-3:] * camera.scale
    assert 2 < radii[0] < radii[1] < radii[2] < 30
    assert sim.bodies.has(Star)[-3:].tolist() == [False, False, True]


def test_mass_follows_size_and_material_in_earth_mode(sit):
    session = sit(**BOX)
    session.body_options.material, session.body_options.size = 2, 2.0
    session.click((640, 400))
    bodies = session.scene.sim.bodies
    assert bodies.mass[0] == approx(7850 * 4 / 3 * math.pi * bodies.radius[0] ** 3)


def test_a_ball_started_outside_the_box_starts_just_inside(sit):
    session = sit(**BOX)
    session.drag((2, 2), (100, 100))
    bodies = session.scene.sim.bodies
    assert bodies.position[0] == approx([-4 + bodies.radius[0], bodies.radius[0]])


def test_stars_in_an_empty_scene_meet_within_seconds(sit):
    session = sit()
    session.body_options.material = 2
    session.click((540, 360))
    session.click((740, 360))
    session.scene.sim.advance(10 * session.scene.pace.warp)
    assert len(session.scene.sim.bodies) == 1


def test_a_click_selects_and_a_click_on_nothing_lets_go(star):
    star.drag((843, 362), (844, 363))  # a hand is never quite still
    star.readings.refresh()
    assert star.readings.subject == "Tracer"
    star.click((100, 100))
    assert star.scene.overlays.selected is None
    assert len(star.scene.sim.bodies) == 2


def test_a_dot_in_front_of_a_large_body_can_be_picked(sit):
    bodies = [{"mass": 1, "radius": 1}, {"mass": 0, "position": [0.01, 0]}]
    scene = sit(G=1, collisions="none", camera={"center": [0, 0], "width": 4}, bodies=bodies).scene
    assert scene.camera_control.body_at(scene.camera.to_screen((0.01, 0))) == 2
    assert scene.camera_control.body_at(scene.camera.to_screen((0.5, 0))) == 1


def test_right_click_deletes_and_right_drag_pans(star):
    star.drag((840, 360), (940, 310), "right")
    assert star.scene.camera.to_screen((1, 0)) == approx([940, 310])
    assert len(star.scene.sim.bodies) == 2
    star.click((940, 310), "right")
    assert star.scene.sim.masses.tolist() == [1]


def test_symmetry_turns_place_and_velocity_about_the_star(star):
    star.body_options.symmetry = 4
    star.drag((1040, 360), (1040, 460))
    sim = star.scene.sim
    assert sim.positions[2:] == approx(np.array([[2, 0], [0, 2], [-2, 0], [0, -2]]), abs=1e-12)
    assert all(orbit(star, row).eccentricity < 1e-9 for row in range(2, 6))


def test_the_brush_sprays_hundreds_onto_circles(star):
    star.press("b")
    star.gestures.press((1000, 500), "left")
    for _ in range(60):
        star.frame()
    star.gestures.release((1000, 500), "left")
    count = len(star.scene.sim.bodies)
    assert count > 300
    assert max(orbit(star, row).eccentricity for row in range(2, count)) < 1e-9
    star.frame(0.1)
    assert len(star.scene.sim.bodies) == count


def test_poured_balls_overlap_nothing(sit):
    session = sit(**BOX)
    session.tools.selected, session.body_options.random = "brush", np.random.default_rng(0)
    session.gestures.press(tuple(session.scene.camera.to_screen((-4, 0))), "left")
    for _ in range(60):
        session.frame()
    bodies = session.scene.sim.bodies
    gaps = np.linalg.norm(bodies.position[:, None] - bodies.position, axis=2)
    assert len(bodies) >= 2
    assert gaps[np.triu_indices(len(bodies), 1)].min() >= 2 * bodies.radius[0]
    assert (bodies.position - (-4, 0) >= bodies.radius[0]).all()


def test_a_drag_in_a_turning_view_goes_where_the_arrow_points(sit):
    bodies = [{"name": "A", "mass": 1}, {"name": "B", "mass": 0, "position": [0, 1]}]
    session = sit(G=1, camera={"follow": "A", "rotate_with": "B", "width": 6.4}, bodies=bodies)
    session.drag((1040, 360), (1040, 460))
    sim = session.scene.sim
    assert sim.positions[2] == approx([0, 2], abs=1e-12)
    assert sim.velocities[2] / np.hypot(*sim.velocities[2]) == approx([-1, 0], abs=1e-12)


def test_every_edit_passes_the_guards_and_then_the_observers(star):
    seen = []
    star.scene.guards.append(lambda command: "No deleting" if type(command) is Delete else None)
    star.scene.before_edit.append(
        lambda c: seen.append((type(c).__name__, len(star.scene.sim.bodies)))
    )
    star.click((840, 360), "right")
    star.drag((100, 100), (150, 100))
    star.press("c")
    star.frame()
    star.press("r")
    assert seen == [("Spawn", 2), ("Clear", 3), ("Reset", 0)]
    assert star.scene.notices["refused"].text == "No deleting"


def test_a_third_body_in_an_exact_pair_is_integrated_and_can_be_saved(sit):
    session = sit("barycentre")
    session.drag((1100, 500), (1100, 580))
    session.save()
    saved, sim = Simulation.load(session.store.saved()[0]), session.scene.sim
    for each in (saved, sim):
        each.advance(1e6)
    assert len(saved.bodies) == 3 and saved.positions.tolist() == sim.positions.tolist()


def test_a_bad_body_is_a_message_and_changes_nothing(star):
    star.scene.submit(Spawn(np.zeros((1, 2)), np.zeros((1, 2)), -1.0, 1.0, np.ones(3)))
    star.frame()
    assert "mass is -1" in star.scene.notices["refused"].text
    assert len(star.scene.sim.bodies) == 2
    assert not star.scene.modified
