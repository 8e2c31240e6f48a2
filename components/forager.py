"""The component that marks the player's body in the endless game."""

from .columnar import Columnar


class Forager(Columnar):
    """The player's body in the endless game. The world fills in around it for ever."""

    least = 0.0
    peak: float = 0.0
    """The greatest mass that it has had. It is 0 until the game has begun."""
