"""heyoka's side of `gauss.py`, which runs this file with a Python that has heyoka.

It reads the problems and prints the best time and the error for each, as JSON. heyoka gets the
equations for as many axes as the problem has, with each pair worked out once, and its defaults.
"""

import json
import sys
from itertools import combinations
from time import perf_counter

import heyoka  # type: ignore[import-not-found]
import numpy as np


def equations(masses: list[float], dimensions: int) -> list[tuple[object, object]]:
    """Positions first, and then velocities."""
    bodies, axes = range(len(masses)), range(dimensions)
    x, v = ([[heyoka.expression(f"{q}{i}_{k}") for k in axes] for i in bodies] for q in "xv")
    pulls = [[[] for _ in axes] for _ in bodies]
    for i, j in combinations(bodies, 2):
        gap = [x[j][k] - x[i][k] for k in axes]
        per_cube = heyoka.sum([each**2 for each in gap]) ** -1.5
        for k in axes:
            for pulled, mass in ((i, masses[j]), (j, -masses[i])):
                if mass:
                    pulls[pulled][k].append(mass * (gap[k] * per_cube))
    moves = [(x[i][k], v[i][k]) for i in bodies for k in axes]
    return moves + [(v[i][k], heyoka.sum(pulls[i][k])) for i in bodies for k in axes]


results = []
for problem in json.load(sys.stdin):
    bodies, times = problem["bodies"], []
    start = np.array([[body[key] for body in bodies] for key in ("position", "velocity")]).ravel()
    system = equations([body["mass"] for body in bodies], len(bodies[0]["position"]))
    integrator = heyoka.taylor_adaptive(system, start)
    for _ in range(30):
        integrator.time, integrator.state[:] = 0.0, start
        began = perf_counter()
        integrator.propagate_until(problem["time"])
        times.append(perf_counter() - began)
    error = abs(integrator.state[: len(start) // 2] - np.ravel(problem["expected"])).max()
    results.append((min(times), error))
print(json.dumps(results))
