"""Time gravity against pytreegrav: `python benchmarks/forces.py`. It prints Markdown tables.

Times include building the tree and leave out compiling. Errors are relative, against the exact
sum on 2,000 of the bodies. pytreegrav is a 3D code, run on all cores with its defaults. Each ratio
is given twice: for calls in a row, and for calls that alternate with the peer's, which leave the
caches cold and the threads asleep.
"""

import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from timeit import repeat, timeit

import numpy as np
import pytreegrav

from gravbox.game import Simulation
from gravbox.systems.physics.gravity.multipole.method import Multipole

N, SOFTENING = 100_000, 0.01
TURNS = 15  # how often gravbox and the peer take turns
MEDIAN, WORST = 5e-3, 4e-2  # the targets for the median error and its 99th percentile

Scene = tuple[np.ndarray, np.ndarray]  # masses (n,) and positions (n, axes)
# A rotation that leaves no axis in a plane of the others.
TURN = np.array([[2, -1, 2], [2, 2, -1], [-1, 2, 2]]) / 3


def disc(n: int = N) -> Scene:
    """An exponential disc of unit mass."""
    rng = np.random.default_rng(0)
    radius, angle = rng.gamma(2, 1, n), rng.uniform(0, 2 * np.pi, n)
    return np.full(n, 1 / n), np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def clumps() -> Scene:
    rng = np.random.default_rng(1)
    centres, sizes = rng.uniform(-10, 10, (20, 2)), 10 ** rng.uniform(-2, -0.3, (20, 1))
    which = rng.integers(0, 20, N)
    return np.full(N, 1 / N), centres[which] + sizes[which] * rng.normal(size=(N, 2))


def mixed_masses() -> Scene:
    mass = 10 ** np.random.default_rng(2).uniform(-6, 0, N)
    return mass / mass.sum(), disc()[1]


def moved(count: int, place: tuple[float, float]) -> Scene:
    """The disc, with some of its bodies put at one place."""
    mass, position = disc()
    position[:count] = place
    return mass, position


def equal_masses(position: np.ndarray) -> Scene:
    return np.full(len(position), 1 / len(position)), position


def spherical(radius_of: Callable[[np.ndarray], np.ndarray], n: int = N) -> Scene:
    """A sphere. `radius_of` gives the radius that holds each share of its mass."""
    rng = np.random.default_rng(4)
    way = rng.normal(size=(n, 3))
    way /= np.linalg.norm(way, axis=1, keepdims=True)
    return equal_masses(way * radius_of(rng.random((n, 1))))


def plummer(n: int = N) -> Scene:
    return spherical(lambda share: (share ** (-2 / 3) - 1) ** -0.5, n)


def thick_disc(height: float) -> np.ndarray:
    return np.column_stack([disc()[1], np.random.default_rng(5).laplace(0, height, N)])


def solid_shapes() -> Iterator[tuple[str, Scene]]:
    yield "uniform ball", spherical(np.cbrt)
    yield "thick disc", equal_masses(thick_disc(0.2))
    mass, position = plummer()
    position[::2] = 0.5 * position[::2] + (6, 3, 2)
    yield "two clusters", (mass, position)
    yield "cusp (Hernquist)", spherical(lambda share: 1 / (share**-0.5 - 1))
    yield "thin tilted sheet", equal_masses(thick_disc(0.002) @ TURN)
    rng = np.random.default_rng(6)
    filament = np.column_stack([rng.uniform(-10, 10, N), rng.normal(0, 0.05, (N, 2))])
    yield "filament", equal_masses(filament @ TURN)


def simulation(mass: np.ndarray, position: np.ndarray) -> Simulation:
    sim = Simulation(G=1, softening=SOFTENING, collisions="none")
    sim.spawn_many(mass=mass, position=position)
    return sim


def milliseconds(work: Callable[[], object], repeats: int) -> np.ndarray:
    work()
    return 1e3 * np.array(repeat(work, number=1, repeat=repeats))


def errors(sim: Simulation) -> tuple[float, float]:
    """The median and the 99th percentile."""
    mass, position, ours = sim.masses, sim.positions.T.copy(), sim.accelerations()
    found = []
    for i in np.random.default_rng(3).choice(len(mass), 2000, replace=False):
        gap = position - position[:, i, None]
        s2 = np.einsum("ij,ij->j", gap, gap) + SOFTENING**2
        right = np.einsum("ij,j->i", gap, mass / (s2 * np.sqrt(s2)))
        found.append(np.linalg.norm(ours[i] - right) / np.linalg.norm(right))
    return float(np.median(found)), float(np.quantile(found, 0.99))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def verdict(target: str, met: bool) -> str:
    return target if met else f"{target}: MISSED"


def accuracy(sim: Simulation) -> str:
    median, worst = errors(sim)
    return verdict(f"{median:.1e}, {worst:.1e}", median <= MEDIAN and worst <= WORST)


def against_peer(work: str, scene: Scene, target: int) -> None:
    sim, (mass, position) = simulation(*scene), scene
    ours = milliseconds(sim.accelerations, 100).min()
    solid = np.pad(position, ((0, 0), (0, 3 - position.shape[1])))
    rival = partial(pytreegrav.Accel, solid, mass, np.full(N, SOFTENING), parallel=True)
    rival()
    turns = [
        [1e3 * timeit(each, number=1) for each in (rival, sim.accelerations)] for _ in range(TURNS)
    ]
    peer, alternating = np.min(turns, axis=0)
    ratios = (verdict(f"{peer / each:.0f}×", peer >= target * each) for each in (ours, alternating))
    times = f"{ours:.1f} ms", f"{alternating:.1f} ms", f"{peer:.0f} ms"
    row(work, *times, *ratios, f"≥ {target}×", accuracy(sim))


def one_point() -> None:
    sim = simulation(*moved(5000, (0.5, 0.3)))
    ours = milliseconds(sim.accelerations, 100).min()
    row("5,000 of them on one point", f"{ours:.1f} ms", *[""] * 4, "no crash", accuracy(sim))


def million(name: str, scene: Callable[[int], Scene]) -> float:
    """Returns the megabytes that an evaluation needs at its peak, result included."""
    usual = milliseconds(simulation(*scene(N)).accelerations, 100).min()
    sim = simulation(*scene(10 * N))
    tracemalloc.start()
    sim.accelerations()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    ours = milliseconds(sim.accelerations, 20).min()
    ratio, goal = f"{ours / usual:.1f}× the time of {N:,}", verdict("≤ 13×", ours <= 13 * usual)
    row(f"{name} of {10 * N:,}", f"{ours:.0f} ms", "", "", ratio, "", goal, accuracy(sim))
    return peak / 1e6


@contextmanager
def busy_process() -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as process:
        try:
            yield
        finally:
            process.kill()


def threads(machine: str) -> None:
    """Means, taken in turns: the best of many would hide the evaluations that stall."""
    mass, position = disc()
    arguments = (position.T, mass, SOFTENING**2, np.zeros((2, N)))
    works = [partial(Multipole(count).accelerate, *arguments) for count in (1, None)]
    one, every = np.mean([[milliseconds(work, 30) for work in works] for _ in range(24)], (0, 2))
    row(machine, f"{one:.1f} ms", f"{every:.1f} ms", verdict(f"{one / every:.2f}×", every <= one))


def main() -> None:
    times, ratios = ("gravbox", "alternating", "pytreegrav"), ("ratio", "ratio, alternating")
    row("work", *times, *ratios, "target", "error: median, 99th percentile")
    row(*["---"] * 8)
    against_peer(f"disc of {N:,}", disc(), 20)
    against_peer("20 clumps", clumps(), 15)
    against_peer("masses over six decades", mixed_masses(), 15)
    against_peer("one body 1e9 away", moved(1, (1e9, 0)), 15)
    one_point()
    flat = million("disc", disc)
    against_peer(f"Plummer sphere of {N:,}", plummer(), 10)
    for name, scene in solid_shapes():
        against_peer(name, scene, 8)
    solid = million("Plummer sphere", plummer)
    print(
        f"\nBeyond the bodies' own memory, gravity for {10 * N:,} takes {flat:.0f} MB in a plane, "
        f"and {solid:.0f} MB in three dimensions.\n"
    )
    row(f"disc of {N:,}, mean time", "one thread", "all threads", "gain")
    row(*["---"] * 4)
    threads("alone")
    with busy_process():
        threads("beside a busy process")


if __name__ == "__main__":
    main()
