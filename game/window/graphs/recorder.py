"""The numbers behind the graphs. Nothing is measured until somebody looks."""

import csv
import math
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import TextIO

import numpy as np

from ....components import Pole, Spin
from ....components.axes import lengths, with_axes
from ....levels.files.atomic import replacing
from ....levels.units import Dimension
from ....systems.core import energy, massless
from ....systems.core.world import World
from ....systems.physics.compiler import Floats
from ...results.quantities import QUANTITIES
from ...results.states import States
from ..model.motion import without_noise
from ..model.scene import Attachment, Scene
from ..model.session import Session
from ..storage.files import write_file

KEPT = 18_000  # samples: five minutes at one a frame
SHARES = 0.002, 0.05  # the greatest share of the time for sampling, when hidden and when shown
COLUMNS = (
    "time", "kinetic", "potential", "total", "lost", "drift",
    "momentum_x", "momentum_y", "angular_momentum", "distance", "speed",
    "momentum_z", "angular_momentum_x", "angular_momentum_y",
)  # fmt: skip
FLAT_COLUMNS = COLUMNS[: COLUMNS.index("momentum_z")]
"""Those that a flat world exports. `angular_momentum` is the part about z."""
_TOTAL, _LOSSES = COLUMNS.index("total"), [COLUMNS.index("lost"), COLUMNS.index("drift")]
_OF_SUBJECT = slice(COLUMNS.index("distance"), len(FLAT_COLUMNS))


@dataclass(frozen=True)
class Chart:
    about: str
    dimension: Dimension
    series: dict[str, str]
    """The label of each column that it draws."""


def charts(world: World) -> dict[str, Chart]:
    """The graphs that suit this world, by title."""
    ground = world.rules.environment.has_ground
    losses = {"lost": "Taken by merges", "drift": "Numerical drift"}
    if world.rules.environment.solid_bodies:
        losses = {"lost": "Taken by drag and bounces"}
    elif not energy.is_conserved(world):
        losses["drift"] = "Work of other forces"
    elif massless.any_in(world):
        losses["drift"] += f" ({massless.NOT_COVERED})"
    energies = {"kinetic": "Kinetic", "potential": "Potential", "total": "Total"}
    momenta = {"momentum_x": "Along x", "momentum_y": "Along y"}
    turning = {"angular_momentum": "Angular momentum"}
    if world.bodies.axes == 3:
        momenta["momentum_z"] = "Along z"
        turning = {f"angular_momentum_{axis}": f"About {axis}" for axis in "xy"}
        turning["angular_momentum"] = "About z"
    return {
        "Energy": Chart("The energy of all the bodies", "energy", energies),
        "Losses": Chart(
            "Where energy went since the graph began, your edits apart", "energy", losses
        ),
        "Momentum": Chart("The momentum of all the bodies", "momentum", momenta),
        "Angular": Chart(
            "The angular momentum of all the bodies, about the origin", "angular_momentum", turning
        ),
        "Height" if ground else "Distance": Chart(
            "Of the selected body" + " from what it orbits" * (not ground),
            "length",
            {"distance": "Height" if ground else "Distance"},
        ),
        "Speed": Chart(
            "Of the selected body" + ", relative to what it orbits" * (not ground),
            "speed",
            {"speed": "Speed"},
        ),
    }


class Recorder(Attachment):
    """A row of COLUMNS for each sample, oldest first."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._rows = np.empty((0, len(COLUMNS)))
        self._count = 0
        self._seen: tuple[object, int, int | None] = (None, -1, None)
        self._graphed: int | None = None
        self._merged = self._cost = self._waited = 0.0

    @property
    def rows(self) -> Floats:
        return self._rows[max(self._count - KEPT, 0) : self._count]

    def due(self, elapsed: float, shown: bool) -> bool:
        """Whether to sample in this frame. Graphs that were once shown go on at a low rate."""
        self._waited += elapsed
        return bool(shown or self._count) and self._waited * SHARES[shown] >= self._cost

    def sample(self, world: World, revision: int, subject: int | None) -> None:
        """Measure, if anything has changed. `revision` changes with each edit."""
        baseline, revised, watched = self._seen
        moved = not self._count or self.rows[-1, 0] != world.time
        if not (moved or (revision, subject) != (revised, watched)):
            return
        began = perf_counter()
        if subject is not None and subject != self._graphed:
            self.rows[:, _OF_SUBJECT], self._graphed = math.nan, subject  # a column is of one body
        last = self.rows[-1].copy() if self._count else None
        moving, held = energy.kinetic(world), energy.potential(world)
        if not math.isfinite(moving + held):  # two bodies on one spot
            return
        self._count -= len(self.rows) - int(self.rows[:, 0].searchsorted(world.time))
        lost = drift = 0.0
        if last is not None and last[0] > world.time:  # rewound
            lost, drift = self.rows[-1, _LOSSES] if self._count else (0.0, 0.0)
        elif last is not None:
            lost, drift = last[_LOSSES]
            taken, gained = world.lost - self._merged, moving + held - last[_TOTAL]
            unedited = (baseline is None or baseline is world.baseline) and revision == revised
            if world.rules.environment.solid_bodies:  # drag and bounces keep no tally
                lost -= gained * unedited
            else:
                lost, drift = lost + taken, drift + (gained + taken) * unedited
        (px, py, pz), (lx, ly, lz) = _momenta(world)
        self._append(
            [world.time, moving, held, moving + held, lost, drift],
            [px, py, lz, *_motion(world, subject), pz, lx, ly],
        )
        # A pending edit will bring a new baseline, but this sample has it already.
        baseline = None if world.edited() else world.baseline
        self._seen, self._merged = (baseline, revision, subject), world.lost
        self._cost, self._waited = perf_counter() - began, 0.0

    def write(self, file: TextIO) -> None:
        """CSV at full precision. What was not measured is left empty."""
        writer = csv.writer(file, lineterminator="\n")
        flat = self.scene.sim.bodies.axes == 2 and not self.rows[:, len(FLAT_COLUMNS) :].any()
        writer.writerow(columns := FLAT_COLUMNS if flat else COLUMNS)
        rows = self.rows[:, : len(columns)].tolist()
        writer.writerows(["" if math.isnan(x) else x for x in row] for row in rows)

    def _append(self, *parts: list[float]) -> None:
        if self._count == len(self._rows):
            kept = self.rows
            self._rows, self._count = np.empty((2 * KEPT, len(COLUMNS))), len(kept)
            self._rows[: len(kept)] = kept
        self._rows[self._count] = np.concatenate(parts)
        self._count += 1


def record_graphs(session: Session) -> None:
    """Take a sample after each frame in which one is due."""

    def update(elapsed: float) -> None:
        scene, recorder = session.scene, Recorder.of(session.scene)
        due = recorder.due(elapsed, shown=session.drawer == "graphs")
        if due and scene.ready and not scene.replaying:
            recorder.sample(scene.sim.world, scene.history.revision, scene.overlays.subject)

    session.after_frame.append(update)


def export_graphs(session: Session) -> None:
    """Write the samples to a new CSV file beside the saves."""

    def write(path: Path) -> None:
        with replacing(path, overwrite=False) as file:
            Recorder.of(session.scene).write(file)

    write_file(session, "graphs", lambda scene: session.store.put(scene, ".csv", write, "-graphs"))


def _momenta(world: World) -> tuple[Floats, Floats]:
    """The momentum and the angular momentum, each with three axes."""
    bodies = world.bodies
    place, momenta = list(bodies.position.T), [bodies.mass * v for v in bodies.velocity.T]

    def about(i: int, j: int) -> float:
        in_use = max(i, j) < bodies.axes
        return (place[i] * momenta[j] - place[j] * momenta[i]).sum() if in_use else 0.0

    turning = np.array([about(1, 2), about(2, 0), about(0, 1)])
    if world.rules.environment.solid_bodies or bodies.any_has(Spin):
        spins = energy.moments_of_inertia(bodies) * bodies.column(Spin)[:, 1]
        poles = bodies.column(Pole)
        turning += spins / np.maximum(lengths(poles), 1e-300) @ poles
    return with_axes([each.sum() for each in momenta], 3), turning


def _motion(world: World, subject: int | None) -> tuple[float, float]:
    bodies = world.bodies
    if (row := bodies.find(subject or 0)) is None:
        return math.nan, math.nan
    now = np.array([world.time]), bodies.position[None], bodies.velocity[None]
    states = States(world, *now, rows=np.array([row]))
    distance = "y" if world.rules.environment.has_ground else "distance"
    speed = without_noise(world, QUANTITIES["speed"].of(states), bodies.radius[row])
    return QUANTITIES[distance].of(states).item(), speed.item()
