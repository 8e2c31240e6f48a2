"""Picks the first of the contacts that a sweep found."""

from ...core.motion import Contact
from ..compiler import Floats, Ints
from .pairs import RELEASED

TOGETHER = 1e-9  # contacts this close, as a share of the step, happen at once


def earliest(pairs: Ints, shares: Floats, rebounds: bool) -> Contact | None:
    """Where only a lasting contact has ended, the step is cut at its end, with no pairs."""
    touching = (shares != RELEASED) & (shares <= 1)
    if not touching.any():
        return Contact(1.0, pairs[:0]) if (shares == RELEASED).any() else None
    first = float(shares[touching].min())
    return Contact(first, pairs[touching & (shares <= first + TOGETHER)], rebounds)
