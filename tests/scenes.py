"""Small scenes that several tests share. G is 1 unless a test says otherwise."""

import json
from pathlib import Path

import numpy as np

from gravbox.game import Simulation

PUBLISHED = json.loads((Path(__file__).parent / "data" / "orbits.json").read_text("utf-8"))


def space(*bodies, **settings):
    """Each body is (mass, position, velocity, radius), of which the later ones may be left out."""
    sim = Simulation(**{"G": 1, **settings})
    for body in bodies:
        sim.spawn(**dict(zip(("mass", "position", "velocity", "radius"), body, strict=False)))
    return sim


def orbiter(speed, **settings):
    """A unit mass at rest, and a massless body at (1, 0) that moves in +y."""
    return space((1, (0, 0)), (0, (1, 0), (0, speed)), **settings)


def swarm(count, seed=0, radius=0.02, **settings):
    random = np.random.default_rng(seed)
    sim = space(**settings)
    sim.spawn_many(
        mass=random.uniform(0.2, 1.8, count) / count,
        position=random.uniform(-1, 1, (count, 2)),
        velocity=random.normal(0, 0.4, (count, 2)),
        radius=radius * random.uniform(0.5, 1.5, count),
    )
    return sim


def bits(sim):
    columns = sim.positions, sim.velocities, sim.masses, sim.bodies.radius
    return sim.time, *(column.tobytes() for column in columns)


def heard(sim, kind):
    """A list that fills with a simulation's events of one kind."""
    events = []
    sim.on(kind, events.append)
    return events


def momentum(sim):
    return sim.masses @ sim.velocities
