"""Walls, ramps and pegs."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self

from pydantic import ValidationInfo, model_validator

from ...components import Obstacle
from .. import limits
from ..errors import key_error
from .keys import KeyModel, OneOf, Scope, key
from .values import Flag, Length, Point, whole_number

Lines = Annotated[int, whole_number(1, limits.OBSTACLES)]
NO_WRAP_ON_EARTH = (
    "Earth mode's piles, shapes and joints cannot reach across a seam; "
    "remove it, or use Space, where a force can stand in for weight"
)


class Box(KeyModel):
    """The lengths of a box."""

    width: Length = key(..., "From side to side.")
    height: Length = key(..., "From bottom to top.")
    depth: Length | None = key(None, "Along z, in three dimensions. Left out, `height`.", "space")


class Borders(Box):
    """Walls. In Space the box is centred on the origin; in Earth mode it stands on y = 0."""

    wrap: Flag = key(False, "In Space: no walls, and what leaves comes in at the opposite side.")

    @model_validator(mode="after")
    def _check_wrap(self, info: ValidationInfo) -> Self:
        if self.wrap and info.context and info.context.mode == "earth":
            raise key_error("wrap", NO_WRAP_ON_EARTH)
        return self


class Ramp(KeyModel):
    """A straight bar with round ends."""

    start: Point = key(..., "One end of its centre line.", alias="from")
    to: Point = key(..., "The other end.")
    thickness: Length = key(0.05, "The thickness of the bar.")


class Peg(KeyModel):
    """A fixed circle."""

    position: Point = key(..., "Where its centre is.")
    radius: Length = key(0.05, "The radius of the circle.")


class Pegs(KeyModel):
    """Rows of pegs, as on a Galton board. Each row is centred below `position`."""

    position: Point = key(..., "The middle of the top row.")
    rows: Lines = key(..., "How many rows.")
    columns: Lines | None = key(None, "Pegs in the top row. Left out, the rows make a triangle.")
    spacing: Length = key(..., "The distance between centres in a row.")
    row_spacing: Length | None = key(None, "Between rows. Left out, the triangles are equilateral.")
    radius: Length = key(0.05, "The radius of each peg.")
    stagger: Flag = key(True, "With `columns`: every other row has one fewer, under the gaps.")

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        if "stagger" in given and "columns" not in given and not scope.saved:
            yield "stagger", "does nothing in a triangle of pegs; give columns, or remove it"

    def counts(self) -> list[int]:
        """Pegs in each row."""
        if self.columns is None:
            return list(range(1, self.rows + 1))
        return [self.columns - (self.stagger and row % 2) for row in range(self.rows)]


class Fixture(OneOf):
    """An entry of `obstacles`: one of these keys."""

    ramp: Ramp | None = key(None, "A bar.")
    peg: Peg | None = key(None, "A circle.")
    pegs: Pegs | None = key(None, "A grid of circles.")

    noun: ClassVar = "obstacle"

    def count(self) -> int:
        return sum(self.pegs.counts()) if self.pegs else 1

    def obstacles(self) -> Iterator[Obstacle]:
        if self.ramp:
            yield Obstacle(self.ramp.start, self.ramp.to, self.ramp.thickness / 2)
        if self.peg:
            yield Obstacle(self.peg.position, self.peg.position, self.peg.radius)
        if grid := self.pegs:
            x, y = grid.position
            drop = grid.row_spacing or grid.spacing * math.sqrt(3) / 2
            for row, count in enumerate(grid.counts()):
                for column in range(count):
                    at = (x + (column - (count - 1) / 2) * grid.spacing, y - row * drop)
                    yield Obstacle(at, at, grid.radius)
