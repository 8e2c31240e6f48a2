"""Level files whose bodies leave the plane."""

import math

import numpy as np
import pytest
from level_files import mistakes, write

from gravbox.game import Simulation
from gravbox.levels import LevelError, load, make_level, populate, save
from gravbox.systems.physics.elements import elements_of

SUN = {"name": "Sun", "mass": 1}


def state(sun=None, settings=None, **orbit):
    """Of a massless body, relative to a sun of mass 1."""
    entries = [SUN | (sun or {}), {"mass": 0, "orbit": {"around": "Sun", **orbit}}]
    bodies = populate(make_level(G=1, bodies=entries, **(settings or {})))
    return np.diff([bodies.position, bodies.velocity], axis=1)[:, 0]


def turn(axis, angle):
    """The matrix of a rotation about x or z."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.roll([[1, 0, 0], [0, cos, -sin], [0, sin, cos]], "xyz".index(axis), (0, 1))


@pytest.mark.parametrize(
    ("keys", "settings", "axes"),
    [
        ({"position": [1, 2]}, {}, 2),
        ({"position": [1, 2, 0]}, {}, 2),
        ({"position": [1, 2, 0]}, {"dimensions": 2}, 2),
        ({"position": [1, 2]}, {"dimensions": 3}, 3),
        ({"position": {"x": 1, "y": 2, "z": 3}}, {}, 3),
        ({"position": {"distance": 1, "angle": 2, "z": 3}}, {}, 3),
        ({"position": [1, 2], "velocity": [0, 0, 1]}, {}, 3),
        ({"orbit": {"around": "Sun", "a": 1, "inclination": "180 deg", "node": 1}}, {}, 2),
        ({"orbit": {"around": "Sun", "a": 1, "inclination": "1 deg"}}, {}, 3),
    ],
)
def test_a_level_has_three_axes_once_a_body_leaves_the_plane(keys, settings, axes):
    entries = [SUN | {"position": [0, 0]}, {"mass": 0, **keys}]
    assert populate(make_level(G=1, bodies=entries, **settings)).position.shape == (2, axes)


@pytest.mark.parametrize(
    ("top", "body", "cause"),
    [
        ("dimensions: 2", "{mass: 1, position: [1, 2, 3]}", "`dimensions: 2`"),
        ("dimensions: 2", "{mass: 1, orbit: {around: A, a: 9, inclination: 1}}", "`dimensions: 2`"),
        ("dimensions: 2", "table: {columns: [x, vz], rows: '9,1'}", "`dimensions: 2`"),
        ("mode: earth", "{mass: 1, radius: 1, position: [4, 2, 0]}", "Earth mode is flat"),
        ("mode: earth", "{mass: 1, radius: 1, velocity: {x: 1, y: 1, z: 1}}", "Earth mode is flat"),
        ("mode: earth", "table: {columns: [y, z, mass, radius], rows: '9,1,1,1'}", "is flat"),
        ("G: 1", "{mass: 1, orbit: {around: A, a: 9, inclination: 200 deg}}", "0 to 180 deg"),
        ("G: 1", "{mass: 1, orbit: {around: A, a: 9, inclination: 1, clockwise: on}}", "leave one"),
        (
            "G: 1",
            "{mass: 1, orbit: {around: A, a: 9, periapsis_angle: 1, periapsis_argument: 1}}",
            "leave one",
        ),
    ],
)
def test_mistakes_name_their_line(tmp_path, top, body, cause):
    first = "{name: A, mass: 1, radius: 1, position: [0, 1]}"
    (found,) = mistakes(tmp_path, f"{top}\nbodies:\n  - {first}\n  - {body}")
    assert found.startswith("level.yaml:4") and cause in found


def test_spawning_lifts_a_flat_world_unless_it_must_stay_flat():
    sim, flat = Simulation(G=1, bodies=[SUN]), Simulation(G=1, bodies=[SUN], dimensions=2)
    sim.spawn(mass=0, position=np.array([1, 2, 3]), velocity=(4, 5))
    sim.spawn(mass=0, position=(6, 7))
    assert sim.positions.tolist() == [[0, 0, 0], [1, 2, 3], [6, 7, 0]]
    assert sim.velocities[1].tolist() == [4, 5, 0]
    with pytest.raises(LevelError, match="dimensions: 2"):
        flat.spawn(mass=0, position=(1, 2, 3))
    with pytest.raises(ValueError, match="cannot go back"):
        sim.configure(dimensions=2)
    assert flat.positions.shape == (1, 2) and sim.level.dimensions is None


def test_borders_have_a_depth():
    assert make_level(borders={"width": 1, "height": 2, "depth": 3}).rules().box(3) == (1, 2, 3)
    with pytest.raises(LevelError, match="earth mode"):
        make_level(mode="earth", borders={"width": 1, "height": 2, "depth": 3})


@pytest.mark.parametrize("e", [0, 0.3, 1, 2.5])
@pytest.mark.parametrize("degrees", [0, 23, 90, 162, 180])
def test_elements_go_to_states_and_back(e, degrees):
    # A circle has its periapsis at its node, and an orbit in the plane has its node on +x.
    elements = {
        "periapsis": 2,
        "e": e,
        "inclination": math.radians(degrees),
        "node": 4 if degrees % 180 else 0,
        "periapsis_argument": 2 if e else 0,
        "true_anomaly": -1,
    }
    assert elements_of(*state(**elements), mu=1)._asdict() == pytest.approx(elements, abs=1e-13)


@pytest.mark.parametrize(
    ("sun", "settings"),
    [({}, {}), ({}, {"softening": 3}), ({"black_hole": True}, {"c": 1})],
)
def test_an_inclined_orbit_is_the_flat_one_turned(sun, settings):
    conic = {"a": 20, "e": 0.4, "mean_anomaly": 2}
    flat = state(sun, settings | {"dimensions": 3}, **conic)
    turned = flat @ (turn("z", 0.5) @ turn("x", 2) @ turn("z", 1)).T
    tilted = state(sun, settings, **conic, inclination=2, node=0.5, periapsis_argument=1)
    assert tilted == pytest.approx(turned, abs=1e-13)


def test_longitudes_are_counted_by_way_of_the_node():
    plane = {"a": 1, "e": 0.2, "inclination": 2, "node": 0.5}
    assert state(**plane, periapsis_angle=1.5, mean_longitude=3.5) == pytest.approx(
        state(**plane, periapsis_argument=1, mean_anomaly=2), abs=1e-14
    )


def test_a_polar_orbit_around_a_tilted_pair():
    pair = {"name": "B", "mass": 3, "orbit": {"around": "Sun", "a": 1, "inclination": 1}}
    polar = {"around": ["Sun", "B"], "a": 16, "inclination": "90 deg", "true_anomaly": "90 deg"}
    entries = [SUN | {"position": [1, 2, 3]}, pair, {"mass": 0, "orbit": polar}]
    bodies = populate(make_level(G=1, recenter=True, bodies=entries))
    assert bodies.position[2] == pytest.approx([0, 0, 16], abs=1e-14)
    assert bodies.velocity[2] == pytest.approx([-0.5, 0, 0], abs=1e-15)


@pytest.mark.parametrize("count", [5, 300])
@pytest.mark.parametrize("height", [0, 1])
def test_a_save_comes_back_bit_for_bit(tmp_path, count, height):
    position, velocity = np.random.default_rng(1).normal(size=(2, count, 3))
    sim = Simulation(G=1, borders={"width": 20, "height": 20, "depth": 30})
    sim.spawn_many(mass=1, position=position, velocity=velocity)
    sim.positions[:, 2] *= height
    sim.velocities[:, 2] *= height
    sim.save(tmp_path / "save.yaml")
    again = Simulation.load(tmp_path / "save.yaml")
    assert again.world.rules.box(3) == (20, 20, 30)
    assert again.positions.tolist() == sim.positions.tolist()
    assert again.velocities.tolist() == sim.velocities.tolist()


def test_a_flat_save_has_no_third_axis(tmp_path):
    level = load(write(tmp_path, "bodies: [{mass: 1, position: [1, 2, 0]}]"))
    save(tmp_path / "save.yaml", level, populate(level))
    text = (tmp_path / "save.yaml").read_text()
    assert "position: [1.0, 2.0]" in text and "dimensions" not in text


@pytest.mark.parametrize(
    ("e", "time"),
    [
        (0, math.pi / 2),
        (0.5, (math.pi / 3 - math.sqrt(3) / 4) * 2**1.5),  # Kepler's equation, at E = 60 deg
        (1, 4 / 3 * math.sqrt(2)),  # Barker's
        (2, 2 * math.sqrt(3) - math.acosh(2)),  # the hyperbola's, at cosh H = 2
    ],
)
def test_an_orbit_moves_along_its_conic_from_its_epoch(e, time):
    conic, quarter = {"periapsis": 1, "e": e, "inclination": 1}, {"true_anomaly": "90 deg"}
    assert state(None, {"time": 5}, **conic, epoch=5 - time) == pytest.approx(
        state(**conic, **quarter), abs=1e-13
    )
    assert state(**conic, **quarter, epoch=time) == pytest.approx(state(**conic), abs=1e-13)


@pytest.mark.parametrize(
    "top",
    ["date: JD 2451545", "date: 2027-01-01\nepoch: JD 2451545", "date: JD 2451544\ntime: 1 d"],
)
def test_halleys_mean_anomaly_moves_from_its_epoch_to_that_of_the_level(tmp_path, top):
    """JPL's elements for JD 2449400.5, and the mean anomaly that its period gives for J2000."""
    conic = "around: Sun, a: 17.834144 AU, e: 0.96714291, inclination: 162.2627 deg"
    entries = (
        "{name: Sun, mass: 1 Msun}",
        f"{{mass: 0, orbit: {{{conic}, mean_anomaly: 38.3843 deg, epoch: JD 2449400.5}}}}",
        f"{{mass: 0, orbit: {{{conic}, mean_anomaly: 66.448 deg}}}}",
    )
    position = populate(load(write(tmp_path, f"{top}\nbodies: [{', '.join(entries)}]"))).position
    assert position[1] == pytest.approx(position[2], rel=2e-5)


@pytest.mark.parametrize(("epoch", "cause"), [("2020-01-01", "no `date`"), (2449400.5, "write JD")])
def test_an_epoch_that_is_a_date_needs_a_calendar(epoch, cause):
    with pytest.raises(LevelError, match=f"orbit.epoch: .*{cause}"):
        make_level(bodies=[SUN, {"mass": 0, "orbit": {"around": "Sun", "a": 1, "epoch": epoch}}])


def test_an_orbit_that_is_spawned_later_moves_on_to_the_present():
    sim = Simulation(G=1, bodies=[SUN])
    sim.advance(math.pi)
    sim.spawn(mass=0, orbit={"around": "Sun", "a": 1, "epoch": 0})
    assert sim.positions[1] == pytest.approx([-1, 0])
