"""Time the level browser and the GIF: `python benchmarks/browser.py`. It prints a Markdown table.

It needs no screen. Frames are paced at 60 a second, and each includes waiting for GL. Each opening
is in a new process; the first starts with no pictures on disk, and so takes a minute or more.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from drawing import FRAME, playing, whole_frame

from gravbox.game import Simulation
from gravbox.game.window.game_window import GameWindow
from gravbox.game.window.storage.save_store import SaveStore
from gravbox.game.window.storage.thumbnail_cache import ThumbnailCache
from gravbox.game.window.views.browser import BrowserView
from gravbox.game.window.views.gallery import Gallery


def paced_frame(window: GameWindow) -> float:
    """Seconds that the frame took."""
    began = perf_counter()
    whole_frame(window)
    took = perf_counter() - began
    sleep(max(FRAME - took, 0))
    return took


def settle(window: GameWindow, folder: Path) -> None:
    """Keep away from the player's own files, and let the first frames pass."""
    window.session.store = SaveStore(folder / "saves", folder / "kept")
    for _ in range(30):
        whole_frame(window)


def opening(folder: Path) -> tuple[int, float, float]:
    """The number of pictures, the seconds until all are there, and the longest frame."""
    with playing(Simulation.load("sandbox")) as window:
        settle(window, folder)
        browser = window.session.menus["levels"]
        assert isinstance(browser, BrowserView)
        browser.gallery = Gallery(window.ctx, ThumbnailCache(folder / "cache"))
        began = perf_counter()
        browser.open()
        times = [paced_frame(window)]
        entries = [entry for section in browser.listed for entry in section.entries]
        while len(browser.gallery.shown) < len(entries):
            times.append(paced_frame(window))
        assert all(shown.texture for shown in browser.gallery.shown.values())
        return len(entries), perf_counter() - began, max(times)


def saving(folder: Path) -> tuple[float, dict[str, tuple[float, float]]]:
    """What recording adds to a frame, and for each file its seconds and its longest frame."""
    with playing(Simulation.load("sandbox")) as window:
        settle(window, folder)
        session, costs, files = window.session, [], {}
        (record,) = (hook for hook in session.after_draw if "ClipRecorder" in repr(hook))

        def timed(elapsed: float) -> None:
            window.ctx.finish()
            began = perf_counter()
            record(elapsed)
            window.ctx.finish()
            costs.append(perf_counter() - began)

        session.after_draw[session.after_draw.index(record)] = timed
        for _ in range(400):
            whole_frame(window)
        cost = mean(costs)
        for binding, topic in (("gif", "GIF"), ("share", "picture")):
            began = perf_counter()
            session.bindings[binding].action(session)
            times = [perf_counter() - began + paced_frame(window)]
            while session.notices[topic].text.startswith("Making"):
                times.append(paced_frame(window))
            assert session.notices[topic].text.startswith("Saved")
            files[topic] = perf_counter() - began, max(times)
        return cost, files


def main() -> None:
    def row(work: str, result: str, target: str = "", met: bool | None = None) -> None:
        verdict = {True: "yes", False: "NO", None: ""}[met]
        print(f"| {work} | {result} | {target} | {verdict} |", flush=True)

    print("| work | result | target | met |\n|---|---|---|---|")
    processes = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with TemporaryDirectory() as name, processes:
        count, seconds, longest = processes.submit(opening, Path(name)).result()
        row(f"the browser's {count} pictures, the first time", f"{seconds:.0f} s")
        row("its longest frame", f"{1e3 * longest:.0f} ms")
        count, seconds, longest = processes.submit(opening, Path(name)).result()
        row("all of them again, in a new process", f"{seconds:.2f} s", "1 s", seconds < 1)
        cost, files = processes.submit(saving, Path(name)).result()
        row("recording for the GIF, at 1280×720", f"{1e3 * cost:.2f} ms a frame")
        for topic, (seconds, longest) in files.items():
            row(f"saving the {topic}", f"{seconds:.1f} s; longest frame {1e3 * longest:.0f} ms")
    print(f"\n{os.cpu_count()} cores")


if __name__ == "__main__":
    main()
