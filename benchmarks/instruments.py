"""Time the instruments: `python benchmarks/instruments.py`. It prints a Markdown table.

It draws through EGL, like drawing.py, at 1280×720. A frame includes waiting for GL to finish.
"""

import os
import tempfile
from time import perf_counter

import numpy as np
from drawing import FRAME, best, playing, whole_frame

from gravbox.game import Simulation
from gravbox.game.window.editing.timeline import MEMORY, Keyframe
from gravbox.game.window.game_window import GameWindow
from gravbox.game.window.graphs.recorder import Recorder
from gravbox.game.window.preview.path_preview import PathPreview


def frames(window: GameWindow, count: int) -> np.ndarray:
    """Milliseconds for each, with the pointer moving as a hand would."""
    times, gestures = [], window.session.gestures
    for k in range(count):
        gestures.move((760 + k % 20, 560))
        began = perf_counter()
        whole_frame(window)
        times.append(1e3 * (perf_counter() - began))
    return np.array(times)


def ten_bodies() -> tuple[np.ndarray, np.ndarray]:
    """`solar-system` with nothing open; then with the inspector, a full graph and an aim."""
    with playing(Simulation.load("solar-system")) as window:
        session, bodies = window.session, window.sim.bodies
        assert len(bodies) == 12
        frames(window, 600)  # trails fill
        closed = frames(window, 600)
        session.scene.overlays.selected = bodies.serial.item(bodies.named("Mars"))
        session.drawer = "graphs"
        frames(window, 1200)
        session.gestures.press((840, 520), "left")
        opened = frames(window, 600)
        assert PathPreview.of(session.scene).shown and len(Recorder.of(session.scene).rows) > 1000
        session.gestures.cancel()
    return closed, opened


def galaxy() -> tuple[float, float, float]:
    """The share of the time that keyframes take, the seconds that they cover, and an aim's cost."""
    with playing(Simulation.load("galaxy")) as window:
        session, timeline = window.session, window.session.scene.history.timeline
        frames(window, 3)
        share = best(lambda: Keyframe.of(window.sim), 10) / 1e3 / timeline.interval
        covered = MEMORY // timeline.frames[-1].size * timeline.interval
        session.gestures.press((840, 520), "left")
        session.gestures.move((800, 560))
        aim = best(lambda: session.prepare(FRAME), 10)
        session.gestures.cancel()
    return share, covered, aim


def main() -> None:
    print("| work | result | target | met |\n|---|---|---|---|")
    works = "nothing open", "inspector, graph and preview"
    for work, times in zip(works, ten_bodies(), strict=True):
        median, slow = np.percentile(times, [50, 99])
        result = f"median {median:.1f} ms, 99th percentile {slow:.1f}"
        print(f"| ten bodies, {work} | {result} | 16.7 ms | {'yes' if slow < 16.7 else 'NO'} |")
    share, covered, aim = galaxy()
    result = f"{share:.2%} of the time; {covered:.0f} s in {MEMORY >> 20} MiB"
    print(f"| `galaxy`: the timeline | {result} | 1% | {'yes' if share < 0.01 else 'NO'} |")
    print(f"| `galaxy`: working out an aim | {aim:.1f} ms | | |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # so that the player's settings do not count
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = home
        main()
