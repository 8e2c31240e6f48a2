"""Seeded random worlds, at extreme scales and under random edits."""

import numpy as np
import pytest
from scenes import bits

from gravbox.game import Simulation
from gravbox.systems.core.errors import SimulationError


def random_world(random):
    """The same kind of scene, with lengths, masses and times over 24 decades each."""
    length, mass, time = 10.0 ** random.integers(-12, 13, 3) * (1, 1e10, 1)
    settings = {
        "G": length**3 / (mass * time**2),
        "units": "own",
        "c": 30 * length / time,
        "integrator": random.choice(["rk4", "leapfrog", "euler", "taylor2", "kepler"]),
        "collisions": random.choice(["merge", "bounce", "halt", "none"]),
    }
    # Under automatic steps Euler's rule spirals inwards, into ever more and shorter laps.
    if random.random() < 0.3 or settings["integrator"] == "euler":
        settings["step"] = 0.02 * time
    else:
        settings["accuracy"] = 0.05
    if random.random() < 0.3:
        settings["borders"] = {"width": 3 * length, "height": 3 * length}
    if random.random() < 0.3 and settings["integrator"] != "kepler":
        settings["softening"] = 0.05 * length
    sim = Simulation(**settings)

    def spawn():
        pinned = random.random() < 0.1
        keys = dict(
            mass=mass * random.choice([0, 1e-20, 0.01, 1]),
            radius=length * random.choice([0, 0.001, 0.1]),
            position=length * random.uniform(-1, 1, 2),
            velocity=length / time * random.normal(size=2) * (not pinned),
            pinned=pinned,
            black_hole=random.random() < 0.1,
        )
        sim.spawn(**keys | {"radius": None} if keys["black_hole"] else keys)

    for _ in range(random.integers(0, 12)):
        spawn()
    return sim, spawn, time


@pytest.mark.parametrize("seed", range(60))
def test_no_world_gives_nan_hangs_or_replays_differently(seed, tmp_path):
    random = np.random.default_rng(seed)
    sim, spawn, time = random_world(random)
    for _ in range(6):
        if random.random() < 0.4:
            spawn()
        if random.random() < 0.2:
            sim.delete(sim.entities[:1])
        start, end = sim.snapshot(), sim.time + time * random.random()
        try:
            sim.advance_to(end, budget=60)
        except SimulationError as error:
            assert "fall exactly into each other" in str(error)
            break
        assert sim.time == end or sim.halted
        assert np.isfinite([sim.positions, sim.velocities]).all()
        whole = bits(sim)
        sim.restore(start)
        sim.advance_to(0.5 * (sim.time + end))
        sim.advance_to(end)
        assert bits(sim) == whole
    sim.save(tmp_path / "saved.yaml")
    assert bits(Simulation.load(tmp_path / "saved.yaml")) == bits(sim)
