"""Time drags among 1,000 parts: `python benchmarks/building.py`. It prints a Markdown table.

It draws through EGL, like drawing.py, at 1280×720. The scene has 200 boxes, 200 balls, 200 hinges,
200 rods and 200 ramps. A frame holds 60 a second if it takes under 16.7 ms. The second column is
the main thread's own time, which leaves out what a software renderer does on other threads.
"""

import os
import tempfile
from collections.abc import Iterator
from time import perf_counter, thread_time

import numpy as np
from drawing import playing, whole_frame

from gravbox.game import Simulation
from gravbox.game.window.building.handles import handles_of
from gravbox.game.window.building.selection import Selection
from gravbox.game.window.game_window import GameWindow

FRAMES = 60
MOVES_IN_A_FRAME = 2  # as a mouse that reports 125 times a second sends


def scene() -> Simulation:
    """Rows of levers, each with a bob on a rod and a ramp below."""
    bodies, joints, obstacles = [], [], []
    for k in range(200):
        x, y = 2.0 * (k % 20) - 19, 2.0 * (k // 20) + 2
        bodies.append(
            {"name": f"Bar {k}", "mass": 2, "shape": {"box": [1.2, 0.3]}, "position": [x, y]}
        )
        bodies.append({"name": f"Bob {k}", "mass": 1, "radius": 0.2, "position": [x, y - 0.7]})
        joints.append({"hinge": {"to": f"Bar {k}"}})
        joints.append({"rod": {"from": f"Bar {k}", "to": f"Bob {k}"}})
        obstacles.append({"ramp": {"from": [x - 0.7, y - 1.2], "to": [x + 0.7, y - 1.3]}})
    camera = {"center": [-6, 9], "width": 56}
    return Simulation(
        mode="earth", camera=camera, bodies=bodies, joints=joints, obstacles=obstacles
    )


def dragged(window: GameWindow, tool: str, start: complex) -> np.ndarray:
    """Milliseconds on the clock and of the thread, for each frame of a drag from a screen point."""
    session, times = window.session, []
    session.tools.select(tool)
    session.gestures.press((start.real, start.imag), "left")
    for frame in range(FRAMES):
        began = perf_counter(), thread_time()
        for move in range(MOVES_IN_A_FRAME):
            to = start + 6 + (frame + move / MOVES_IN_A_FRAME) * (1 + 0.5j)
            session.gestures.move((to.real, to.imag))
        whole_frame(window)
        times.append(1e3 * np.subtract((perf_counter(), thread_time()), began))
    undos = len(session.scene.history.undos)
    session.gestures.release((to.real, to.imag), "left")
    whole_frame(window)
    assert len(session.scene.history.undos) == 1 >= undos, f"the drag with {tool} made no edit"
    session.press("z", ctrl=True)
    return np.array(times)


def drags(window: GameWindow) -> Iterator[tuple[str, np.ndarray]]:
    session = window.session

    def at(x: float, y: float) -> complex:
        return complex(*session.scene.camera.to_screen((x, y)))

    yield "Move a box with its joints", dragged(window, "select", at(1.45, 10))
    yield "Move a ramp", dragged(window, "select", at(1.5, 8.71))
    yield "Swing a bob, with the fling tool", dragged(window, "fling", at(1, 9.3))
    yield "Draw a ramp", dragged(window, "ramp", at(-22.5, 5))
    yield "Draw a rod with its bob", dragged(window, "rod", at(-24, 5))
    session.tools.select("select")
    session.gestures.press((at(-20.1, 0.3).real, at(-20.1, 0.3).imag), "left")
    session.gestures.release((at(-10, 8.4).real, at(-10, 8.4).imag), "left")
    count = len(Selection.of(session.scene).things)
    yield f"Move {count} things", dragged(window, "select", at(-14.55, 4))
    session.press("a", ctrl=True)
    yield "Move all 1,000", dragged(window, "select", at(1.45, 10))
    knob = handles_of(session.scene, Selection.of(session.scene).things)[-1].at
    yield "Turn all 1,000", dragged(window, "select", knob)


def main() -> None:
    print("| drag | median frame, ms | on the main thread, ms | 95th percentile, ms |")
    print("|---|---|---|---|")
    with playing(scene()) as window:
        window.session.scene.paused = True
        for name, times in drags(window):
            clock, thread = np.median(times, 0)
            print(f"| {name} | {clock:.1f} | {thread:.1f} | {np.percentile(times[:, 0], 95):.1f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # so that the player's settings do not count
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = home
        main()
