"""The `gauss` integrator beside heyoka and REBOUND: `uv run --group bench benchmarks/gauss.py`.

heyoka is not on PyPI. Install `heyoka.py` from conda-forge, and set HEYOKA_PYTHON to the Python of
that environment. Add `--avx2` to compile gravbox without AVX-512, and `--3d` to tilt every orbit.

Compiling and building the scenes are left out on both sides, and the best of several runs counts.
"""

import json
import math
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import rebound

if AVX2 := "--avx2" in sys.argv:  # numba reads these when it is imported
    os.environ.update(NUMBA_CPU_NAME="haswell", NUMBA_CPU_FEATURES="+avx,+avx2,+fma,+bmi,+bmi2")

from gravbox.game import Simulation

HERE = Path(__file__).parent
PROBLEMS = HERE.parent / "tests" / "data" / "orbits.json"
AXES = 3 if "--3d" in sys.argv else 2
TILTED_PLANE = np.array([[1, 2, 2], [2, 1, -2]]) / 3
YEAR = 2 * math.pi  # with G = 1, and in solar masses and AU
# Mass, a, e, and the longitudes of periapsis and of the planet in degrees: J2000, laid flat.
GIANTS = [
    (9.547919e-4, 5.202887, 0.04838624, 14.728480, 34.396441),
    (2.858860e-4, 9.536676, 0.05386179, 92.598878, 49.954244),
    (4.366244e-5, 19.189165, 0.04725744, 170.954276, 313.238105),
    (5.151389e-5, 30.069923, 0.00859048, 44.964762, -55.120030),
]
WHFAST_STEPS, GAUSS_STEPS = 20, 6  # in the shortest orbit


def seconds(work: Callable[..., Any], *args: Any) -> float:
    start = perf_counter()
    work(*args)
    return perf_counter() - start


def duration(time: float) -> str:
    return f"{time:.2f} s" if time >= 1 else f"{time * 1e3:.3g} ms"


def print_row(
    work: str, ours: tuple[float, float], theirs: tuple[float, float], target: str = ""
) -> None:
    """Each side is its time and its error."""
    cells = [f"{duration(time)} | {error:.0e}" for time, error in (ours, theirs)]
    print(f"| {work} | {' | '.join(cells)} | {theirs[0] / ours[0]:.1f}× | {target} |", flush=True)


def print_head(peer: str) -> None:
    print(
        f"\n| work | gauss | its error | {peer} | its error | ratio | target |\n" + "|---" * 7 + "|"
    )


def published() -> None:
    """The error is the largest of any coordinate, against a run in quadruple precision."""
    if not (python := os.environ.get("HEYOKA_PYTHON")):
        print("Set HEYOKA_PYTHON to compare with heyoka.")
        return
    problems = json.loads(PROBLEMS.read_text("utf-8"))
    for problem in problems if AXES == 3 else ():
        problem["expected"] = (problem["expected"] @ TILTED_PLANE).tolist()
        for body in problem["bodies"]:
            body |= {key: (body[key] @ TILTED_PLANE).tolist() for key in ("position", "velocity")}
    command, given = [python, HERE / "heyoka_peer.py"], json.dumps(problems)
    peer = json.loads(subprocess.check_output(command, input=given, text=True))
    print_head("heyoka")
    own = []
    for problem, theirs in zip(problems, peer, strict=True):
        time, positions = run_gauss(
            30, problem["time"], lambda p=problem: _from_bodies(p["bodies"])
        )
        own.append((time, abs(positions - problem["expected"]).max()))
        print_row(problem["name"], own[-1], theirs)
    ours, theirs = ((np.sum(side, 0)[0], np.max(side, 0)[1]) for side in (own, peer))
    print_row("all", ours, theirs, "3×")


def _from_bodies(bodies: list[dict[str, Any]]) -> Simulation:
    return Simulation(G=1, integrator="gauss", bodies=bodies)


def run_gauss(runs: int, time: float, build: Callable[[], Simulation]) -> tuple[float, Any]:
    """The best time, and the positions at the end. The first run may compile, and is not timed."""
    build().advance(time / 100)
    sims = [build() for _ in range(runs)]
    for sim in sims:
        sim.advance(0)
    return min(seconds(sim.advance, time) for sim in sims), sims[0].positions


def planets(giants: int, asteroids: int) -> rebound.Simulation:
    scene, random = rebound.Simulation(), np.random.default_rng(0)

    def tilt(most: float) -> dict[str, float]:
        return {"inc": random.uniform(0, most), "Omega": random.uniform(0, 7)} if AXES == 3 else {}

    scene.add(m=1)
    for mass, a, e, periapsis, longitude in GIANTS[:giants]:
        angles = {"pomega": math.radians(periapsis), "l": math.radians(longitude)}
        scene.add(m=mass, a=a, e=e, **angles, **tilt(0.04))
    for a, e, periapsis, anomaly in random.uniform(
        (2.1, 0, 0, 0), (3.2, 0.1, 7, 7), (asteroids, 4)
    ):
        scene.add(primary=scene.particles[0], a=a, e=e, pomega=periapsis, M=anomaly, **tilt(0.3))
    scene.N_active = 1 + giants
    scene.move_to_com()
    return scene


def as_gravbox(scene: rebound.Simulation, **settings: Any) -> Simulation:
    sim = Simulation(G=1, integrator="gauss", **settings)
    state = np.array([(p.m, *p.xyz, *p.vxyz) for p in scene.particles])
    sim.spawn_many(mass=state[:, 0], position=state[:, 1:4], velocity=state[:, 4:])
    return sim


def run_rebound(
    runs: int, time: float, scene: rebound.Simulation, step: float = 0.0
) -> tuple[float, Any]:
    """With IAS15, or on a step with WHFast in its fastest mode and with its best corrector."""
    peers: list[Any] = [scene.copy() for _ in range(runs)]
    for peer in peers if step else ():
        peer.integrator, peer.dt = "whfast", step
        peer.integrator.corrector, peer.integrator.safe_mode = 11, 0
    best = min(seconds(peer.integrate, time) for peer in peers)
    return best, np.array([p.xyz[:AXES] for p in peers[0].particles])


def long_runs(name: str, scene: rebound.Simulation, years: float) -> None:
    """The errors are in AU. Each side's is measured against a careful run of the other side."""
    time = years * YEAR
    shortest = min(orbit.P for orbit in scene.orbits(primary=scene.particles[0]))
    reference = run_gauss(1, time, lambda: as_gravbox(scene, accuracy=1e-3))[1]
    ias15, ias15_end = run_rebound(1, time, scene)
    whfast, whfast_end = run_rebound(3, time, scene, shortest / WHFAST_STEPS)
    for label, step, theirs, end, target in (
        ("IAS15", "auto", ias15, ias15_end, "10×"),
        ("fixed step, WHFast", shortest / GAUSS_STEPS, whfast, whfast_end, "2×"),
    ):
        ours, positions = run_gauss(3, time, lambda step=step: as_gravbox(scene, step=step))
        errors = abs(positions - ias15_end).max(), abs(end - reference).max()
        print_row(f"{name}; {label}", (ours, errors[0]), (theirs, errors[1]), target)


if __name__ == "__main__":
    published()
    print_head("REBOUND")
    long_runs("giant planets, 100,000 years", planets(4, 0), 1e5)
    long_runs("1,000 asteroids, 300 years", planets(2, 1000), 300)
