"""Shapes, joints, emitters and drains under the player's hand."""

import math
from contextlib import closing

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Spin
from gravbox.components.placed import corners_of, place_of
from gravbox.game import Simulation
from gravbox.game.forecast import Forecast
from gravbox.game.window.editing.commands import Edit
from gravbox.game.window.graphs.recorder import COLUMNS, Recorder
from gravbox.game.window.graphs.speeds import speed_histogram
from gravbox.game.window.inspector.fields import body_fields
from gravbox.game.window.laws.fields import wind_field
from gravbox.game.window.laws.sliders import Slide, value_of
from gravbox.game.window.model.scene import Scene
from gravbox.game.window.tools.room import nearest_room, vacant

BOB = {"name": "Bob", "mass": 1, "radius": 0.1, "position": [0, 2]}
ROD = {"rod": {"name": "Arm", "from": [0, 3], "to": "Bob"}}
PLANK = {"name": "Plank", "mass": 3, "shape": {"box": [2, 0.2]}, "position": [0, 2]}
CUP = [[-1, 0], [1, 0], [1, 1], [0.8, 1], [0.8, 0.2], [-0.8, 0.2], [-0.8, 1], [-1, 1]]


@pytest.fixture
def shop(sit, monkeypatch):
    """Earth mode without air, at 100 window units to the metre."""
    monkeypatch.setattr("gravbox.game.window.tools.carrying.BUDGET", math.inf)
    view = {"center": [0, 2], "width": 12.8}
    return lambda **keys: sit(**{"mode": "earth", "fluid_density": 0, "camera": view, **keys})


def pull(session, start, end):
    session.drag(*session.scene.camera.to_screen([start, end]).tolist())
    return session.scene.sim.bodies


def test_a_shape_is_picked_by_its_outline(shop):
    cup = {"mass": 1, "shape": {"polygon": CUP}, "position": [3, 0]}
    scene = shop(bodies=[PLANK | {"angle": "90 deg"}, cup, BOB | {"position": [0, 2.9]}]).scene
    places = [(0, 1.1), (0.5, 2), (3.9, 0.9), (3, 0.5), (0, 2.9)]
    picked = [scene.camera_control.body_at(scene.camera.to_screen(x).tolist()) for x in places]
    assert picked == [1, None, 2, None, 3]


def test_a_new_ball_fits_in_a_cup_but_not_in_its_wall_or_in_the_ground(shop):
    hill = {"polygon": [[3, 0], [7, 0], [7, 2], [3, 2]]}
    world = shop(bodies=[{"mass": 1, "shape": {"polygon": CUP}}], ground=[hill]).scene.sim.world
    places = np.array([(0, 0.5), (0.9, 0.5), (0.4, 0.25), (5, 1), (5.5, 2.2)])
    assert vacant(world, places, 0.1).tolist() == [True, False, False, False, True]
    assert nearest_room(world, np.array([5, 1.5]), 0.1) == approx([5, 2.1], abs=0.025)


@pytest.mark.parametrize(("kind", "reached"), [("rod", (0.6, 2.2)), ("rope", (0.3, 2.6))])
def test_a_dragged_bob_stays_within_its_joint_and_is_let_go_at_rest(shop, kind, reached):
    session = shop(bodies=[BOB | {"velocity": [1, 0]}], joints=[{kind: ROD["rod"]}])
    bodies = pull(session, (0, 2), (0.3, 2.6))
    assert bodies.position[0] == approx(reached, abs=1e-3) and not bodies.velocity.any()
    assert pull(session, reached, (-4, 3)).position[0] == approx((-1, 3), abs=1e-3)
    session.undo()
    session.undo()
    assert bodies.position[0] == approx((0, 2))


def test_a_hinged_plank_turns_as_far_as_its_limit(shop):
    hinge = {"at": [-1, 2], "to": "Plank", "limits": ["-20 deg", "50 deg"]}
    session = shop(bodies=[PLANK], joints=[{"hinge": hinge}])
    assert pull(session, (0.8, 2), (3, 5)).column(Spin)[0, 0] == approx(math.atan(3 / 4), abs=1e-3)
    bodies = pull(session, (0.2, 2.9), (-1, 5))
    assert bodies.column(Spin)[0, 0] == approx(math.radians(50))
    assert place_of(bodies, bodies.parts[1].second) == approx((-1, 2))


def test_no_drag_tears_a_chain(shop):
    beads = [BOB | {"name": f"B{k}", "position": [0.5 * k, 4]} for k in range(1, 7)]
    ends = [[0, 4], *(bead["name"] for bead in beads)]
    rods = [{"rod": {"from": ends[k], "to": ends[k + 1]}} for k in range(6)]
    session, random = shop(bodies=beads, joints=rods), np.random.default_rng(1)
    for target in random.uniform((-4, -1), (4, 5), (6, 2)):
        start = session.scene.sim.bodies.position[5].copy()
        places = pull(session, start, target).position
        assert np.hypot(*np.diff(places, axis=0, prepend=[[0, 4]]).T) == approx([0.5] * 6)
        assert math.dist(places[5], target) < math.dist(start, target)


def test_a_free_machine_moves_as_a_whole_and_stops_at_the_floor_and_at_a_wall(shop):
    wall = {"polygon": [[3, 0], [6, 0], [6, 5], [3, 5]]}
    weld = {"weld": {"from": "Plank", "to": "Bob"}}
    session = shop(bodies=[PLANK, BOB | {"position": [0, 2.2]}], joints=[weld], ground=[wall])
    bodies = pull(session, (0.5, 2), (4, -1))
    assert corners_of(bodies, 0).min(0) == approx((1, 0), abs=0.02)
    assert bodies.position[1] - bodies.position[0] == approx((0, 0.2))


def test_the_inspector_turns_a_shape_and_lists_its_joints(shop):
    spring = {"name": "Coil", "from": [0, 4], "to": "Plank", "stiffness": 40, "length": 1.5}
    session = shop(bodies=[PLANK], joints=[{"spring": spring}])
    session.click((640, 360))
    lines = body_fields(session.scene, 0)
    assert "Radius" not in lines
    assert lines["Angle"][0].enter(session.scene, "30 deg") is None
    assert lines["Angle"][1].enter(session.scene, "2 rad/s") is None
    assert session.scene.sim.bodies.column(Spin)[0] == approx([math.pi / 6, 2])
    ((title, numbers),) = session.readings.joints
    assert title == "Coil: Spring to a fixed point" and numbers["Stiffness"] == "40.00 N/m"
    session.drawer = "graphs"
    session.frame(1)
    turning = Recorder.of(session.scene).rows[-1, COLUMNS.index("angular_momentum")]
    assert turning == approx(3 * (2**2 + 0.2**2) / 12 * 2)


def test_sliders_and_typed_places_keep_the_joints_whole(shop):
    sliders = [
        {"label": "Length", "sets": "Arm.length", "min": 0.5, "max": 2},
        {"label": "Wind", "sets": "wind", "min": -5, "max": 5},
        {"label": "Speed", "sets": "Shot.launch.speed", "min": 1, "max": 9},
    ]
    shot = BOB | {"name": "Shot", "position": [3, 1], "velocity": [3, 4]}
    scene = shop(bodies=[BOB, shot], joints=[ROD], sliders=sliders, fluid_density=1).scene
    for slider, value in zip(scene.sim.level.sliders, (2, -3, 2.5), strict=True):
        assert scene.perform(Slide(slider, value)) and value_of(scene.sim, slider) == approx(value)
    assert scene.sim.positions[0] == approx((0, 1)) and scene.sim.velocities[1] == approx((1.5, 2))
    assert scene.perform(Edit(1, position=(5, 3))) and scene.sim.positions[0] == approx((2, 3))
    assert wind_field(scene).enter(scene, "-7") is None and scene.sim.world.rules.wind == (-7, 0)


def test_clear_delete_and_undo_carry_the_parts(shop):
    session = shop(bodies=[BOB], joints=[ROD], drains=[{"position": [3, 1], "radius": 0.5}])
    bodies = session.scene.sim.bodies
    session.click((640, 360), "right")
    assert len(bodies.parts) == 1
    session.clear()
    assert not bodies.parts
    session.undo()
    session.undo()
    assert [type(part).__name__ for part in bodies.parts.values()] == ["Rod", "Drain"]


def test_the_opening_view_shows_what_is_built(sit):
    scene = sit(
        mode="earth",
        bodies=[BOB],
        joints=[{"spring": {"from": [0, 30], "to": "Bob", "stiffness": 1}}],
        ground=[{"profile": [[40, 0], [50, 3]]}],
        emitters=[{"position": [-60, 2], "mass": 1, "radius": 0.1}],
    ).scene
    places = scene.camera.to_screen([(0, 30), (50, 3), (-60, 2)])
    assert ((places > 0) & (places < scene.camera.size)).all()


def test_the_opening_view_shows_a_missions_launcher_and_goal():
    launcher = {"zone": {"center": [-9, 1]}, "speed": 25, "mass": 1, "radius": 0.1}
    goal = {"hit": {"zone": {"center": [35, 0], "radius": 0.5}}}
    sim = Simulation(mode="earth", launcher=launcher, goals=[goal])
    with closing(Scene(sim, (1280, 720))) as scene:  # as a shared picture has it, with no panels
        places = scene.camera.to_screen([(-9, 1), (35.5, 0)])
        assert ((places > 0) & (places < scene.camera.size)).all()


def test_in_a_crowd_the_path_of_a_double_pendulum_is_still_the_true_one():
    tip, rod = BOB | {"name": "Tip", "position": [1, 2]}, {"rod": {"from": "Bob", "to": "Tip"}}
    crowd = {"grid": {"columns": 30, "spacing": 1, "position": [30, 1], "mass": 1, "radius": 0.1}}
    sim = Simulation(mode="earth", bodies=[BOB, tip, crowd], joints=[ROD, rod])
    forecast = Forecast(sim.world, 0.6, [2])
    forecast.advance()
    sim.advance(0.6)
    assert forecast.caveat and forecast.points[2][-1, :2] == approx(sim.positions[1], abs=1e-3)
    assert math.dist(sim.positions[0], (0, 3)) == approx(1, abs=1e-3)


def test_a_mixed_gas_in_equilibrium_follows_the_curve():
    random, sim = np.random.default_rng(0), Simulation(G=0, collisions="bounce")
    mass = np.resize([1.0, 4.0], 16_000)
    velocity = random.normal(size=(len(mass), 2)) * np.sqrt(3 / mass)[:, None]  # kT = 3
    sim.spawn_many(mass=mass, position=np.zeros_like(velocity), velocity=velocity)
    found = speed_histogram(sim.world)
    assert found.thermal_energy == approx(3, rel=0.03) and found.shares.sum() == approx(1)
    assert found.shares == approx(found.curve(found.edges[1:] - found.edges[1] / 2), abs=0.008)
    sim.velocities[:] += 5  # a stream is no gas at rest
    assert speed_histogram(sim.world).masses is None


def test_the_timeline_a_reset_and_a_kept_scene_carry_a_joint_that_breaks(sit):
    session = sit("trebuchet")
    scene, bodies = session.scene, session.scene.sim.bodies
    scene.paused = False
    while len(bodies.parts) == 3 and scene.sim.time < 5:
        session.frame(0.1)
    assert len(bodies.parts) == 2
    scene.seek(0.2)
    while scene.replaying:
        session.frame()
    kept = Simulation.load(session.store.keep(scene))
    assert list(kept.bodies.parts.values()) == list(bodies.parts.values())
    assert len(bodies.parts) == 3 and corners_of(kept.bodies, 0) == approx(corners_of(bodies, 0))
    session.reset()
    assert scene.sim.time == 0 and len(bodies.parts) == 3
