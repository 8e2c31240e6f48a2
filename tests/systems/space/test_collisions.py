import itertools
import math

import esper
import numpy as np
import pytest
from scenes import heard, momentum, space, swarm
from smashes import Totals

from gravbox.components import Color, Name, Pole, Position, Spin
from gravbox.game import Simulation
from gravbox.systems.events import Bounced, Halted, Merged

STEPS = pytest.mark.parametrize("step", ["auto", 0.01])


def test_a_fall_from_rest_merges_at_the_time_and_speed_of_contact():
    sim = space((1, (-0.5, 0), (0, 0), 0.01), (1, (0.5, 0), (0, 0), 0.01))
    merges = heard(sim, Merged)
    sim.advance(1)
    assert merges[0].time == pytest.approx((math.sqrt(0.02 * 0.98) + math.acos(0.02**0.5)) / 2)
    assert merges[0].speeds == pytest.approx([14])
    assert [*sim.masses, *sim.positions[0], *sim.velocities[0]] == pytest.approx([2, 0, 0, 0, 0])
    assert abs(sim.energy_drift()) < 1e-8


@STEPS
def test_a_bullet_does_not_tunnel_and_merges_once_it_is_shown_to_touch(step):
    sim = space((1, (0, 0), (0, 0), 0.1), (1, (-1.5, 0), (100, 0), 0.1), G=0, step=step)
    sim.advance_to(0.0129)
    assert len(sim.masses) == 2
    sim.advance_to(0.0131)
    assert len(sim.masses) == 1
    sim.advance_to(0.1)
    assert [*sim.masses, *sim.positions[0], *sim.velocities[0]] == pytest.approx(
        [2, 4.25, 0, 50, 0]
    )


@STEPS
@pytest.mark.parametrize(("y", "left"), [(0.21, 2), (0.2000001, 2), (0.1999999, 1)])
def test_a_near_miss_is_a_miss(step, y, left):
    sim = space((1, (0, 0), (0, 0), 0.1), (1, (-1.5, y), (100, 0), 0.1), G=0, step=step)
    sim.advance(0.1)
    assert len(sim.masses) == left


def test_an_absorbed_bullet_hits_nothing_more():
    target, behind = (1e6, (0, 0), (0, 0), 0.1), (1, (0.5, 0), (0, 0), 0.1)
    sim = space(target, behind, (1, (-0.3, 0), (100, 0), 0.01), G=0, step=0.01)
    sim.advance(0.1)
    assert sim.masses.tolist() == [1e6 + 1, 1]


def test_the_heavier_keeps_its_entity_name_and_colour_and_volumes_add():
    sim = space(G=0)
    small = sim.spawn(name="Small", mass=1, radius=0.5, position=(1, 0.5), velocity=(-2, 1))
    big = sim.spawn(name="Big", mass=3, radius=1, velocity=(1, 0), color="#ff0000")
    old = esper.component_for_entity(small, Position)
    sim.advance(0)
    assert sim.entities.tolist() == [big] == [entity for entity, _ in esper.get_component(Position)]
    assert esper.component_for_entity(big, Name).text == "Big"
    assert esper.component_for_entity(big, Color).values() == (1, 0, 0)
    assert [*sim.masses, *sim.positions[0], *sim.velocities[0]] == [4, 0.25, 0.125, 0.25, 0.25]
    assert sim.bodies.radius == pytest.approx([1.125 ** (1 / 3)])
    assert (sim.energy(), sim.world.lost) == pytest.approx((0.25, 3.75))
    with pytest.raises(LookupError, match="absorbed"):
        _ = old.x
    with pytest.raises(LookupError, match="absorbed"):
        sim.row(small)


@STEPS
def test_many_bodies_land_in_one_step(step):
    ring = [np.array([math.cos(a), math.sin(a)]) for a in np.radians(np.arange(0, 360, 15))]
    rocks = [(0.01, 1.055 * out, -out, 0.05) for out in ring]
    sim = space((1, (0, 0), (0, 0), 1), *rocks, G=0, step=step)
    sim.advance(0.01)
    assert sim.masses == pytest.approx([1.24])
    assert [*sim.positions[0], *sim.velocities[0]] == pytest.approx([0] * 4, abs=1e-12)
    assert sim.bodies.radius == pytest.approx([1.000999], abs=1e-6)


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_a_chain_merges_whole_into_its_heaviest_in_any_order(order):
    chain = [(2, (0, 0), (1, 0), 0.6), (2, (1, 0), (0, 1), 0.6), (3, (2, 0), (-1, 0), 0.6)]
    sim = space(*(chain[i] for i in order), G=0)
    heaviest = sim.entities[order.index(2)]
    sim.advance(0)
    assert sim.entities.tolist() == [heaviest]
    assert [*sim.positions[0], *sim.velocities[0]] == pytest.approx([8 / 7, 0, -1 / 7, 2 / 7])


def test_massless_bodies_merge_without_dividing_by_zero():
    sim = space((1, (0, 0)), *[(0, (1, 0), (0, 1), 0.01)] * 2)
    sim.advance(1)
    np.testing.assert_allclose(sim.positions, [[0, 0], [math.cos(1), math.sin(1)]], atol=1e-9)


@pytest.mark.parametrize("mass", [0, 1])
@pytest.mark.parametrize("radii", [(0.25, 1), (1, 0.25)])
def test_of_equal_masses_the_larger_survives(mass, radii):
    sim = space(*[(mass, (k, 0), (0, 0), radius) for k, radius in enumerate(radii)], G=0)
    larger = sim.entities[radii.index(1)]
    sim.advance(0)
    assert sim.entities.tolist() == [larger]


def test_thousands_on_one_spot_become_one():
    sim = space()
    sim.spawn_many(mass=1, position=np.zeros((20_000, 2)), radius=0.1)
    sim.advance(0)
    assert sim.masses.tolist() == [20_000]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("count", "settings"),
    [(30, {}), (900, {"step": 0.01, "integrator": "leapfrog", "softening": 0.02})],
)
def test_merges_keep_mass_momentum_centre_and_volume(seed, count, settings):
    sim = swarm(count, seed, radius=0.3 / count**0.5, **settings)
    mass, push, volume = sim.masses.sum(), momentum(sim), (sim.bodies.radius**3).sum()
    moment = sim.masses @ sim.positions
    for time in (0.013, 0.3, 0.777):
        sim.advance_to(time)
        assert (sim.masses.sum(), (sim.bodies.radius**3).sum()) == pytest.approx((mass, volume))
        np.testing.assert_allclose(momentum(sim), push, atol=1e-12)
        np.testing.assert_allclose(sim.masses @ sim.positions, moment + push * time, atol=1e-12)
    assert len(sim.masses) < 0.7 * count


def test_a_crowd_shows_each_merge_as_the_time_passes_it():
    sim, lanes = space(G=0, step=10), np.arange(300.0)
    sim.spawn_many(mass=1, position=np.column_stack([0 * lanes, lanes]), radius=0.1)
    # The bullet of lane k arrives at time (k + 0.5) / 100.
    starts = np.column_stack([-0.2 - (lanes + 0.5) / 100, lanes])
    sim.spawn_many(mass=1, position=starts, velocity=(1, 0), radius=0.1)
    for time, merged in ((0.1, 10), (1.23, 123), (4, 300)):
        sim.advance_to(time)
        assert len(sim.masses) == 600 - merged
    np.testing.assert_allclose(sim.velocities, [(0.5, 0)] * 300)


def test_what_merges_take_is_set_apart_from_drift():
    sim = swarm(40, radius=0.04)
    before = sim.energy()
    sim.advance(0)
    sim.advance(2)
    assert abs(sim.energy() - before) > 0.01
    assert abs(sim.energy_drift()) < 1e-7


def test_a_pinned_body_absorbs_and_stays():
    sim = space((9, (2, 0), (-1, 0), 0.1))
    pin = sim.spawn(mass=1, radius=0.5, pinned=True)
    sim.advance(5)
    assert (sim.entities.tolist(), sim.masses.tolist()) == ([pin], [10])
    assert not sim.positions.any()


@STEPS
def test_a_halt_stops_time_at_the_contact_until_an_edit(step):
    sim = space((1, (0, 0), (0, 0), 0.1), (1, (-1.5, 0), (100, 0), 0.1), G=0, step=step)
    sim.configure(collisions="halt")
    halts = heard(sim, Halted)
    sim.advance(1)
    sim.advance(1)
    assert (sim.time, sim.positions[1, 0], halts[0].speed) == pytest.approx((0.013, -0.2, 100))
    assert (sim.halted, len(halts)) == ("COLLISION: body 1 and body 2", 1)
    sim.delete(sim.entities[0])
    sim.advance_to(1)
    assert (sim.halted, sim.time) == (None, 1)


def test_a_launch_from_the_surface_is_no_collision():
    sim = space((1, (0, 0), (0, 0), 1), (0, (1, 0), (1, 0)), collisions="halt")
    sim.advance(10)
    assert sim.time == pytest.approx(math.pi + 2, rel=1e-7)  # up to r = 2 and back


def test_collisions_none_lets_bodies_through():
    sim = space((1, (0, 0), (0, 0), 1), (1, (-5, 0), (1, 0), 1), G=0, collisions="none")
    sim.advance(10)
    assert sim.positions[:, 0] == pytest.approx([0, 5])


@STEPS
def test_an_elastic_bounce_of_unequal_masses(step):
    sim = space((3, (0, 0), (0, 0), 0.5), (1, (-2, 0), (4, 0), 0.5), G=0, step=step)
    sim.configure(collisions="bounce")
    bounces = heard(sim, Bounced)
    sim.advance(1.25)
    assert (bounces[0].time, *bounces[0].speeds) == pytest.approx((0.25, 4))
    np.testing.assert_allclose(sim.velocities, [[2, 0], [-2, 0]])
    np.testing.assert_allclose(sim.positions, [[2, 0], [-3, 0]])


def test_a_push_runs_through_a_row_of_touching_balls():
    row = [(1, (x, 0), (0, 0), 0.5) for x in range(4)]
    sim = space((1, (-2, 0), (1, 0), 0.5), *row, G=0, collisions="bounce")
    sim.advance(3)
    assert sim.velocities[:, 0] == pytest.approx([0, 0, 0, 0, 1])


@pytest.mark.parametrize("gap", [1, 0.7])
def test_balls_that_rest_on_each_other_neither_hang_nor_sink(gap):
    sim = space((1, (0, 0), (0, 0), 0.5), (1, (gap, 0), (0, 0), 0.5), collisions="bounce")
    sim.advance(0.2)
    assert np.ptp(sim.positions[:, 0]) == pytest.approx(gap, abs=1e-3)


def test_a_speck_crushed_between_two_worlds_does_not_hang():
    left, right = (1, (-2, 0), (1, 0), 1), (1, (2, 0), (-1, 0), 1)
    sim = space(left, right, (0, (0, 0), (0, 0), 0.1), G=0, collisions="bounce")
    sim.advance(3)
    assert sim.time == 3
    assert sim.velocities[:2, 0] == pytest.approx([-1, 1])


@pytest.mark.parametrize("seed", range(3))
def test_bounces_keep_energy_and_momentum(seed):
    sim = swarm(15, seed, radius=0.06, collisions="bounce")
    bounces, energy, push = heard(sim, Bounced), sim.energy(), momentum(sim)
    sim.advance(3)
    assert len(bounces) > 5
    assert sim.energy() == pytest.approx(energy, rel=1e-7)
    np.testing.assert_allclose(momentum(sim), push, atol=1e-12)


@pytest.mark.parametrize("axes", [2, 3])
def test_a_merge_turns_the_angular_momentum_of_the_pair_into_spin(axes):
    """The paths are 1 apart, so L = μ v b = 0.75 × 2 × 1. The merged ball has r³ = 2."""
    sim = Simulation(G=0)
    sim.spawn(mass=3, radius=1)
    sim.spawn(mass=1, radius=1, position=(-5, 1) if axes == 2 else (-5, 0, 1), velocity=(2, 0))
    sim.advance(3)
    spin = sim.bodies.column(Spin)[0, 1] * sim.bodies.column(Pole)[0] * 0.4 * 4 * 2 ** (2 / 3)
    assert spin == pytest.approx((0, 0, -1.5) if axes == 2 else (0, 1.5, 0))


@pytest.mark.parametrize("seed", range(3))
def test_a_cloud_that_merges_keeps_its_angular_momentum(seed):
    random, sim = np.random.default_rng(seed), Simulation(G=1)
    position, velocity = random.normal(size=(2, 16, 3))
    sim.spawn_many(mass=random.uniform(1, 2, 16), radius=0.6, position=position, velocity=velocity)
    before = Totals.of(sim).angular_momentum
    sim.advance(3)
    assert len(sim.masses) < 4 and Totals.of(sim).angular_momentum == pytest.approx(before)


@pytest.mark.parametrize("collisions", ["merge", "shatter"])
def test_a_pinned_planet_turns_on_after_it_is_hit(collisions):
    sim = Simulation(G=1, collisions=collisions)
    sim.spawn(mass=1, radius=1, spin=0.3, pinned=True)
    sim.spawn(mass=0.1, radius=0.2, position=(3, 0.5))
    sim.advance(9)
    assert sim.bodies.column(Spin).tolist() == [[pytest.approx(2.7), 0.3]]
