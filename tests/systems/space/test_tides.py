"""The Roche limit, which for equal densities lies at 2.44 radii of the primary."""

import math
import pickle

import numpy as np
import pytest
from pytest import approx
from scenes import bits, heard
from smashes import PLAIN, SI, Totals, moon, overlaps

from gravbox.components import LeastFragment, Pinned, Ship, Star
from gravbox.game import Simulation
from gravbox.systems.events import Merged, Shattered
from gravbox.systems.physics.shattering.roche import HARD_CORE

AXES = pytest.mark.parametrize("axes", [2, 3])
FEW = {"max_fragments": 240}  # a quarter of which is one stream


@AXES
@pytest.mark.parametrize("seed", range(6))
def test_a_moon_is_torn_at_the_instant_at_which_it_reaches_the_limit(axes, seed):
    random, units = np.random.default_rng(seed), (PLAIN, SI)[seed % 2]
    ratio, periapsis = 10 ** random.uniform(-6, -1.4), (2.43, 2.3, 2, 1.7, 1.5, 2.4)[seed]
    sim = moon(periapsis, random.uniform(2.5, 6), ratio, axes, units, seed, **FEW)
    before, seen = Totals.of(sim, units), []

    def look(event):
        distance = math.dist(event.position, sim.positions[0]) / units.length
        seen.append((event.cause, distance, len(sim.masses), overlaps(sim), Totals.of(sim, units)))

    sim.on(Shattered, look)
    sim.advance(28 * units.time)
    cause, distance, count, overlapping, totals = seen[0]
    assert (cause, distance, overlapping) == ("tide", approx(2.44, rel=1e-6), 0) and count > 50
    totals.check_against(before, 1e-8 * ratio + 1e-15)
    assert abs(sim.energy_drift()) < 1e-5 and sim.bodies.axes == axes


@AXES
@pytest.mark.parametrize("start", [None, 9])
def test_a_moon_outside_the_limit_stays_whole(axes, start):
    sim = moon(2.441, start, axes=axes)
    sim.advance(200)
    assert len(sim.masses) == 2


@pytest.mark.parametrize("settings", [{"step": 0.05}, {"integrator": "gauss"}], ids=str)
def test_a_brief_dip_inside_is_not_missed(settings):
    sim = moon(2.4399, 9, **settings, **FEW)
    events = heard(sim, Shattered)
    sim.advance(43.2)
    assert len(events) == 1


@AXES
@pytest.mark.parametrize("ratio", [1e-6, 1e-4])
def test_a_ring_lasts_and_its_pieces_do_not_stick_together(axes, ratio):
    sim = moon(1.8, ratio=ratio, axes=axes, **FEW)
    before, merges = Totals.of(sim), heard(sim, Merged)
    sim.advance(400)
    Totals.of(sim).check_against(before, 1e-5 * ratio)
    assert len(sim.masses) > 50
    for event in merges:
        assert event.survivors[0] == 1 or np.linalg.norm(event.positions[0]) > 2.4
    directions = sim.positions[1:] / np.linalg.norm(sim.positions[1:], axis=1)[:, None]
    assert np.linalg.norm(directions.mean(0)) < 0.35  # they are all the way round


@pytest.mark.parametrize(("distance", "left"), [(2.3, 3), (2.6, 2)])
def test_debris_gathers_only_outside_the_limit(distance, left):
    sim = moon(distance, ratio=1e-6)
    place, speed = sim.positions[1], sim.velocities[1]
    sim.spawn(
        mass=1e-6, radius=0.01, position=tuple(place + 0.05 * speed), velocity=tuple(0.9 * speed)
    )
    sim.bodies.put(LeastFragment, slice(1, 3), 1e-6)
    sim.advance(1)
    assert len(sim.masses) == left


@pytest.mark.parametrize(("sideways", "left"), [(0.5, 2), (1.2, 3), (5, 3)])
def test_cores_that_graze_stick_only_if_they_pass_too_slowly_to_part(sideways, left):
    """Speeds are shares of that of a circular orbit on which the two cores touch."""
    sim, reach = moon(2, ratio=1e-6), 2 * HARD_CORE * 0.01
    place, speed, circular = sim.positions[1], sim.velocities[1], math.sqrt(2e-6 / reach)
    sim.spawn(
        mass=1e-6,
        radius=0.01,
        position=tuple(place + reach * np.array([1 + 1e-7, 0])),
        velocity=tuple(speed + circular * np.array([-0.005, sideways])),
    )
    sim.bodies.put(LeastFragment, slice(1, 3), 1e-6)
    sim.advance(0.01)
    assert len(sim.masses) == left


@pytest.mark.filterwarnings("error")
def test_two_pieces_on_one_spot_merge():
    sim = moon(2, ratio=1e-6)
    place, speed = tuple(sim.positions[1]), tuple(sim.velocities[1])
    sim.spawn(mass=1e-6, radius=0.01, position=place, velocity=speed)
    sim.bodies.put(LeastFragment, slice(1, 3), 1e-6)
    sim.advance(0.01)
    assert len(sim.masses) == 2


def test_debris_that_leaves_the_limit_can_stick_again():
    """Two pieces that overlap fly outward side by side, too fast for their cores to meet."""
    sim = moon(2, ratio=1e-6)
    sim.positions[1], sim.velocities[1] = (2, 0.005), (20, 0)
    sim.spawn(mass=1e-6, radius=0.01, position=(2, -0.005), velocity=(20, 0))
    sim.bodies.put(LeastFragment, slice(1, 3), 1e-6)
    merges = heard(sim, Merged)
    sim.advance(0.1)
    assert 2.44 < np.linalg.norm(merges[0].positions[0]) < 2.8


def test_pieces_that_fall_straight_into_each_other_rebound():
    sim = moon(2, ratio=1e-6, axes=3)
    sim.positions[1], sim.velocities[1] = (2, 0, 0.02), (0, 0.5**0.5, 0)
    sim.spawn(mass=1e-6, radius=0.01, position=(2, 0, -0.02), velocity=(0, 0.5**0.5, 0))
    sim.bodies.put(LeastFragment, slice(1, 3), 1e-6)
    sim.advance(30)
    assert len(sim.masses) == 3 and abs(sim.energy_drift()) < 1e-6


@pytest.mark.parametrize("kind", [Ship, Pinned, LeastFragment])
def test_ships_pinned_bodies_and_least_fragments_are_not_torn(kind):
    sim = moon(1.5)
    sim.bodies.put(kind, 1, 1e-3)
    sim.advance(2)
    assert len(sim.masses) == 2


@pytest.mark.parametrize(
    "settings",
    [{"collisions": "merge"}, {"roche_factor": 1.26}, {"max_fragments": 40}, {"ratio": 0.06}],
    ids=str,
)
def test_other_reasons_not_to_be_torn(settings):
    sim = moon(1.6, **settings)
    sim.advance(20)
    assert len(sim.masses) == 2


def test_a_body_on_a_course_to_hit_arrives_whole():
    sim = moon(1.05, 6)
    merges = heard(sim, Merged)
    sim.advance(30)
    assert [event.radii.tolist() for event in merges] == [approx([0.1])]


def test_a_pinned_primary_tears_and_stays_put():
    sim = moon(2, primary={"radius": 1, "pinned": True}, axes=3, **FEW)
    sim.advance(5)
    assert len(sim.masses) > 50 and not sim.positions[0].any() and abs(sim.energy_drift()) < 1e-6


@AXES
def test_a_black_hole_tears_a_star_whatever_frames_do(axes):
    def make():
        hole = {"black_hole": True}
        sim = moon(1.2, 5, 1e-4, axes, primary=hole, c=10, softening=0.005, step=0.01, **FEW)
        sim.bodies.put(Star, 1)
        return sim

    whole, framed = make(), make()
    whole.advance_to(20)
    for time in np.arange(0, 16, 0.37):
        framed.advance_to(time)
    framed = pickle.loads(pickle.dumps(framed))
    framed.advance_to(20)
    assert len(whole.masses) > 40 and bits(whole) == bits(framed)


def test_a_rewind_in_a_ring_changes_nothing():
    sim = moon(2.3, **FEW)
    sim.advance(7.3)
    snapshot = sim.snapshot()
    sim.advance_to(40)
    first = bits(sim)
    sim.restore(snapshot)
    sim.advance_to(40)
    assert bits(sim) == first


def test_the_switch_leaves_the_planets_of_the_sandbox_whole():
    sim = Simulation.load("sandbox")
    assert sim.level.collisions == "merge"
    sim.configure(collisions="shatter")
    events = heard(sim, Shattered)
    sim.advance(6)
    assert [event.names for event in events] == [["Comet"]]


@AXES
@pytest.mark.parametrize("ratio", [0.045, 0.01])
@pytest.mark.parametrize(("radius", "spin"), [(1, 0.6), (1, -0.6), (0.05, 0)])
def test_a_fast_or_dense_primary_loses_no_angular_momentum(axes, ratio, radius, spin):
    sim = moon(2.4, None, ratio, axes, primary={"radius": radius, "spin": spin}, **FEW)
    before = Totals.of(sim)
    sim.advance(1e-9)
    Totals.of(sim).check_against(before, 1e-12)
    assert sim.masses[1:] / sim.bodies.radius[1:] ** 3 == approx(1) and len(sim.masses) > 50
    assert sim.bodies.radius[0] == approx(radius, rel=0.02)
