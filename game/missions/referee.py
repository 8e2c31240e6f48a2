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

SHARE = 0.1  # of a judged body's shortest free-fall or fly-by time: the time between checks
FEWEST = 100  # checks within the time limit, where nothing pulls


class GoalSystem(System):
    """It is periodic, but sets each period from the state alone: checks crowd together as a body
    nears the edge of a zone, and one falls on every deadline. Contacts come from events."""

    name = "goals"

    def __init__(self, level: Level, engine: ThrustSystem) -> None:
        self.level, self.engine, self.laws = level, engine, level.rules()
        self.limits: Allowance = level.limits or Allowance()
        carried: Progress = level.progress or Progress()
        self.objectives = [Objective(goal) for goal in level.goals]
        for index, objective in enumerate(self.objectives):
            objective.since = {each.body: each.time for each in carried.held if each.goal == index}
            objective.reached = next((x.body for x in carried.reached if x.goal == index), "")
        self.attempt = Attempt(
            launches=carried.launches,
            shots={shot.body: shot.time for shot in carried.shots},
            aided="edited" if carried.aided else "",
        )
        self.ship: str | None = None
        """The ship's name, which outlasts the ship."""
        self.due = level.time

    @property
    def now(self) -> Situation:
        return Situation(self.world.bodies, self.world.rules, self.world.time, self.level.si)

    @property
    def judging(self) -> bool:
        return bool(self.objectives) and self.attempt.state == "playing"

    def subjects(self, objective: Objective) -> list[str]:
        """The names of the bodies that an objective is about."""
        if objective.goal.body:
            return [objective.goal.body]
        if leader := self._leader(objective):
            return [leader.reached]
        return [*filter(None, [self.ship]), *self.attempt.shots]

    def pending(self) -> Iterator[Objective]:
        """The objectives that count now. It sees one that is reached while it runs."""
        earlier = True
        for objective in self.objectives:
            if not objective.reached and (earlier or not objective.goal.then):
                yield objective
            earlier = earlier and bool(objective.reached or objective.goal.forbids)

    def cast(self, objective: Objective) -> list[tuple[str, int]]:
        """Its subjects with their rows; none if a body that it needs is gone."""
        bodies = self.world.bodies
        if any(bodies.named(name) is None for name in objective.goal.needs()):
            return []
        rows = ((name, bodies.named(name)) for name in self.subjects(objective))
        return [(name, row) for name, row in rows if row is not None]

    def next_time(self, after: float) -> float:
        return max(self.due, nextafter(after, inf)) if self.judging else inf

    def restart(self) -> None:
        bodies = self.world.bodies
        if (row := ship_row(bodies)) is not None:
            self.ship = bodies.column(Name)[row] or "Ship"
            bodies.put(Name, row, self.ship)
        if self.judging:  # an edit may have sent a body towards a zone
            self.due = min(self.due, self._next_check()) if self._begun else self._next_check()

    def process(self, *_: object) -> None:
        """Judge the state as it is now."""
        if not self.judging:
            return
        now, attempt, launcher = self.now, self.attempt, self.level.launcher
        if self.world.rules != self.laws:
            attempt.aided = attempt.aided or "edited"
        for objective in self.pending():
            self._judge(objective, now)
        for name, launched in list(attempt.shots.items()):
            if now.bodies.named(name) is None:
                self._ruin(name, f"{name} is gone")
            elif launcher and launcher.lifetime and now.time >= launched + launcher.lifetime:
                self._ruin(name, f"{name} missed")
        self._conclude(now)
        self.due = self._next_check()

    def on_contact(self, event: Merged | Bounced | Halted) -> None:
        if not self.judging:
            return
        now = self.now
        names = {name for each in self.objectives for name in self.subjects(each)}
        names |= {name for each in self.objectives for name in each.goal.needs()}
        contacts = contacts_in(event, now.bodies, names | set(self.attempt.shots))
        for contact in contacts:
            self._touch(contact, now)
        for contact in contacts:
            if now.bodies.named(contact.body) is None and self._vital(contact.body):
                self._ruin(contact.body, f"{contact.body} crashed into {contact.other}")
        if contacts or self.world.halted:
            self.process()

    def save(self) -> Any:
        states = [(each.reached, dict(each.since)) for each in self.objectives]
        return vars(self.attempt) | {"shots": dict(self.attempt.shots)}, states, self.due

    def load(self, saved: Any) -> None:
        attempt, states, self.due = saved
        vars(self.attempt).update(attempt, shots=dict(attempt["shots"]))
        for objective, (reached, since) in zip(self.objectives, states, strict=True):
            objective.reached, objective.since = reached, dict(since)
        fresh = self.attempt.launches == (self.level.progress or Progress()).launches
        if self.judging and (self._begun or not fresh):  # back to the very start is a retry
            self.attempt.aided = self.attempt.aided or "rewound"

    @property
    def _begun(self) -> bool:
        return self.world.time > self.level.time

    def _leader(self, objective: Objective) -> Objective | None:
        """The objective before, if whichever body reached that one must reach this one too."""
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
                self._meet(objective, name)

    def _touch(self, contact: Contact, now: Situation) -> None:
        for objective in list(self.pending()):
            if contact.body in self.subjects(objective):
                try:
                    verdict = objective.goal.touched(now, contact)
                except LookupError:  # its zone moved with a body that this merge took
                    continue
                if isinstance(verdict, str):
                    self._ruin(contact.body, verdict)
                elif verdict:
                    self._meet(objective, contact.body)

    def _meet(self, objective: Objective, name: str) -> None:
        if objective.goal.forbids:
            self._ruin(name, objective.goal.breach(name))
        elif not objective.reached and self.judging:
            objective.reached = name
            index = self.objectives.index(objective)
            self.world.events.append(GoalReached(self.world.time, index, name))

    def _left(self) -> list[Goal]:
        return [each.goal for each in self.objectives if not (each.reached or each.goal.forbids)]

    def _vital(self, name: str) -> bool:
        """Whether the loss of a body matters to what is left to do."""
        left = self._left()
        if name in self.attempt.shots or name == self.ship:
            return bool(left) or all(each.goal.forbids for each in self.objectives)
        return any(name in (goal.body, *goal.needs()) for goal in left)

    def _ruin(self, name: str, reason: str) -> None:
        """A shot is only spent; any other body takes the attempt with it."""
        if self.attempt.shots.pop(name, None) is None:
            self._end("lost", reason)
        elif self.judging:
            self.attempt.reason = reason
            for each in reversed(self.objectives):  # a course that it left half done starts anew
                leader = self._leader(each)
                if leader and leader.reached == name and not (each.reached or each.goal.forbids):
                    leader.reached = ""
            self.world.events.append(Missed(self.world.time, name, reason))
            if (row := self.world.bodies.named(name)) is not None:
                self.world.bodies.remove(row)

    def _conclude(self, now: Situation) -> None:
        attempt, left = self.attempt, self._left()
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
            dry = self.engine.spent >= self.engine.tank
            self._end("lost", "The fuel ran out, and then the time" if dry else "Time ran out")

    def _end(self, state: Any, reason: str) -> None:
        if not self.judging:
            return
        attempt, time = self.attempt, self.world.time
        attempt.state, attempt.reason, attempt.ended = state, reason, time
        self.engine.steer(())
        if state == "won" and not attempt.aided:
            used = {"launches": attempt.launches, "fuel": self.engine.spent, "time": time}
            attempt.stars = (self.level.stars or Stars()).earned(**used)
        self.world.events.append(Won(time, attempt.stars) if state == "won" else Lost(time, reason))

    def _next_check(self) -> float:
        now, launcher, deadline = self.now, self.level.launcher, self.limits.time or inf
        wait, times, rows = (deadline - self.level.time) / FEWEST, [deadline], set()
        for objective in self.pending():
            goal = objective.goal
            times += [began + goal.lasting for began in objective.since.values()]
            for _, row in self.cast(objective):
                wait = min(wait, goal.settled_for(now, row))
                rows.add(row)
        wait = min([wait, *(SHARE * now.pace(row) for row in rows)])
        if launcher and launcher.lifetime:
            times += [launched + launcher.lifetime for launched in self.attempt.shots.values()]
        return min([now.time + (wait if wait < inf else max(now.time / FEWEST, 0.1)), *times])
