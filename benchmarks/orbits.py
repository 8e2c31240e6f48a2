"""Few bodies, beside REBOUND: `uv run --group bench benchmarks/orbits.py`."""

import json
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import numba
import numpy as np
import rebound

from gravbox.game import Simulation, Stage

PROBLEMS = Path(__file__).parent.parent / "tests" / "data" / "orbits.json"
STEP = 1e-4


def seconds(work: Callable[..., Any], *args: Any) -> float:
    start = perf_counter()
    work(*args)
    return perf_counter() - start


def peer_of(sim: Simulation) -> rebound.Simulation:
    peer = rebound.Simulation()
    peer.softening = sim.level.softening
    columns = sim.masses, sim.bodies.radius, sim.positions, sim.velocities
    for mass, radius, (x, y), (vx, vy) in zip(*columns, strict=True):
        peer.add(m=mass, r=radius, x=x, y=y, vx=vx, vy=vy)
    return peer


def cloud(count: int, **settings: Any) -> Simulation:
    random = np.random.default_rng(count)
    sim = Simulation(G=1, step=STEP, softening=0.01, collisions="none", **settings)
    position, velocity = random.normal(size=(2, count, 2))
    sim.spawn_many(mass=1 / count, position=position, velocity=0.3 * velocity)
    return sim


def leapfrog() -> None:
    print("| leapfrog step | gravbox | REBOUND | ratio | target |\n|---|---|---|---|---|")
    for count, target in ((2, 2), (3, 2), (5, 2), (7, 2), (9, 2), (10, 2), (100, 5), (1000, 6)):
        sim, steps = cloud(count, integrator="leapfrog"), 20_000_000 // (count**2 + 200)
        peer = peer_of(sim)
        peer.integrator, peer.dt = "leapfrog", STEP
        rounds = [
            (seconds(sim.advance, steps * STEP), seconds(peer.steps, steps)) for _ in range(9)
        ]
        ours, theirs = np.min(rounds, axis=0) / steps * 1e9
        print(
            f"| {count:,} bodies | {ours:,.0f} ns | {theirs:,.0f} ns "
            f"| {theirs / ours:.1f}× | {target}× |"
        )


def published() -> None:
    print("\n| problem | gravbox | IAS15 | ratio | gravbox's error | IAS15's error |")
    print("|---|---|---|---|---|---|")
    total = np.zeros(2)
    for problem in json.loads(PROBLEMS.read_text("utf-8")):
        name, time = problem["name"], problem["time"]
        probe = peer_of(Simulation(G=1, bodies=problem["bodies"]))
        probe.steps(20_000)  # ten times what any problem needs
        stalls, rounds = probe.t < time, []
        for _ in range(15):
            sim = Simulation(G=1, bodies=problem["bodies"])
            peer = peer_of(sim)
            if stalls:
                peer.integrator.min_dt = 1e-5
            rounds.append((seconds(sim.advance, time), seconds(peer.integrate, time)))
        ours, theirs = best = np.min(rounds, axis=0) * 1e3
        total += best
        ends = sim.positions, np.array([(body.x, body.y) for body in peer.particles])
        errors = " | ".join(f"{abs(end - problem['expected']).max():.0e}" for end in ends)
        name += " (IAS15 stalls unless given `min_dt`)" if stalls else ""
        print(f"| {name} | {ours:.2f} ms | {theirs:.2f} ms | {theirs / ours:.1f}× | {errors} |")
    print(f"| all | {total[0]:.2f} ms | {total[1]:.2f} ms | {total[1] / total[0]:.1f}× | | |")


def merging_crowd(count: int = 3000) -> None:
    """A disc in which some bodies merge in every step."""
    random = np.random.default_rng(1)
    place = np.sqrt(random.uniform(0.04, 1, count)) * np.exp(2j * np.pi * random.random(count))
    speed = 1j * place * (1 + 0.2 * random.normal(size=count))
    sim = Simulation(G=1, integrator="leapfrog", step=2e-3, softening=0.005)
    position, velocity = (np.column_stack([z.real, z.imag]) for z in (place, speed))
    sim.spawn_many(mass=1 / count, position=position, velocity=velocity, radius=1.5e-3)
    sim.advance(0.01)
    peer = peer_of(sim)
    peer.integrator, peer.dt, peer.root_size = "leapfrog", 2e-3, 8
    peer.gravity, peer.collision, peer.collision_resolve = "tree", "linetree", "merge"
    before = len(sim.masses)
    rounds = [(seconds(sim.advance, 0.02), seconds(peer.steps, 10)) for _ in range(5)]
    ours, theirs = np.median(rounds, axis=0) * 100
    print(
        f"\nA leapfrog step of {before:,} merging bodies: {ours:.2f} ms against {theirs:.1f} ms "
        f"with tree and linetree, {theirs / ours:.1f}× (target 5×); "
        f"{before - len(sim.masses)} and {before - peer.N} merges in 50 steps."
    )


def flung_balls(count: int = 300) -> None:
    random, sim = np.random.default_rng(2), Simulation.load("sandbox")
    place = random.uniform(2, 12, count) * np.exp(2j * np.pi * random.random(count))
    speed = 1j * place * np.sqrt(sim.masses[0] / abs(place) ** 3)
    speed *= random.uniform(0.7, 1.2, count) * np.exp(0.3j * random.normal(size=count))
    for z, v in zip(place, speed, strict=True):
        sim.spawn(position=(z.real, z.imag), velocity=(v.real, v.imag), **dict(sim.level.spawn))
    sim.advance(1 / 60)
    before = len(sim.masses)
    frames = np.array([seconds(sim.advance, 1 / 60) for _ in range(60)]) * 1e3
    print(
        f"\nA frame of `sandbox` physics with {count} flung balls ({before} bodies, then "
        f"{len(sim.masses)}): median {np.median(frames):.1f} ms, worst {frames.max():.1f} ms "
        "(60 frames a second allow 16.7)."
    )


@numba.njit
def spring(stage: Stage) -> None:
    for i in range(len(stage.mass)):
        for k in range(2):
            stage.acceleration[i, k] -= 0.1 * stage.position[i, k]


def added_force() -> None:
    for integrator in ("rk4", "leapfrog"):
        plain, forced = cloud(10, integrator=integrator), cloud(10, integrator=integrator)
        forced.add_force(spring)
        rounds = [(seconds(forced.advance, 2), seconds(plain.advance, 2)) for _ in range(7)]
        ratio = np.divide(*np.min(rounds, axis=0))
        print(
            f"\nA compiled force, ten bodies, {integrator}: {ratio:.2f}× a plain step (target 2×)."
        )


if __name__ == "__main__":
    leapfrog()
    published()
    merging_crowd()
    flung_balls()
    added_force()
