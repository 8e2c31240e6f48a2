"""The time warp: what is asked for, and what is achieved."""

import math

from ....levels import Level, format_quantity

WINDOW = 0.5  # seconds over which the achieved warp is measured


class Pace:
    def __init__(self, level: Level, natural: float) -> None:
        """`natural` is the warp to start at if the level names none."""
        given = level.warp
        start = given.start or min(max(_nearest(natural), given.min or 0), given.max or math.inf)
        self.warp: float = start
        """Simulated time in a real second."""
        self.start = start
        self.least = given.min or start / 1e3
        self.most = given.max or start * (10 if level.mode == "earth" else 1e4)
        self.achieved: float | None = None
        """None until it has been measured."""
        self._si = level.si
        self._real = self._simulated = 0.0

    @property
    def lagging(self) -> bool:
        return self.achieved is not None and self.achieved < 0.95 * self.warp

    def step(self, direction: int) -> None:
        """Go up or down the ladder 1, 2, 5, 10, on which the level's own warp is a rung too."""
        rungs = {self.least, self.start, self.most, *_ladder(self.warp)}
        ahead = [
            rung
            for rung in rungs
            if self.least <= rung <= self.most and direction * math.log(rung / self.warp) > 1e-9
        ]
        self.set((min if direction > 0 else max)(ahead, default=self.warp))

    def set(self, warp: float) -> None:
        self.warp = min(max(warp, self.least), self.most)
        self.forget()

    def measure(self, real: float, simulated: float) -> None:
        self._real, self._simulated = self._real + real, self._simulated + simulated
        if self._real >= WINDOW:
            self.achieved = self._simulated / self._real
            self._real = self._simulated = 0.0

    def forget(self) -> None:
        self.achieved, self._real, self._simulated = None, 0.0, 0.0

    def text(self, warp: float) -> str:
        """`50 000×`, or beyond that `2 days/s`."""
        if self._si and warp > 50_000.5:
            return f"{format_quantity(warp, 'time', digits=3)}/s"
        return f"{format_quantity(warp, 'number', digits=3)}×"


def _ladder(around: float) -> list[float]:
    decade = math.floor(math.log10(around))
    return [float(f"{m}e{power}") for power in range(decade - 1, decade + 2) for m in (1, 2, 5)]


def _nearest(warp: float) -> float:
    return min(_ladder(warp), key=lambda rung: abs(math.log(rung / warp)))
