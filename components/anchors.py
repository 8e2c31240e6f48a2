"""Columns that change evenly with time, and the anchors from which they are worked out.

Adding a little in each frame would make the rounding depend on the frame rate. So such a value is
always computed from its *anchor*: what it was when somebody last wrote it, and when that was. The
anchors are columns too, so they are copied and removed with their bodies. But no body has them as
a component, and no file holds them.
"""

import numpy as np
from numpy.typing import NDArray

from .bodies import Bodies
from .body import Lifetime, Spin
from .columnar import Columnar

Floats = NDArray[np.float64]


class TimeAnchor(Columnar):
    """The fields of a component, and then the time at which they held. Only the first changes."""

    @staticmethod
    def component() -> type[Columnar]:
        raise NotImplementedError

    @staticmethod
    def value_at(anchors: Floats, time: float | Floats) -> Floats:
        """The component's first field, for each row of anchors."""
        raise NotImplementedError

    @classmethod
    def present(cls, bodies: Bodies, rows: NDArray[np.int64], now: float) -> Floats:
        """The anchors of some rows. Those of the bodies that were written to are moved to `now`."""
        anchors = bodies.column(cls)[rows]
        values = bodies.column(cls.component())[rows].reshape(len(rows), len(cls.fields) - 1)
        written = values[:, 0] != cls.value_at(anchors, now)
        written |= (values[:, 1:] != anchors[:, 1:-1]).any(1)
        anchors[written, :-1], anchors[written, -1] = values[written], now
        return anchors


class SpinAnchor(TimeAnchor):
    angle: float = 0.0
    rate: float = 0.0
    time: float = 0.0

    @staticmethod
    def component() -> type[Columnar]:
        return Spin

    @staticmethod
    def value_at(anchors: Floats, time: float | Floats) -> Floats:
        return anchors[:, 0] + anchors[:, 1] * (time - anchors[:, 2])


class LifetimeAnchor(TimeAnchor):
    left: float = 0.0
    time: float = 0.0

    @staticmethod
    def component() -> type[Columnar]:
        return Lifetime

    @staticmethod
    def value_at(anchors: Floats, time: float | Floats) -> Floats:
        return np.maximum(anchors[:, 0] - (time - anchors[:, 1]), 0.0)
