"""heyoka's side of `gauss.py`, which runs this file with a Python that has heyoka.

It prints the best time and the error for each problem, as JSON. heyoka gets the planar equations,
with each pair worked out once, and keeps its default settings.
"""

import json
import sys
from itertools import combinations
from pathlib import Path
from time import perf_counter

import heyoka  # type: ignore[import-not-found]
import numpy as np


def equations(masses: list[float]) -> list[tuple[object, object]]:
    """Positions first, and then velocities."""
    bodies, axes = range(len(masses)), range(2)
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
for problem in json.loads(Path(sys.argv[1]).read_text("utf-8")):
    bodies, times = problem["bodies"], []
    start = np.array([[body[key] for body in bodies] for key in ("position", "velocity")]).ravel()
    system = equations([body["mass"] for body in bodies])
    integrator = heyoka.taylor_adaptive(system, start)
    for _ in range(30):
        integrator.time, integrator.state[:] = 0.0, start
        began = perf_counter()
        integrator.propagate_until(problem["time"])
        times.append(perf_counter() - began)
    error = abs(integrator.state[: 2 * len(bodies)] - np.ravel(problem["expected"])).max()
    results.append((min(times), error))
print(json.dumps(results))
