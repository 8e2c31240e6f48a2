"""Picks the first of the contacts that a sweep found."""

import numpy as np

from ...core.motion import Contact
from ..compiler import Floats, Ints
from .pairs import RELEASED

TOGETHER = 1e-9  # contacts this close, as a share of the step, happen at once


def earliest(pairs: Ints, shares: Floats, rebounds: bool) -> Contact | None:
    """Where only a lasting contact has ended, the step is cut at its end, with no pairs."""
    found = np.flatnonzero(shares <= 1)
    touching = found[shares[found] != RELEASED]
    if not len(touching):
        return Contact(1.0, pairs[:0]) if len(found) else None
    first = min(shares[touching].tolist())
    return Contact(first, pairs[touching[shares[touching] <= first + TOGETHER]], rebounds)
