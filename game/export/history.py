"""Record paths and energy over a run, for a plot."""

import cmath
from dataclasses import dataclass, field

import numpy as np

from ...components import BlackHole, Bodies, Name
from ...components.camera import CENTER_OF_MASS, NOBODY, as_complex, as_pairs
from ...systems.camera import pose
from ...systems.core import energy, massless
from ...systems.physics.compiler import Floats, Ints
from ...systems.physics.orbits import center_of_mass
from ..simulation import Simulation
from ..window.model.framing import serial, wanders
from .running import Progress, run_to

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
    places: list[complex] = field(default_factory=list)

    @property
    def points(self) -> Floats:
        return np.array(self.places).view(float).reshape(-1, 2)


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
    """Where all the bodies are at the end."""
    has_massless: bool
    """Whether there were massless bodies, which the drift does not cover."""


def record(sim: Simulation, end: float, progress: Progress | None) -> History:
    """Advance to `end`, and sample more often where a path turns, to keep it smooth."""
    bodies, start = sim.bodies, sim.time
    colors = np.where(bodies.has(BlackHole)[:, None], 0, bodies.color)
    tracks = [
        Track(bodies.serial.item(row), str(bodies.column(Name)[row]), colors[row])
        for row in _rows_with_paths(bodies).tolist()
    ]
    serials, tracer = np.array([track.serial for track in tracks], np.int64), _tracer(sim)
    name = None if tracer is None else bodies.label(bodies.row(tracer))
    follow, toward, frame = _frame(sim)
    origin, angle = 0j, 0.0
    swarm = len(bodies) > MANY_BODIES
    longest, shortest = (end - start) / MIN_SAMPLES, (end - start) / MAX_SAMPLES
    shortest = longest / 8 if swarm else shortest
    costly = np.count_nonzero(bodies.mass) > MANY_BODIES
    readings: list[tuple[float, float, float, float]] = []
    gap, next_reading, headings = shortest, start, np.zeros(len(tracks), complex)
    sim.idle()
    has_massless = massless.any_in(sim.world)
    while True:
        bodies, done = sim.bodies, sim.time >= end or bool(sim.halted)
        alive = np.flatnonzero(np.isin(serials, bodies.serial))
        rows = bodies.serial.searchsorted(serials[alive])
        if follow == CENTER_OF_MASS or bodies.find(follow) is not None:  # or else it stays put
            origin, angle = pose(bodies, follow, toward)
        turn = cmath.rect(1, -angle)
        places = (as_complex(bodies.position[rows]) - origin) * turn
        for k, place in zip(alive.tolist(), places.tolist(), strict=True):
            tracks[k].places.append(place)
        if done or sim.time >= next_reading:
            readings.append(_reading(sim, tracer))
            next_reading = sim.time + costly * (end - start) / COSTLY_SAMPLES
        if done:
            break
        velocities = as_complex(bodies.velocity[rows] - _velocity_of(bodies, follow))
        turned = abs(np.angle(velocities * headings[alive].conj() + 0.0)).max(initial=0)
        headings[alive] = velocities
        gap = min(max(gap * MAX_TURN / max(turned, MAX_TURN / 1.5), shortest), longest)
        run_to(sim, min(max(sim.time + gap, np.nextafter(sim.time, end)), end), end, progress)
    times, kinetic, potential, drift = np.array(readings).T
    ends = as_pairs((as_complex(bodies.position) - origin) * turn)
    drawn = [ends, *(track.points for track in tracks)]
    extent = max(np.quantile(abs(each), 0.99) if len(each) else 0.0 for each in drawn)
    if width := sim.level.camera.width:
        extent = width / 2 + max(map(abs, sim.level.camera.center or (0,)))
    drift = None if np.isnan(drift[-1]) else drift
    return History(
        tracks, float(extent), times, kinetic, potential, drift, name, frame, ends, has_massless
    )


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


def _velocity_of(bodies: Bodies, followed: int) -> Floats | float:
    if followed == CENTER_OF_MASS:
        return center_of_mass(bodies)[1]
    row = bodies.find(followed)
    return 0.0 if row is None else bodies.velocity[row]


def _rows_with_paths(bodies: Bodies) -> Ints:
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


def _reading(sim: Simulation, tracer: int | None) -> tuple[float, float, float, float]:
    """The time, the kinetic and potential energy, and the drift. A missing value is NaN."""
    bodies, rules = sim.bodies, sim.world.rules
    if tracer is None:
        kinetic, potential = energy.kinetic(sim.world), energy.potential(sim.world)
        drift = 0.0 if sim.world.edited() else energy.drift(sim.world, kinetic + potential)
        return sim.time, kinetic, potential, np.nan if drift is None else drift
    if (row := bodies.find(tracer)) is None:
        return sim.time, np.nan, np.nan, np.nan
    center = int(bodies.mass.argmax())
    gap, motion = (complex(*(v[row] - v[center])) for v in (bodies.position, bodies.velocity))
    mu, potential = rules.G * bodies.mass.item(center), 0.0
    if mu and gap:
        potential = -mu / np.hypot(abs(gap), rules.softening)
        if bodies.has(BlackHole)[center]:  # the potential of the extra pull, 3GMh²/c²r⁴
            potential -= mu * (gap.conjugate() * motion).imag ** 2 / (rules.c**2 * abs(gap) ** 3)
    return sim.time, abs(motion) ** 2 / 2, potential, np.nan
