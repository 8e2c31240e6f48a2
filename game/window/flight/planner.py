"""A scene's target and its planned burn. Planning reads the simulation, and never writes to it."""

from dataclasses import replace
from math import inf

from ....components import Ship
from ....systems.thrust import ship_row
from ...burns import PlannedBurn
from ...course import Course, compile_marks
from ..editing.commands import Command, Reset
from ..missions.moves import ScheduleBurn, Steer, Watch
from ..model.notices import Notice
from ..model.playback import LONGEST_FRAME
from ..model.scene import Attachment, Scene
from ..model.warmup import warm_up
from ..preview.path_preview import MAX_COAST_FRAMES, PathPreview

HURRY_TIME = 0.3  # seconds in which "Warp to it" shortens the wait by a factor of e
LEAD = 1.0  # seconds of play before the ignition, at which the usual warp is back


class Planner(Attachment):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.ship: int | None = None
        """The serial of the ship, while it is being flown in Space."""
        self.course: Course | None = None
        """The path that the planned burn would give."""
        self._chosen: int | None = None
        """The serial of the target that the player chose."""
        self._selected: int | None = None
        """The selection in the last frame. Selecting another body chooses it."""
        self._burn: PlannedBurn | None = None
        self._planned_for: int | None = None
        self._working: Course | None = None
        self._flown: tuple[Course | None, int] | None = None
        """While the plan is armed: its path, and the history's revision in the last frame."""
        self._asked: object = None
        self._frames = 0
        self._hurry: tuple[float, float] | None = None
        """During "Warp to it": the player's own warp, and the one that was last set here."""
        self._stopped_for: PlannedBurn | None = None
        """The plan at whose time the clock was stopped. That happens only once."""
        scene.before_edit.append(self._forget_on_reset)

    # What there is

    @property
    def coast(self) -> Course | None:
        """The ship's path with its engine off."""
        shown, frame = PathPreview.of(self.scene).shown, self.scene.sim.world.trails.frame
        if isinstance(shown, Course) and self.ship in shown.points and shown.frame == frame:
            return shown
        return None

    @property
    def can_plan(self) -> bool:
        mission = self.scene.sim.mission
        flown = self.ship and mission and mission.attempt.aided != "watched"
        return bool(flown and self.scene.sim.level.orbital)

    @property
    def burn(self) -> PlannedBurn | None:
        """The plan, until it is flown or missed. Going back in time brings it back."""
        burn = self._burn if self.can_plan and self._planned_for == self.ship else None
        is_ahead = burn and self.scene.sim.time <= (burn.cutoff if self.armed else burn.ignition)
        return burn if is_ahead else None

    @property
    def armed(self) -> bool:
        """Whether the engine is set to fly the plan."""
        return bool((mission := self.scene.sim.mission) and mission.autopilot.is_steering)

    @property
    def hurrying(self) -> bool:
        return self._hurry is not None

    @property
    def fuel_left(self) -> float:
        mission = self.scene.sim.mission
        return mission.engine.fuel_limit - mission.engine.spent if mission else inf

    @property
    def target(self) -> int | None:
        """The serial of the body that the player chose, or else of the next goal's."""
        bodies, mission = self.scene.sim.bodies, self.scene.sim.mission
        if self._chosen != self.ship and bodies.find(self._chosen or 0) is not None:
            return self._chosen
        goals = [each.goal for each in mission.referee.pending()] if mission else []
        names = (name for goal in goals if not goal.forbids for name in goal.needs())
        serials = (bodies.serial.item(r) for r in map(bodies.named, names) if r is not None)
        return next((serial for serial in serials if serial != self.ship), None)

    # What the player does

    def choose_target(self, serial: int) -> None:
        """Choosing the same body again lets it go."""
        self._chosen = None if serial == self._chosen else serial

    def plan(self, time: float | None = None, delta_v: tuple[float, ...] | None = None) -> None:
        """Make or change the plan. It is kept within the fuel, and in the future."""
        sim = self.scene.sim
        if self.armed or not self.can_plan or (row := ship_row(sim.bodies)) is None:
            return
        if (burn := self.burn) is None:  # the clock waits while the player thinks
            burn, self.scene.paused = PlannedBurn(sim.time, 1.0), True
            self.scene.notices.pop("hint", None)
        burn = replace(
            burn,
            time=burn.time if time is None else time,
            thrust=sim.bodies.column(Ship).item(row),
            delta_v=delta_v or burn.delta_v,
        )
        self._burn, self._planned_for = burn.within(self.fuel_left, sim.time), self.ship

    def discard(self) -> None:
        """Call off the burn if it is armed, and otherwise forget the plan."""
        if self.armed:
            self.scene.perform(Steer(()))
        else:
            self._burn = None

    def arm(self) -> None:
        """Have the engine fly the plan when its time comes, and let the clock run."""
        if self.burn and self.burn.duration and not self.armed:
            self.plan()
            if self._burn and self.scene.perform(ScheduleBurn(self._burn)):
                self.scene.paused = False
                self.scene.notices.pop("burn", None)

    def hurry(self) -> None:
        """Run fast until just before the ignition."""
        if self.burn and not self._hurry:
            warp = self.scene.pace.warp
            self._hurry, self.scene.paused = (warp, warp), False

    # Each frame

    def update(self) -> None:
        scene, preview = self.scene, PathPreview.of(self.scene)
        self.ship = self._flown_ship()
        if self._selected != (selected := scene.overlays.selected):
            self._selected = selected
            self._chosen = selected if selected and selected != self.ship else self._chosen
        burn = self.burn
        preview.ship, preview.target = self.ship, self.ship and self.target
        preview.until = burn.time if burn else -inf
        self._set_pace(burn)
        if self.ship and burn and burn.duration:
            self._predict(self.ship, burn, preview)
        else:
            if self.course and self._flown == (self.course, scene.history.revision):
                preview.adopt(self.course)
            self.course = self._working = None
        # Once the engine has flown the plan to its end, the plan's path is the ship's own.
        self._flown = (self.course, scene.history.revision) if self.armed else None

    def _flown_ship(self) -> int | None:
        """There is none until the kernels for its marks are compiled. Time need not wait."""
        sim = self.scene.sim
        world, mission = sim.world, sim.mission
        if not (mission and mission.attempt.state == "playing" and world.physics.motion.observes):
            return None
        if (row := ship_row(world.bodies)) is None:
            return None
        if not (self.scene.ready or self.ship):  # the scene's own kernels come first
            return None
        compiled = warm_up((compile_marks, world.rules.integrator, world.bodies.axes)).is_set()
        return world.bodies.serial.item(row) if compiled else None

    def _set_pace(self, burn: PlannedBurn | None) -> None:
        scene, pace = self.scene, self.scene.pace
        wait = burn.ignition - scene.sim.time if burn else 0.0
        if self._hurry:
            usual, last = self._hurry
            wanted = (wait - LEAD * usual) / HURRY_TIME
            self._hurry = None
            if pace.warp == last:  # otherwise the player has chosen another
                pace.set(usual if scene.paused else max(wanted, usual))
                self._hurry = (usual, pace.warp) if pace.warp > usual else None
        is_due = burn and not self.armed and wait <= LONGEST_FRAME * pace.warp
        if is_due and not scene.paused and self._stopped_for != burn:
            self._stopped_for, scene.paused = burn, True
            scene.notices["burn"] = Notice("It is time. Click Burn, or Space to let it pass.")

    def _predict(self, ship: int, burn: PlannedBurn, preview: PathPreview) -> None:
        """The plan's path stays true as time passes, so it is worked out again only on a change."""
        scene, world, mission = self.scene, self.scene.sim.world, self.scene.sim.mission
        if not scene.ready:
            return
        by_hand = mission and mission.engine.burn and not self.armed and world.time
        asked = burn, ship, preview.target, scene.history.revision, world.trails.frame, by_hand
        working, is_stale = self._working, asked != self._asked
        if working and working.done and not (is_stale or working.draft):
            return
        if not (budget := preview.lend_budget()):
            return
        # A quick draft keeps up with the player's hand. The true path follows once that rests.
        if (
            not working
            or working.done
            or (is_stale and (working is self.course or not working.draft))
        ):
            look_ahead = scene.mode.look_ahead * scene.pace.start
            draft = (is_stale or not working) and not self.armed
            working = Course(world, ship, look_ahead, preview.target, burn=burn, draft=draft)
            self._working, self._asked, self._frames = working, asked, 0
        working.advance(budget)
        self._frames += 1
        is_slow = working.draft and self._frames >= MAX_COAST_FRAMES and working.time > burn.cutoff
        if working.done or is_slow:
            self.course = working

    def _forget_on_reset(self, command: Command) -> None:
        if isinstance(command, Reset | Watch):
            self._burn = self._chosen = self._stopped_for = None
