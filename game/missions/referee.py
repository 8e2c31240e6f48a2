"""The `goals` system. Reads the bodies and their contacts; writes Objective and Attempt."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf, nextafter
from typing import Any

from ...components import Name
from ...components.mission import Attempt, Objective
from ...levels import Level
from ...levels.missions import Allowance, Contact, Goal, Progress, Situation, Stars
from ...systems.core.system import System
from ...systems.events import Bounced, GoalReached, Halted, Lost, Merged, Missed, Won
from ...systems.thrust import ThrustSystem, ship_row
from .contacts import contacts_in

# The time between checks is at most this fraction of a body's shortest free-fall or fly-by time.
CHECK_FRACTION = 0.1
MIN_CHECKS = 100  # there are this many checks within the time limit, even if nothing pulls


class GoalSystem(System):
    """Checks the goals, and decides when an attempt is won or lost.

    It is a periodic system whose period depends only on the state. Checks come more often as a
    body nears the edge of a zone, and there is one at every deadline. Contacts come from events.
    """

    name = "goals"
    transient = True

    def __init__(self, level: Level, engine: ThrustSystem) -> None:
        self.level, self.engine, self.original_rules = level, engine, level.rules()
        self.limits: Allowance = level.limits or Allowance()
        progress: Progress = level.progress or Progress()
        self.objectives = [Objective(goal) for goal in level.goals]
        for index, objective in enumerate(self.objectives):
            objective.since = {each.body: each.time for each in progress.held if each.goal == index}
            objective.reached = next((x.body for x in progress.reached if x.goal == index), "")
        self.attempt = Attempt(
            launches=progress.launches,
            shots={shot.body: shot.time for shot in progress.shots},
            aided="edited" if progress.aided else "",
            parts=progress.parts,
        )
        self.ship: str | None = None
        """The ship's name. It is kept after the ship is gone."""
        self.check_time = level.time

    @property
    def now(self) -> Situation:
        return Situation(self.world.bodies, self.world.rules, self.world.time, self.level.si)

    @property
    def judging(self) -> bool:
        return bool(self.objectives) and self.attempt.state == "playing"

    @property
    def has_run(self) -> bool:
        """Whether the clock has started or something was launched, here or before a save."""
        progress = self.level.progress
        return bool(self._has_started or self.attempt.launches or (progress and progress.running))

    def subjects(self, objective: Objective) -> list[str]:
        """The names of the bodies that an objective is about."""
        if objective.goal.body:
            return [objective.goal.body]
        if previous := self._chained_to(objective):
            return [previous.reached]
        return [*filter(None, [self.ship]), *self.attempt.shots]

    def pending(self) -> Iterator[Objective]:
        """The objectives that can be reached now.

        This is a generator, so reaching one objective during the loop can unlock the next.
        """
        earlier = True
        for objective in self.objectives:
            if not objective.reached and (earlier or not objective.goal.then):
                yield objective
            earlier = earlier and bool(objective.reached or objective.goal.forbids)

    def cast(self, objective: Objective) -> list[tuple[str, int]]:
        """The name and row of each subject; empty if a body that the goal needs is gone."""
        bodies = self.world.bodies
        if any(bodies.named(name) is None for name in objective.goal.needs()):
            return []
        rows = ((name, bodies.named(name)) for name in self.subjects(objective))
        return [(name, row) for name, row in rows if row is not None]

    def next_time(self, after: float) -> float:
        return max(self.check_time, nextafter(after, inf)) if self.judging else inf

    def restart(self) -> None:
        bodies = self.world.bodies
        if (row := ship_row(bodies)) is not None:
            self.ship = bodies.column(Name)[row] or "Ship"
            bodies.put(Name, row, self.ship)
        if self.judging:  # an edit may have sent a body towards a zone
            planned = self.check_time if self._has_started else inf
            self.check_time = min(planned, self._next_check())

    def process(self, *_: object) -> None:
        """Judge the state as it is now."""
        if not self.judging:
            return
        now, attempt, launcher = self.now, self.attempt, self.level.launcher
        if self.world.rules != self.original_rules:
            attempt.aided = attempt.aided or "edited"
        for objective in self.pending():
            self._judge(objective, now)
        for name, launched in list(attempt.shots.items()):
            if now.bodies.named(name) is None:
                self._fail_body(name, f"{name} is gone")
            elif launcher and launcher.lifetime and now.time >= launched + launcher.lifetime:
                self._fail_body(name, f"{name} missed")
        self._end_if_decided(now)
        self.check_time = self._next_check()

    def on_contact(self, event: Merged | Bounced | Halted) -> None:
        if not self.judging:
            return
        now = self.now
        names = {name for each in self.objectives for name in self.subjects(each)}
        names |= {name for each in self.objectives for name in each.goal.needs()}
        contacts = contacts_in(event, now.bodies, names | set(self.attempt.shots))
        for contact in contacts:
            self._judge_contact(contact, now)
        for contact in contacts:
            if now.bodies.named(contact.body) is None and self._is_needed(contact.body):
                self._fail_body(contact.body, f"{contact.body} crashed into {contact.other}")
        if contacts or self.world.halted:
            self.process()

    def save(self) -> Any:
        states = [(each.reached, dict(each.since)) for each in self.objectives]
        return vars(self.attempt) | {"shots": dict(self.attempt.shots)}, states, self.check_time

    def load(self, saved: Any) -> None:
        attempt, states, self.check_time = saved
        vars(self.attempt).update(attempt, shots=dict(attempt["shots"]))
        for objective, (reached, since) in zip(self.objectives, states, strict=True):
            objective.reached, objective.since = reached, dict(since)
        has_launched = self.attempt.launches != (self.level.progress or Progress()).launches
        if self.judging and (self._has_started or has_launched):  # otherwise it is a retry
            self.attempt.aided = self.attempt.aided or "rewound"

    @property
    def _has_started(self) -> bool:
        return self.world.time > self.level.time

    def _chained_to(self, objective: Objective) -> Objective | None:
        """The previous objective, if the same body must reach both that one and this one."""
        before = [
            x for x in self.objectives[: self.objectives.index(objective)] if not x.goal.forbids
        ]
        chained = objective.goal.then and before and not before[-1].goal.body
        return before[-1] if chained and not objective.goal.body else None

    def _judge(self, objective: Objective, now: Situation) -> None:
        goal, since = objective.goal, objective.since
        meeting = [name for name, row in self.cast(objective) if goal.met(now, row)]
        objective.since = {name: since.get(name, now.time) for name in meeting}
        for name, began in list(objective.since.items()):
            if now.time >= began + goal.lasting:
                self._on_goal_met(objective, name)

    def _judge_contact(self, contact: Contact, now: Situation) -> None:
        for objective in list(self.pending()):
            if contact.body in self.subjects(objective):
                try:
                    verdict = objective.goal.touched(now, contact)
                except LookupError:  # its zone moved with a body that this merge took
                    continue
                if isinstance(verdict, str):
                    self._fail_body(contact.body, verdict)
                elif verdict:
                    self._on_goal_met(objective, contact.body)

    def _on_goal_met(self, objective: Objective, name: str) -> None:
        if objective.goal.forbids:
            self._fail_body(name, objective.goal.breach(name))
        elif not objective.reached and self.judging:
            objective.reached = name
            index = self.objectives.index(objective)
            self.world.events.append(GoalReached(self.world.time, index, name))

    def _remaining_goals(self) -> list[Goal]:
        return [each.goal for each in self.objectives if not (each.reached or each.goal.forbids)]

    def _is_needed(self, name: str) -> bool:
        """Whether the loss of a body matters to what is left to do."""
        left = self._remaining_goals()
        if name in self.attempt.shots or name == self.ship:
            return bool(left) or all(each.goal.forbids for each in self.objectives)
        return any(name in (goal.body, *goal.needs()) for goal in left)

    def _fail_body(self, name: str, reason: str) -> None:
        """Remove a launched body that failed. If any other body fails, the attempt is lost."""
        if self.attempt.shots.pop(name, None) is None:
            self._end("lost", reason)
        elif self.judging:
            self.attempt.reason = reason
            for each in reversed(self.objectives):  # undo its part of an unfinished chain
                previous = self._chained_to(each)
                if (
                    previous
                    and previous.reached == name
                    and not (each.reached or each.goal.forbids)
                ):
                    previous.reached = ""
            self.world.events.append(Missed(self.world.time, name, reason))
            if (row := self.world.bodies.named(name)) is not None:
                self.world.bodies.remove(row)

    def _end_if_decided(self, now: Situation) -> None:
        attempt, left = self.attempt, self._remaining_goals()
        late = now.time >= (self.limits.time or inf)
        if not left and (late or any(each.reached for each in self.objectives)):
            self._end("won", "")
        needed = (name for goal in left for name in (goal.body, *goal.needs()) if name)
        for name in (*needed, *filter(None, [self.ship])):
            if now.bodies.named(name) is None:
                self._end("lost", f"{name} is gone")
        if self.world.halted:
            self._end("lost", self.world.halted.removeprefix("COLLISION: ") + " collided")
        spent = attempt.launches >= self.limits.launches and not attempt.shots
        if spent and not self.ship and any(goal.body is None for goal in left):
            self._end("lost", f"{attempt.reason or 'Nothing is in play'}, and no launches are left")
        if late:
            out_of_fuel = self.engine.spent >= self.engine.fuel_limit
            self._end(
                "lost", "The fuel ran out, and then the time" if out_of_fuel else "Time ran out"
            )

    def _end(self, state: Any, reason: str) -> None:
        if not self.judging:
            return
        attempt, time = self.attempt, self.world.time
        attempt.state, attempt.reason, attempt.ended = state, reason, time
        self.engine.steer(())
        if state == "won" and not attempt.aided:
            used = {"launches": attempt.launches, "fuel": self.engine.spent, "time": time}
            attempt.stars = (self.level.stars or Stars()).earned(**used, parts=len(attempt.parts))
        self.world.events.append(Won(time, attempt.stars) if state == "won" else Lost(time, reason))

    def _next_check(self) -> float:
        now, launcher, deadline = self.now, self.level.launcher, self.limits.time or inf
        wait, times, rows = (deadline - self.level.time) / MIN_CHECKS, [deadline], set()
        for objective in self.pending():
            goal = objective.goal
            times += [began + goal.lasting for began in objective.since.values()]
            for _, row in self.cast(objective):
                wait = min(wait, goal.settled_for(now, row))
                rows.add(row)
        wait = min([wait, *(CHECK_FRACTION * now.pace(row) for row in rows)])
        if launcher and launcher.lifetime:
            times += [launched + launcher.lifetime for launched in self.attempt.shots.values()]
        return min([now.time + (wait if wait < inf else max(now.time / MIN_CHECKS, 0.1)), *times])
