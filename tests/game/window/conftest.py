import time

import pytest

from gravbox.game import Simulation
from gravbox.game.window.editing import actions
from gravbox.game.window.graphs.recorder import export_graphs
from gravbox.game.window.inspector.readings import Readings
from gravbox.game.window.model.playback import Playback
from gravbox.game.window.model.session import Session
from gravbox.game.window.rules_of_play import add_rules_of_play
from gravbox.game.window.storage.files import save_scene
from gravbox.game.window.storage.save_store import SaveStore
from gravbox.game.window.storage.settings import Settings


class BlankMenu:
    """Stands in for a `MenuView`, which needs a window. `test_views.py` tests the real ones."""

    def __init__(self, session):
        self.session = session

    def open(self):
        self.session.menu = self

    def close(self):
        self.session.menu = None


class Sitting(Session):
    """A session with no window, and the moves of a player."""

    undo, reset, clear = actions.undo, actions.reset, actions.clear
    can_undo_or_redo, save, export_graphs = actions.can_undo_or_redo, save_scene, export_graphs

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        add_rules_of_play(self)
        self.menus |= {name: BlankMenu(self) for name in ("help", "levels", "pause menu")}

    @property
    def readings(self):
        return Readings.of(self.scene)

    def frame(self, elapsed=1 / 60):
        self.prepare(elapsed)
        self.advance(elapsed)

    def compiled(self):
        while not self.scene.compile_ahead():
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


@pytest.fixture(autouse=True)
def no_frame_is_cut_short(monkeypatch):
    """So that no test depends on the machine's speed."""
    monkeypatch.setattr(Playback, "budget", None)


@pytest.fixture
def sit(tmp_path):
    """Opens a level by name or path, or makes one from keys. It starts paused."""

    def start(source=None, browse=True, **keys):
        sim = Simulation(**keys) if source is None else Simulation.load(source)
        store = SaveStore(tmp_path / "saves", tmp_path / "kept")
        session = Sitting(sim, store, Settings(tmp_path / "settings.json"), browse=browse)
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
