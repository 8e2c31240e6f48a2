"""The watches only save time: every result is the one that sweeping each step gives."""

import numpy as np
import pytest
from scenes import bits, heard, space, swarm

from gravbox.systems.borders import BorderSystem
from gravbox.systems.collisions import CollisionSystem
from gravbox.systems.events import Merged


def sweep_every_step(monkeypatch):
    for system in (CollisionSystem, BorderSystem):

        def without_hook(self, watch=system.watch):
            return (found := watch(self)) and found._replace(hook=None)

        monkeypatch.setattr(system, "watch", without_hook)


def random_scene(seed):
    """Points and balls of mixed sizes and speeds, with steps from very short to very long."""
    random = np.random.default_rng(seed)
    count, solid_share = [(6, 1), (40, 0.3), (150, 1), (600, 0.01), (450, 1)][seed % 5]
    sim = space(
        (1, (0, 0), (0, 0), 0.02),
        collisions=random.choice(["merge", "bounce"]).item(),
        integrator=random.choice(["rk4", "leapfrog"]).item(),
        step=(step := random.choice([0.002, 0.02, 0.1]).item()),
        softening=0.2,
        **({"borders": {"width": 5, "height": 4.5}} if random.random() < 0.4 else {}),
    )
    size = 0.2 / (count * solid_share) ** 0.5 / count**0.5 * min(1, 0.01 / step)
    sim.spawn_many(
        mass=random.uniform(0, 0.1 / count, count) * (random.random(count) < 0.2),
        position=random.uniform(-2, 2, (count, 2)),
        velocity=random.normal(0, 0.4, (count, 2)) * random.choice([0.2, 1, 3], (count, 1)),
        radius=size * random.lognormal(0, 0.7, count) * (random.random(count) < solid_share),
    )
    return sim, step * min(400, 30_000 // count)


@pytest.mark.parametrize("seed", range(30))
def test_watching_gives_the_bits_of_sweeping_every_step(seed, monkeypatch):
    (watched, time), (swept, _) = random_scene(seed), random_scene(seed)
    watched.advance(time)
    sweep_every_step(monkeypatch)
    swept.advance(time)
    assert bits(watched) == bits(swept)


@pytest.mark.parametrize("integrator", ["rk4", "gauss"])
@pytest.mark.parametrize("collisions", ["merge", "bounce"])
def test_automatic_steps_give_the_bits_of_sweeping_every_step(collisions, integrator, monkeypatch):
    watched, swept = (swarm(30, collisions=collisions, integrator=integrator) for _ in range(2))
    watched.advance(1)
    sweep_every_step(monkeypatch)
    swept.advance(1)
    assert bits(watched) == bits(swept)


@pytest.mark.parametrize("integrator", ["rk4", "gauss"])
@pytest.mark.parametrize("depth", [-1e-6, 1e-6])
def test_an_almost_round_orbit_hits_only_if_it_dips_below_the_surface(depth, integrator):
    lowest = 0.99 * (1 - depth)
    speed = (2 * lowest / (1 + lowest)) ** 0.5
    sim = space((1, (0, 0), (0, 0), 0.99), (0, (1, 0), (0, speed)), integrator=integrator)
    sim.advance(4)
    assert len(sim.masses) == (1 if depth > 0 else 2)


@pytest.mark.parametrize(("count", "radius"), [(60, 0), (1000, 0), (1000, 1e-9)])
def test_a_quiet_belt_is_hardly_ever_swept_and_a_late_bullet_still_hits(count, radius, monkeypatch):
    sweeps, sweep = [], CollisionSystem.first_contact
    monkeypatch.setattr(CollisionSystem, "first_contact", lambda *a: sweeps.append(1) or sweep(*a))
    # With no gravity, the bullet meets the ball's surface at t = 9.99, inside a step.
    ball, bullet = (1, (0, 0), (0, 0), 0.01), (0, (-10, 0), (1, 0))
    sim = space(ball, bullet, G=0, integrator="leapfrog", step=0.04, collisions="merge")
    places = np.random.default_rng(1).uniform(1, 20, (count, 2))
    sim.spawn_many(mass=0, position=places, velocity=0.01 * places, radius=radius)
    merges = heard(sim, Merged)
    sim.advance(9.9)
    assert len(sweeps) < 12
    sim.advance(0.2)
    assert len(merges) == 1 and len(sim.masses) == count + 1
