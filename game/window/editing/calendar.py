"""Going to a date that the player types."""

from dataclasses import dataclass

from ....components import Bodies, BodyError
from ....levels import Date, LevelError, read_date
from ...epochs import Progress, carry
from ...simulation import Simulation
from ..model.background import Task
from ..model.notices import report_progress
from ..model.scene import Attachment, Scene
from ..model.session import Session
from .commands import Command, set_clock


@dataclass(frozen=True, eq=False)
class StartAt(Command):
    """Set the clock to 0 at an earlier date, with the bodies as they were then."""

    date: Date
    bodies: Bodies
    modifies = None

    def apply(self, sim: Simulation) -> None:
        world = sim.world
        sim.mark_start()
        sim.bodies.become(self.bodies)
        sim.level = sim.level.model_copy(update={"date": self.date, "epoch": None, "time": 0.0})
        set_clock(world, 0.0)


class Calendar(Attachment):
    """A date on the timeline, or after it, is reached by playing on as fast as the frames allow.

    For an earlier one, a thread runs the bodies backwards. Either way the scene ends up paused.
    """

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.goal: Date | None = None
        """The date that the scene is on its way to."""
        self._task: Task[Bodies] | None = None
        self._began, self._revision, self._waited = 0.0, 0, 0.0
        scene.on_close.append(self.stop)

    def go_to(self, text: str) -> str | None:
        """Returns what is wrong, if the scene cannot go to this date."""
        scene, sim = self.scene, self.scene.sim
        try:
            date = read_date(text)
        except LevelError as error:
            return str(error)
        self.stop()
        scene.apply_queued()
        if (time := date.seconds - sim.level.date.seconds) >= scene.history.span[0]:
            scene.seek(time)
        elif refusal := scene.refusal(StartAt(date, sim.bodies)):
            return refusal
        elif sim.world.has_own_forces:
            return "that is before the timeline, and a program's forces cannot be run backwards"
        else:
            bodies, rules, duration = sim.bodies.copy(), sim.world.rules, time - sim.time

            def run_back(progress: Progress) -> Bodies:
                carry(bodies, rules, duration, progress)
                return bodies

            scene.paused, self._task = True, Task(run_back)
        self.goal, self._waited = date, 0.0
        self._began, self._revision = sim.time, scene.history.revision
        return None

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        elif self.goal:
            self.scene.history.target = None
        self.goal = self._task = None
        self.scene.notices.pop("calendar", None)

    def update(self, elapsed: float) -> None:
        scene, goal, task = self.scene, self.goal, self._task
        if goal is None:
            return
        self._waited += elapsed
        now, target = scene.sim.time, scene.history.target
        if task is None and target is not None and target > self._began:
            share = (now - self._began) / (target - self._began)
        elif task is None or (now, scene.history.revision) != (self._began, self._revision):
            self.goal = goal if task else None  # it has arrived, or the player has done otherwise
            return self.stop()
        elif task.done:
            self.stop()
            try:
                scene.perform(StartAt(goal, task.result()))
            except (LevelError, BodyError) as error:
                scene.notices.problem("calendar", f"Cannot go back to {goal}: {error}")
            return
        else:
            share = task.share
        words = f"Going to {goal.in_words()[0]}"
        report_progress(scene.notices, "calendar", words, share, self._waited, self.stop)


def add_calendar(session: Session) -> None:
    session.each_frame.append(lambda elapsed: Calendar.of(session.scene).update(elapsed))
