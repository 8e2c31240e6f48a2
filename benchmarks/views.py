"""Time the 3D view and the export: `python benchmarks/views.py`. It prints a Markdown table.

It needs no screen. A frame is the whole of one: physics, drawing, panels, and waiting for GL.
Each film is made in a new process, whose peak memory is read when it is done (Linux).
"""

import os
import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from drawing import playing, whole_frame

from gravbox.game import Simulation, render

SHORT, LONG = 3, 30  # seconds of film


def frame_time(name: str, deep: bool) -> float:
    """The median, in milliseconds, once the trails have filled."""
    sim = Simulation.load(name)
    with playing(sim) as window:
        if deep:
            window.session.press("d")
        if len(sim.bodies) < 1000:
            sim.advance(20 * window.session.scene.pace.warp)
        times = []
        for _ in range(120):
            began = perf_counter()
            whole_frame(window)
            times.append(perf_counter() - began)
    return 1e3 * median(times)


def film(kind: str, seconds: float) -> tuple[float, float]:
    """Milliseconds a frame, and the process's peak in MB."""
    sim = Simulation.load("solar-system")
    sim.advance(10 * 365.25 * 86400)  # so that both lengths draw full trails
    options = {"view": "3d", "size": (640, 360), "fps": 25, "overwrite": True}
    with TemporaryDirectory() as folder:
        path = Path(folder) / f"film.{kind}"
        render(sim, path, seconds=0.2, **options)  # loads the kernels and the encoder
        began = perf_counter()
        render(sim, path, seconds=seconds, **options)
        took = perf_counter() - began
    return 1e3 * took / (25 * seconds), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    def row(work: str, result: str, target: str = "", met: bool | None = None) -> None:
        verdict = {True: "yes", False: "NO", None: ""}[met]
        print(f"| {work} | {result} | {target} | {verdict} |", flush=True)

    print("| work | result | target | met |\n|---|---|---|---|")
    for kind in ("gif", "mp4"):  # first, since a child inherits its parent's peak
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            (short, low), (long, high) = pool.map(film, [kind] * 2, [SHORT, LONG])
        work = f"{kind.upper()} of 3D `solar-system`, 640×360, {SHORT} s and {LONG} s"
        row(work, f"{short:.0f} and {long:.0f} ms a frame", "linear time", long < 1.2 * short)
        row("its peak memory", f"{low:.0f} and {high:.0f} MB", "flat", high < 1.05 * low)
    for name in ("solar-system", "sandbox", "black-hole", "galaxy"):
        deep, flat = frame_time(name, True), frame_time(name, False)
        target = ("33.3 ms", deep < 1e3 / 30) if name == "solar-system" else ()
        row(f"a 3D frame of `{name}`, 1280×720", f"{deep:.1f} ms ({flat:.1f} in 2D)", *target)
    print(f"\n{os.cpu_count()} cores")


if __name__ == "__main__":
    main()
