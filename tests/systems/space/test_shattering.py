"""Impacts under `collisions: shatter`. The expected values come from the scaling law."""

import math
import pickle
from dataclasses import dataclass

import esper
import numpy as np
import pytest
from pytest import approx
from scenes import bits, heard, space, swarm
from smashes import PLAIN, SI, Totals, Units, escape_speed, impact, overlaps, speed_for

from gravbox.components import Columnar, Face, LeastFragment, Pinned, Pole, Ship, Spin
from gravbox.game import Simulation
from gravbox.game.forecast import Forecast
from gravbox.systems.events import Merged, Shattered
from gravbox.systems.physics.shattering.dispersal import blast

AXES = pytest.mark.parametrize("axes", [2, 3])
FEW = {"max_fragments": 120}  # which keeps the tests quick
TINY = Units(3e-3, 1e-7, 2e-5)


def run_checking(sim, duration, units=PLAIN):
    """Check the totals at each break-up and at the end. Returns the events."""
    before, events = Totals.of(sim, units), []

    def check(event):
        Totals.of(sim, units).check_against(before, 1e-8 if not events else 1e-4)
        assert events or not overlaps(sim)
        events.append(event)

    sim.on(Shattered, check)
    sim.advance(duration * units.time)
    Totals.of(sim, units).check_against(before, 1e-4)
    assert abs(sim.energy_drift()) < 1e-6
    return events


@AXES
@pytest.mark.parametrize("seed", range(8))
def test_the_largest_remnant_follows_the_law(axes, seed):
    random, units = np.random.default_rng(seed), (PLAIN, SI, TINY)[seed % 3]
    ratio, severity = 10 ** random.uniform(-1.5, 0), (0.25, 0.6, 1, 1.4, 1.8, 3, 8, 40)[seed]
    sim = impact(ratio, speed_for(severity, ratio), 0, axes, units, seed, **FEW)
    event, *_ = run_checking(sim, 300, units)
    law = 1 - severity / 2 if severity <= 1.8 else 0.1 * (severity / 1.8) ** -1.5
    assert sim.masses.max() / units.mass == approx(law, abs=0.1)
    assert (event.cause, event.names, event.severity) == (
        "impact",
        ["A", "B"],
        approx(severity, 1e-3),
    )
    assert len(event.fragments) >= 10 and len(sim.masses) > 10
    assert sim.bodies.axes == axes


@AXES
@pytest.mark.parametrize("seed", range(20))
def test_any_impact_keeps_the_totals_and_makes_no_energy(axes, seed):
    random, units = np.random.default_rng(seed), (PLAIN, SI, TINY)[seed % 3]
    ratio, density = 10 ** random.uniform(-1.25, 0), 10 ** random.uniform(-0.5, 0.5)
    speed, obliquity = 10 ** random.uniform(-0.3, 1), random.uniform(0, 0.99)
    sim = impact(ratio, speed, obliquity, axes, units, seed, density, **FEW)
    sim.bodies.put(Spin, 0, (1, random.normal(0, 0.15) / units.time))
    if axes == 3:
        sim.bodies.put(Pole, 0, np.linalg.qr(random.normal(size=(3, 3)))[0][0])
    run_checking(sim, 3, units)


@AXES
def test_slow_bodies_merge_and_keep_their_angular_momentum_as_spin(axes):
    sim = impact(1, 0.9 * escape_speed(1), 0.1, axes)
    assert not run_checking(sim, 5)
    assert (sim.masses, sim.bodies.radius) == (approx([1]), approx([1]))
    orbital = 0.25 * 0.9 * escape_speed(1) * 0.1 * 1.0001 * 2 ** (2 / 3)
    assert abs(sim.bodies.column(Spin)[0, 1]) == approx(orbital / 0.4)


def test_a_merge_does_not_turn_the_body_with_a_jerk():
    sim = impact(0.5, 1, 0.1, time=50)
    sim.bodies.put(Spin, 0, (0.3, 0.01))
    merges = heard(sim, Merged)
    sim.advance(1)
    angle, rate = sim.bodies.column(Spin)[0]
    assert rate != approx(0.01)
    assert angle == approx(0.3 + 0.01 * (merges[0].time - 50) + rate * (51 - merges[0].time))


def test_a_dense_body_in_a_fluffy_one_makes_no_energy():
    sim = impact(1, 0.1, density=100)
    assert not run_checking(sim, 1) and len(sim.masses) == 1


@AXES
@pytest.mark.parametrize(("ratio", "speed", "obliquity"), [(1, 1.3, 0.75), (0.2, 3, 0.9)])
def test_a_fast_graze_is_a_hit_and_run(axes, ratio, speed, obliquity):
    sim = impact(ratio, speed * escape_speed(ratio), obliquity, axes, **FEW)
    (event,) = run_checking(sim, 60)
    assert (event.cause, event.remnants.tolist()) == ("graze", [1, 2])
    assert sim.masses[:2] == approx(np.array([1, ratio]) / (1 + ratio), rel=0.1)
    assert math.dist(*sim.positions[:2]) > 30


@AXES
@pytest.mark.parametrize("ratio", [0.15, 1])
def test_an_oblique_merge_leaves_debris_in_orbit(axes, ratio):
    sim = impact(ratio, 0.98 * escape_speed(ratio), 0.75, axes, SI, **FEW)
    (event,) = run_checking(sim, 0.1, SI)
    assert len(event.fragments) >= 10 and sim.masses[0] > 0.9 * SI.mass
    gap, motion = ((v[1:] - v[0]) for v in (sim.positions / SI.length, sim.velocities / SI.speed))
    distance = np.linalg.norm(gap, axis=1)
    assert np.linalg.norm(motion, axis=1) == approx(distance**-0.5, rel=0.05)
    assert distance.min() > 1.3


def test_frames_rewinds_and_pickles_change_nothing():
    def make():
        return impact(0.6, 2.2, 0.3, **FEW)

    whole, framed = make(), make()
    whole.advance_to(12)
    start = framed.snapshot()
    for time in np.random.default_rng(0).uniform(0, 4, 40).cumsum() / 20:
        framed.advance_to(time)
    middle, pickled = framed.snapshot(), pickle.loads(pickle.dumps(framed))
    for sim in (framed, pickled):
        sim.advance_to(12)
        assert bits(sim) == bits(whole)
    for snapshot in (middle, start):
        framed.restore(snapshot)
        framed.advance_to(12)
        assert bits(framed) == bits(whole)


@AXES
def test_a_save_gives_the_same_fragments_and_keeps_them_from_breaking(axes, tmp_path):
    sim = impact(0.6, 3, 0.3, axes, **FEW)
    sim.positions[:] -= 2 * sim.velocities
    sim.advance(1)
    sim.save(tmp_path / "before.yaml")
    loaded = Simulation.load(tmp_path / "before.yaml")
    for each in (sim, loaded):
        each.advance_to(2.2)
    assert len(sim.masses) > 50 and loaded.positions == approx(sim.positions, abs=1e-6)
    sim.save(tmp_path / "after.yaml")
    after = Simulation.load(tmp_path / "after.yaml").bodies
    for kind in (LeastFragment, Spin, Pole, Face):
        assert after.column(kind).tolist() == sim.bodies.column(kind).tolist()


@pytest.mark.parametrize("most", [0, 40, 150])
def test_a_cascade_ends(most):
    sim = swarm(12, radius=0.15, collisions="shatter", G=0.003, max_fragments=most)
    mass, counts = sim.masses.copy(), []
    sim.on(Shattered, lambda _: counts.append(len(sim.masses)))
    sim.advance(4)
    assert bool(counts) == bool(most) and max(counts, default=0) <= 12 + most
    assert sim.masses.min() >= 0.001 * mass.min() and sim.masses.sum() == approx(mass.sum())


def test_least_fragments_only_merge():
    sim = impact(1, 50)
    sim.bodies.put(LeastFragment, slice(None), 0.1)
    sim.advance(1)
    assert len(sim.masses) == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda bodies: bodies.put(Pinned, 0),
        lambda bodies: bodies.put(Ship, 1),
        lambda bodies: bodies.mass.put(1, 0),
        lambda bodies: bodies.radius.put(1, 0),
    ],
    ids=["pinned", "ship", "massless", "point"],
)
def test_what_is_no_free_ball_is_absorbed_at_any_speed(change):
    sim = impact(0.5, 20)
    change(sim.bodies)
    sim.advance(1)
    assert len(sim.masses) == 1 and np.isfinite(sim.bodies.column(Spin)).all()


@pytest.mark.parametrize(
    "settings",
    [{"softening": 0.5}, {"step": 0.01, "integrator": "leapfrog"}, {"integrator": "gauss"}],
    ids=str,
)
def test_other_laws_of_motion(settings):
    sim = impact(1, speed_for(1, 1), **settings, **FEW)
    before = Totals.of(sim)
    sim.advance(15)
    Totals.of(sim).check_against(before, 1e-3)
    assert sim.masses.max() == approx(0.5, abs=0.1) and abs(sim.energy_drift()) < 1e-3


def test_without_gravity_nothing_holds_a_body_together():
    balls = (1, (0, 0), (1, 0), 1), (1, (3, 0.5), (0, 0), 1)
    sim = space(*balls, G=0, collisions="shatter", **FEW)
    assert run_checking(sim, 20) and sim.masses.max() < 0.2


def test_fragments_start_inside_the_walls_and_clear_of_neighbours():
    sim = impact(1, speed_for(1, 1), seed=1, borders={"width": 9, "height": 9}, **FEW)
    sim.spawn(mass=0.2, radius=0.3, position=tuple(sim.positions.mean(0) * 0.5))
    inside = []
    sim.on(Shattered, lambda _: inside.append((abs(sim.positions).T + sim.bodies.radius).max()))
    sim.on(Shattered, lambda _: inside.append(4.5 * overlaps(sim)))
    sim.advance(0.01)
    assert inside and max(inside) < 4.5


def test_the_path_preview_ends_at_the_smash():
    sim = impact(0.5, 4, **FEW)
    forecast = Forecast(sim.world, 5, [2])
    forecast.advance()
    assert [(each.other, each.fatal) for each in forecast.contacts] == [("A", True)]
    assert len(sim.masses) == 2


class Gold(Columnar):
    on_merge = "sum"
    kilograms: float = 0.0


class Warmth(Columnar):
    on_merge = "mean"
    kelvin: float = 0.0


class Crown(Columnar):
    pass


class Cursed(Columnar):
    on_split = "copy"


class Seeds(Columnar):
    count: float = 0.0

    def on_split(self, fragment, share):
        fragment.count = math.floor(share * self.count)
        self.count -= fragment.count


@dataclass
class Lineage:
    generation: int = 0

    def on_split(self, fragment, share):
        fragment.generation += 1


def test_components_split_as_they_say():
    sim = space(collisions="shatter", **FEW)
    parts = Gold(6), Warmth(300), Crown(), Cursed(), Seeds(1000), Lineage()
    target = sim.spawn(*parts, mass=2, radius=1, color="#0000ff", face="ice")
    keys = {"position": (-1.9, 0), "velocity": (6, 0), "color": "#ff0000"}
    sim.spawn(Gold(5), Warmth(900), mass=1, radius=0.8, **keys)
    sim.advance(0.05)
    bodies = sim.bodies
    mass, blue = bodies.mass, bodies.color[:, 2] == 1
    assert 10 < blue.sum() < len(bodies) - 10 and (bodies.color[~blue] == (1, 0, 0)).all()
    assert bodies.column(Gold).sum() == approx(11)
    assert (bodies.column(Gold) / mass)[1:] == approx(np.where(blue, 3, 5)[1:])
    assert bodies.column(Warmth) @ mass == approx(1500)
    assert [entity for entity, _ in esper.get_component(Crown)] == [target]
    assert (bodies.has(Cursed) == blue).all()
    assert bodies.column(Seeds).sum() == 1000
    assert bodies.column(Seeds)[blue][1:] == approx(500 * mass[blue][1:], abs=2)
    generations = sorted(part.generation for _, part in esper.get_component(Lineage))
    assert generations == [0] + [1] * (blue.sum() - 1)
    assert (bodies.column(Face) == np.where(blue, "ice", "rock")).all()


def test_an_unknown_rule_for_splitting_is_refused():
    with pytest.raises(TypeError, match="on_split is 'halve'; give one of share, copy, keep"):

        class Odd(Columnar):
            on_split = "halve"


@AXES
def test_a_blast_follows_the_law_and_adds_no_more_than_its_energy(axes):
    sim = space((1, (1, 2), (0.3, 0), 1), dimensions=axes, **FEW)
    events, before = heard(sim, Shattered), Totals.of(sim)
    assert not blast(sim.world, 0, 1e-6) and len(sim.masses) == 1
    assert blast(sim.world, 0, 1.9 * 0.6)
    Totals.of(sim).check_against(before._replace(energy=before.energy + 1.9 * 0.6))
    sim.advance(100)
    assert [(each.cause, each.severity) for each in events] == [("blast", approx(1))]
    assert sim.masses.max() == approx(0.5, abs=0.1)


def test_a_crater_on_a_fast_spinner_leaves_it_spinning():
    sim = impact(0.006, 4, 0.3, least_fragment=1e-5, **FEW)
    sim.bodies.put(Spin, 0, (0, 0.55))
    assert run_checking(sim, 1)
    assert (sim.bodies.radius[0], sim.bodies.column(Spin)[0, 1]) == approx((1, 0.55), abs=0.04)


@pytest.mark.parametrize("y", [0, 1.7], ids=["smash", "graze"])
def test_a_mission_counts_a_break_up_as_a_hit(y):
    shot = {"name": "Shot", "mass": 0.5, "radius": 0.8, "position": [-3, y], "velocity": [5, 0]}
    bodies = [{"name": "Rock", "mass": 1, "radius": 1}, shot]
    goals = [{"hit": {"body": "Shot", "target": "Rock"}}]
    sim = Simulation(G=1, collisions="shatter", bodies=bodies, goals=goals, **FEW)
    events = heard(sim, Shattered)
    sim.advance(1)
    assert events and sim.mission.attempt.state == "won"
