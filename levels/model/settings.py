"""The keys at the top of a level file."""

from __future__ import annotations

from itertools import accumulate
from pathlib import Path
from random import SystemRandom
from typing import Annotated, Any, Literal, Self

from pydantic import PrivateAttr, model_validator

from ...components import Bodies, Rules, Ship
from ...components.environment import ENVIRONMENTS, Environment
from ...components.rules import GravityMethod, Mode, means_si
from ...systems.physics.contacts.outcomes import OUTCOMES
from ...systems.physics.integrators import INTEGRATORS
from .. import limits
from ..errors import LevelError, key_error
from ..units import parse_quantity
from . import deferred
from .body import Body
from .components import COMPONENTS
from .dates import DATE, Date, is_date, read_date
from .keys import KeyModel, key
from .layers import INSIDE, PASS_THROUGH, layer_pairs
from .named import FORCE_ENTRIES, SYSTEM_ENTRIES
from .numbering import NUMBERING
from .parts import DRAINS, EMITTERS, JOINTS, DrainKeys, EmitterKeys, JointEntry
from .scenery import Borders, Fixture
from .shapes import GROUND_PIECES, Ground
from .sliders import Slider
from .source import Source
from .surface_gravity import GRAVITY
from .values import (
    BodyName,
    Distance,
    Flag,
    Length,
    NonNegative,
    Text,
    VelocityVector,
    ZeroToOne,
    choice,
    entries_of,
    list_of,
    or_word,
    quantity,
    whole_number,
)
from .view import Camera, Graph, Overlay, Spawn, Trails, Warp

FORMAT = 1
SAVE_KEYS = frozenset({"format", "time"})
"""Every saved level gives both, and a level that is written by hand has no need to."""
MISSION_KEYS = "goals", "launcher", "kit", "limits", "stars", "hint", "solution", "progress"
"""What a level has only as a mission. A simulation cannot change these."""
Units = Literal["si", "own"]
Steering = Literal["orbital", "fixed"]
_FIXTURES = entries_of(Fixture, "obstacle")
_SLIDERS = entries_of(Slider, "slider")
_DATE_ROUNDING = 1e-3  # seconds; dates are printed to this
_STEP = or_word("auto", None, quantity("time", positive=True))


class Settings(KeyModel):
    """The fields of a `Level`, and what follows from them.

    `Level` adds the method `changed`, which needs the generators. They in turn need this class.
    """

    format: Annotated[int, whole_number(1, FORMAT)] = key(FORMAT, "The version of this format.")
    name: Text = key("", "The title. Left out, the file's name.")
    description: Text = key("", "What to watch, and what to try.")
    group: Text = key("", "The heading that it is listed under.")
    mode: Annotated[Mode, choice(Mode)] = key(
        Rules.mode, "Bodies that attract, or balls that fall."
    )
    units: Annotated[Units, choice(Units)] | None = key(
        None, "Left out, `own` if G is far from the real one.", "space"
    )
    seed: Annotated[
        int | Literal["random"], or_word("random", "random", whole_number(0, 2**64 - 1))
    ] = key(0, "The seed of the generators' random numbers.")
    time: Annotated[float, quantity("time", 0)] = key(0.0, "The clock at the start.")
    step: Annotated[float | None, _STEP] = key(Rules.step, "A fixed step. Left out, `auto`.")
    borders: Borders | None = key(None, "Walls, or borders that wrap round.")
    pass_through: Annotated[Any, PASS_THROUGH] = key(
        None,
        "For a `layer`, the layers that its bodies do not collide with: `{shot: [shot, ship]}`.",
    )

    dimensions: Annotated[int, whole_number(2, 3)] | None = key(
        Rules.dimensions, "2 or 3. Left out, 3 as soon as a body leaves the plane.", "space"
    )
    date: Annotated[Any, DATE] = key(
        None,
        "The calendar at time 0: `2027-08-02 10:07` in UTC, `JD 2461406.5` or `today`.",
        "space",
    )
    epoch: Annotated[Any, DATE] = key(
        None, "When the bodies' states hold. Loading runs them on, or back, to `date`.", "space"
    )
    G: Annotated[float, quantity("gravitation", 0)] = key(
        Rules.G, "The constant of gravitation.", "space"
    )
    c: Annotated[float, quantity("speed", positive=True)] = key(
        Rules.c, "The speed of light, for black holes and `relativity`.", "space"
    )
    relativity: Flag = key(
        Rules.relativity, "Add the first post-Newtonian term of the dominant masses.", "space"
    )
    softening: Distance = key(
        Rules.softening, "Plummer length. Within it, gravity stops growing.", "space"
    )
    integrator: Annotated[str, choice(INTEGRATORS)] = key(
        Rules.integrator,
        "`kepler` is exact, for two bodies or for massless ones around one.",
        "space",
    )
    accuracy: Annotated[float, quantity("number", 1e-6, 1)] = key(
        Rules.accuracy,
        "An automatic step, as a share of the shortest free-fall or fly-by time. "
        "`gauss` takes much longer steps for the same number.",
        "space",
    )
    forces: Annotated[GravityMethod, choice(GravityMethod)] = key(
        Rules.forces, "`auto` approximates the pull of large swarms.", "space"
    )
    collisions: Annotated[str, choice(OUTCOMES)] = key(
        Rules.collisions, "What a contact does.", "space"
    )
    least_fragment: Annotated[float, quantity("number", 1e-5, 0.01)] = key(
        Rules.least_fragment,
        "Under `shatter`: the lightest fragment, as a share of the mass that breaks.",
        "space",
    )
    max_fragments: Annotated[int, whole_number(0, 10_000)] = key(
        Rules.max_fragments, "Under `shatter`: the most pieces of debris at one time.", "space"
    )
    roche_factor: Annotated[float, quantity("number", 0, 10)] = key(
        Rules.roche_factor,
        "Under `shatter`: the Roche limit between equal densities, in radii of the primary. "
        "With 0, tides tear nothing.",
        "space",
    )
    recenter: Flag = key(False, "Start with the centre of mass at rest at the origin.", "space")

    gravity: Annotated[float, GRAVITY] = key(
        Rules.gravity, "The downward acceleration, or the world whose surface has it.", "earth"
    )
    fluid_density: Annotated[float, quantity("density", 0)] = key(
        Rules.fluid_density, "Gives drag and buoyancy.", "earth"
    )
    fluid_depth: Length | None = key(
        Rules.fluid_depth, "Height of a surface with air above it.", "earth"
    )
    drag_coefficient: NonNegative = key(
        Rules.drag_coefficient, "The coefficient of quadratic drag.", "earth"
    )
    bounce: ZeroToOne = key(Rules.bounce, "Restitution, on walls and between balls.", "earth")
    friction: NonNegative = key(Rules.friction, "Coulomb's coefficient of friction.", "earth")
    floor: Flag = key(Rules.floor, "Whether there is a floor at y = 0.", "earth")
    obstacles: Annotated[tuple[Fixture, ...], _FIXTURES] = key((), "Ramps and pegs.", "earth")
    ground: Annotated[tuple[Ground, ...], GROUND_PIECES] = key(
        (), "Hills and other fixed outlines.", "earth"
    )
    wind: VelocityVector = key(
        Rules.wind, "The velocity of the fluid; with `fluid_depth`, of the air above it.", "earth"
    )
    spin_lift: NonNegative = key(
        Rules.spin_lift,
        "A spinning ball's coefficient of lift, for each unit of its rim's speed over its own.",
        "earth",
    )
    rolling_resistance: NonNegative = key(
        Rules.rolling_resistance,
        "The force that slows a rolling ball, as a share of the normal force.",
        "earth",
    )

    trails: Trails = key(Trails.model_construct(), "The paths that bodies leave.")
    warp: Warp = key(Warp.model_construct(), "How fast time runs.")
    camera: Camera = key(Camera.model_construct(), "The first view.")
    watch: BodyName | None = key(None, "The body whose readings are on screen.")
    show: Annotated[tuple[Overlay, ...], list_of(choice(Overlay))] = key(
        (), "Overlays that start switched on."
    )
    graph: Annotated[Graph, choice(Graph)] | None = key(
        None, "The graph that starts open. `speeds` is the histogram of all the bodies' speeds."
    )
    spawn: Spawn = key(Spawn.model_construct(), "What the player flings.", "space")
    sliders: Annotated[tuple[Slider, ...], _SLIDERS] = key((), "Numbers for the player to vary.")

    goals: Annotated[tuple[Any, ...], deferred.GOALS] = key(
        (), "What the player must do. Goals make the level a mission."
    )
    launcher: Annotated[Any, deferred.LAUNCHER] = key(None, "What the player of a mission throws.")
    kit: Annotated[Any, deferred.KIT] = key(
        None, "The parts from which the player of a mission builds a machine.", "earth"
    )
    steering: Annotated[Steering, choice(Steering)] = key(
        "orbital", "Whether a ship's keys go by its orbit, or by x and y.", "space"
    )
    limits: Annotated[Any, deferred.ALLOWANCE] = key(
        None, "A mission's limits on time, launches and fuel."
    )
    stars: Annotated[Any, deferred.STARS] = key(
        None, "How a win is rated. Left out, every win earns three stars."
    )
    hint: Text = key("", "What the player of a mission is told on request.")
    solution: Annotated[tuple[Any, ...], deferred.SOLUTION] = key((), "Timed actions that win.")
    progress: Annotated[Any, deferred.PROGRESS] = key(None, "How far a saved attempt has come.")
    chapter: Text = key("", "The part of its group that it is listed in, as in the campaign.")
    order: Annotated[int, whole_number(0, 10**6)] = key(0, "Its place in its group's list.")

    bodies: tuple[Any, ...] = key((), "Bodies and generators, in order.")
    joints: Annotated[tuple[JointEntry, ...], JOINTS] = key(
        (), "Rods, ropes, springs, hinges and welds.", "earth"
    )
    emitters: Annotated[tuple[EmitterKeys, ...], EMITTERS] = key((), "Sources of balls.", "earth")
    drains: Annotated[tuple[DrainKeys, ...], DRAINS] = key((), "Sinks for bodies.", "earth")
    entities: Annotated[tuple[Any, ...], list_of(COMPONENTS)] = key(
        (), "Entities that are no bodies, made of components that a program has registered."
    )
    systems: Annotated[tuple[Any, ...], SYSTEM_ENTRIES] = key(
        (),
        "[Systems that a program has registered](games.md#systems-and-forces-in-a-level), each "
        "perhaps with `before`, `after` or `replace`; or `remove:` and a built-in one.",
    )
    added_forces: Annotated[tuple[Any, ...], FORCE_ENTRIES] = key(
        (), "Forces that a program has registered."
    )
    numbering: Annotated[str, NUMBERING] = key(
        "", "What unnamed bodies are called, in order: `1-3 7` makes the fourth `body 7`."
    )
    inside: Annotated[tuple[tuple[int, int], ...], INSIDE] = key(
        (), "In a save: each sensor with a body that has entered it, by their places in `bodies`."
    )

    # This field must come last, because its name hides the function `key`.
    key: Annotated[int, whole_number(1, 6)] | None = key(
        None, "The number key that opens a shipped level."
    )

    _source: Source = PrivateAttr(default_factory=Source)

    @model_validator(mode="after")
    def _check_settings(self) -> Self:
        if self.integrator == "kepler" and self.softening:
            raise key_error("softening", "`integrator: kepler` cannot soften; set 0, or use rk4")
        if self.integrator == "kepler" and self.relativity:
            raise key_error("relativity", "`integrator: kepler` follows Newton's law only; use rk4")
        if self.epoch and not self.date:
            vars(self).update(date=self.epoch)
            self.model_fields_set.add("date")
        if self.date and not self.si:
            own = "needs a clock in seconds, but this level has its own units; remove it"
            raise key_error("epoch" if self.epoch else "date", own)
        if self.time_since_epoch and (
            self.added_forces or any(entry.changes_laws for entry in self.systems)
        ):
            raise key_error(
                "added_forces" if self.added_forces else "systems",
                "only the built-in forces can run the bodies from `epoch` to `date`; "
                "remove one of those two keys",
            )
        if self.dimensions == 2 and self.borders and self.borders.depth:
            raise key_error("borders", "`depth` does nothing with `dimensions: 2`; remove one")
        for count in accumulate(fixture.count() for fixture in self.obstacles):
            if count > limits.OBSTACLES:
                raise key_error("obstacles", f"makes {count:,}; the limit is {limits.OBSTACLES:,}")
        return self

    @property
    def path(self) -> Path | None:
        """The file that it came from, or None if it was made in Python."""
        return self._source.path

    @property
    def source(self) -> Source:
        """Where it came from. This gives a file and a line to mistakes that are found later."""
        return self._source

    @property
    def environment(self) -> Environment:
        """What kind of world its mode is."""
        return ENVIRONMENTS[self.mode]

    @property
    def si(self) -> bool:
        """Whether numbers are in SI, and not in the level's own units."""
        return self.units == "si" if self.units else means_si(self.G)

    @property
    def time_since_epoch(self) -> float:
        """The seconds from `epoch` to the level's start; 0 if it has no epoch."""
        return self.date.seconds - self.epoch.seconds + self.time if self.epoch else 0.0

    @property
    def time_of_states(self) -> float:
        """The clock's reading when the bodies' states hold: at `epoch`, or else at the start."""
        return self.epoch.seconds - self.date.seconds if self.epoch else self.time

    @property
    def real_bodies(self) -> dict[int, Body]:
        """The entries of `bodies` that say `real: true`, by their index."""
        return {i: each for i, each in enumerate(self.bodies) if type(each) is Body and each.real}

    def date_at(self, time: float) -> Date | None:
        """The calendar at a time on the clock, or None if the level has no `date`."""
        return self.date and self.date.plus(time)

    def time_at(self, when: Any, now: float | None = None) -> float:
        """The clock at a date, or the seconds in text such as `2 days`. Raises LevelError.

        A date must not lie before `now`, which by default is the level's start.
        """
        if not is_date(when):
            return parse_quantity(when, "time", self.si) if isinstance(when, str) else when
        date, now = read_date(when), self.time if now is None else now
        if not self.date:
            raise LevelError(
                f"found the date {date}, but this level has no `date`; give a time, such as 2 days"
            )
        time = date.seconds - self.date.seconds
        if time < now - _DATE_ROUNDING:
            raise LevelError(
                f"found {date}, but the calendar stands at {self.date_at(now)}; "
                "give a later date, or start the level at an earlier `date`"
            )
        return max(time, now)

    @property
    def is_save(self) -> bool:
        """Whether it was written by `save`. Such a level may hold keys that do nothing now."""
        return self.model_fields_set >= SAVE_KEYS

    @property
    def orbital(self) -> bool:
        """Whether a ship thrusts prograde, retrograde, outward and inward."""
        return self.environment.has_orbits and self.steering == "orbital"

    def is_mission(self, bodies: Bodies) -> bool:
        """Whether the level, with these bodies, has goals to reach or a ship to steer."""
        return bool(self.goals or self.launcher or self.solution) or Ship in bodies.kinds

    def rules(self) -> Rules:
        """The physical laws, as the systems read them."""
        laws = {name: x for name, x in self.__dict__.items() if name in Rules.__dataclass_fields__}
        laws["borders"] = self.borders and (self.borders.width, self.borders.height)
        laws["border_depth"] = self.borders and self.borders.depth
        laws["wrap"] = bool(self.borders and self.borders.wrap)
        laws["pass_through"] = layer_pairs(self.pass_through)
        laws["trail_duration"] = self.trails.duration
        laws["obstacles"] = tuple(each for entry in self.obstacles for each in entry.obstacles())
        laws["ground"] = tuple(piece.corners for piece in self.ground)
        laws["profiles"] = tuple(k for k, piece in enumerate(self.ground) if piece.profile)
        return Rules(**laws)  # type: ignore

    def drawn(self) -> Self:
        """This level, with `seed: random` replaced by a new seed that is short enough to type."""
        if self.seed != "random":
            return self
        return self.model_copy(update={"seed": SystemRandom().randrange(1, 1_000_000)})
