"""The time warp: what is asked for, and what is achieved."""

import math
from collections import deque
from statistics import median_high

from ....levels import Level, format_quantity
from ...modes import MODES

MEASURING_TIME = 0.5  # seconds over which the achieved warp is measured
MEASUREMENTS = 5  # the achieved warp is the median of so many, so that a stall does not count
BEHIND, CAUGHT_UP = 0.9, 0.97  # shares of the warp; between them `lagging` stays as it was


class Pace:
    def __init__(self, level: Level, natural: float) -> None:
        """`natural` is the warp to start at if the level names none."""
        given = level.warp
        start = given.start or min(max(_nearest(natural), given.min or 0), given.max or math.inf)
        self.warp: float = start
        """Simulated time in a real second."""
        self.start = start
        self.least = given.min or start / 1e3
        self.most = given.max or start * MODES[level.mode].max_speedup
        self.achieved: float | None = None
        """None until it has been measured."""
        self.lagging = False
        """Whether the machine has been falling behind the warp."""
        self._si = level.si
        self._measured: deque[float] = deque(maxlen=MEASUREMENTS)
        self._real = self._simulated = 0.0

    def step(self, direction: int) -> None:
        """Go to the next warp up or down in the series 1, 2, 5, 10, or to the level's own."""
        steps = {self.least, self.start, self.most, *_round_warps(self.warp)}
        ahead = [
            warp
            for warp in steps
            if self.least <= warp <= self.most and direction * math.log(warp / self.warp) > 1e-9
        ]
        self.set((min if direction > 0 else max)(ahead, default=self.warp))

    def set(self, warp: float) -> None:
        self.warp = min(max(warp, self.least), self.most)
        self.forget()

    def measure(self, real: float, simulated: float) -> None:
        self._real, self._simulated = self._real + real, self._simulated + simulated
        if self._real < MEASURING_TIME:
            return
        self._measured.append(self._simulated / self._real)
        self._real = self._simulated = 0.0
        if len(self._measured) > MEASUREMENTS // 2:
            self.achieved = median_high(self._measured)
            self.lagging = self.achieved < (CAUGHT_UP if self.lagging else BEHIND) * self.warp

    def forget(self) -> None:
        self.achieved, self._real, self._simulated = None, 0.0, 0.0
        self.lagging = False
        self._measured.clear()

    def text(self, warp: float) -> str:
        """`50 000×`, or beyond that `2 days/s`."""
        if self._si and warp > 50_000.5:
            return f"{format_quantity(warp, 'time', digits=3)}/s"
        return f"{format_quantity(warp, 'number', digits=3)}×"

    def in_words(self) -> str:
        """`Real time`, `5× slower` or `2 days/s`. With no units, it is relative to the start."""
        ratio = self.warp if self._si else self.warp / self.start
        if math.isclose(ratio, 1):
            return "Real time" if self._si else "Normal speed"
        if self._si and ratio > 50_000.5:
            return self.text(ratio)
        factor = format_quantity(max(ratio, 1 / ratio), "number", digits=3)
        return f"{factor}× {'faster' if ratio > 1 else 'slower'}"


def _round_warps(around: float) -> list[float]:
    decade = math.floor(math.log10(around))
    return [float(f"{m}e{power}") for power in range(decade - 1, decade + 2) for m in (1, 2, 5)]


def _nearest(warp: float) -> float:
    return min(_round_warps(warp), key=lambda step: abs(math.log(step / warp)))
