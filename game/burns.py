"""A burn that is planned ahead, as the times at which a player would hold the thrust keys."""

from dataclasses import dataclass, replace
from math import sqrt
from typing import Self

from ..levels.missions import Action

AXES = ("prograde", "retrograde"), ("outward", "inward"), ("normal", "antinormal")
"""For each part of a delta-v: the direction of a positive one, and of a negative one."""


@dataclass(frozen=True)
class PlannedBurn:
    """A finite burn that is centred on a time.

    Keys that are held together share the engine equally. So the largest part is held for the
    whole burn, and the smaller ones join it for the middle of it.

    >>> burn = PlannedBurn(time=100, thrust=2, delta_v=(-20, 0, 0))
    >>> burn.changes()
    [(95.0, ('retrograde',)), (105.0, ())]
    """

    time: float
    thrust: float
    delta_v: tuple[float, ...] = (0.0, 0.0, 0.0)
    """Prograde, outward and normal. These directions turn with the orbit during the burn."""

    @property
    def duration(self) -> float:
        return max(self._holds().values(), default=0.0)

    @property
    def ignition(self) -> float:
        return self.time - self.duration / 2

    @property
    def cutoff(self) -> float:
        return self.ignition + self.duration

    @property
    def fuel(self) -> float:
        """The delta-v that it takes from the tank."""
        return self.thrust * self.duration

    def actions(self) -> list[Action]:
        """The same burn as entries of a `solution`."""
        return [
            Action.model_construct(at=self.time - length / 2, thrust=direction, duration=length)
            for direction, length in self._holds().items()
        ]

    def changes(self) -> list[tuple[float, tuple[str, ...]]]:
        """Each time at which the keys change, with the directions that are held from then on."""
        spans = [(x.at, x.at + (x.duration or 0), str(x.thrust)) for x in self.actions()]
        return [
            (time, tuple(sorted(name for start, end, name in spans if start <= time < end)))
            for time in sorted({time for span in spans for time in span[:2]})
        ]

    def within(self, fuel: float, now: float) -> Self:
        """This burn, made smaller if the fuel is too little, and later if it would have begun."""
        burn = self
        if self.fuel > fuel:
            burn = replace(self, delta_v=tuple(x * fuel / self.fuel for x in self.delta_v))
        if burn.ignition < now:
            burn = replace(burn, time=(now + burn.duration / 2) * (1 + 1e-15))  # despite rounding
        return burn

    def _holds(self) -> dict[str, float]:
        """How long each key is held. While k keys are, each gives 1/√k of the thrust."""
        parts = sorted(
            (abs(x), names[x < 0]) for x, names in zip(self.delta_v, AXES, strict=True) if x
        )
        holds, length, given = {}, 0.0, 0.0
        for index, (size, direction) in enumerate(parts):
            length += (size - given) * sqrt(len(parts) - index) / self.thrust
            holds[direction], given = length, size
        return holds
