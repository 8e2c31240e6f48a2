"""Record paths and energy over a run, for a plot."""

import cmath
from dataclasses import dataclass, field

import numpy as np

from ...components import BlackHole, Bodies, Name
from ...components.camera import CENTER_OF_MASS, NOBODY, as_complex, as_pairs
from ...systems.camera import pose
from ...systems.core import energy
from ...systems.physics.compiler import Floats, Ints
from ...systems.physics.orbits import center_of_mass
from ..simulation import Simulation
from ..window.model.framing import serial, wanders
from .running import Progress, run_to

FEW = 40  # up to so many bodies, all get a path; among more, only the named do
SAMPLES = 400  # readings at even times, at least
MOST_SAMPLES = 20_000  # beyond that, the laps of a path cannot be told apart anyway
SWARM, SWARM_SAMPLES = 2000, 60  # above so many bodies, a reading costs as much as a step does
TURN = 0.08  # radians that a path may turn between its points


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
    reach: float
    """How far from the origin the picture goes."""
    times: Floats
    kinetic: Floats
    potential: Floats
    drift: Floats | None
    """The integrator's relative error, where energy is meant to be kept."""
    of: str | None
    """Whose energy this is, for each unit of its mass; None if it is that of all."""
    frame: str
    """What places are measured from, in words for a title. Empty for the level's own frame."""
    ends: Floats
    """Where all the bodies are at the end."""


def record(sim: Simulation, end: float, progress: Progress | None) -> History:
    """Advance to `end`, reading more often where a path turns, so that close passes are smooth."""
    bodies, start = sim.bodies, sim.time
    colors = np.where(bodies.has(BlackHole)[:, None], 0, bodies.color)
    tracks = [
        Track(bodies.serial.item(row), str(bodies.column(Name)[row]), colors[row])
        for row in _tracked(bodies).tolist()
    ]
    serials, tracer = np.array([track.serial for track in tracks], np.int64), _tracer(sim)
    of = None if tracer is None else bodies.label(bodies.row(tracer))
    follow, toward, frame = _frame(sim)
    origin, angle = 0j, 0.0
    swarm = len(bodies) > SWARM
    longest, shortest = (end - start) / SAMPLES, (end - start) / MOST_SAMPLES
    shortest = longest / 8 if swarm else shortest
    costly = np.count_nonzero(bodies.mass) > SWARM
    readings: list[tuple[float, float, float, float]] = []
    gap, due, headings = shortest, start, np.zeros(len(tracks), complex)
    sim.idle()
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
        if done or sim.time >= due:
            readings.append(_reading(sim, tracer))
            due = sim.time + costly * (end - start) / SWARM_SAMPLES
        if done:
            break
        velocities = as_complex(bodies.velocity[rows] - _velocity_of(bodies, follow))
        turned = abs(np.angle(velocities * headings[alive].conj() + 0.0)).max(initial=0)
        headings[alive] = velocities
        gap = min(max(gap * TURN / max(turned, TURN / 1.5), shortest), longest)
        run_to(sim, min(max(sim.time + gap, np.nextafter(sim.time, end)), end), end, progress)
    times, kinetic, potential, drift = np.array(readings).T
    ends = as_pairs((as_complex(bodies.position) - origin) * turn)
    drawn = [ends, *(track.points for track in tracks)]
    reach = max(np.quantile(abs(each), 0.99) if len(each) else 0.0 for each in drawn)
    if width := sim.level.camera.width:
        reach = width / 2 + max(map(abs, sim.level.camera.center or (0,)))
    drift = None if np.isnan(drift[-1]) else drift
    return History(tracks, float(reach), times, kinetic, potential, drift, of, frame, ends)


def _frame(sim: Simulation) -> tuple[int, int, str]:
    """What the level's camera follows and what it turns with, as serials and in words."""
    camera, bodies = sim.level.camera, sim.bodies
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


def _tracked(bodies: Bodies) -> Ints:
    if len(bodies) <= FEW:
        return np.arange(len(bodies))
    return np.flatnonzero(bodies.has(Name))[:FEW]


def _tracer(sim: Simulation) -> int | None:
    """Massless bodies around one mass have no energy between them, so one stands for the rest."""
    bodies = sim.bodies
    light = np.flatnonzero(bodies.mass == 0)
    if not sim.world.rules.environment.has_orbits or not len(light) or len(bodies) - len(light) > 1:
        return None
    watched = bodies.named(sim.level.watch or "")
    return bodies.serial.item(light[0] if watched is None or bodies.mass[watched] else watched)


def _reading(sim: Simulation, tracer: int | None) -> tuple[float, float, float, float]:
    """The time, the kinetic and the potential energy, and the drift; NaN for what there is not."""
    bodies, rules = sim.bodies, sim.world.rules
    if tracer is None:
        moving, held = energy.kinetic(sim.world), energy.potential(sim.world)
        drift = 0.0 if sim.world.edited() else energy.drift(sim.world, moving + held)
        return sim.time, moving, held, np.nan if drift is None else drift
    if (row := bodies.find(tracer)) is None:
        return sim.time, np.nan, np.nan, np.nan
    center = int(bodies.mass.argmax())
    gap, motion = (complex(*(v[row] - v[center])) for v in (bodies.position, bodies.velocity))
    mu, held = rules.G * bodies.mass.item(center), 0.0
    if mu and gap:
        held = -mu / np.hypot(abs(gap), rules.softening)
        if bodies.has(BlackHole)[center]:  # the potential of the extra pull, 3GMh²/c²r⁴
            held -= mu * (gap.conjugate() * motion).imag ** 2 / (rules.c**2 * abs(gap) ** 3)
    return sim.time, abs(motion) ** 2 / 2, held, np.nan
