"""Relativity, a planet's bulge and its air, against closed forms and scipy."""

import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
from level_files import mistakes
from scipy.integrate import solve_ivp

from gravbox.components import Atmosphere, BodyError, Oblateness, Pole, Spin
from gravbox.game import Simulation

C, GM_SUN, AU, YEAR = 299_792_458.0, 1.32712440041e20, 149_597_870_700.0, 365.25 * 86400
GM, R = 3.986004418e14, 6378137.0
EARTH = {"name": "Earth", "gm": "398600.4418 km^3/s^2", "radius": R}


def periapsis_angle(sim):
    """Of the first two bodies, from their eccentricity vector."""
    gap, motion = (v[1] - v[0] for v in (sim.positions, sim.velocities))
    mu = sim.level.G * sim.masses.sum()
    towards = (motion @ motion - mu / math.hypot(*gap)) * gap - (gap @ motion) * motion
    return math.atan2(towards[1], towards[0])


def test_mercury_gains_43_seconds_of_arc_a_century():
    orbit = {"around": "Sun", "a": "0.38709927 AU", "e": 0.20563593}
    bodies = [{"name": "Sun", "gm": GM_SUN}, {"gm": "22031.869 km3/s2", "orbit": orbit}]
    sim = Simulation(relativity=True, integrator="gauss", bodies=bodies)
    sim.advance(415 * math.tau * math.sqrt((0.38709927 * AU) ** 3 / (GM_SUN + 2.2031869e13)))
    gain = math.degrees(periapsis_angle(sim)) * 3600 * 100 * YEAR / sim.time
    assert gain == pytest.approx(42.98, abs=0.005)
    assert abs(sim.energy_drift()) < 1e-12


def test_two_neutron_stars_precess_by_their_total_mass_and_keep_their_energy():
    orbit = {"around": "A", "period": 27907.0, "e": 0.617, "mean_anomaly": "180 deg"}
    bodies = [{"name": "A", "gm": 1.44 * GM_SUN}, {"gm": 1.39 * GM_SUN, "orbit": orbit}]
    sim = Simulation(relativity=True, integrator="gauss", bodies=bodies)
    momentum, scale = sim.masses @ sim.velocities, sim.masses[1] * 1e5
    sim.advance(100 * 27907.0)
    a = (2.83 * GM_SUN * (27907.0 / math.tau) ** 2) ** (1 / 3)
    lap = 6 * math.pi * 2.83 * GM_SUN / (C**2 * a * (1 - 0.617**2))
    assert periapsis_angle(sim) == pytest.approx(100 * lap, rel=1e-3)
    sim.advance(27907.0 / 2)  # at periapsis, where Newton's energy is off by 1e-4
    assert abs(sim.energy_drift()) < 1e-8
    assert abs(sim.masses @ sim.velocities - momentum).max() < 1e-12 * scale


def test_a_black_hole_does_not_get_relativity_twice():
    moon = {"mass": 0, "position": [30, 0], "velocity": [0, 0.2]}
    keys = {"G": 1, "c": 1, "bodies": [{"mass": 1, "black_hole": True}, moon]}
    plain, both = Simulation(**keys), Simulation(relativity=True, **keys)
    assert (plain.accelerations() == both.accelerations()).all()


@pytest.mark.parametrize("seed", range(3))
def test_the_pull_of_a_bulge_is_the_slope_of_its_potential(seed):
    draw = np.random.default_rng(seed)
    sim = Simulation(G=1, collisions="none")
    sim.spawn(mass=3, radius=1, j2=0.1, pole=draw.normal(size=3))
    sim.spawn(mass=2, radius=0.5, j2=0.05, position=2 * draw.normal(size=3))
    sim.spawn(mass=1, position=(0.3, 0.2, 0.4))  # inside the first
    forces, slopes = sim.masses[:, None] * sim.accelerations(), np.zeros((3, 3))
    for place in np.ndindex(3, 3):
        for shift, weight in ((1e-5, 1), (-2e-5, -1), (1e-5, 0)):
            sim.positions[place] += shift
            slopes[place] += weight * sim.energy() / 2e-5
    assert forces == pytest.approx(-slopes, abs=1e-6)


def test_a_tilted_bulge_takes_a_level_out_of_the_plane():
    planet = {"mass": 1, "radius": 1, "j2": 0.01}
    assert Simulation(G=1, bodies=[planet]).bodies.axes == 2
    assert Simulation(G=1, bodies=[planet | {"pole": [1, 0, 1]}]).bodies.axes == 3
    sim = Simulation(G=1, dimensions=2, bodies=[planet])
    sim.bodies.put(Pole, 0, (1, 0, 1))
    with pytest.raises(BodyError, match="dimensions: 2"):
        sim.advance(1)


def fall(state, duration, scale_height, area_by_mass, gm=GM):
    """A body in the air of a fixed planet, by scipy, up to a time or the ground."""

    def rates(_, state):
        (place, motion), r = state.reshape(2, -1), np.linalg.norm(state[: len(state) // 2])
        density = 1.225 * math.exp(min((R - r) / scale_height, 5))
        drag = 0.5 * density * area_by_mass * np.linalg.norm(motion) * motion
        return np.concatenate([motion, -gm * place / r**3 - drag])

    def height(_, state):
        return np.linalg.norm(state[: len(state) // 2]) - R

    height.terminal = True
    options = {"rtol": 1e-12, "atol": 1e-9, "max_step": 2, "events": height}
    found = solve_ivp(rates, (0, duration), np.ravel(state), "DOP853", **options)
    return found.t[-1], found.y[:, -1].reshape(2, -1)


@pytest.mark.parametrize(("drift", "metres"), [(0, 1), (30e3, 5)])
def test_a_re_entry_matches_an_independent_integration(drift, metres):
    air = {"atmosphere": {"density": 1.225, "scale_height": "8.5 km"}, "velocity": [drift, 0]}
    sim = Simulation(collisions="halt", bodies=[EARTH | air])
    start = [R + 400e3, 0], [0, 7550]
    sim.spawn(
        mass=3000, radius=1.1, drag_coefficient=1.3, position=start[0], velocity=[drift, 7550]
    )
    sim.advance("1 day")
    time, (place, _) = fall(start, sim.time, 8500, 1.3 * math.pi * 1.1**2 / 3000)
    assert sim.halted and time == sim.time and sim.energy_drift() is None
    assert math.dist(sim.positions[1] - sim.positions[0], place) < metres


@pytest.mark.parametrize("integrator", ["rk4", "gauss"])
@pytest.mark.parametrize(("scale_height", "gm"), [(8500, GM), (20, GM), (8500, 0)])
def test_no_step_jumps_over_the_air(integrator, scale_height, gm):
    air = {"gm": gm, "atmosphere": {"density": 1.225, "scale_height": scale_height}}
    area_by_mass, lowest = 0.47 * math.pi / 5000, R + 8 * scale_height
    _, (place, motion) = fall([[lowest, 0], [0, -30e3]], 3000, 1e9, 0, gm)
    sim = Simulation(integrator=integrator, bodies=[EARTH | air])
    sim.spawn(mass=5000, radius=1, position=place, velocity=-motion)
    sim.advance(3100)
    _, (near, speed) = fall([place, -motion], 2950, 1e9, 0, gm)
    _, (_, expected) = fall([near, speed], 150, scale_height, area_by_mass, gm)
    _, (_, in_vacuum) = fall([near, speed], 150, 1e9, 0, gm)
    assert math.dist(sim.velocities[1], expected) < 1e-3 * math.dist(in_vacuum, expected)


def test_drag_keeps_momentum():
    sim = Simulation(G=0)
    sim.spawn(mass=2, radius=1, atmosphere={"density": 1, "scale_height": 0.3})
    sim.spawn(mass=1, radius=0.3, position=(-3, 1.6), velocity=(1, 0))
    sim.advance(8)
    assert sim.velocities[0, 0] > 1e-3 and sim.masses @ sim.velocities == pytest.approx([1, 0])


def test_idle_systems_import_no_kernel_and_keep_the_drift():
    program = (
        "import sys; from gravbox.game import Simulation\n"
        "sim = Simulation.load('leo'); sim.accelerations()\n"
        "from gravbox.systems.core import energy\n"
        "assert energy.is_conserved(sim.world) and len(sim.world.physics.forces()) == 1\n"
        "assert not [name for name in sys.modules if 'perturbations' in name or name == 'erfa']"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_keys_are_saved_and_pickled(tmp_path):
    air = {"density": 1.225, "scale_height": 8500}
    keys = {"j2": 1e-3, "pole": [0, 0, 2], "atmosphere": air, "spin": 1e-4, "angle": 1}
    sim = Simulation(relativity=True, date="today", bodies=[EARTH | keys | {"pinned": True}])
    sim.spawn(mass=1, radius=1, drag_coefficient=2, orbit={"around": "Earth", "altitude": 2e5})
    sim.advance(100)
    sim.save(tmp_path / "a.yaml")
    text = (tmp_path / "a.yaml").read_text("utf-8")
    assert "today" not in text and "components" not in text
    for again in (Simulation.load(tmp_path / "a.yaml"), pickle.loads(pickle.dumps(sim))):
        assert again.date == sim.date and (again.accelerations() == sim.accelerations()).all()
        columns = [again.bodies.column(kind)[0] for kind in (Oblateness, Pole, Atmosphere, Spin)]
        assert np.hstack(columns).tolist() == [1e-3, 0, 0, 2, 1.225, 8500, 1 + 100e-4, 1e-4]


AIR = "atmosphere: {density: 1, scale_height: 1}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("bodies: [{mass: 1, gm: 1}]", "gm: found with mass"),
        ("G: 0\nbodies: [{gm: 1}]", "gm: gives no mass"),
        ("bodies: [{gm: 1 km}]", "km³/s²"),
        ("bodies: [{mass: 1, j2: 0.1}]", "j2: is measured from the body's radius"),
        (f"bodies: [{{mass: 1, {AIR}}}]", "atmosphere: is measured from the body's radius"),
        ("bodies: [{mass: 1, j2: 0.1, black_hole: true}]", "j2: a black hole has none"),
        ("bodies: [{mass: 1, pole: [0, 0, 0]}]", "pole: found no direction"),
        ("dimensions: 2\nbodies: [{mass: 1, radius: 1, j2: 0.1, pole: [1, 0, 1]}]", "pole: a tilt"),
        ("integrator: kepler\nrelativity: true", "relativity: `integrator: kepler`"),
        (f"integrator: kepler\nbodies: [{{mass: 1, radius: 1, {AIR}}}]", "`integrator: kepler`"),
        ("bodies: [{mass: 1, radius: 1, drag_coefficient: 1}]", "does nothing without air"),
        (f"bodies: [{{mass: 1, radius: 1, {AIR}}}, {{mass: 1, drag_coefficient: 1}}]", "a radius"),
        ("G: 1\ndate: today", "date: needs a clock in seconds"),
    ],
)
def test_a_key_that_cannot_work_is_refused(tmp_path, text, words):
    (found,) = mistakes(tmp_path, text)
    assert words in found and found.startswith("level.yaml:")
