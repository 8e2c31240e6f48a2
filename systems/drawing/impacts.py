"""The impacts of the last few seconds, as the layers that show them need them.

This only reads the world. An impact is timed by the animation clock, so it plays out even if the
simulation halts. Heat cools by the same clock, but only while the simulation runs.
"""

from typing import Any

import numpy as np

from ...components import BlackHole, Star
from ...components.axes import lengths, with_axes
from ..core.world import World
from ..events import Exploded, Merged, Shattered
from ..physics.compiler import Floats, Ints
from .heat import COOLING_TIME, Heat

MERGE, SWALLOW, SMASH, TIDE = range(4)
"""The kinds of impact. A black hole swallows, and a bomb counts as a smash."""
MAX_IMPACTS = 32  # at a time; the largest are kept
MAX_WAITING = 256  # events of merges that are held before they are summed up
DURATION = 2.4  # seconds, of the longest effect
FLOW_TIME = 0.9  # seconds in which two bodies flow together, and the melt spreads
CLOUD = 0.35  # a smash is as large as this share of the radius of its debris, if that is larger
MELTING = 0.06  # the share of a body's binding energy that gives it a dose of heat of 1

IMPACT = np.dtype(
    [
        ("kind", "i8"),
        ("time", "f8"),  # simulated
        ("started", "f8"),  # on the animation clock
        ("anchor", "i8"),  # the serial of the body that it moves with, or 0
        ("origin", "f8", 3),  # where that body was last seen
        ("offset", "f8", 3),  # from there to the absorbed body, or to the smash
        ("radius", "f8"),  # of the absorbed body, or of what was smashed
        ("host_radius", "f8"),  # of the merged body; 0 for a smash
        ("strength", "f8"),  # from 0 to 1
        ("old_heat", "f8"),  # of the merged body, before the merge
        ("color", "f8", 3),  # of the absorbed body; NaN if it was only dust
        ("host_color", "f8", 3),
        ("seed", "i8"),
    ]
)


class Impacts:
    """Give it events with `hear`, and call `update` before each frame is drawn."""

    hears = Merged, Shattered, Exploded

    def __init__(self) -> None:
        self.recent = np.zeros(0, IMPACT)
        """An IMPACT record for each, with the largest first."""
        self.heat = Heat()
        self._waiting: list[tuple[Any, ...]] = []
        self._seen: tuple[Ints, Floats] = np.empty(0, np.int64), np.empty((0, 3))
        self._cooled: tuple[float, float] | None = None

    def hear(self, event: Merged | Shattered | Exploded, world: World, seconds: float) -> None:
        """Note an event, while the world is still as the event left it."""
        if not isinstance(event, Merged):
            self._catch_up(world, seconds)
            self._add_smash(event, world, seconds)
        elif len(bodies := world.bodies):
            # A crowd sends many of these in a frame, so the sums are left for later.
            rows = find_serials(bodies.serial, event.survivors)[0]
            hosts = bodies.position[rows], bodies.radius[rows], bodies.mass[rows]
            self._waiting.append((event, seconds, *hosts))
            if len(self._waiting) >= MAX_WAITING:
                self._catch_up(world, seconds)

    def update(self, world: World, seconds: float, drawn: Ints) -> None:
        """Age the impacts. `drawn` holds the rows of the bodies that are drawn individually."""
        self._catch_up(world, seconds)
        bodies = world.bodies
        self._seen = bodies.serial[drawn], bodies.color[drawn]
        if len(self.recent):
            rows, found = find_serials(bodies.serial, self.recent["anchor"])
            self.recent["origin"][found] = with_axes(bodies.position[rows[found]], 3)

    def heat_at(self, seconds: float) -> dict[int, float]:
        """`Picture.heat`. The heat of a merge comes in as the bodies flow together."""
        serials, values = self.heat.serials, self.heat.values
        if not len(serials):
            return {}
        merges = self.recent[self.recent["kind"] == MERGE]
        rows, found = find_serials(serials, merges["anchor"])
        rows, merges = rows[found], merges[found]
        left = np.maximum(1 - (seconds - merges["started"]) / FLOW_TIME, 0)
        np.minimum.at(values, rows, values[rows] + left * (merges["old_heat"] - values[rows]))
        return dict(zip(serials.tolist(), values.tolist(), strict=True))

    def forget_from(self, time: float) -> None:
        """Drop what happened at a simulated time or later."""
        self._waiting = [each for each in self._waiting if each[0].time < time]
        self.recent = self.recent[self.recent["time"] < time]
        self.heat.forget_from(time)
        self._cooled = None

    def _catch_up(self, world: World, seconds: float) -> None:
        if self._cooled and world.time < self._cooled[0]:
            self.forget_from(world.time)
        elif self._cooled and world.time > self._cooled[0]:
            self.heat.cool(max(seconds - self._cooled[1], 0))
        self._cooled = world.time, seconds
        if len(self.recent):
            ages = seconds - self.recent["started"]
            self.recent = self.recent[(ages >= 0) & (ages < DURATION)]
        if self._waiting:
            self._add_merges(world, seconds)

    @np.errstate(divide="ignore", invalid="ignore", over="ignore")
    def _add_merges(self, world: World, seconds: float) -> None:
        events, started, *hosts = zip(*self._waiting, strict=True)
        self._waiting, bodies = [], world.bodies
        counts = [len(event.absorbed) for event in events]
        survivors, absorbed, radii, speeds = (
            np.concatenate([getattr(event, name) for event in events])
            for name in ("survivors", "absorbed", "radii", "speeds")
        )
        new = np.zeros(len(absorbed), IMPACT)
        new["time"] = np.repeat([event.time for event in events], counts)
        new["started"], new["anchor"], new["seed"] = np.repeat(started, counts), survivors, absorbed
        new["origin"] = np.concatenate([with_axes(each, 3) for each in hosts[0]])
        new["offset"] = np.concatenate([with_axes(x.positions, 3) for x in events]) - new["origin"]
        new["radius"], new["host_radius"] = radii, np.concatenate(hosts[1])
        rows, found = find_serials(bodies.serial, survivors)
        if not found.any():
            return
        potentials = world.rules.G * np.concatenate(hosts[2]) / new["host_radius"]
        doses = merge_doses(radii / new["host_radius"], speeds, potentials)
        holes = bodies.has(BlackHole)[rows]
        new["kind"], new["strength"] = np.where(holes, SWALLOW, MERGE), -np.expm1(-doses)
        new["host_color"] = np.where(holes[:, None], 0, bodies.color[rows])
        places, was_drawn = find_serials(self._seen[0], absorbed)
        new["color"] = np.nan
        new["color"][was_drawn] = self._seen[1][places[was_drawn]]
        places, was_hot = find_serials(self.heat.serials, survivors)
        new["old_heat"][was_hot] = self.heat.values[places[was_hot]]
        melts = found & ~holes & ~bodies.has(Star)[rows]
        doses *= np.exp(np.minimum(new["started"] - seconds, 0) / COOLING_TIME)
        self.heat.add(survivors[melts], doses[melts], new["time"][melts])
        self._add(new[found & (seconds - new["started"] < DURATION)], seconds)

    def _add_smash(self, event: Shattered | Exploded, world: World, seconds: float) -> None:
        new, bodies = np.zeros(1, IMPACT), world.bodies
        new["kind"], new["time"], new["started"], new["strength"] = SMASH, event.time, seconds, 1
        new["origin"], new["radius"] = with_axes(event.position, 3), event.radius
        new["color"], new["seed"] = np.nan, bodies.next_serial
        if isinstance(event, Shattered):
            quiet = event.cause == "tide"
            dose = 0.35 if quiet else 0.6 + 3 * event.severity
            new["kind"], new["strength"] = TIDE if quiet else SMASH, -np.expm1(-dose)
            self.heat.add(event.remnants, 0.7 * dose, event.time)
            # Some pieces are molten and others hardly warm, by the golden ratio.
            spread = 0.15 + (event.fragments * 0.618034 % 1) ** 2
            self.heat.add(event.fragments, spread * min(dose, 2.5), event.time)
            pieces = np.concatenate([event.remnants, event.fragments])
            if len(pieces) and (row := bodies.find(pieces.item(0))) is not None:
                place = with_axes(bodies.position[row], 3)
                new["anchor"], new["color"] = pieces[0], bodies.color[row]
                rows, found = find_serials(bodies.serial, pieces)
                extent = lengths(bodies.position[rows[found]] - bodies.position[row]).max()
                new["radius"] = max(event.radius, CLOUD * extent * (not quiet))
                new["offset"], new["origin"] = new["origin"] - place, place
        self._add(new, seconds)

    def _add(self, new: np.ndarray, seconds: float) -> None:
        every = np.concatenate([new, self.recent])
        left = 1 - (seconds - every["started"]) / DURATION
        sizes = every["radius"] * (0.2 + every["strength"]) * left
        self.recent = every[np.argsort(-sizes, kind="stable")[:MAX_IMPACTS]]


def merge_doses(sizes: Floats, speeds: Floats, potentials: Floats) -> Floats:
    """The heat of merges: their energy μv²/2, over a share of the binding energy 3GM²/5R.

    `sizes` are the radii of the absorbed bodies over those of the merged ones, whose density they
    are taken to have. `potentials` are GM/R. Without gravity, any speed counts as that of a fall.
    """
    shares = np.minimum(np.nan_to_num(sizes), 0.5 ** (1 / 3)) ** 3
    violence = np.where(potentials > 0, speeds**2 / potentials, 2.0)
    energies = 0.5 * shares * (1 - shares) * np.minimum(np.nan_to_num(violence), 1e9)
    return energies / (0.6 * MELTING)


def find_serials(serials: Ints, wanted: Ints) -> tuple[Ints, np.ndarray]:
    """Where each wanted serial stands among ascending ones, and whether it is there at all."""
    rows = np.minimum(serials.searchsorted(wanted), max(len(serials) - 1, 0))
    return rows, serials[rows] == wanted if len(serials) else np.zeros(len(wanted), bool)
