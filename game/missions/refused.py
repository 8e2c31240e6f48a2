"""The error of a move that a mission does not allow."""

from ...levels import LevelError


class Refused(LevelError):
    """The mission's limits do not allow this."""
