"""The one interface through which the systems of the physics meet.

One system moves the bodies. It is called the *motion*, and it knows the other systems only by
their roles. The step that it has taken last, which contains the shown time, is the *open step*. A
time inside that step is given as a *share* of it, from 0 to 1.

- A `ForceSystem` gives forces, which the motion evaluates at every stage of every step.
- A `ContactSystem` finds contacts on the path of a step. The motion cuts the step at the first,
  and the system then resolves it by writing to the columns.
- A `RecordingSystem` gives the store into which the motion samples the paths.
- A `ClockSystem` keeps a column that follows from the time alone, and so needs no steps.

A motion of rigid bodies solves contacts and joints together, so it must find them itself. Any of
these systems may give it `constraints`.

So taking a system away takes away just its effect, and any of them can be replaced.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from math import inf
from typing import TYPE_CHECKING, NamedTuple, Self

from ..physics.forces import Force, potential_of
from ..physics.gravity.summation import Gravity
from .system import System

if TYPE_CHECKING:
    from ...components import Bodies
    from ..physics.compiler import Floats, Ints
    from ..physics.contacts.support import Supports
    from ..physics.contacts.watch import Watch
    from .trail_store import Trails


class PhysicsSystem(System):
    """A system that has one of the roles. Adding or removing one counts as an edit."""

    def twin(self) -> Self:
        """A system that does the same for another world, perhaps on another thread."""
        return copy.copy(self)

    def constraints(self) -> Iterable[object]:
        """What a motion of rigid bodies must respect: `Solids`, joints, drains, or a `Stop`.

        It is asked again after each edit and each contact. Other motions do not ask.
        """
        return ()


class Stop(NamedTuple):
    """A time at which a contact system gets a contact with no pairs."""

    time: float


class ForceSystem(PhysicsSystem):
    """Override `forces`. It needs no `process`, but one that it has runs like any system's."""

    conserves_energy: bool = False
    """Whether `potential_energy` accounts for all its work. If not, no drift is reported."""

    def forces(self) -> Iterable[Force]:
        """The forces on the bodies as they now are. It is asked again after each edit."""
        raise NotImplementedError

    def potential_energy(self, bodies: Bodies) -> float:
        """By default, the sum of the potentials that its forces give."""
        return potential_of(self.forces(), bodies, self.world.rules, self.world.time)

    def process(self, *_: object) -> None:
        """Forces act inside the steps, so there is nothing to do between them."""


class Contact(NamedTuple):
    """The first thing that happens in a step."""

    share: float
    """When it happens, as a share of the step from 0 to 1."""
    pairs: Ints
    """Rows of the bodies that touch then, shape (k, 2). A negative second member is a wall."""
    rebounds: bool = False
    """Whether they may bounce again and again, so that even a small error would add up."""
    cuts: bool = True
    """If not, the step goes on, and the system only has `process` called before the next."""


class ContactSystem(PhysicsSystem):
    """Finds contacts of one kind, and resolves them."""

    cuts: bool = True
    """Whether it may end a step. One that only reports sets the motion's `pause` instead."""

    def settle(self) -> None:
        """Called before the motion starts from the columns: after an edit, or any contact."""

    def supports(self) -> Supports | None:
        """The resting contacts whose bodies the motion must hold up."""

    def watch(self) -> Watch | None:
        """How to tell which steps need `first_contact`; None if none does."""

    def first_contact(self, path: Floats) -> Contact | None:
        """Look along the path of a step; see `physics.contacts`. It must change no column."""
        raise NotImplementedError

    def resolve(self, contact: Contact) -> None:
        """The columns now hold the state at the contact, and may be written to."""
        raise NotImplementedError

    def process(self, *_: object) -> None:
        if contact := self.world.physics.motion.take_contact(self):
            before = self.added_potential()
            self.resolve(contact)
            self.world.lost += before - self.added_potential()  # a merge moves mass

    def added_potential(self) -> float:
        """That of the forces which belong to no system."""
        world = self.world
        return potential_of(world.forces.all, world.bodies, world.rules, world.time)


class RecordingSystem(PhysicsSystem):
    def store(self) -> Trails:
        """Where the motion is to sample the paths, fitted to the bodies as they now are."""
        raise NotImplementedError


class ClockSystem(PhysicsSystem):
    """What it shows is no edit. If a write to its column bears on the motion, it says so with
    `World.touch`. Both methods are called in every frame, so they must be quick."""

    def take_writes(self) -> None:
        """Go on from what others have written to the column, and from the bodies that there are."""

    def show(self) -> None:
        """Bring the column to the shown time, which the motion has just moved."""

    def process(self, *_: object) -> None:
        """A system with times of its own may act here."""


class MotionSystem(PhysicsSystem):
    """Each call of `process` takes `world.time` some way towards `world.target`.

    It shows the state at that time in the columns. It never passes a contact or `world.barrier`.
    While `world.pause_each_step` is set, it does not pass the end of a step either.
    """

    conserves_energy: bool = True
    """Whether a change of the total energy, except by merges, is only a numerical error."""
    observes: bool = False
    """Whether it takes `world.samples` in compiled code, and serves `world.passage_watches`."""
    contact: Contact | None = None
    """The first contact in the open step."""
    finder: str = ""
    """The name of the system that found it."""
    pause: float = inf
    """A time on the `clock`, in the open step, at which the state is shown before any later one."""
    at_contact: bool = False
    """Whether the columns now show that contact."""
    must_start: bool = True
    """Whether the motion must start afresh from the columns, before time can go on."""

    @property
    def clock(self) -> float:
        """The shown time, counted from the level's start. It has more digits than `world.time`."""
        return self.world.time - self.world.start_time

    @property
    def share(self) -> float:
        """How much of the open step has been shown. It is 1 between two steps."""
        return 1.0

    @property
    def can_join(self) -> bool:
        """Whether a contact system may call `join`, and so need not cut the step."""
        return False

    def time_at(self, share: float) -> float:
        """The time at a share of the open step."""
        return self.world.time

    def clock_at(self, share: float) -> float:
        """The same, on the `clock`."""
        return self.clock

    def path(self, velocities: bool = False, rows: Ints | None = None) -> Floats:
        """The path of the open step, of all bodies or of some; see `physics.contacts`."""
        raise NotImplementedError

    def accelerations(self) -> Floats:
        """At the shown time, with a row for each body."""
        return self.world.accelerations()

    def join(self, survivors: Ints, absorbed: Ints, weights: Floats) -> None:
        """Make each survivor's path a weighted mean with another's, and remove that other body."""
        raise NotImplementedError

    def restart(self) -> None:
        self.contact, self.at_contact, self.must_start = None, False, True

    def take_contact(self, system: ContactSystem) -> Contact | None:
        """The contact that this system found, if the columns show it. It must then resolve it."""
        if not (self.at_contact and self.finder == system.name):
            return None
        contact, self.contact, self.at_contact, self.must_start = self.contact, None, False, True
        return contact

    def look_for_contact(self, systems: Iterable[ContactSystem]) -> None:
        """Set `contact` for the open step. At a tie, the system that runs first wins."""
        path, self.contact = self.path(), None
        for system in systems:
            found = system.first_contact(path)
            if found and (self.contact is None or found.share < self.contact.share):
                self.contact, self.finder = found, system.name

    def settle_columns(self) -> None:
        """Make the columns fit to start from. Call it before starting afresh."""
        self.world.apply_constraints()
        for system in self.world.physics.contacts:
            system.settle()
        self.must_start = False


class Physics:
    """The systems of one world, sorted by their roles."""

    def __init__(self, systems: Sequence[PhysicsSystem]) -> None:
        """Exactly one of the systems must be a `MotionSystem`."""
        self.systems = tuple(systems)
        self.force_systems = [each for each in systems if isinstance(each, ForceSystem)]
        self.added_force_systems = [each for each in self.force_systems if not each.built_in]
        self.contacts = [each for each in systems if isinstance(each, ContactSystem)]
        self.clocks = [each for each in systems if isinstance(each, ClockSystem)]
        self.recorder = next((each for each in systems if isinstance(each, RecordingSystem)), None)
        (self.motion,) = (each for each in systems if isinstance(each, MotionSystem))

    def forces(self) -> list[Force]:
        """What the force systems give, in their order."""
        return [force for system in self.force_systems for force in system.forces()]

    def gravity(self) -> Gravity | None:
        functions = (force.function for force in self.forces())
        return next((each for each in functions if isinstance(each, Gravity)), None)

    def watches(self) -> dict[ContactSystem, Watch]:
        """Of the contact systems that have anything to look for."""
        return {system: watch for system in self.contacts if (watch := system.watch())}
