"""The tools and instruments with three axes, and as a flat world gains and loses the third."""

import cmath
import io
import math
import time

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Perspective
from gravbox.game import Simulation
from gravbox.game.window.graphs.recorder import Recorder
from gravbox.game.window.graphs.speeds import speed_histogram
from gravbox.game.window.inspector.fields import body_fields, circularised
from gravbox.game.window.missions.game import MissionGame
from gravbox.game.window.model.kernel_needs import KernelNeeds
from gravbox.game.window.overlays.arrows import Arrows
from gravbox.game.window.preview.path_preview import PathPreview
from gravbox.game.window.tools.ruler import Measurement
from gravbox.levels import LevelError
from gravbox.systems.physics.orbits import orbit_of

ORBIT = {"around": "Star", "a": 2, "e": 0.2, "inclination": 0.5, "node": 1, "mean_anomaly": 1.2}
TILTED = {
    "G": 1,
    "warp": 1,
    "bodies": [
        {"name": "Star", "mass": 1, "radius": 0.3},
        {"name": "Planet", "mass": 0.001, "radius": 0.01, "orbit": ORBIT},
    ],
}


def ready(session):
    """Wait for the kernels that the scene needs, and for no others."""
    session.frame(0)
    while not session.scene.prepare_three_axes():
        time.sleep(0.002)
    session.frame(0)
    return session


def on_screen(session, row):
    return session.scene.camera.to_screen(session.scene.sim.positions[row])


def orbit(session, row, primary=0):
    world = session.scene.sim.world
    return orbit_of(world.bodies, world.rules, row % len(world.bodies), primary)


def enter(session, row, **texts):
    for name, text in texts.items():
        lines = body_fields(session.scene, row).values()
        (field,) = (field for line in lines for field in line if field.name == name)
        if problem := field.enter(session.scene, text):
            return problem
    return None


def look(session, elevation, azimuth=0.4):
    """With no elevation, from above."""
    eye = None if elevation is None else Perspective(azimuth, elevation)
    session.scene.camera.perspective = eye
    session.frame(0)


@pytest.fixture
def tilted(sit):
    return sit(**TILTED)


@pytest.mark.parametrize("elevation", [None, 0.5, 0.0, -0.8])
@pytest.mark.parametrize("tilt", [0, 35, -90])
def test_a_fling_and_its_preview_leave_along_the_arrow(tilted, elevation, tilt):
    scene, random = tilted.scene, np.random.default_rng(3)
    tilted.body_options.tilt, tilted.body_options.material = tilt, 0
    scene.camera_system.follow(2)
    look(tilted, elevation)
    for _ in range(2):
        start, pull = random.uniform(100, 300, 2), cmath.rect(120, random.uniform(0, math.tau))
        end = start[0] + pull.real, start[1] + pull.imag
        ready(tilted).drag(start, end)
        assert on_screen(tilted, 2) == approx(start)
        scene.sim.advance(1e-6)
        assert abs(cmath.phase(complex(*on_screen(tilted, 2) - start) / pull)) < 0.01
        tilted.undo()


def test_a_tilted_fling_lifts_a_flat_world_along_its_preview_and_undo_flattens_it(star):
    scene, star.body_options.tilt = star.scene, 30
    assert KernelNeeds.of(scene.sim.world).axes == 2
    ready(star).gestures.press((640, 560), "left")
    star.gestures.move((540, 560))
    while not ((forecast := PathPreview.of(scene).shown) and forecast.done):
        star.frame(0)
    assert scene.sim.bodies.axes == 2
    star.gestures.release((540, 560), "left")
    ready(star)
    elements = orbit(star, 2).elements
    assert (elements.e, elements.inclination) == approx((0, math.radians(30)), abs=1e-9)
    *place, end = forecast.points[3][-1]
    scene.sim.advance_to(end)
    assert scene.sim.positions[2] == approx(place, abs=1e-9)
    scene.camera_system.follow(3)
    look(star, -0.5)
    star.undo()
    star.body_options.tilt = 0
    star.frame(0)
    assert scene.sim.positions.shape == (2, 2) and scene.camera.target[2] == 0
    assert scene.camera.perspective.elevation > 0


@pytest.mark.parametrize("tool", ["orbit", "ring", "brush"])
def test_the_tools_for_orbits_tilt_them_about_the_line_to_the_pointer(star, tool):
    star.tools.selected, star.body_options.tilt = tool, 60
    star.click((640, 660))
    assert star.scene.sim.bodies.axes == 3
    for row in (2, -1):
        elements = orbit(star, row).elements
        expected = 0, math.radians(60), math.pi / 2
        assert (elements.e, elements.inclination, elements.node) == approx(expected, abs=1e-9)


def test_the_timeline_goes_back_to_the_flat_world_and_on_to_the_tilted_one(star):
    scene = star.scene

    def seek(time):
        scene.seek(time)
        while scene.replaying:
            star.frame(0)
        star.frame(0)
        return scene.sim.positions[1]

    scene.paused = False
    star.frame(0.1)
    enter(star, 1, inclination="90 deg")
    ready(star).frame(0.1)
    assert seek(0.05) == approx((math.cos(0.05), math.sin(0.05)))
    level, height = cmath.rect(math.cos(0.08), 0.1), math.sin(0.08)
    assert seek(0.18) == approx((level.real, level.imag, height))


def test_a_level_that_must_stay_flat_is_not_tilted(sit):
    session = sit(G=1, dimensions=2, bodies=[{"mass": 1}], camera={"width": 6})
    session.tools.selected, session.body_options.tilt = "orbit", 45
    session.click((900, 360))
    assert session.scene.sim.positions.shape == (2, 2)
    assert "Tilt" not in body_fields(session.scene, 1)


def test_a_click_beside_a_planet_high_above_the_plane_makes_its_moon(tilted):
    tilted.tools.selected, tilted.body_options.material = "orbit", 0
    tilted.body_options.size = 0.3
    camera = tilted.scene.camera
    tilted.scene.camera_control.zoom(8, tuple(on_screen(tilted, 1) + 20))
    tilted.click(camera.to_screen(tilted.scene.sim.positions[1] + (0.04, 0, 0)))
    positions = tilted.scene.sim.positions
    assert positions[2, 2] == approx(positions[1, 2]) and positions[1, 2] > 0.5
    assert orbit(tilted, 2, 1).eccentricity < 0.2


def test_typing_an_inclination_tilts_a_flat_orbit_in_place_and_its_moon_comes_along(sit):
    planet = {"name": "Planet", "mass": 1e-3, "orbit": {"around": "Star", "a": 1, "e": 0.3}}
    planet["orbit"]["mean_anomaly"] = 2
    moon = {"mass": 0, "orbit": {"around": "Planet", "a": 0.01}}
    session = sit(G=1, bodies=[{"name": "Star", "mass": 1}, planet, moon])
    before = session.scene.sim.positions.copy()
    assert "between 0 and 180" in enter(session, 1, inclination="200 deg")
    assert enter(session, 1, inclination="40 deg") is None
    assert session.scene.sim.positions.tolist() == [[*each, 0] for each in before.tolist()]
    assert enter(session, 1, node="100 deg") is None
    found, moons = orbit(session, 1), orbit(session, 2, 1)
    assert (found.semi_major_axis, found.eccentricity) == approx((1, 0.3))
    assert np.degrees(found.elements[2:4]) == approx((40, 100))
    assert (moons.semi_major_axis, moons.eccentricity) == approx((0.01, 0), abs=1e-9)


def test_each_field_changes_only_its_own_number(tilted):
    sim = tilted.scene.sim
    assert enter(tilted, 1, x="1", y="0", z="0.5", vx="0", vy="0.3", vz="0.4") is None
    assert [*sim.positions[1], *sim.velocities[1]] == [1, 0, 0.5, 0, 0.3, 0.4]
    sim.velocities[0] = 0
    assert enter(tilted, 1, speed="1", heading="0") is None
    assert sim.velocities[1] == approx((0.6, 0, 0.8))
    plane = orbit(tilted, 1).elements[2:4]
    tilted.scene.perform(circularised(tilted.scene, 1))
    assert orbit(tilted, 1).elements[1:4] == approx((0, *plane), abs=1e-9)


def test_dragging_keeps_a_bodys_height_and_its_orbits_plane_unless_seen_edge_on(tilted):
    scene, plane = tilted.scene, orbit(tilted, 1).elements[2:4]
    look(tilted, 0.9, azimuth=1)
    tilted.click(on_screen(tilted, 1))
    handle = Arrows.of(scene).handle()
    tilted.drag(handle, to := (handle[0] + 20, handle[1] + 15))
    assert Arrows.of(scene).handle() == approx(to)
    assert orbit(tilted, 1).elements[2:4] == approx(plane)
    for elevation in (0.9, 0.0):
        look(tilted, elevation)
        at, height = on_screen(tilted, 1), scene.sim.positions[1, 2]
        tilted.drag(at, at + 30)
        assert on_screen(tilted, 1) == approx(at + 30)
        assert (scene.sim.positions[1, 2] == approx(height)) == bool(elevation)


def test_the_ruler_measures_between_bodies_in_space(tilted):
    tilted.tools.selected = "ruler"
    tilted.drag(on_screen(tilted, 0), on_screen(tilted, 1))
    assert np.array(Measurement.of(tilted.scene).ends) == approx(tilted.scene.sim.positions)


@pytest.mark.parametrize(("z", "picked"), [(2, 2), (-2, 1)])
def test_a_body_behind_another_cannot_be_picked(sit, z, picked):
    bodies = [{"mass": 1, "radius": 1}, {"mass": 0, "position": [0.3, 0, z]}]
    session = sit(G=1, bodies=bodies, camera={"view": "2d", "width": 10})
    assert session.scene.camera_control.body_at(on_screen(session, 1)) == picked


@pytest.mark.parametrize("camera", [{}, {"view": "2d"}, {"elevation": -1, "follow": "Planet"}])
def test_the_opening_view_holds_the_whole_orbit_and_a_save_reopens_the_same(sit, camera):
    session = sit(**TILTED, camera=camera)
    scene = session.scene
    assert (scene.camera.perspective is None) == ("view" in camera)
    seen = scene.camera.to_screen(scene.sim.positions[0] + orbit(session, 1).points())
    assert 0.6 < abs(seen / (640, 360) - 1).max() < 1
    scene.camera.orbit(50, 20)
    scene.camera.zoom(2, (300, 200))
    scene.overlays.plane = False
    again = sit(session.store.save(scene))
    assert on_screen(again, slice(None)) == approx(on_screen(session, slice(None)))
    assert not again.scene.overlays.plane


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"camera": {"view": "2d", "azimuth": 1}}, "does nothing"),
        ({"camera": {"elevation": 30}}, "-90 deg to 90 deg"),
        ({"camera": {"view": "3d"}, "mode": "earth"}, "space"),
    ],
)
def test_an_eye_that_makes_no_sense_is_a_mistake(keys, words):
    with pytest.raises(LevelError, match=words):
        Simulation(**keys)


def test_the_graphs_hold_all_three_parts_of_each_momentum(sit):
    session = sit(G=0, bodies=[{"mass": 2, "position": [1, 2, 3], "velocity": [4, 5, 6]}])
    recorder, file = Recorder.of(session.scene), io.StringIO()
    recorder.sample(session.scene.sim.world, 0, 1)
    recorder.write(file)
    row = dict(zip(*(line.split(",") for line in file.getvalue().split()), strict=True))
    names = "momentum_z", "angular_momentum_x", "angular_momentum_y", "angular_momentum"
    assert [float(row[name]) for name in names] == [12, -6, 12, -6]


def test_a_gas_in_space_has_maxwells_speeds():
    sim, random = Simulation(G=0, collisions="bounce"), np.random.default_rng(0)
    position, velocity = random.normal(size=(2, 20_000, 3))
    sim.spawn_many(mass=2, position=position, velocity=3 * velocity)
    found = speed_histogram(sim.world)
    assert found.thermal_energy == approx(2 * 3**2, rel=0.02)
    assert found.shares == approx(found.curve((found.edges[1:] + found.edges[:-1]) / 2), abs=0.006)


def test_a_normal_burn_turns_the_orbits_plane_and_keeps_its_size(sit):
    ship = {"name": "Ship", "mass": 0, "thrust": 2, "orbit": {**ORBIT, "e": 0}}
    keys = {"bodies": [{"name": "Star", "mass": 1}, ship], "goals": [{"survive": 9}]}
    session = sit(G=1, warp=1, **keys)
    MissionGame(session, session.menus["levels"].open)
    before = orbit(session, 1)
    session.frame(0)
    session.press("w")
    session.frame(0.05)
    after = orbit(session, 1)
    poles = [np.cross(each.position, each.velocity) / math.sqrt(2) for each in (before, after)]
    # The velocity turns by Δv / v towards the old pole, and a push at right angles does no work.
    assert math.acos(poles[0] @ poles[1]) == approx(2 * 0.05 / math.sqrt(0.5), rel=1e-3)
    assert after.velocity @ poles[0] > 0 and after.semi_major_axis == approx(2)


def test_a_solution_may_leave_the_plane_unless_the_level_is_flat():
    ship = {"name": "Ship", "mass": 0, "thrust": 1, "position": [1, 0], "velocity": [0, 1]}
    keys = {"G": 1, "bodies": [{"name": "Star", "mass": 1}, ship]}
    keys |= {"goals": [{"enter": {"zone": {"center": [0, 1, -0.3], "radius": 0.15}}}]}
    keys |= {"solution": [{"thrust": "antinormal", "for": 0.3}]}
    sim = Simulation(**keys)
    sim.mission.watch()
    sim.advance(2)
    assert sim.mission.attempt.state == "won"
    with pytest.raises(LevelError, match="leaves the plane"):
        Simulation(**keys, dimensions=2)


@pytest.mark.parametrize("tilt", [0, 50])
def test_a_launch_from_a_pad_out_of_the_plane_leaves_along_the_drag(sit, tilt):
    launcher = {"zone": {"around": "Planet", "center": [0.5, 0, 0.2]}, "speed": 3}
    session = sit(**TILTED, launcher=launcher, goals=[{"hit": {"target": "Star"}}])
    MissionGame(session, session.menus["levels"].open)
    session.body_options.tilt = tilt
    session.drag((600, 200), (680, 140))
    sim, start = session.scene.sim, on_screen(session, 2)
    assert sim.positions[2] - sim.positions[1] == approx((0.5, 0, 0.2))
    gap = sim.level.goals[0].reading(sim.mission.referee.now, 2)
    assert float(gap.split()[0]) == approx(math.dist(*sim.positions[::2]) - 0.3, rel=5e-3)
    sim.advance(1e-6)
    assert abs(cmath.phase(complex(*on_screen(session, 2) - start) / (80 - 60j))) < 0.01


def test_a_typed_speed_shows_no_rounding_error_in_the_other_fields(star):
    for heading, zero in (("90 deg", "vx"), ("180 deg", "vy")):
        assert enter(star, 1, heading=heading, speed="4400") is None
        fields = body_fields(star.scene, 1)["Velocity"]
        assert {field.name: field.shown(star.scene) for field in fields}[zero] == "0"


def test_the_offer_to_bring_a_scene_back_ends_with_the_next_edit(star):
    star.press("c")
    assert "Bring it back" in star.scene.notices["undo"].choices
    star.click((900, 500))
    assert "undo" not in star.scene.notices  # it would now undo that edit instead
