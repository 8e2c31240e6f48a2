"""The rules of play in the endless game: steering, the camera, and the best score."""

import math
from dataclasses import dataclass
from random import SystemRandom

from ....components.camera import NOBODY
from ....systems.endless import VIEW, EndlessGame, forager_row, unit_of
from ...simulation import Simulation
from ..controls.bindings import Binding
from ..controls.gestures import Drag
from ..editing.commands import Command, Reset
from ..missions.game import GROUP
from ..model.introduction import Introduction
from ..model.notices import Notice
from ..model.scene import Attachment, Scene
from ..model.session import Session
from ..storage.save_store import shipped_name
from ..storage.settings import Settings
from ..tools.tool import Tool

KEYS = {"up": 1j, "down": -1j, "left": -1, "right": 1}
FULL_PULL = 70.0  # window units from the forager, beyond which the pointer gives full thrust
ZOOM_TIME = 0.6  # seconds in which the camera closes its gap by a factor of e


@dataclass(frozen=True)
class Restart(Reset):
    seed: int

    def apply(self, sim: Simulation) -> None:
        sim.reset(self.seed)


class Run(Attachment):
    """One game, from a reset to the next."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.clean_revision = 0
        """That of the history, for as long as nothing is edited or rewound."""
        self.best_before = 0

    @property
    def is_rated(self) -> bool:
        """Whether its score counts. The level may have another seed, but no other change."""
        scene = self.scene
        is_original = shipped_name(scene.sim.level.path) and set(scene.overrides) <= {"seed"}
        return bool(is_original) and scene.history.revision == self.clean_revision


class SteerTool(Tool):
    name, icon, shelf, group = "steer", "location_arrow", "Fly", GROUP
    tooltip = "Hold the mouse button to move towards the pointer, or use the arrow keys"

    def is_available(self, session: Session) -> bool:
        return session.scene.sim.endless is not None

    def on_press(self, session: Session, drag: Drag) -> None:
        session.scene.paused = False

    def on_right_click(self, session: Session, at: tuple[float, float]) -> None:
        """A slip of the finger must not delete a body, and spoil the score."""


class EndlessPlay:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.record = Settings(session.store.progress)
        self.tool = session.tools[SteerTool.name] = SteerTool()
        self._held: set[str] = set()
        self._bound = False
        session.tools.filters.append(lambda tool: tool is self.tool or not self.game)
        session.on_scene(self._set_up)
        session.each_frame.append(self._frame)

    @property
    def game(self) -> EndlessGame | None:
        return self.session.scene.sim.endless

    def best(self, source: object) -> int:
        """The best score of a shipped level, by its name."""
        return max(self.record.get(f"best of {source}", 0), 0)

    def restart(self, same_seed: bool) -> None:
        if self.game:
            seed = self.game.seed if same_seed else SystemRandom().randrange(1, 1_000_000)
            self.session.gestures.cancel()
            if self.session.scene.sim.level.is_save:  # it starts in the middle of a game
                self.session.open("endless")
            elif self.session.scene.perform(Restart(seed)):
                self.session.scene.camera_control.restart()

    def _set_up(self, scene: Scene) -> None:
        if scene.sim.endless is None:
            return
        run, name = Run.of(scene), shipped_name(scene.source)

        def before_edit(command: Command) -> None:
            self._keep_score(scene)
            if isinstance(command, Reset):
                run.clean_revision, run.best_before = scene.history.revision + 1, self.best(name)
                scene.paused = True

        scene.paused, run.best_before = True, self.best(name)
        scene.before_edit.append(before_edit)
        scene.on_close.append(lambda: self._keep_score(scene))
        scene.progress_checks.append(lambda: _in_progress(scene))

    def _keep_score(self, scene: Scene) -> None:
        game, name = scene.sim.endless, shipped_name(scene.source)
        is_best = game and Run.of(scene).is_rated and game.score > self.best(name)
        if game and is_best and not self.record.set_if_higher(f"best of {name}", game.score):
            words = f"Your best lasts until you quit: {self.record.path} is not writable."
            self.session.notices["record"] = Notice(words, "problem", 15)

    def _frame(self, elapsed: float) -> None:
        scene, game = self.session.scene, self.game
        self._bind(game is not None)
        if game is None:
            return
        if self.session.menu and not scene.paused:
            scene.paused = True
        if game.ending:
            self._keep_score(scene)
            self.session.tools.advice_left[self.tool.name] = 0
        if (row := forager_row(scene.sim.bodies)) is None:
            return
        _follow(scene, row, elapsed)
        if not (scene.paused or scene.replaying):
            game.steer(self._heading(scene, row))
            intro = Introduction.of(scene)
            if intro.description_left < math.inf:
                intro.description_left = min(intro.description_left, 1.0)

    def _heading(self, scene: Scene, row: int) -> complex:
        """A stick comes first, then keys, then the mouse. All go by the screen, which may turn."""
        camera, drag = scene.camera, self.session.gestures.drag
        if way := self.session.stick or sum(KEYS[key] for key in self._held):
            return way * abs(camera.turn) / camera.turn
        if not (drag and drag.tool is self.tool):
            return 0j
        gap = camera.to_world(drag.end) - scene.sim.bodies.position[row, :2]
        return complex(*gap) * camera.scale / FULL_PULL

    def _hold(self, key: str) -> None:
        self._held.add(key)
        self.session.scene.paused = False

    def _bind(self, wanted: bool) -> None:
        """These bindings come last, so they win over the usual ones for the same keys."""
        table, game = self.session.bindings, self.game
        if not (wanted or self._bound):
            return
        bindings = {
            f"drift {key}": Binding(
                key,
                f"Move {key}",
                lambda _, key=key: self._hold(key),
                GROUP,
                key,
                release=lambda _, key=key: self._held.discard(key),
            )
            for key in KEYS
        }
        bindings["same seed"] = Binding(
            "enter return num_enter",
            "After a game, play the same seed again",
            lambda _: game and game.ending and self.restart(same_seed=True),
            GROUP,
        )
        for name in bindings:
            table.pop(name, None)
        table.update(bindings if wanted else {})
        self._bound = wanted


def _in_progress(scene: Scene) -> bool:
    game = scene.sim.endless
    return bool(game and not game.ending and game.lasted > 1)


def _follow(scene: Scene, row: int, elapsed: float) -> None:
    """Keep the forager in the middle, and zoom out as it grows."""
    camera, bodies = scene.camera, scene.sim.bodies
    scene.camera_system.follow(bodies.serial.item(row), NOBODY)
    gap = math.log(math.hypot(*camera.size) / 2 / VIEW / (unit_of(bodies, row) or 1) / camera.scale)
    is_jump = abs(gap) > 1 or scene.paused  # as when the world has been rescaled
    camera.scale *= math.exp(gap if is_jump else -gap * math.expm1(-elapsed / ZOOM_TIME))
    camera.extent = None
