"""A step for each body, beside REBOUND's IAS15: `uv run --group bench benchmarks/own_steps.py`.

gravbox has its default settings. Where IAS15 is too slow it runs only a part of the span, and its
time is scaled up. Both errors are the largest difference from `gauss`, at the end of that part.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from orbits import peer_of, seconds

from gravbox.game import Simulation

ROUNDS = 3


def star_and_planet(distance: float, **settings: Any) -> Simulation:
    sim = Simulation(G=1, collisions="none", **settings)
    sim.spawn(mass=1)
    sim.spawn(mass=1e-3, position=(distance, 0), velocity=(0, distance**-0.5))
    return sim


def add_belt(sim: Simulation, radii: np.ndarray, mass: float) -> None:
    turn = np.exp(2j * np.pi * np.random.default_rng(1).random(len(radii)))
    position, velocity = (
        np.column_stack([np.real(z), np.imag(z)]) for z in (radii * turn, 1j * turn / radii**0.5)
    )
    sim.spawn_many(mass=mass, position=position, velocity=velocity)


def close_moon(**settings: Any) -> Simulation:
    sim = star_and_planet(20, **settings)
    sim.spawn(mass=1e-6, position=(20.001, 0), velocity=(0, 20**-0.5 + 1.001**0.5))
    add_belt(sim, np.linspace(1, 10, 200), 1e-9)
    return sim


def cluster(**settings: Any) -> Simulation:
    """Equal points in a Gaussian cloud, near virial equilibrium."""
    position, velocity = np.random.default_rng(300).normal(size=(2, 300, 2))
    sim = Simulation(G=1, collisions="none", **settings)
    sim.spawn_many(mass=1 / 300, position=position, velocity=0.47 * velocity)
    return sim


def sungrazer(**settings: Any) -> Simulation:
    sim = star_and_planet(5.2, **settings)
    add_belt(sim, np.linspace(2, 3.3, 1000), 0)
    sim.spawn(mass=0, position=(0.005, 0), velocity=(0, 399**0.5))  # a = 1 and e = 0.995
    return sim


def compare(
    name: str, scene: Callable[..., Simulation], span: float, part: float, target: str
) -> None:
    exact, short = scene(integrator="gauss"), scene()
    exact.advance(part * span)
    short.advance(part * span)  # this also compiles
    rounds, peer = [], peer_of(short)
    for _ in range(ROUNDS):
        sim = scene()
        peer = peer_of(sim)
        peer.N_active = np.count_nonzero(sim.masses)  # the scenes list the massless bodies last
        rounds.append((seconds(sim.advance, span), seconds(peer.integrate, part * span) / part))
    ours, theirs = np.min(rounds, axis=0)
    ends = short.positions, np.array([(body.x, body.y) for body in peer.particles])
    errors = " | ".join(f"{abs(end - exact.positions).max():.0e}" for end in ends)
    print(
        f"| {name} | {span:g} | {ours:.3f} s | {theirs:.2f} s (ran {part:.0%}) "
        f"| {theirs / ours:.0f}× | {target} | {errors} |"
    )


if __name__ == "__main__":
    print("| scene | span | gravbox | IAS15 | ratio | target | gravbox's error | IAS15's error |")
    print("|---|---|---|---|---|---|---|---|")
    compare("203 bodies, one of them a close moon", close_moon, 1, 0.1, "20×")
    compare("300 equal points in a cluster", cluster, 0.2, 1, "5×")
    compare("1,000 asteroids and a sungrazer", sungrazer, 30, 1, "")
