"""How molten bodies look after impacts. It is only for the picture, and is in no snapshot."""

import numpy as np
from numpy.typing import ArrayLike

from ..physics.compiler import Floats, Ints

MAX_HOT = 2048  # bodies; the hottest are kept
MAX_DOSE = 4.0  # more would only keep a body white-hot for longer
COLD = 0.02  # a dose that no longer shows
COOLING_TIME = 5.0  # seconds of play in which a dose falls by a factor of e
GLOW_TIME = COOLING_TIME * float(np.log(MAX_DOSE / COLD))
"""The seconds of play after which the hottest body is cold."""


class Heat:
    """Each impact adds a dose to a body. Its heat is 1 − exp(−dose), so it never passes 1."""

    def __init__(self) -> None:
        self.serials: Ints = np.empty(0, np.int64)
        self._doses: Floats = np.empty(0)
        self._times: Floats = np.empty(0)

    @property
    def values(self) -> Floats:
        """The heat of each of `serials`, from 0 to 1."""
        return -np.expm1(-self._doses)

    def add(self, serials: Ints, doses: ArrayLike, time: ArrayLike) -> None:
        """Heat bodies at a simulated time. One body may be listed many times."""
        doses, times = (np.broadcast_to(each, serials.shape) for each in (doses, time))
        every = np.concatenate([self.serials, serials])
        self.serials, places = np.unique(every, return_inverse=True)
        self._doses = np.minimum(np.bincount(places, np.append(self._doses, doses)), MAX_DOSE)
        latest = np.full(len(self.serials), -np.inf)
        np.maximum.at(latest, places, np.append(self._times, times))
        self._times = latest
        self._keep(np.sort(np.argsort(-self._doses, kind="stable")[:MAX_HOT]))
        self._keep(self._doses > COLD)

    def cool(self, seconds: float) -> None:
        if len(self.serials):
            self._doses = self._doses * np.exp(-seconds / COOLING_TIME)
            self._keep(self._doses > COLD)

    def forget_from(self, time: float) -> None:
        """Make cold the bodies that were last heated at this simulated time or later."""
        self._keep(self._times < time)

    def _keep(self, which: np.ndarray) -> None:
        self.serials, self._doses = self.serials[which], self._doses[which]
        self._times = self._times[which]
