"""Few bodies, beside REBOUND: `uv run --group bench benchmarks/orbits.py`."""

import json
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numba
import numpy as np
import rebound

from gravbox.components import CollisionLayer
from gravbox.components.axes import with_axes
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
    states = (with_axes(each, 3) for each in (sim.positions, sim.velocities))
    for mass, radius, (x, y, z), (vx, vy, vz) in zip(
        sim.masses, sim.bodies.radius, *states, strict=True
    ):
        peer.add(m=mass, r=radius, x=x, y=y, z=z, vx=vx, vy=vy, vz=vz)
    return peer


def cloud(count: int, axes: int = 2, **settings: Any) -> Simulation:
    random = np.random.default_rng(count)
    sim = Simulation(G=1, step=STEP, softening=0.01, collisions="none", **settings)
    position, velocity = random.normal(size=(2, count, axes))
    sim.spawn_many(mass=1 / count, position=position, velocity=0.3 * velocity)
    return sim


def leapfrog(axes: int) -> None:
    print(f"\n| leapfrog step, {axes}D | gravbox | REBOUND | ratio | target |\n" + "|---" * 5 + "|")
    many = {100: 5, 1000: 6} if axes == 2 else {100: 4, 1000: 4}
    for count, target in (dict.fromkeys((2, 3, 5, 7, 9, 10), 2) | many).items():
        sim, steps = cloud(count, axes, integrator="leapfrog"), 20_000_000 // (count**2 + 200)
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


def circles(sim: Simulation, count: int, inner: float, outer: float, **body: Any) -> Simulation:
    """Add bodies on circles round the first one, which has a mass of 1."""
    turn = np.exp(2j * np.pi * np.random.default_rng(count).random(count))
    size = np.linspace(inner, outer, count)
    place, speed = (np.column_stack([z.real, z.imag]) for z in (size * turn, 1j * turn / size**0.5))
    sim.spawn_many(position=place, velocity=speed, **body)
    return sim


def belt(count: int, radius: float = 0, outer: float = 2.93, **settings: Any) -> Simulation:
    """The Sun, Jupiter and massless asteroids, in units of 1 AU and 58 days."""
    sim = Simulation(G=1, **settings)
    sim.spawn(mass=1, radius=4.7e-3)
    sim.spawn(mass=9.5e-4, radius=4.7e-4, position=(4.95, 0), velocity=(0, 0.46))
    return circles(sim, count, 2.86, outer, mass=0, radius=radius)


def layered_belt(count: int, radius: float, outer: float, **settings: Any) -> Simulation:
    sim = belt(count, radius, outer, pass_through={"asteroid": "asteroid"}, **settings)
    sim.bodies.put(CollisionLayer, slice(2, None), "asteroid")
    return sim


def planets_and_moon(**settings: Any) -> Simulation:
    sim = Simulation(G=1, **settings)
    sim.spawn(mass=1, radius=5e-3)
    sim.spawn(mass=1e-3, radius=1e-4, position=(20, 0), velocity=(0, 20**-0.5))
    sim.spawn(mass=1e-6, radius=1e-5, position=(20.001, 0), velocity=(0, 20**-0.5 + 1))
    return circles(sim, 200, 1, 10, mass=1e-9, radius=1e-5)


def shipped(name: str, **settings: Any) -> Simulation:
    return Simulation.load(name, settings)


def idle_contacts() -> None:
    fixed = {"integrator": "leapfrog", "step": 0.172}  # ten days
    scenes: dict[str, tuple[Callable[..., Simulation], float]] = {
        "60 asteroids, leapfrog": (partial(belt, 60, **fixed), 20_000),
        "1,000 asteroids, leapfrog": (partial(belt, 1000, **fixed), 1000),
        "10,000 asteroids, leapfrog": (partial(belt, 10_000, **fixed), 200),
        "1,000 asteroids": (partial(belt, 1000), 50),
        "1,000 asteroids, gauss": (partial(belt, 1000, integrator="gauss"), 200),
        "60 asteroids with radii": (partial(belt, 60, 1e-9), 500),
        "1,000 asteroids with radii": (partial(belt, 1000, 1e-9, 3.3), 20),
        "the same, passing through each other": (partial(layered_belt, 1000, 1e-9, 3.3), 20),
        "`leo`, 100 laps": (partial(shipped, "leo"), 555_000),
        "`leo`, gauss": (partial(shipped, "leo", integrator="gauss"), 5_550_000),
        "`solar-system`, 3 years": (partial(shipped, "solar-system"), 1e8),
        "200 planets and a tight moon": (planets_and_moon, 0.002),
    }
    print("\n| contacts that never happen | `none` | `merge` | ratio (target 1.5×) |")
    print("|---|---|---|---|")
    for name, (make, time) in scenes.items():
        sims = [make(collisions=rule) for rule in ("none", "merge")]
        rounds = [[seconds(sim.advance, time) for sim in sims] for _ in range(7)]
        assert len(sims[0].masses) == len(sims[1].masses)
        plain, watched = np.min(rounds, axis=0) * 1e3
        print(f"| {name} | {plain:.1f} ms | {watched:.1f} ms | {watched / plain:.2f}× |")


def cores() -> None:
    print("\n| massless asteroids | one core | all cores | ratio |\n|---|---|---|---|")
    every = os.sched_getaffinity(0)
    for integrator, count, time in (
        ("gauss", 2000, 500),
        ("gauss", 20_000, 50),
        ("rk4", 20_000, 20),
        ("rk4", 100_000, 5),
    ):
        times = []
        for allowed in ({min(every)}, every):
            os.sched_setaffinity(0, allowed)
            sim = belt(count, integrator=integrator)
            times.append(min(seconds(sim.advance, time) for _ in range(5)) * 1e3)
        one, shared = times
        print(f"| {count:,}, {integrator} | {one:.0f} ms | {shared:.0f} ms | {one / shared:.1f}× |")


if __name__ == "__main__":
    leapfrog(2)
    leapfrog(3)
    published()
    merging_crowd()
    flung_balls()
    added_force()
    idle_contacts()
    if sys.platform == "linux":
        cores()
