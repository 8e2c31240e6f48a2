"""The rules of play in a mission: the keys, the guard, the hint, and what follows a win."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import inf

from ....components import Ship
from ....systems.events import Missed, Won
from ....systems.thrust import ship_row
from ...missions import Mission
from ...missions.walkthrough import walkthrough
from ..controls.bindings import Binding
from ..editing.actions import offer_undo, reset
from ..editing.commands import Reset
from ..model.introduction import Introduction
from ..model.notices import Notice
from ..model.scene import Scene
from ..model.session import Session
from ..preview.path_preview import PathPreview
from ..storage.save_store import shipped_name
from .kit_layer import LastRun
from .kit_tool import KIT_BINDINGS, KitTool
from .launch_tool import LaunchTool
from .moves import Steer, Watch, refusal
from .record import StarRecord, campaign

ORBITAL_KEYS = {"up": "prograde", "down": "retrograde", "left": "inward", "right": "outward"}
NORMAL_KEYS = {"w": "normal", "s": "antinormal"}  # only in three dimensions
GROUP = "Missions"
MENU, ENDING = "pause menu", "ending"  # their names in `session.menus`


class MissionGame:
    def __init__(self, session: Session, list_missions: Callable[[], object]) -> None:
        """`list_missions` opens the level browser on the campaign."""
        self.session, self.list_missions = session, list_missions
        self.record = StarRecord(session.store.progress)
        self.launcher = session.tools["launch"] = LaunchTool()
        self.builder = session.tools["kit"] = KitTool()
        session.tools.filters.append(lambda tool: tool.group != "Make" or not self.mission)
        self.held: set[str] = set()
        """The thrust keys that are down."""
        self._burn_stroke = object()
        """A burn is undone as a whole, from the first key down to the last key up."""
        self._bound_for: tuple[Scene, int, bool] | None = None
        """The scene, its number of axes, and whether it has a ship to steer."""
        self._interrupted: tuple[Scene, bool] | None = None
        """The scene that an open menu has stopped, and whether it was paused before."""
        self._displaced: dict[str, Binding | None] = {}
        self._order: list[str] = []
        if session.navigator.browse:
            session.bindings["missions"] = Binding(
                "shift+l", "All missions", lambda _: self.list_missions(), "Levels"
            )
        session.on_scene(self._set_up)
        session.on_file_moved.append(self.record.move)
        session.each_frame.append(self._frame)

    @property
    def mission(self) -> Mission | None:
        """The current scene's mission, if the level has goals."""
        sim = self.session.scene.sim
        return sim.mission if sim.level.goals else None

    @property
    def waiting(self) -> bool:
        """Whether the clock is waiting for the player's first move."""
        scene = self.session.scene
        return scene.paused and scene.sim.time == scene.sim.level.time

    @property
    def following(self) -> str | None:
        """The next mission of the campaign."""
        names, name = campaign(), shipped_name(self.session.scene.source)
        return next(iter(names[names.index(name) + 1 :]), None) if name in names else None

    @property
    def is_last(self) -> bool:
        """Whether this is the campaign's last mission."""
        return campaign()[-1:] == [shipped_name(self.session.scene.source)]

    @property
    def in_pause_menu(self) -> bool:
        return self.session.menu is self.session.menus[MENU]

    def escape(self) -> None:
        """Go back a step, and from the mission itself to its pause menu. From there, quit."""
        if self.in_pause_menu:
            self.session.quit()
        elif not self.session.step_back():
            self.session.menus[MENU].open()

    def go_on(self) -> None:
        """After a win of one's own, to the next mission or the ending; after any other end, to a
        new attempt. From the pause menu, back to the game, and from the ending, to the list.
        """
        if self.in_pause_menu:
            self.session.close_menu()
            return
        if (mission := self.mission) is None or mission.attempt.state == "playing":
            return
        if not (mission.attempt.stars and self.session.navigator.browse):
            reset(self.session)
        elif self.session.scene.made_in:
            self.session.navigator.go_back()
        elif self.following:
            self.session.open(self.following)
        elif self.is_last and self.session.menu is not self.session.menus[ENDING]:
            self.session.menus[ENDING].open()
        else:
            self.list_missions()

    def toggle_hint(self) -> None:
        scene = self.session.scene
        if not scene.notices.pop("mission hint", None):
            level = scene.sim.level
            lines = [*filter(None, [level.hint]), *walkthrough(level, scene.pace.start)]
            hint = "\n".join(lines) or "This mission has no hint."
            scene.notices["mission hint"] = Notice(hint, left=inf)
            Introduction.of(scene).description_left = 0.0

    def watch(self) -> None:
        scene = self.session.scene
        if not scene.sim.level.solution:
            scene.notices["hint"] = Notice("This mission has no solution to show.")
        elif scene.ready:
            self.session.gestures.cancel()
            dropped = scene.attempt_in_progress
            if not scene.perform(Watch()):
                return
            if dropped:
                offer_undo(self.session, "This is the solution.")
            scene.camera_control.restart()
            scene.pace.set(scene.pace.start)
            scene.paused = False

    def _hold(self, key: str) -> None:
        self.held.add(key)
        self.session.scene.paused = False

    def _set_up(self, scene: Scene) -> None:
        mission, level = scene.sim.mission, scene.sim.level
        if mission is None or not level.goals:
            return
        if scene.overrides:
            mission.attempt.aided = "edited"
        scene.paused = True
        scene.progress_checks.append(lambda: _in_progress(scene, mission))
        scene.guards.append(lambda command: refusal(mission, command))

        def again(command: object) -> None:
            if isinstance(command, Reset | Watch):
                scene.paused, self._interrupted = True, None
                self.session.close_menu()
                scene.pace.set(min(scene.pace.warp, scene.pace.start))
                scene.notices.pop("missed", None)
                scene.notices.pop("refused", None)

        def won(event: Won) -> None:
            if source := shipped_name(scene.file) or scene.file:
                self.record.note(source, event.stars)

        def missed(event: Missed) -> None:
            scene.notices["missed"] = Notice(f"{event.reason}.", left=3)

        scene.before_edit.append(again)
        scene.on_close += [scene.sim.on(Won, won), scene.sim.on(Missed, missed)]

    def _frame(self, _elapsed: float) -> None:
        session, scene = self.session, self.session.scene
        steered = bool(scene.sim.mission and (self.mission or scene.sim.bodies.any_has(Ship)))
        if self._bound_for != (current := (scene, scene.sim.bodies.axes, steered)):
            self._bound_for = current
            self._bind()
        self._wait_for_menu()
        if problem := self.record.problem:
            session.notices["record"], self.record.problem = Notice(problem, "problem", 15), None
        if (mission := scene.sim.mission) is None:
            return
        bodies, attempt = scene.sim.bodies, mission.attempt
        playing, named = attempt.state == "playing", [x.body for x in scene.sim.level.goals]
        if mission.machine:  # the player finds out where things go by running it
            named = []
            LastRun.of(scene).update()
        rows = [ship_row(bodies), *(bodies.named(name) for name in named if name)] * playing
        PathPreview.of(scene).always = {bodies.serial.item(row) for row in rows if row is not None}
        intro = Introduction.of(scene)
        if self.mission and not self.waiting and intro.description_left < inf:
            intro.description_left = min(intro.description_left, 1.0)
        if not playing:
            scene.notices.pop("missed", None)
        if playing and scene.ready and not (scene.paused or scene.replaying):
            names = NORMAL_KEYS | (ORBITAL_KEYS if mission.engine.orbital else {})
            directions = tuple(sorted(names.get(key, key) for key in self.held))
            changed = mission.engine.burn_for(directions) != mission.engine.burn
            if mission.autopilot.is_steering:  # any key takes the controls back
                changed = bool(directions)
            if changed and attempt.aided != "watched":
                self._burn_stroke = self._burn_stroke if mission.engine.burn else object()
                scene.perform(Steer(directions, self._burn_stroke))

    def _wait_for_menu(self) -> None:
        """A mission's clock stands still under a menu, and goes on when that closes."""
        session, scene = self.session, self.session.scene
        if self._interrupted and self._interrupted[0] is not scene:
            self._interrupted = None
        if self._interrupted is None:
            if session.menu and self.mission:
                self._interrupted, scene.paused = (scene, scene.paused), True
        elif not scene.paused:  # the player has started it again, by Space or the engine
            self._interrupted = None
            session.close_menu()
        elif not session.menu:
            self._interrupted, scene.paused = None, self._interrupted[1]

    def _bind(self) -> None:
        """Put back the bindings that the last scene displaced, and set this one's."""
        table, sim = self.session.bindings, self.session.scene.sim
        for name, binding in self._displaced.items():
            table.pop(name, None)
            if binding:
                table[name] = binding
        if self._displaced:
            for name in [name for name in self._order if name in table]:
                table[name] = table.pop(name)
        self._displaced, self._order = {}, list(table)
        self.held.clear()

        def put(name: str, binding: Binding | None) -> None:
            self._displaced.setdefault(name, table.get(name))
            if binding:
                table[name] = binding
            else:
                del table[name]

        def add(name: str, keys: str, about: str, act: Callable[[], object]) -> None:
            put(name, Binding(keys, about, lambda _: act(), GROUP))

        if self.mission:
            self.session.tools.selected = self.builder.name if sim.level.kit else None
            for name, binding in list(table.items()):
                if binding.group == "Make" and not (name == "Drag" and sim.level.launcher):
                    put(name, None)
                elif name == "undo" or (binding.group == "Levels" and name not in ("help", "quit")):
                    put(name, replace(binding, hint=""))
            if sim.level.launcher:
                put("Drag", Binding("", "Aim and launch", group=GROUP, hint="launch", cap="Drag"))
            if sim.level.kit:
                for name, binding in KIT_BINDINGS.items():
                    put(name, replace(binding, group=GROUP))
            if leave := table.get("quit"):
                about, hint = "Close a panel, or pause; again, quit", leave.hint and "menu"
                put("quit", replace(leave, about=about, action=lambda _: self.escape(), hint=hint))
            add("mission hint", "shift+h", "A hint", self.toggle_hint)
            add("solution", "shift+s", "Watch the solution, for no stars", self.watch)
            about = "Next mission, or try again" if self.session.navigator.browse else "Try again"
            add("go on", "enter return num_enter", about, self.go_on)
        if sim.mission and ship_row(sim.bodies) is not None:
            ways = ORBITAL_KEYS if sim.level.orbital else {key: key for key in ORBITAL_KEYS}
            for key, way in (ways | NORMAL_KEYS if sim.bodies.axes == 3 else ways).items():
                hold = lambda _, key=key: self._hold(key)  # noqa: E731
                release = lambda _, key=key: self.held.discard(key)  # noqa: E731
                put(key, Binding(key, f"Thrust {way}", hold, GROUP, way, release=release))
            for name in ("help", "quit") if sim.bodies.axes == 3 else ():
                if name in table:  # their hints stay at the end of the line
                    table[name] = table.pop(name)


def _in_progress(scene: Scene, mission: Mission) -> bool:
    """Whether the player has begun the mission, and has not yet won or lost it."""
    sim, attempt = scene.sim, mission.attempt
    waited = sim.time - sim.level.time > scene.pace.start  # for more than a second of play
    begun = waited or attempt.launches > 0 or mission.engine.spent > 0 or bool(attempt.parts)
    return begun and attempt.state == "playing" and attempt.aided != "watched"
