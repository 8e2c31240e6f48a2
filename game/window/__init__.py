"""The game in a window. Importing this loads no arcade; calling `play` does."""

from .launch import NoScreenError, play

__all__ = ["NoScreenError", "play"]
