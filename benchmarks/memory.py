"""Measure memory in long runs: `python benchmarks/memory.py [CASE ...]`. It prints a table.

Each case runs in a new process, whose resident memory is read twelve times (Linux). The cases with
a window play an hour in a few minutes: each frame stands for a tenth of a second, and most frames
are not drawn. They need no screen. With PYTHONTRACEMALLOC=1 it also lists the lines that grew most.
"""

import gc
import os
import random
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import esper

from gravbox.components import Mass, Position, Velocity
from gravbox.game import Simulation

ROUNDS = 12  # with a window, each is five minutes of play
FRAME = 0.1  # seconds of play
DRAWN = 40  # one frame in so many is drawn
SIZE = 768, 432
ALLOWED = 10  # MB of growth from the end of the second round to the end of the last


class Player:
    """Plays in a window with no screen, as fast as the machine allows."""

    def __init__(self, level: str) -> None:
        from gravbox.game.window.launch import open_window

        self.window = open_window(Simulation.load(level), SIZE, browse=True)
        self.session, self.random, self.frames = self.window.session, random.Random(0), 0

    def draw(self) -> None:
        self.window._tick(FRAME)  # the window's own clock also frees GL objects and garbage

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME)):
            while self.session.navigator.opening or not self.session.scene.ready:
                time.sleep(0.05)
                self.session.prepare(0)
            self.frames += 1
            if self.frames % DRAWN:
                self.session.prepare(FRAME)
                self.session.advance(FRAME)
            else:
                self.draw()

    def open(self, level: str, seconds: float) -> None:
        self.session.open(level)
        self.draw()
        self.session.scene.paused = False
        self.wait(seconds)

    def fling(self, times: int) -> None:
        """One body every six seconds."""
        gestures, uniform = self.session.gestures, self.random.uniform
        for _ in range(times):
            start = uniform(0.2, 0.8) * SIZE[0], uniform(0.3, 0.9) * SIZE[1]
            end = start[0] + uniform(-60, 60), start[1] + uniform(-60, 60)
            gestures.press(start, "left")
            gestures.move(end)
            self.wait(0.5)
            gestures.release(end, "left")
            self.wait(5.5)

    def go_back(self) -> None:
        """Undo, redo, undo again and rewind."""
        for key in "zyz":
            self.session.press(key, ctrl=True)
        scene = self.session.scene
        scene.seek(scene.sim.time - 8 * scene.pace.warp)
        self.wait(3)
        scene.paused = False

    def browse(self) -> None:
        """Stay until the browser has all its pictures."""
        self.session.toggle_menu("levels")
        browser = self.session.menus["levels"]
        self.draw()
        while any(x not in browser.gallery.shown for each in browser.listed for x in each.entries):
            self.draw()
            time.sleep(0.02)
        self.session.close_menu()


def watching() -> Iterator[None]:
    """An hour of `sandbox`, untouched"""
    player = Player("sandbox")
    while True:
        player.wait(300)
        yield


def playing() -> Iterator[None]:
    """An hour of flings, undos, rewinds, graphs, emitters, missions and the browser"""
    player = Player("sandbox")
    press = player.session.press
    while True:
        for playground, flings in ("sandbox", 20), ("earth", 10):
            player.open(playground, 3)
            press("r")
            press("g")
            player.fling(flings)
            player.go_back()
            press("g")
        player.browse()
        for level in "marble-run", "solar-system", "smash", "kozai":
            player.open(level, 17)
        for mission in "skim", "basket":
            player.open(mission, 2)
            player.session.close_menu()
            player.fling(3)
            press("r")
        yield


def frames() -> Iterator[None]:
    """A million calls of `advance`"""
    sim = Simulation.load("figure-eight")
    while True:
        for _ in range(1_000_000 // ROUNDS + 1):
            sim.advance(0.001)
        yield


def short_lives() -> Iterator[None]:
    """100,000 bodies, each made and deleted through esper"""
    sim, alive = Simulation(G=1, collisions="none"), list[int]()
    sim.spawn(mass=1)
    while True:
        for _ in range(100_000 // ROUNDS // 20 + 1):
            for entity in alive:
                esper.delete_entity(entity)
            alive = [
                esper.create_entity(Position(1 + k, 0), Velocity(0, 1), Mass(0)) for k in range(20)
            ]
            sim.advance(0.01)
        yield


def simulations() -> Iterator[None]:
    """1,000 simulations, in both modes"""
    while True:
        for level in ["two-body", "pendulum"] * (1000 // ROUNDS // 2 + 1):
            Simulation.load(level).advance(0.05)
        yield


CASES = {case.__name__: case for case in (watching, playing, frames, short_lives, simulations)}


def resident() -> float:
    """In MB."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def measure(case: Callable[[], Iterator[None]]) -> list[float]:
    sizes, rounds, early = [], case(), None
    for number in range(ROUNDS):
        next(rounds)
        sizes.append(resident())
        objects = len(gc.get_objects()) + gc.get_freeze_count()
        print(
            f"{case.__name__} {number + 1}: {sizes[-1]:.1f} MB, {objects} objects", file=sys.stderr
        )
        if number == 1 and tracemalloc.is_tracing():
            early = tracemalloc.take_snapshot()
    if early:
        print(
            *tracemalloc.take_snapshot().compare_to(early, "lineno")[:15], sep="\n", file=sys.stderr
        )
    return sizes


def main(*names: str) -> None:
    os.environ["ARCADE_HEADLESS"] = "True"
    print("| work | MB after each twelfth | growth after the second | target | met |")
    print("|---|---|---|---|---|")
    for case in map(CASES.__getitem__, names or CASES):
        with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as pool:
            for kind in ("DATA_HOME", "CONFIG_HOME", "DOCUMENTS_DIR"):
                os.environ[f"XDG_{kind}"] = f"{folder}/{kind.lower()}"
            sizes = pool.submit(measure, case).result()
        listed, growth = " ".join(f"{size:.0f}" for size in sizes), sizes[-1] - sizes[1]
        met = "yes" if growth < ALLOWED else "NO"
        print(f"| {case.__doc__} | {listed} | {growth:.0f} MB | {ALLOWED} MB | {met} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
