"""Record paths and energy over a run, for a plot."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ...components import BlackHole, Bodies, Name
from ...components.axes import as_complex, as_pairs, lengths, with_axes
from ...components.camera import CENTER_OF_MASS, NOBODY
from ...systems.core import energy, massless
from ...systems.physics.compiler import Floats, Ints
from ..results.sampling import evenly_spaced, is_cheap_to_sample, measured
from ..simulation import Simulation
from ..window.model.framing import serial, wanders
from .running import Progress

MAX_PATHS = 40  # with more bodies than this, only the named ones get a path
MIN_SAMPLES = 400  # a path has at least this many points
MAX_SAMPLES = 20_000  # beyond that, the laps of a path cannot be told apart anyway
MANY_BODIES = 2000  # with more bodies than this, measuring the energy costs as much as a step
COSTLY_SAMPLES = 60  # so it is then measured only this many times
MAX_TURN = 0.08  # radians that a path may turn between its points


@dataclass
class Track:
    serial: int
    name: str
    color: Floats
    pieces: list[Floats] = field(default_factory=list)

    @property
    def points(self) -> Floats:
        """Rows of x, y and z."""
        return np.concatenate(self.pieces)


@dataclass
class History:
    tracks: list[Track]
    extent: float
    """How far from the origin the picture goes."""
    times: Floats
    kinetic: Floats
    potential: Floats
    drift: Floats | None
    """The integrator's relative error, or None if energy is not meant to be conserved."""
    tracer_name: str | None
    """The body whose energy per unit mass was recorded; None if the energy is that of all."""
    frame_label: str
    """The frame of reference, in words for a title. It is empty for the level's own frame."""
    final_positions: Floats
    """Where all the bodies are at the end, as rows of x, y and z."""
    has_massless: bool
    """Whether there were massless bodies, which the drift does not cover."""


def record_history(sim: Simulation, end: float, progress: Progress | None) -> History:
    """Advance to `end`, and keep more points where a path turns, so that it is smooth."""
    sim.idle()
    recorder, has_massless = _Recorder(sim, end), massless.any_in(sim.world)
    tracer, tracks = recorder.tracer, recorder.tracks
    name = None if tracer is None else sim.bodies.label(sim.bodies.row(tracer))
    report = progress and (lambda: progress(end))
    for _ in measured(sim, recorder.times(), recorder.add, report):
        pass
    times, kinetic, potential, drift = np.array(recorder.readings).T
    ends = recorder.in_frame(sim.bodies.position[None], slice(None))[0]
    drawn = [ends, *(track.points for track in tracks)]
    extent = max(np.quantile(abs(each).max(1), 0.99) if len(each) else 0.0 for each in drawn)
    if width := sim.level.camera.width:
        extent = width / 2 + max(map(abs, sim.level.camera.center or (0,)))
    return History(
        tracks=tracks,
        extent=float(extent),
        times=times,
        kinetic=kinetic,
        potential=potential,
        drift=None if np.isnan(drift[-1]) else drift,
        tracer_name=name,
        frame_label=recorder.frame_label,
        final_positions=ends,
        has_massless=has_massless,
    )


class _Recorder:
    """Chooses when to sample, and keeps the samples that a plot needs."""

    def __init__(self, sim: Simulation, end: float) -> None:
        self.sim, self.start, self.end, bodies = sim, sim.time, end, sim.bodies
        colors = np.where(bodies.has(BlackHole)[:, None], 0, bodies.color)
        self.tracks = [
            Track(bodies.serial.item(row), str(bodies.column(Name)[row]), colors[row])
            for row in rows_to_follow(bodies).tolist()
        ]
        self.tracer = _tracer(sim)
        self.readings: list[tuple[float, float, float, float]] = []
        self.follow, self.toward, self.frame_label = _frame(sim)
        self._serials = np.array([track.serial for track in self.tracks], np.int64)
        self._is_dense = len(bodies) <= MAX_PATHS and is_cheap_to_sample(sim)
        costly = np.count_nonzero(bodies.mass) > MANY_BODIES
        self._between_readings = costly * (end - sim.time) / COSTLY_SAMPLES
        self._origin = np.zeros(3)  # it stays put once the followed body is gone
        self._headings = np.zeros((len(self.tracks), 3))
        self._last_turn = self._all_turns = 0.0

    def times(self) -> Iterator[Floats]:
        """As many as could be needed, if they are cheap. Else each follows from the last turn."""
        sim, end, span = self.sim, self.end, self.end - self.start
        if self._is_dense:
            yield from evenly_spaced(sim, end, MAX_SAMPLES)
            return
        longest = span / MIN_SAMPLES
        gap = shortest = longest / 8 if len(sim.bodies) > MANY_BODIES else span / MAX_SAMPLES
        while sim.time < end:
            gap = gap * MAX_TURN / max(self._last_turn, MAX_TURN / 1.5)
            gap = min(max(gap, shortest), longest)
            yield np.array([min(max(sim.time + gap, np.nextafter(sim.time, end)), end)])

    def add(self, times: Floats, positions: Floats, velocities: Floats) -> None:
        bodies = self.sim.world.bodies
        alive = np.flatnonzero(np.isin(self._serials, bodies.serial))
        rows = bodies.serial.searchsorted(self._serials[alive])
        places = self.in_frame(positions, rows)
        for k, track in enumerate(alive.tolist()):
            self.tracks[track].pieces.append(places[:, k])
        followed = self._of_followed(velocities)
        relative = velocities[:, rows] - (0 if followed is None else followed[:, None])
        turns = self._turns(alive, relative)
        for k in self._worth_reading(times, turns):
            self.readings.append(self._reading(times.item(k), positions[k], velocities[k]))

    def in_frame(self, positions: Floats, rows: Ints | slice) -> Floats:
        """Some bodies' positions at some times, as x, y and z in the frame of reference."""
        origin, positions = self._of_followed(positions), with_axes(positions, 3)
        if origin is None:
            return positions[:, rows] - self._origin
        origin = with_axes(origin, 3)
        self._origin, places = origin[-1], positions[:, rows] - origin[:, None]
        if (toward := self.sim.world.bodies.find(self.toward)) is not None:
            angle = np.angle(as_complex((positions[:, toward] - origin)[:, :2].copy()))
            across = places[..., 0] + 1j * places[..., 1]
            places[..., :2] = as_pairs(across * np.exp(-1j * angle)[:, None])
        return places

    def _of_followed(self, vectors: Floats) -> Floats | None:
        """The position or the velocity of what is followed, at each time."""
        bodies = self.sim.world.bodies
        if self.follow == CENTER_OF_MASS and len(bodies):
            return np.average(vectors, 1, bodies.mass if bodies.mass.any() else None)
        row = bodies.find(self.follow)
        return None if row is None else vectors[:, row]

    def _turns(self, alive: Ints, velocities: Floats) -> Floats:
        """For each time, about the greatest angle by which a path has turned since the last."""
        speeds = lengths(velocities)[..., None]
        headings = with_axes(velocities / np.where(speeds > 0, speeds, 1), 3)
        before = np.concatenate([self._headings[None, alive], headings[:-1]])
        turns = (lengths(headings - before) * before.any(-1)).max(1, initial=0)
        self._headings[alive], self._last_turn = headings[-1], turns[-1]
        return turns

    def _worth_reading(self, times: Floats, turns: Floats) -> list[int]:
        """The samples at which to measure the energy, which takes Python's time."""
        is_last = (times >= self.end) | bool(self.sim.halted)
        if not self._is_dense:
            due = not self.readings or times[-1] >= self.readings[-1][0] + self._between_readings
            return [len(times) - 1] if due or is_last[-1] else []
        steps = np.maximum(turns / MAX_TURN, MIN_SAMPLES / MAX_SAMPLES)
        counts = np.cumsum(np.append(self._all_turns, steps))
        self._all_turns = counts[-1]
        return np.flatnonzero(
            np.diff(counts // 1).astype(bool) | is_last | (times == self.start)
        ).tolist()

    def _reading(
        self, time: float, position: Floats, velocity: Floats
    ) -> tuple[float, float, float, float]:
        """The time, the kinetic and potential energy, and the drift. A missing value is NaN."""
        world = self.sim.world
        if self.tracer is not None:
            return time, *_energy_of_tracer(self.sim, self.tracer, position, velocity), np.nan
        bodies = world.bodies.copy() if self._is_dense else world.bodies
        if self._is_dense:  # the columns show another time
            bodies.position[:], bodies.velocity[:] = position, velocity
        kinetic, potential = energy.kinetic(world, bodies), energy.potential(world, bodies, time)
        is_waiting = time == self.start and world.edited()
        drift = 0.0 if is_waiting else energy.drift(world, kinetic + potential)
        return time, kinetic, potential, np.nan if drift is None else drift


def _frame(sim: Simulation) -> tuple[int, int, str]:
    """What the level's camera follows and what it turns with, as serials and in words."""
    camera, bodies = sim.level.camera, sim.bodies
    if sim.world.rules.environment.has_ground:  # paths are drawn against the fixed scenery
        return NOBODY, NOBODY, ""
    toward = serial(bodies, camera.rotate_with) or NOBODY
    if follow := serial(bodies, camera.follow):
        words = f"about {camera.follow}"
    elif camera.follow == "center_of_mass" or toward != NOBODY or wanders(sim.level, sim.world):
        follow, words = CENTER_OF_MASS, "about the centre of mass"
    else:
        return NOBODY, NOBODY, ""
    return follow, toward, words + f", turning with {camera.rotate_with}" * (toward != NOBODY)


def rows_to_follow(bodies: Bodies) -> Ints:
    """All of a few bodies; of many, only the first of those with a name."""
    if len(bodies) <= MAX_PATHS:
        return np.arange(len(bodies))
    return np.flatnonzero(bodies.has(Name))[:MAX_PATHS]


def _tracer(sim: Simulation) -> int | None:
    """The serial of the body whose energy to plot, or None to plot the total.

    Massless bodies around one mass have a total energy of 0, so one of them is plotted instead.
    """
    bodies = sim.bodies
    light = np.flatnonzero(bodies.mass == 0)
    if not sim.world.rules.environment.has_orbits or not len(light) or len(bodies) - len(light) > 1:
        return None
    watched = bodies.named(sim.level.watch or "")
    return bodies.serial.item(light[0] if watched is None or bodies.mass[watched] else watched)


def _energy_of_tracer(
    sim: Simulation, tracer: int, position: Floats, velocity: Floats
) -> tuple[float, float]:
    """Kinetic and potential, for a unit of mass."""
    bodies, rules = sim.world.bodies, sim.world.rules
    if (row := bodies.find(tracer)) is None:
        return np.nan, np.nan
    center = int(bodies.mass.argmax())
    gap, motion = position[row] - position[center], velocity[row] - velocity[center]
    mu, potential = rules.G * bodies.mass.item(center), 0.0
    distance2, speed2 = gap @ gap, motion @ motion
    if mu and distance2:
        potential = -mu / np.sqrt(distance2 + rules.softening**2)
        if bodies.has(BlackHole)[center]:  # the potential of the extra pull, 3GMh²/c²r⁴
            momentum2 = distance2 * speed2 - (gap @ motion) ** 2
            potential -= mu * momentum2 / (rules.c**2 * distance2**1.5)
    return speed2 / 2, potential
