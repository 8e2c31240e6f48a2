"""The role of a system whose column changes evenly with time, such as an angle or a lifetime."""

from typing import ClassVar

import numpy as np

from ...components.anchors import TimeAnchor
from ..physics.compiler import Floats, Ints
from .motion import ClockSystem


class SteadySystem(ClockSystem):
    """Shows a component's value at the shown time; see `components.anchors`."""

    anchor: ClassVar[type[TimeAnchor]]

    def __init__(self) -> None:
        self._rows: Ints = np.empty(0, np.int64)  # the bodies that have the component
        self._anchors: Floats = np.empty((0, len(self.anchor.fields)))
        self._layout = -1
        self._shown: object = None  # the time, and the values that the rows were given for it

    def anchored(self, written: Ints) -> None:
        """Called when the bodies or their anchors have changed, with the rows of new anchors."""

    def take_writes(self) -> None:
        if self._layout == self.world.bodies.layout and (
            not len(self._rows) or self._shown == self._in_column()
        ):
            return
        bodies, kind = self.world.bodies, self.anchor.component()
        self._layout, had_rows = bodies.layout, len(self._rows)
        if not (had_rows or bodies.any_has(kind)):
            return
        column, has = bodies.column(self.anchor), bodies.has(kind)
        rows = np.flatnonzero(has | (column[:, 0] != 0) | (column[:, 1] != 0))  # or have lost it
        anchors = self.anchor.present(bodies, rows, self.world.time)
        written = rows[(anchors != column[rows]).any(1)]
        column[rows] = anchors
        self._rows, self._anchors = rows[has[rows]], anchors[has[rows]]
        self._shown = self._in_column()
        self.anchored(written)

    def show(self) -> None:
        if len(self._rows):
            column = self.world.bodies.column(self.anchor.component())
            first_field = column[:, 0] if column.ndim > 1 else column
            first_field[self._rows] = self.anchor.value_at(self._anchors, self.world.time)
            self._shown = self._in_column()

    def _in_column(self) -> object:
        column = self.world.bodies.column(self.anchor.component())
        return self.world.time, column.take(self._rows, 0).tobytes()
