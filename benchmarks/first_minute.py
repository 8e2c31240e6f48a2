"""Time the first run and the first launch: `python benchmarks/first_minute.py`. It needs a screen.

Each starts with no compiled kernels. Figures are seconds on the wall clock.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import pairwise
from statistics import median, quantiles
from typing import Any

RUN = "import sys; from gravbox.game.cli import main; sys.exit(main())"
PLAYING_TIME = 25  # in each level, before the player goes on to the next


def fresh(*arguments: str, **options: Any) -> float:
    """Run Python with an empty cache and no saves, and return how long that took."""
    with tempfile.TemporaryDirectory() as folder:
        homes = "NUMBA_CACHE_DIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"
        environment, start = os.environ | dict.fromkeys(homes, folder), time.monotonic()
        subprocess.run([sys.executable, *arguments], check=True, env=environment, **options)
        return time.monotonic() - start


def player(session: Any, launched: float) -> Iterator[None]:
    """Plays the sandbox, presses Tab, and opens the first mission. It yields after each frame."""
    from gravbox.game.window.storage.catalog import catalog

    print(f"the window opens after {time.monotonic() - launched:.1f}")
    asked = launched
    for step in range(3):
        while not session.scene.ready:
            yield
        times = [time.monotonic()]
        while times[-1] < times[0] + (PLAYING_TIME if step < 2 else 3):
            yield
            times.append(time.monotonic())
        frames = [1000 * (b - a) for a, b in pairwise(times)]
        slow = quantiles(frames, n=100, method="inclusive")[-1]
        print(f"{session.scene.title} moves after {times[0] - asked:.2f}.", end=" ")
        print(f"Frames: median {median(frames):.0f} ms, 99% {slow:.0f}, worst {max(frames):.0f}")
        mission = next(name for name, level in catalog().items() if level.goals) if step else ""
        asked = time.monotonic()
        session.open(mission) if step else session.press("tab")
    session.finished = True


def launch(launched: float) -> None:
    from gravbox.game import Simulation, play

    def setup(window: Any) -> None:
        moves = player(window.session, launched)
        window.session.each_frame.append(lambda _: next(moves, None))

    play(Simulation.load("sandbox"), setup, browse=True)


def main() -> None:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    numba = min(fresh("-c", "import numba") for _ in range(5))
    first = min(fresh("-c", RUN, "run", "sandbox", "--until", "1", **quiet) for _ in range(2))
    print(f"import numba {numba:.2f}; a first run {first:.1f}: {first / numba:.1f}× (target 10×)")
    fresh(__file__, str(time.monotonic()))


if __name__ == "__main__":
    launch(float(sys.argv[1])) if sys.argv[1:] else main()
