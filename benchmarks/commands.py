"""Time start-up and every command: `python benchmarks/commands.py`. It prints a Markdown table.

Figures are seconds of CPU time on all threads, with the kernels already cached. A command is a
new process. Its twin is the same work in a Python that has done it once, on a small level.
"""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir
from pathlib import Path
from time import process_time

from gravbox.game import Simulation, plot, render
from gravbox.levels import load, populate, reference, shipped

GRAVBOX = "import sys; from gravbox.game.cli import main; sys.exit(main())"
BELT = """\
G: 1
step: 0.05
integrator: leapfrog
softening: 0.1
collisions: none
bodies:
  - {{name: Star, mass: 1}}
  - ring: {{around: Star, count: {count}, distance: [2, 5], total_mass: 0.01}}
"""
Job = tuple[str, Callable[[], object]]
"""A command's words, and its twin."""


def process(code: str, words: str = "", runs: int = 1) -> float:
    """The least CPU time of some runs."""

    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-c", code, *words.split()]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(runs))


def call(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def jobs(level: str, until: int) -> Iterator[Job]:
    def opened() -> Simulation:
        return Simulation.load(level)

    yield f"check {level}", lambda: populate(load(level))
    yield f"run {level} --until {until}", lambda: opened().advance_to(until)
    yield (
        f"plot {level} --until {until} --out a.png",
        lambda: plot(opened(), "a.png", until=until, overwrite=True),
    )
    yield (
        f"render {level} --until {until} --out a.png",
        lambda: render(opened(), "a.png", until=until, overwrite=True),
    )


def main() -> None:
    table: list[Job] = [
        ("levels", lambda: [load(name) for name in shipped()]),
        ("schema", reference.schema),
        *jobs("leo", 5545),
    ]
    for count in (3000, 10_000, 100_000):
        Path(f"belt-{count}").write_text(BELT.format(count=count))
    table += [*jobs("belt-10000", 1), *jobs("belt-100000", 1)]
    for _, twin in [*jobs("leo", 5545), *jobs("belt-3000", 1)]:
        twin()

    numba = process("import numba", runs=3)
    print("| start-up | seconds | × `import numba` | target | met |\n|---|---|---|---|---|")
    print(f"| `import numba` | {numba:.2f} | 1 | | |")
    for words, most in (("--help", 1), ("run leo --until 5545", 4)):
        seconds = process(GRAVBOX, words, runs=3)
        met = "yes" if seconds <= most * numba else "no"
        print(f"| `gravbox {words}` | {seconds:.2f} | {seconds / numba:.1f} | {most} | {met} |")
    print("\n| `gravbox …` | as a command | its twin in Python |\n|---|---|---|")
    for words, twin in table:
        print(f"| `{words}` | {process(GRAVBOX, words):.2f} | {call(twin):.3f} |", flush=True)


if __name__ == "__main__":
    os.environ.pop("DISPLAY", None)  # so that figures are of EGL, with or without a screen
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main()
