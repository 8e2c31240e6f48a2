import time

import pytest

from gravbox.game import Simulation
from gravbox.game.window.model.session import Session
from gravbox.game.window.storage.settings import Settings
from gravbox.game.window.storage.shelf import Shelf


class Sitting(Session):
    """A session with no window, and the moves of a player."""

    def frame(self, elapsed=1 / 60):
        self.prepare(elapsed)
        self.advance(elapsed)

    def compiled(self):
        while not self.scene.ready:
            self.scene.paused, paused = True, self.scene.paused
            self.frame(0)
            self.scene.paused = paused
            time.sleep(0.002)
        return self

    def drag(self, start, end, button="left"):
        self.gestures.press(tuple(start), button)
        self.gestures.move(tuple(end))
        self.gestures.release(tuple(end), button)
        self.frame(0)

    def click(self, at, button="left"):
        self.drag(at, at, button)


@pytest.fixture
def sit(tmp_path):
    """Opens a level by name or path, or makes one from keys. It starts paused."""

    def start(source=None, browse=True, **keys):
        sim = Simulation(**keys) if source is None else Simulation.load(source)
        shelf = Shelf(tmp_path / "saves", tmp_path / "kept")
        session = Sitting(sim, shelf, Settings(tmp_path / "settings.json"), browse=browse)
        session.scene.paused = True
        return session.compiled()

    return start


@pytest.fixture
def star(sit):
    """A star of mass 1 and a tracer on a circle of radius 1, at 200 window units to the unit."""
    bodies = [
        {"name": "Star", "mass": 1, "radius": 0.1},
        {"name": "Tracer", "mass": 0, "position": [1, 0], "velocity": [0, 1]},
    ]
    return sit(G=1, warp=1, camera={"center": [0, 0], "width": 6.4}, bodies=bodies)
