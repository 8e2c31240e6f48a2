"""The cost of samples and of listening for passages: `uv run benchmarks/results.py`.

Each figure is processor time, and the best of a few rounds.
"""

import math
from collections.abc import Callable
from time import process_time

import numpy as np

from gravbox.game import Simulation
from gravbox.systems.events import Apoapsis, Periapsis

SAMPLES, SPAN, ROUNDS = 100_000, 1000.0, 3
EVERY = SPAN / SAMPLES
LOOPED = 2000  # a loop in Python takes only so many of the samples, and its time is scaled up


def ten_bodies(integrator: str) -> Simulation:
    sim = Simulation(G=1, integrator=integrator, bodies=[{"name": "Sun", "mass": 1}])
    for k in range(9):
        orbit = {
            "a": 1.5**k,
            "e": 0.05,
            "inclination": 0.02 * k,
            "mean_anomaly": 2.4 * k % math.tau,
        }
        sim.spawn(mass=1e-5, orbit={"around": "Sun", **orbit})
    return sim


def best(integrator: str, work: Callable[[Simulation], object]) -> float:
    times = []
    for _ in range(ROUNDS):  # the first round also compiles
        sim, start = ten_bodies(integrator), process_time()
        work(sim)
        times.append(process_time() - start)
    return min(times)


def loop_in_python(sim: Simulation) -> None:
    kept = []
    for time in EVERY * np.arange(1, LOOPED + 1):
        sim.advance_to(time)
        kept.append((sim.positions, sim.velocities))


def listen(sim: Simulation) -> None:
    heard: list[object] = []
    sim.on(Periapsis, heard.append)
    sim.on(Apoapsis, heard.append)
    sim.advance(SPAN)


WORK: dict[str, tuple[Callable[[Simulation], object], float]] = {
    "the run alone": (lambda sim: sim.advance(SPAN), 1),
    f"`record` of {SAMPLES:,} samples": (lambda sim: sim.record(SPAN, EVERY), 1),
    "the same, with `a` and `e`": (lambda sim: sim.record(SPAN, EVERY, ("a", "e")), 1),
    "`advance_to` for each sample": (loop_in_python, SAMPLES / LOOPED),
    "the run, with every apsis heard": (listen, 1),
}

if __name__ == "__main__":
    print("| ten bodies in three dimensions | RK4 | gauss |\n|---|---|---|")
    for name, (work, scale) in WORK.items():
        cells = (f"{scale * best(integrator, work):.3f} s" for integrator in ("rk4", "gauss"))
        print(f"| {name} | {' | '.join(cells)} |")
