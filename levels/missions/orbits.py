"""The goals about orbits."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import cos, degrees, inf, pi, radians, sin
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import model_validator

from ...components.vector import as_vector
from ..errors import key_error
from ..model.keys import Scope, key
from ..model.values import Angle, BodyName, Distance, Inclination, Length, whole_number
from .goal import Goal
from .situation import Situation
from .zone import Area

if TYPE_CHECKING:
    from ...systems.physics.orbits import Orbit


class OrbitGoal(Goal):
    """The base of the goals that ask for closed orbits between two heights."""

    around: BodyName = key(..., "The primary.")
    above: Distance = key(0.0, "The least height of periapsis.")
    below: Length | None = key(None, "The greatest height of apoapsis.")

    only = "space"

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.below and self.below <= self.above:
            raise key_error("below", "leaves no room; give more than `above`")
        return self

    def requirement(self, now: Situation) -> str:
        least = now.say(self.above, "length")
        if self.below and self.above:
            return f"Height {least} to {now.say(self.below, 'length')}"
        if self.below:
            return f"Height under {now.say(self.below, 'length')}"
        return f"Height over {least}" if self.above else ""

    def area(self, now: Situation) -> Area | None:
        row = now.row(self.around)
        ground = now.bodies.radius.item(row)
        if self.below:
            return Area(now.place(row), ground + self.below, ground + self.above)
        return None

    def needs(self) -> list[str]:
        return [self.around]

    def _orbit(self, now: Situation, row: int) -> Orbit | None:
        # This loads numba, which listing levels need not.
        from ...systems.physics.orbits import orbit_of

        return orbit_of(now.bodies, now.rules, row, now.row(self.around))

    def _heights(self, now: Situation, row: int) -> tuple[float, float]:
        orbit, ground = self._orbit(now, row), now.bodies.radius[now.row(self.around)]
        return (orbit.periapsis - ground, orbit.apoapsis - ground) if orbit else (inf, inf)

    def _is_between(self, now: Situation, row: int) -> bool:
        low, high = self._heights(now, row)
        return self.above <= low and high < (self.below or inf)


class ReachOrbit(OrbitGoal):
    """Be on a closed orbit that stays between two heights above a body's surface."""

    inclination: Inclination | None = key(
        None, "Its tilt from the plane z = 0: 90 deg is polar, and 180 deg is clockwise."
    )
    within: Angle = key(radians(5), "How far the tilt may be from `inclination`.")

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        yield from super().check_keys(given, scope)
        if "within" in given and "inclination" not in given:
            yield "inclination", "is missing; `within` needs it"

    @model_validator(mode="after")
    def _check_within(self) -> Self:
        if not 0 < self.within <= pi:
            raise key_error("within", "must be above 0, up to 180 deg; write `deg` for degrees")
        return self

    def met(self, now: Situation, row: int) -> bool:
        return self._is_between(now, row) and (
            self.inclination is None or abs(self._tilt(now, row) - self.inclination) <= self.within
        )

    def describe(self, now: Situation) -> str:
        return f"Orbit {self.around}" + " inside the ring" * bool(self.below)

    def requirement(self, now: Situation) -> str:
        lines = [super().requirement(now)]
        if self.inclination is not None:
            least, most = self.inclination - self.within, self.inclination + self.within
            lines.append(f"Tilt {degrees(max(least, 0)):.0f}° to {degrees(min(most, pi)):.0f}°")
        return "\n".join(filter(None, lines))

    def reading(self, now: Situation, row: int) -> str:
        low, high = self._heights(now, row)
        if high == inf:
            return "Too fast: it will escape" if low > 0 else "It will crash"
        lowest = now.say(low, "length") if low > 0 else "underground"
        words = f"Lowest {lowest}, highest {now.say(high, 'length')}"
        if self.inclination is None:
            return words
        return f"{words}, tilt {degrees(self._tilt(now, row)):.0f}°"

    def area(self, now: Situation) -> Area | None:
        """Of all the planes with the right tilt, it shows the one that holds the x axis."""
        area, tilt = super().area(now), self.inclination
        if area and tilt and now.bodies.axes == 3:
            return replace(area, pole=as_vector([0.0, -sin(tilt), cos(tilt)]))
        return area

    def _tilt(self, now: Situation, row: int) -> float:
        orbit = self._orbit(now, row)
        return float(orbit.elements.inclination) if orbit else 0.0


class MakeRing(OrbitGoal):
    """Have many bodies at once on closed orbits between two heights, as a torn moon's pieces."""

    pieces: Annotated[int, whole_number(1, 1000)] = key(..., "How many bodies.")

    def met(self, now: Situation, row: int) -> bool:
        return len(now.bodies) > self.pieces and self._count(now) >= self.pieces

    def describe(self, now: Situation) -> str:
        return f"Give {self.around} a ring"

    def reading(self, now: Situation, row: int) -> str:
        return f"{self._count(now)} of {self.pieces} pieces in orbit"

    def _count(self, now: Situation) -> int:
        """How many bodies are on such orbits. It stops counting at `pieces`."""
        rows = (row for row in range(len(now.bodies)) if self._is_between(now, row))
        return len(list(islice(rows, self.pieces)))
