"""Sliders that a level declares."""

import math

import numpy as np
import pytest
from pytest import approx

from gravbox.game import Simulation
from gravbox.game.window.editing.commands import Delete
from gravbox.game.window.laws.sliders import Slide, round_value_at, value_of
from gravbox.levels import LevelError, load

AU, GM = 149_597_870_700, 1.3271244e20  # IAU 2012 and 2015
PAIR = [{"name": "Sun", "mass": 1}, {"name": "Moon", "mass": 0, "orbit": {"around": "Sun", "a": 1}}]


def values(sim):
    return [value_of(sim, slider) for slider in sim.level.sliders]


@pytest.mark.parametrize("seed", range(5))
def test_barycentres_sliders_are_independent_and_keep_the_phase(seed):
    sim, random = Simulation.load("barycentre"), np.random.default_rng(seed)
    wanted, phase = [0.5, 0.5, AU], 0.0

    def period():
        return math.tau * math.sqrt(wanted[2] ** 3 / (GM * (1 + wanted[0])))

    for k in random.integers(0, 3, 8):
        phase += (lap := random.random())
        sim.advance(lap * period())
        slider = sim.level.sliders[k]
        wanted[k] = slider.at(random.choice([0, 1, random.random()]))
        Slide(slider, wanted[k]).apply(sim)
        assert values(sim) == approx(wanted, rel=1e-9, abs=1e-9)
        assert sim.masses @ sim.positions / sim.masses.sum() == approx([0, 0], abs=1e-9 * AU)
    sim.advance(-phase % 1 * period())  # the rest of the lap ends at periapsis
    gap = sim.positions[1] - sim.positions[0]
    assert gap == approx([wanted[2] * (1 - wanted[1]), 0], abs=1e-6 * AU)


def test_sliders_survive_a_save_unless_their_body_is_gone(sit):
    session = sit("barycentre")
    scene = session.scene
    scene.perform(Slide(scene.sim.level.sliders[0], 3))
    assert not scene.modified  # so that it is not offered back as a lost scene
    saved = Simulation.load(session.store.save(scene))
    assert saved.level.sliders == scene.sim.level.sliders
    assert values(saved) == approx([3, 0.5, AU])
    scene.perform(Delete(1))
    assert "A is gone" in scene.attempt(Slide(scene.sim.level.sliders[0], 2))
    assert len(Simulation.load(session.store.save(scene)).level.sliders) == 2


def test_a_slider_sets_a_setting_a_radius_or_a_period():
    sets = ["g", "sun.radius", "Moon.orbit.period"]
    sliders = [{"label": "It", "sets": each, "min": 0.1, "max": 100, "log": True} for each in sets]
    sim = Simulation(G=1, bodies=PAIR, sliders=sliders)
    assert sim.level.sliders[0].at(2 / 3) == approx(10)
    assert sim.level.sliders[0].share(10) == approx(2 / 3)
    for slider, value in zip(sim.level.sliders, [4, 0.2, 8 * math.pi], strict=True):
        Slide(slider, value).apply(sim)
    assert values(sim) == approx([4, 0.2, 8 * math.pi])
    assert sim.positions[1] == approx([4, 0]) and sim.velocities[1] == approx([0, 1])


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"sets": "Moon.mas"}, "did you mean 'Moon.mass'"),
        ({"sets": "Mon.mass"}, "no body is named"),
        ({"sets": "__import__('os')"}, "use one of"),
        ({"sets": "gravity"}, "does nothing in space mode"),
        ({"sets": "Moon.orbit.e", "max": 1}, "max: found 1"),
        ({"max": "2 km"}, "which is a length"),
        ({"min": 3}, "more than min"),
        ({"log": True}, "above 0"),
        ({"sets": "G", "relative_to": "Sun"}, "relative_to"),
    ],
)
def test_a_wrong_slider_is_explained(keys, why):
    slider = {"label": "It", "sets": "Moon.mass", "min": 0, "max": 2} | keys
    with pytest.raises(LevelError) as caught:
        Simulation(bodies=PAIR, sliders=[slider])
    assert why in str(caught.value)


def test_sliders_keep_an_orbits_apsides_around_a_black_hole():
    hole = {"name": "Sun", "mass": 1, "black_hole": True}
    moon = {"name": "Moon", "mass": 0, "orbit": {"around": "Sun", "a": 20, "mean_anomaly": 1}}
    sliders = [
        {"label": key, "sets": key, "min": 0.1, "max": 0.9}
        for key in ("Moon.orbit.a", "Moon.orbit.e", "Sun.mass")
    ]
    sim = Simulation(G=1, c=1, bodies=[hole, moon], sliders=sliders)
    assert values(sim) == approx([20, 0, 1], abs=1e-7)
    for slider, value in zip(sim.level.sliders, (30, 0.5, 2), strict=True):
        Slide(slider, value).apply(sim)
    with pytest.raises(LevelError, match="black hole"):
        Slide(sim.level.sliders[2], 9).apply(sim)
    distances = []
    for _ in range(1000):
        sim.advance(1)
        distances.append(np.hypot(*sim.positions[1]))
    assert (min(distances), max(distances)) == approx((15, 45), rel=1e-4)
    assert values(sim) == approx([30, 0.5, 2])


def test_sliders_keep_an_orbits_plane_or_tilt_it():
    def level(**elements):
        orbit = {"around": "Sun", "node": 2, "periapsis_argument": 1, "mean_anomaly": 4}
        sliders = [
            {"label": "It", "sets": f"Moon.orbit.{name}", "min": 0.1, "max": 0.9}
            for name in elements
        ]
        moon = PAIR[1] | {"orbit": orbit | elements}
        return Simulation(G=1, bodies=[PAIR[0], moon], sliders=sliders)

    wanted = {"a": 0.7, "e": 0.6, "inclination": 0.5}
    sim = level(a=1, e=0.2, inclination=2.5)
    for slider, value in zip(sim.level.sliders, wanted.values(), strict=True):
        Slide(slider, value).apply(sim)
    assert sim.positions == approx(level(**wanted).positions, abs=1e-12)
    assert sim.velocities == approx(level(**wanted).velocities, abs=1e-12)


def test_a_slider_tilts_a_flat_orbit_unless_the_level_stays_flat():
    sliders = [{"label": "Tilt", "sets": "Moon.orbit.inclination", "min": 0, "max": "180 deg"}]
    sim = Simulation(G=1, bodies=PAIR, sliders=sliders)
    Slide(sim.level.sliders[0], math.pi / 2).apply(sim)
    assert sim.velocities[1] == approx([0, 0, 1])
    with pytest.raises(LevelError, match="dimensions: 2"):
        Simulation(G=1, bodies=PAIR, sliders=sliders, dimensions=2)


def test_a_launch_out_of_the_plane_keeps_its_height_and_its_elevation(tmp_path):
    shot = {"name": "Shot", "mass": 0, "position": [1, 2, 3], "velocity": [3, 0, 4]}
    sliders = [{"label": "Speed", "sets": "Shot.launch.speed", "min": 1, "max": 20}]
    sim = Simulation(bodies=[shot], sliders=sliders)
    sim.positions[:] = sim.velocities[:] = 9
    sim.save(tmp_path / "save.yaml")
    sim = Simulation.load(tmp_path / "save.yaml")
    assert values(sim) == approx([5])
    Slide(sim.level.sliders[0], 10).apply(sim)
    assert [*sim.positions[0], *sim.velocities[0]] == approx([1, 2, 3, 6, 0, 8])


def test_the_speed_of_a_smash_can_be_set_again_after_it(sit):
    scene = sit("smash").scene
    sim, (slider,) = scene.sim, scene.sim.level.sliders
    sim.advance(4000)
    assert len(sim.masses) > 100
    scene.perform(Slide(slider, 2000))
    assert len(sim.masses) == 2 and values(sim) == approx([2000])
    sim.advance(40_000)
    assert len(sim.masses) == 1


def test_a_slider_stops_at_each_whole_degree():
    angle = load("projectile").sliders[0]
    found = {round(math.degrees(round_value_at(angle, k / 270, True)), 9) for k in range(271)}
    assert found == {k / 2 for k in range(10, 171)}


@pytest.mark.parametrize("si", [True, False])
@pytest.mark.parametrize("log", [True, False])
@pytest.mark.parametrize("sets", ["G", "c", "Sun.mass", "Moon.orbit.a", "Moon.orbit.period"])
def test_a_round_value_is_near_the_pointer_and_within_the_ends(sets, log, si):
    slider = {"label": "It", "sets": sets, "min": 0.123, "max": 4.56e9, "log": log}
    (slider,) = Simulation(bodies=PAIR, sliders=[slider]).level.sliders
    for share in np.linspace(0, 1, 41):
        value = round_value_at(slider, share, si)
        assert slider.min <= value <= slider.max
        assert slider.share(value) == approx(share, abs=0.006)


def test_the_range_of_a_watched_throw_is_shown_without_a_click(sit):
    session = sit("projectile")
    session.scene.perform(Slide(session.scene.sim.level.sliders[0], math.radians(30)))
    for _ in range(500):  # the flight is worked out a little at a time
        session.frame(0)
        session.readings.refresh()
        if session.readings.details["Range"] != "–":
            break
    assert session.readings.details["Range"] == f"{20**2 * math.sin(math.pi / 3) / 9.81:.2f} m"
